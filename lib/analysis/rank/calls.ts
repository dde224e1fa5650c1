/** Counts of calls by name alone, per definition of a file. */
import { addTo, LastResults, memoize } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";

const MOST_FILES_SAMPLED = 400;

/**
 * How many tests and examples call each method by name. They often get their objects from a fixture, so that
 * nothing links them to the class.
 */
export function callsByName(graph: Graph, parsed: ParsedFile): Float64Array {
  const calls = new Float64Array(parsed.definitionCount);
  const counts = memberCallsInTests(graph);
  for (let i = 0; i < calls.length; i++) {
    const count = parsed.kindOf(i) === "method" && counts.get(parsed.nameHashOf(i));
    if (!count) continue;
    const { start, end } = graph.symbols.range(parsed.nameHashOf(i));
    calls[i] = count / (end - start);
  }
  return calls;
}

const lastMemberCalls = new LastResults<ReadonlyMap<number, number>>();

const memberCallsInTests = memoize(({ files }: Graph): ReadonlyMap<number, number> => {
  const tests = files.filter(({ role }) => role === "test" || role === "example");
  const sample = tests.filter((_, i) => i % Math.ceil(tests.length / MOST_FILES_SAMPLED) === 0);
  const counts = new Map<number, number>();
  return sample.length === 0 ? counts : lastMemberCalls.of(sample[0], sample, () => {
    for (const { parsed: { uses } } of sample) {
      for (const nameHash of uses.keys()) {
        const [{ form }] = uses.of(nameHash);
        if (form.isMember && form.isCall) addTo(counts, nameHash);
      }
    }
    return counts;
  });
});

/** How many of the repository's own names each definition calls: orchestrating functions call many. */
export function callsMade({ symbols }: Graph, parsed: ParsedFile): Float64Array {
  const counts = new Float64Array(parsed.definitionCount);
  const pairs = callsIn(parsed);
  for (let at = 0, isKnown = false; at < pairs.length; at += 2) {
    if (at === 0 || pairs[at] !== pairs[at - 2]) isKnown = symbols.has(pairs[at]);
    if (isKnown) counts[pairs[at + 1]]++;
  }
  return counts;
}

/** Pairs of a called name and the definition that calls it, by name. */
const callsIn = memoize((parsed: ParsedFile): Int32Array => {
  const owners = new Int32Array(parsed.lines + 2).fill(-1);
  parsed.definitions.forEach(({ line, endLine }, i) => owners.fill(i, line, endLine + 1));
  const pairs: number[] = [];
  const { uses } = parsed;
  for (const nameHash of uses.keys()) {
    let last = -1;
    for (const { line, form } of uses.of(nameHash)) {
      const owner = form.isCall ? owners[line] : -1;
      if (owner >= 0 && owner !== last) pairs.push(nameHash, last = owner);
    }
  }
  return new Int32Array(pairs);
});
