import { decodeText } from "../../base/encoding.ts";
import { RepoloreError } from "../../base/errors.ts";
import { withComponentNamed } from "../../index/component.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { ParsedFile } from "../../index/parsed_file.ts";
import { type CitedFile, citedFile } from "../../memory/anchor.ts";
import { lfsObjectOf } from "../../model/work_tree.ts";
import type { Source } from "../../source/source.ts";
import type { RepoState } from "../repo_state.ts";

/** Undefined for binary content. It parses the file itself, so it needs no index. */
export async function parseCited(
  source: Pick<Source, "configuredLanguages">,
  path: string,
  bytes: Uint8Array,
): Promise<{ file: CitedFile; text: string } | undefined> {
  const text = decodeText(bytes);
  if (text === undefined || lfsObjectOf(text)) return undefined;
  const [{ languageOf }, { parseFile }] = await Promise.all([
    import("../../languages/mod.ts"),
    import("../../index/extract.ts"),
  ]);
  const languageId = languageOf(path, ...await source.configuredLanguages([path]))?.id;
  const parsed = (languageId || text.startsWith("#!")) &&
    new ParsedFile(await parseFile({ bytes, languageId, isManifest: false }));
  return { file: citedFile(path, text, parsed ? withComponentNamed(parsed, path).definitions : []), text };
}

const byVersion = new WeakMap<IndexedFile, CitedFile>();

/** Today's version of a cited file; undefined when it is missing, else the reason that it cannot be checked. */
export async function readCited(
  source: Source,
  state: RepoState,
  path: string,
): Promise<CitedFile | string | undefined> {
  const indexed: IndexedFile | undefined = state.files[state.indexOf(path)];
  const known = indexed && byVersion.get(indexed);
  if (known) return known;
  let bytes: Uint8Array;
  try {
    bytes = await source.read(path);
  } catch (error) {
    if (!(error instanceof RepoloreError)) throw error;
    return error.code === "not_found" ? undefined : error.message;
  }
  if (indexed?.parsed.content === "pointer") {
    return `${path} is a Git LFS pointer, and its content is not here`;
  }
  const isParsed = indexed !== undefined && indexed.parsed.content !== "unread";
  const text = isParsed ? decodeText(bytes) : undefined;
  if (text === undefined) return (await parseCited(source, path, bytes))?.file ?? `${path} is binary.`;
  const file = citedFile(path, text, indexed.parsed.definitions);
  byVersion.set(indexed, file);
  return file;
}
