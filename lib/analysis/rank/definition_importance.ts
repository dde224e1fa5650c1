import { addTo, memoize } from "../../model/collections.ts";
import type { FileFacts } from "../../model/facts.ts";
import { type Definition, type DefinitionKind, isCallableKind, isTypeKind } from "../../model/tags.ts";
import { CALL, lineOfUse, MEMBER } from "../../model/use.ts";
import { neighboursOf } from "../graph/edges.ts";
import type { Graph } from "../graph/graph.ts";
import { logScaled, scaleToOne } from "./scale.ts";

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

const WEIGHTS = {
  usedOutside: 1,
  usedInside: 0.25,
  tried: 0.45,
  calls: 0.6,
  size: 0.45,
  documented: 0.12,
  base: 0.1,
};
const PRIVATE_FACTOR = 0.55;
const BOILERPLATE_FACTOR = 0.4;
const BOILERPLATE =
  /^(__(?!init|call)\w+__|to_s|inspect|eql\?|respond_to\?|toString|ToString|String|equals|Equals|hashCode|GetHashCode|fmt|clone|default|drop|[lL]en|get|set|is_?[eE]mpty)$/;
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
  const tried = logScaled(callsByName(graph, facts));
  const calls = logScaled(callsMade(graph, facts));
  const size = logScaled(definitions.map(({ line, endLine }) => Math.min(endLine - line, 200) / 8));
  const scores = Float64Array.from(definitions, (definition, i) =>
    standing(definitions, definition) * (
      WEIGHTS.base + WEIGHTS.usedOutside * usedOutside[i] + WEIGHTS.usedInside * usedInside[i] +
      WEIGHTS.tried * tried[i] + WEIGHTS.calls * calls[i] + WEIGHTS.size * size[i] +
      (definition.doc ? WEIGHTS.documented : 0)
    ));
  demoteOverloads(facts, scores);
  liftTypes(facts, scores);
  return scaleToOne(scores);
}

/** A type matters at least as much as the best of its members, also when those are written outside it. */
function liftTypes(facts: FileFacts, scores: Float64Array): void {
  const best = new Map<number, number>();
  scores.forEach((score, i) =>
    best.set(facts.ownerHashOf(i), Math.max(score, best.get(facts.ownerHashOf(i)) ?? 0))
  );
  for (let i = 0; i < scores.length; i++) {
    if (isTypeKind(facts.kindOf(i))) {
      scores[i] = Math.max(scores[i], 1.05 * (best.get(facts.nameHashOf(i)) ?? 0));
    }
  }
}

const MOST_FILES_SAMPLED = 400;

/**
 * How many tests and examples call each method by name. They often get their objects from a fixture, so that
 * nothing links them to the class.
 */
function callsByName(graph: Graph, facts: FileFacts): Float64Array {
  const calls = new Float64Array(facts.definitionCount);
  const counts = memberCallsInTests(graph);
  for (let i = 0; i < calls.length; i++) {
    if (facts.kindOf(i) !== "method") continue;
    const { start, end } = graph.symbols.range(facts.nameHashOf(i));
    calls[i] = (counts.get(facts.nameHashOf(i)) ?? 0) / (end - start);
  }
  return calls;
}

const memberCallsInTests = memoize(({ files, symbols }: Graph) => {
  const counts = new Map<number, number>();
  const tests = files.filter(({ role }) => role === "test" || role === "example");
  for (let i = 0; i < tests.length; i += Math.ceil(tests.length / MOST_FILES_SAMPLED)) {
    const { uses } = tests[i].facts;
    for (let slot = 0; slot < uses.size; slot++) {
      const isMemberCall = (uses.words[uses.startOf(slot)] & (MEMBER | CALL)) === (MEMBER | CALL);
      if (isMemberCall && symbols.has(uses.keyAt(slot))) addTo(counts, uses.keyAt(slot));
    }
  }
  return counts;
});

/** What a definition's kind, visibility and name say, before any use is counted. */
function standing(definitions: readonly Definition[], definition: Definition): number {
  const { name, kind, parent, line, endLine, exported, declarationOnly } = definition;
  const parentKind = parent < 0 ? undefined : definitions[parent].kind;
  const isLocal = parentKind !== undefined && isCallableKind(parentKind);
  const isAccessor = ACCESSOR.test(name) && endLine - line < ACCESSOR_LINES && parentKind !== "interface";
  return KIND_WEIGHTS[kind] * (exported ? 1 : PRIVATE_FACTOR) * (declarationOnly && parent < 0 ? 0.6 : 1) *
    (isLocal ? 0.25 : 1) * (isInTestModule(definitions, definition) ? 0.1 : 1) *
    (!isTypeKind(kind) && (isAccessor || BOILERPLATE.test(name)) ? BOILERPLATE_FACTOR : 1);
}

/** Rust keeps unit tests in the file that they test. */
export function isInTestModule(
  definitions: readonly Definition[],
  { kind, name, parent }: Definition,
): boolean {
  return (kind === "module" && /^tests?$/.test(name)) ||
    (parent >= 0 && isInTestModule(definitions, definitions[parent]));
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
