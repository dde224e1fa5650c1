import { largest, memoize } from "../../model/collections.ts";
import type { FileFacts } from "../../model/facts.ts";
import { type Definition, type DefinitionKind, isCallableKind, isTypeKind } from "../../model/tags.ts";
import { CALL, lineOfUse } from "../../model/use.ts";
import { neighboursOf } from "../graph/edges.ts";
import type { Graph } from "../graph/graph.ts";
import { logScaled } from "./importance.ts";

const KIND_WEIGHTS: Record<DefinitionKind, number> = {
  class: 1.25,
  interface: 1.25,
  trait: 1.25,
  struct: 1.2,
  enum: 0.9,
  type: 0.8,
  function: 1,
  method: 1,
  variable: 0.85,
  constant: 0.6,
  macro: 0.5,
  module: 0.4,
  test: 0.6,
  heading: 0.5,
  field: 0.35,
  // Shown for the sake of its members.
  extension: 0,
};

const WEIGHTS = { usedOutside: 1, usedInside: 0.25, calls: 0.6, size: 0.45, documented: 0.12, base: 0.1 };
const PRIVATE_FACTOR = 0.55;
const BOILERPLATE_FACTOR = 0.4;
const BOILERPLATE =
  /^(__(?!init|call)\w+__|toString|ToString|String|equals|Equals|hashCode|GetHashCode|fmt|clone|default|drop|[lL]en|get|set|is_?[eE]mpty)$/;
const ACCESSOR = /^([gs]et|is|has)[A-Z_]/;
const ACCESSOR_LINES = 3;
/** Tests and examples use the public face of a library, which its own source often does not. */
const OTHER_USER_WEIGHT = 0.25;

const perGraph = memoize((_: Graph) => new Map<number, Float64Array>());

/** For each definition of a file, how much it would tell a newcomer: about 1 for the best. */
export function definitionImportance(graph: Graph, file: number): Float64Array {
  const known = perGraph(graph);
  if (!known.has(file)) known.set(file, scoreDefinitions(graph, file));
  return known.get(file)!;
}

function scoreDefinitions(graph: Graph, file: number): Float64Array {
  const { facts } = graph.files[file];
  const { definitions } = facts;
  const users = neighboursOf(graph.dependents, file);
  const outside = graph.usageOf(
    file,
    users,
    (user) => graph.files[user].role === "source" ? 1 : OTHER_USER_WEIGHT,
  );
  const inside = graph.usageOf(file, [file]);
  const usedOutside = logScaled(definitions.map((_, i) => outside.get(facts.keyOf(i)) ?? 0));
  const usedInside = logScaled(definitions.map((_, i) => inside.get(facts.keyOf(i)) ?? 0));
  const calls = logScaled(callsMade(graph, facts));
  const size = logScaled(definitions.map(({ line, endLine }) => Math.min(endLine - line, 200) / 8));
  const scores = Float64Array.from(definitions, (definition, i) =>
    standing(definitions, definition) * (
      WEIGHTS.base + WEIGHTS.usedOutside * usedOutside[i] + WEIGHTS.usedInside * usedInside[i] +
      WEIGHTS.calls * calls[i] + WEIGHTS.size * size[i] + (definition.doc ? WEIGHTS.documented : 0)
    ));
  demoteOverloads(facts, scores);
  const most = largest(scores) || 1;
  return scores.map((score) => score / most);
}

/** What a definition's kind, visibility and name say, before any use is counted. */
function standing(definitions: readonly Definition[], definition: Definition): number {
  const { name, kind, parent, line, endLine, exported, declarationOnly } = definition;
  const parentKind = parent < 0 ? undefined : definitions[parent].kind;
  const isLocal = parentKind !== undefined && isCallableKind(parentKind);
  const isAccessor = ACCESSOR.test(name) && endLine - line < ACCESSOR_LINES && parentKind !== "interface";
  const isInTestModule = parentKind === "module" && /^tests?$/.test(definitions[parent].name);
  return KIND_WEIGHTS[kind] * (exported ? 1 : PRIVATE_FACTOR) * (declarationOnly && parent < 0 ? 0.6 : 1) *
    (isLocal || isInTestModule ? 0.25 : 1) *
    (!isTypeKind(kind) && (isAccessor || BOILERPLATE.test(name)) ? BOILERPLATE_FACTOR : 1);
}

/** How many of the repository's own names each definition calls: the conductors call many. */
function callsMade(graph: Graph, facts: FileFacts): Float64Array {
  const owners = new Int32Array(facts.lines + 2).fill(-1);
  facts.definitions.forEach(({ line, endLine }, i) => owners.fill(i, line, endLine + 1));
  const counts = new Float64Array(facts.definitionCount);
  const { uses } = facts;
  for (let slot = 0; slot < uses.size; slot++) {
    if (!graph.symbols.has(uses.keyAt(slot))) continue;
    let last = -1;
    for (let at = uses.startOf(slot); at < uses.startOf(slot + 1); at++) {
      const owner = uses.words[at] & CALL ? owners[lineOfUse(uses.words[at])] : -1;
      if (owner >= 0 && owner !== last) counts[last = owner]++;
    }
  }
  return counts;
}

/** One of a set of overloads stands for the rest. */
export function demoteOverloads(facts: FileFacts, scores: Float64Array): void {
  const best = new Map<number, number>();
  scores.forEach((score, i) => {
    const rival = best.get(facts.keyOf(i));
    if (rival === undefined || score > scores[rival]) best.set(facts.keyOf(i), i);
  });
  scores.forEach((score, i) => scores[i] = best.get(facts.keyOf(i)) === i ? score : score * 0.3);
}
