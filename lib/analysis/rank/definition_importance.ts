import { LastResults, memoize, memoizeByKey } from "../../base/collections.ts";
import { neighboursOf } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { type Definition, type DefinitionKind, isCallableKind, isTypeKind } from "../../model/tags.ts";
import { callsByName, callsMade } from "./calls.ts";
import { logScaled, scaleToOne } from "./scale.ts";

const KIND_WEIGHTS: Record<DefinitionKind, number> = {
  class: 1.25,
  interface: 1.25,
  trait: 1.25,
  struct: 1.2,
  enum: 0.9,
  type: 0.8,
  template: 0.2,
  component: 1,
  function: 1,
  handler: 1,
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
/** Tests and examples use the public API of a library, which its own source often does not. */
const OTHER_USER_WEIGHT = 0.25;

/** For each definition of a file, how much it would tell a newcomer: about 1 for the best. */
export const definitionImportance = memoizeByKey(scoreDefinitions);

/** What a file's own content says. An edit elsewhere leaves it as it is. */
const ownPartsOf = memoize((parsed: ParsedFile) => {
  const { definitions } = parsed;
  const size = logScaled(definitions.map(({ line, endLine }) => Math.min(endLine - line, 200) / 8));
  return {
    standing: definitions.map((definition) => standing(definitions, definition)),
    fixed: definitions.map(({ doc }, i) =>
      WEIGHTS.base + WEIGHTS.size * size[i] + (doc ? WEIGHTS.documented : 0)
    ),
  };
});

const lastScores = new LastResults<Float64Array>();

/** The same object for as long as the scores stay the same. */
function scoreDefinitions(graph: Graph, file: number): Float64Array {
  const { parsed } = graph.files[file];
  const used = usedParts(graph, file);
  const [byTests, made] = [callsByName(graph, parsed), callsMade(graph, parsed)];
  return lastScores.of(parsed, [used, byTests, made], () => {
    const { standing, fixed } = ownPartsOf(parsed);
    const [tried, calls] = [logScaled(byTests), logScaled(made)];
    const scores = used.map((use, i) =>
      standing[i] * (fixed[i] + use + WEIGHTS.tried * tried[i] + WEIGHTS.calls * calls[i])
    );
    demoteOverloads(parsed, scores);
    liftTypes(parsed, scores);
    return scaleToOne(scores);
  });
}

const lastUses = new LastResults<Float64Array>();

function usedParts(graph: Graph, file: number): Float64Array {
  const { parsed } = graph.files[file];
  const users = neighboursOf(graph.dependents, file);
  const inputs = [file, ...users].map((each) => graph.links[each]);
  return lastUses.of(graph.files[file], inputs, () => {
    const scaled = (usage: ReadonlyMap<number, number>) =>
      logScaled(parsed.definitions.map((_, i) => usage.get(parsed.keyOf(i)) ?? 0));
    const weightOf = (user: number) => graph.files[user].role === "source" ? 1 : OTHER_USER_WEIGHT;
    const inside = scaled(graph.usageOf(file, [file]));
    return scaled(graph.usageOf(file, users, weightOf))
      .map((outside, i) => WEIGHTS.usedOutside * outside + WEIGHTS.usedInside * inside[i]);
  });
}

/** Numbers the sets of overloads, and the owners of members, so that neither needs a map again. */
const groupsOf = memoize((parsed: ParsedFile) => {
  const numbered = (keyOf: (definition: number) => number) => {
    const firsts = new Map<number, number>();
    const groups = new Int32Array(parsed.definitionCount).map((_, i) => {
      if (!firsts.has(keyOf(i))) firsts.set(keyOf(i), i);
      return firsts.get(keyOf(i))!;
    });
    return { firsts, groups };
  };
  const owners = numbered((i) => parsed.ownerHashOf(i));
  return {
    overloads: numbered((i) => parsed.keyOf(i)).groups,
    owners: owners.groups,
    /** For a type, the group of its members; else -1. */
    members: owners.groups.map((_, i) =>
      isTypeKind(parsed.kindOf(i)) ? owners.firsts.get(parsed.nameHashOf(i)) ?? -1 : -1
    ),
  };
});

/** One of a set of overloads stands for the rest. */
function demoteOverloads(parsed: ParsedFile, scores: Float64Array): void {
  const { overloads } = groupsOf(parsed);
  const best = overloads.slice();
  for (let i = 0; i < scores.length; i++) if (scores[i] > scores[best[overloads[i]]]) best[overloads[i]] = i;
  for (let i = 0; i < scores.length; i++) if (best[overloads[i]] !== i) scores[i] *= 0.3;
}

/** A type matters at least as much as the best of its members, also when those are written outside it. */
function liftTypes(parsed: ParsedFile, scores: Float64Array): void {
  const { owners, members } = groupsOf(parsed);
  const best = new Float64Array(scores.length);
  for (let i = 0; i < scores.length; i++) best[owners[i]] = Math.max(best[owners[i]], scores[i]);
  for (let i = 0; i < scores.length; i++) {
    if (members[i] >= 0) scores[i] = Math.max(scores[i], 1.05 * best[members[i]]);
  }
}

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
