import { advise } from "../../base/advice.ts";
import { placeOf } from "../../analysis/calls/places.ts";
import { findDefinitions, nearDefinitions, partsOfSymbol } from "../../analysis/search/symbols.ts";
import { Miss } from "../../base/errors.ts";
import { clip } from "../../base/text.ts";
import { listSome, oneLine, plural, showPath } from "../../base/wording.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import { probeForWords } from "../../index/packed/word_filter.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { ToolContext } from "./context.ts";

/** Every definition that a name can mean, the likeliest first; within `files` when any are given. Throws on a miss. */
export function allDefinitions(state: RepoState, written: string, files?: readonly number[]): DefinitionId[] {
  const within = files && new Set(files);
  const found = findDefinitions(state.graph, written).filter(({ file }) => within?.has(file) ?? true);
  if (found.length > 0) return found;
  throw new Miss(`${explainMiss(state, written, within)} ${advise("project_search finds any text.")}`);
}

export function explainMiss(state: RepoState, written: string, within?: ReadonlySet<number>): string {
  const near = nearDefinitions(state.graph, written).map((id) => citeDefinition(state.graph, id));
  const owner = partsOfSymbol(written).slice(0, -1).join(".");
  const [holder] = owner && near.length === 0 ? findDefinitions(state.graph, owner) : [];
  const mayHold = probeForWords(partsOfSymbol(written).at(-1) ?? "");
  const unparsed = state.files.filter(({ languageId, parsed }, file) =>
    languageId && parsed.problem && (within?.has(file) ?? true) &&
    (parsed.content === "unread" || parsed.content === "binary" ||
      (parsed.content !== "minified" && mayHold(parsed.wordFilter)))
  );
  return [
    `Nothing is defined as ${JSON.stringify(clip(written, 100))}${within ? " in the files given" : ""}.`,
    state.pending > 0 && `Indexing is still running, with ${plural(state.pending, "file")} to go.`,
    unparsed.length > 0 &&
    `It may be in what was not parsed: ${listSome(unparsed.map(({ path }) => showPath(path)), 3)}.`,
    holder &&
    `${oneLine(owner, 100)} is in ${
      showPath(state.files[holder.file].path)
    }, whose outline lists its members.`,
    near.length > 0 && `Nearest: ${near.join(", ")}.`,
  ].filter(Boolean).join(" ");
}

/**
 * Of those: product code before tests, and bodies before prototypes. A whole name comes before the members of
 * that name, since they can be asked for apart and it cannot; a warning names them.
 */
export function likeliestDefinitions(
  state: RepoState,
  written: string,
  context: ToolContext,
  files?: readonly number[],
): DefinitionId[] {
  const { graph } = state, wanted = partsOfSymbol(written).join(".");
  const preferences: ((id: DefinitionId) => boolean)[] = [
    ({ file }) => graph.files[file].role === "source",
    ({ file, definition }) => !graph.files[file].parsed.isDeclarationOnly(definition),
  ];
  const likely = preferences.reduce(
    (found, isPreferred) => found.some(isPreferred) ? found.filter(isPreferred) : found,
    allDefinitions(state, written, files),
  );
  const { whole, members } = Object.groupBy(
    likely,
    (id) => nameOf(graph, id) === wanted ? "whole" : "members",
  );
  if (!whole || !members) return likely;
  // A class is asked about with its constructors, which bear its name in some languages.
  const others = members.filter((id) => !nameOf(graph, id).startsWith(`${wanted}.`));
  if (others.length > 0) {
    const cited = listSome(others.map((id) => citeDefinition(graph, id)), 3);
    context.warn(`Left out, though also named ${oneLine(wanted, 80)}: ${cited}. Ask by the fuller name.`);
  }
  return whole;
}

function citeDefinition(graph: Graph, id: DefinitionId): string {
  const { name, path, line } = placeOf(graph, id);
  return `${oneLine(name)} (${showPath(path)}:${line})`;
}
