/** What a user's file or symbol means to the history tools. */
import { definitionsNamed, partsOfSymbol } from "../../analysis/impact/named_definitions.ts";
import { findDefinitions as findQualified } from "../../analysis/search/symbols.ts";
import { RepoloreError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { oneLine, showPath } from "../../base/wording.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import { citeCommit } from "../../render/citations.ts";
import type { ToolContext } from "./context.ts";
import { findPath, type FoundPath, toRepositoryPath } from "./find_path.ts";
import type { Repository } from "./repository.ts";

const MOST_FILES_FOR_HINT = 2000;

/** Like `findPath`, but a former name leads to today's, and a deleted file's error cites its last commit. */
export function findTarget(
  { workspace, state, history }: Repository,
  written: string,
  context: ToolContext,
): FoundPath {
  const { localRoot } = workspace.source, workTree = context.workTreeOf(workspace);
  try {
    const found = findPath(state.files, written, localRoot, workTree);
    context.report(workTree?.historyGapsOf(found.path) ?? []);
    return found;
  } catch (error) {
    if (!(error instanceof RepoloreError) || error.code !== "not_found") throw error;
    const path = toRepositoryPath(written.trim(), localRoot), today = history.currentNameOf(path);
    if (today !== undefined && state.indexOf(today) >= 0) {
      context.warn(`${showPath(path)} is now ${showPath(today)}.`);
      return findPath(state.files, today);
    }
    const [last] = history.commitsOf(path);
    if (!last || workTree?.whyAbsent(path)) throw error;
    throw new RepoloreError("not_found", `${error.message} Its last commit was ${citeCommit(last)}`);
  }
}

/** The definitions of a name, within `files` when any are given. Throws on a miss. */
export function findDefinitions(
  { state }: Repository,
  symbol: string,
  files?: readonly number[],
): DefinitionId[] {
  const found = definitionsNamed(state.graph, symbol, files && new Set(files));
  if (found.length > 0) return found;
  const qualified = findQualified(state.graph, symbol).filter(({ file }) => files?.includes(file) ?? true);
  const inSource = qualified.filter(({ file }) => state.files[file].role === "source");
  if (qualified.length > 0) return inSource.length > 0 ? inSource : qualified;
  const name = partsOfSymbol(symbol).at(-1) ?? "";
  // Decoding every file's names would cost more than the hint is worth.
  const searched =
    (files?.map((file) => state.files[file]) ?? state.files.filter(({ role }) => role === "source"))
      .slice(0, MOST_FILES_FOR_HINT);
  const names = new Set(searched.flatMap(({ parsed }) => parsed.definitions.map((each) => each.name)));
  const near = nearest(name, names, (each) => each).map((each) => oneLine(each, 80));
  throw new RepoloreError(
    "not_found",
    `No definition named ${oneLine(symbol, 80)} is in ${files ? "the files given" : "the repository"}. ${
      near.length > 0 ? `Nearest: ${near.join(", ")}.` : "Give a plain name, or Class.method."
    }`,
  );
}
