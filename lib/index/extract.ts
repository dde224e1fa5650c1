import { decodeText, isLegacyEncoded } from "../base/encoding.ts";
import { messageOf } from "../base/errors.ts";
import { countLines } from "../base/text.ts";
import { isManifestText, languageById, languageOfScript } from "../languages/mod.ts";
import { isCodeLanguage } from "../model/tags.ts";
import { LFS_POINTER, lfsObjectOf } from "../model/work_tree.ts";
import type { FileKind } from "../secrets/files.ts";
import { maskAs } from "../secrets/mask.ts";
import { withComponent } from "./component.ts";
import { contentKindOf } from "./content_kind.ts";
import { packSyntax } from "./names/packed_syntax.ts";
import { scanText } from "./packed/scan.ts";
import { wordFilterOf } from "./packed/word_filter.ts";
import { packParsed } from "./parsed_file.ts";
import { dottedPathsIn, quotedNamesIn } from "./quoted_names.ts";
import { findRemarks } from "./syntax/remarks.ts";

/** All that parsing a file depends on. */
export interface ParseJob {
  readonly bytes: Uint8Array;
  readonly languageId?: string;
  readonly isManifest: boolean;
  readonly kind?: FileKind;
  /** In place of what the index holds. The language must have a grammar. */
  readonly wantsSyntax?: boolean;
}

/** Of a file in no known language, only this much is searched for a task's words: the rest is mostly data. */
const PLAIN_TEXT_CHARS = 60_000;

const NOT_TEXT =
  "not parsed: it is binary, encrypted, or UTF-16 without a byte order mark. If it is text, save it as UTF-8.";

let hasCrashed = false;

/** True once a file has crashed this thread's parser, which then cannot be trusted with another. */
export function hasThreadCrashed(): boolean {
  return hasCrashed;
}

export interface Parse {
  /** A packed `ParsedFile`, or packed syntax. */
  readonly words: Uint32Array;
  /** A failure of the thread says nothing about the content, so it must not be cached. */
  readonly hasFailed: boolean;
}

export async function runJob(job: ParseJob): Promise<Parse> {
  try {
    return { words: await (job.wantsSyntax ? syntaxOf(job) : parseFile(job)), hasFailed: false };
  } catch (error) {
    hasCrashed ||= error instanceof WebAssembly.RuntimeError;
    return failedParse(job, error);
  }
}

export function failedParse({ wantsSyntax }: ParseJob, error: unknown): Parse {
  const words = wantsSyntax
    ? packSyntax({ problem: messageOf(error) })
    : packParsed({ content: "unread", problem: `could not be indexed: ${messageOf(error)}` });
  return { words, hasFailed: true };
}

async function syntaxOf({ bytes, languageId, kind }: ParseJob): Promise<Uint32Array> {
  const written = decodeText(bytes);
  if (written === undefined) return packSyntax({ problem: NOT_TEXT });
  const { readSyntax } = await import("./names/read_syntax.ts");
  return packSyntax(await readSyntax(languageById(languageId!)!, await maskAs(kind, written)));
}

/** Turns a file's bytes into packed `ParsedFile`. */
export async function parseFile(
  { bytes, languageId, isManifest, kind }: ParseJob,
): Promise<Uint32Array<ArrayBuffer>> {
  const written = decodeText(bytes);
  if (written === undefined) return packParsed({ content: "binary", problem: languageId && NOT_TEXT });
  if (lfsObjectOf(written)) return packParsed({ content: "pointer", problem: languageId && LFS_POINTER });
  // So no signature, comment or search term holds a secret, in an answer or in the cache.
  const text = await maskAs(kind, written);
  const language = languageId === undefined ? languageOfScript(text) : languageById(languageId);
  const content = contentKindOf(text);
  const lines = countLines(text);
  const base = {
    content,
    lines,
    manifest: isManifest || (!language && isManifestText(text)) ? text : undefined,
    wordFilter: wordFilterOf(text),
    hasSecrets: text !== written,
    isLegacyEncoded: isLegacyEncoded(bytes),
  };
  if (content === "minified") {
    return packParsed({ ...base, problem: language && "minified, so not parsed" });
  }
  if (!language) {
    const start = text.slice(0, PLAIN_TEXT_CHARS);
    const scan = scanText(start, lines, [], { prose: [0, start.length] });
    return packParsed({ ...base, ...scan, quotedNames: dottedPathsIn(start) });
  }
  const { hasParserCrashed, tagFile } = await import("./syntax/tagger.ts");
  const isParserSuspect = hasParserCrashed();
  const tags = await tagFile(language, text);
  hasCrashed = hasParserCrashed();
  // Such a failure says nothing about this content, so it must not be cached.
  if (isParserSuspect && tags.problem) {
    throw new Error("the parser crashed on an earlier file; start repolore again");
  }
  const definitions = language.isComponent ? withComponent(tags.definitions, lines) : tags.definitions;
  const scan = scanText(text, lines, definitions, tags, language.lexicon);
  const remarks = isCodeLanguage(language.id) ? findRemarks(text, tags.prose) : [];
  const scriptLanguageId = languageId === undefined ? language.id : undefined;
  const quotedNames = quotedNamesIn(text, tags);
  return packParsed({ ...base, ...tags, ...scan, definitions, quotedNames, remarks, scriptLanguageId });
}
