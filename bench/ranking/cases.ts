/** Later commits as questions to a map made before them. */
import { readChanges } from "../../lib/git/changes.ts";
import { readFilesAt } from "../../lib/git/objects.ts";
import { findRepository, GitRepository } from "../../lib/git/repository.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { isCode } from "../../lib/index/indexed_file.ts";
import { ParsedFile } from "../../lib/index/parsed_file.ts";
import { isCallableKind, isTypeKind } from "../../lib/model/tags.ts";
import { parseFile } from "../../lib/index/extract.ts";
import type { RepoState } from "../../lib/workspace/repo_state.ts";
import { git } from "../support/checkout.ts";

export interface EditedFile {
  readonly path: string;
  readonly isTest: boolean;
  /** The functions and types that the commit edited. */
  readonly names: readonly string[];
}

export interface Case {
  readonly task: string;
  /** The most edited file that is no test comes first, and serves as the focus. */
  readonly edited: readonly EditedFile[];
}

const FILES_PER_CASE = { least: 2, most: 8 };
/** Subjects that do not describe work on particular code. */
const HOUSEKEEPING = /\b(typos?|spelling|bump|deps|release|merge|revert|format|lint|copyright)\b/i;

/** `state` is the repository at `base`. Only files that it has can be asked for. */
export async function findCases(
  clone: string,
  base: string,
  tip: string,
  state: RepoState,
  count: number,
): Promise<Case[]> {
  const repository = await findRepository(clone);
  if (!(repository instanceof GitRepository)) throw new Error(repository.unavailable);
  const fileAt = (path: string) => state.files[state.indexOf(path)];
  const isKnownCode = (path: string) => state.indexOf(path) >= 0 && isCode(fileAt(path));
  const log = git(
    clone,
    "log",
    "--reverse",
    "--no-merges",
    "--no-renames",
    "--diff-filter=M",
    "--name-only",
    "--format=%x00%H %s",
    `${base}..${tip}`,
  );
  const cases: Case[] = [];
  for (const entry of log.split("\0").slice(1)) {
    const [head, ...changed] = entry.trim().split("\n");
    const [hash, subject] = [head.slice(0, head.indexOf(" ")), head.slice(head.indexOf(" ") + 1)];
    const paths = changed.filter(isKnownCode);
    if (
      paths.length < FILES_PER_CASE.least || paths.length > FILES_PER_CASE.most || HOUSEKEEPING.test(subject)
    ) continue;
    if (paths.every((path) => fileAt(path).role === "test")) continue;
    const changes = await readChanges(repository, { commit: hash }).catch((error) =>
      console.error(`${hash} is left out: ${error.message}`)
    );
    if (!changes) continue;
    const before = (await readFilesAt(repository, `${hash}^`, paths)).files;
    const edited = [];
    for (
      const { path, hunks, additions, deletions } of changes.files.filter(({ path }) => before.has(path))
    ) {
      const names = await editedNames(path, before.get(path)!, hunks.map(({ oldStart }) => oldStart));
      edited.push({ path, names, isTest: fileAt(path).role === "test", size: additions + deletions });
    }
    if (edited.length < FILES_PER_CASE.least) continue;
    edited.sort((a, b) => +a.isTest - +b.isTest || b.size - a.size);
    if (cases.push({ task: subject.replace(/\s*\(#\d+\)/g, ""), edited }) === count) break;
  }
  return cases;
}

/** For each edited line, the function or type that starts nearest above it. */
async function editedNames(path: string, bytes: Uint8Array, lines: readonly number[]): Promise<string[]> {
  const { definitions } = new ParsedFile(
    await parseFile({ bytes, languageId: languageOf(path)?.id, isManifest: false }),
  );
  const bodies = definitions.filter(({ kind, declarationOnly }) =>
    (isCallableKind(kind) || isTypeKind(kind)) && !declarationOnly
  );
  return [...new Set(lines.flatMap((edited) => bodies.findLast(({ line }) => line <= edited)?.name ?? []))];
}
