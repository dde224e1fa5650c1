import assert from "node:assert/strict";
import * as fc from "fast-check";
import { LastResults, topIndexes } from "../../lib/base/collections.ts";
import { layoutOf } from "../../lib/graph/layout.ts";

Deno.test("topIndexes gives what a full sort gives, ties and all", () => {
  const score = fc.oneof(fc.integer({ min: -1, max: 4 }), fc.double());
  fc.assert(
    fc.property(fc.array(score, { maxLength: 300, size: "max" }), fc.nat(40), (scores, count) => {
      const sorted = [...scores.keys()].filter((i) => scores[i] > 0)
        .sort((a, b) => scores[b] - scores[a] || a - b);
      assert.deepEqual(topIndexes(scores, count), sorted.slice(0, count));
      assert.deepEqual(topIndexes(scores, count + 0.5), sorted.slice(0, count));
      assert.deepEqual(topIndexes(scores, Infinity), sorted);
    }),
    { seed: 3, numRuns: 200 },
  );
});

Deno.test("a last result is kept only while its inputs are the same", () => {
  const [results, owner, input] = [new LastResults(), {}, {}];
  let runs = 0;
  const ask = (...inputs) => results.of(owner, inputs, () => ++runs);
  const numbers = (...values) => Float64Array.from(values);
  assert.deepEqual(
    [ask(input, numbers(1)), ask(input, numbers(1)), ask(input, numbers(2)), ask({}, numbers(2)), ask()],
    [1, 1, 2, 3, 4],
  );
});

Deno.test("states share a layout while their paths are the same", () => {
  const [a, b, c] = ["a", "b", "c"].map((path) => ({ path }));
  const layout = layoutOf([a, b, c]);
  assert.equal(layoutOf([{ path: "a" }, { path: "b" }, c]), layout);
  assert.deepEqual(layoutOf([a, { path: "bb" }, c]).paths, ["a", "bb", "c"]);
  assert.deepEqual(layoutOf([a, c]).paths, ["a", "c"]);
});
