import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hashName } from "../../lib/base/words.ts";
import { Postings } from "../../lib/index/packed/postings.ts";
import { PostingsBuilder } from "../../lib/index/packed/postings_builder.ts";

function assertPacks(builder, pairs) {
  builder.clear();
  for (const [key, value] of pairs) builder.push(builder.listOf(key), value);
  const postings = new Postings(builder.pack(), 0);
  const expected = Map.groupBy(pairs, ([key]) => key);
  assert.equal([...postings.keys()].length, expected.size);
  for (const [key, list] of expected) {
    assert.deepEqual(
      postings.valuesOf(key, Number),
      list.map(([, v]) => v),
    );
  }
}

Deno.test("one builder packs file after file, with nothing left from the last", () => {
  const builder = new PostingsBuilder();
  // Multiples of a large power of two all want one cell of the table.
  const key = fc.oneof(fc.nat(2 ** 31 - 1), fc.nat(20).map((n) => n * 2 ** 20), fc.nat(5));
  fc.assert(
    fc.property(fc.array(fc.tuple(key, fc.nat().map((n) => 2 * n)), { maxLength: 200 }), (pairs) => {
      assertPacks(builder, pairs);
    }),
    { seed: 8, numRuns: 100 },
  );
  assertPacks(builder, Array.from({ length: 30_000 }, (_, i) => [hashName(`name${i % 20_000}`), i]));
  assertPacks(builder, [[hashName("name1"), 7]]);
});
