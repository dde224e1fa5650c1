import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Postings } from "../../lib/index/packed/postings.ts";
import { hashName, termsOfName } from "../../lib/base/words.ts";
import { KnownTerms } from "../../lib/index/packed/known_terms.ts";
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

Deno.test("known terms stay right when names collide, and when the table has been full", () => {
  const known = new KnownTerms();
  const termsOf = (name, hash, check) => {
    known.makeRoomFor(1);
    const place = known.learn(name, hash, check);
    assert.equal(known.placeOf(hash, check), place);
    return [...known.terms.subarray(place + 1, place + 1 + known.terms[place])];
  };
  const expected = (name) => termsOfName(name).map(hashName);
  for (let round = 0; round < 2; round++) {
    assert.deepEqual(termsOf("openFile", 5, 1), expected("openFile"));
    assert.deepEqual(termsOf("closeDoor", 5, 2), expected("closeDoor"));
    assert.deepEqual(termsOf("the", 6, 2), []);
    for (let i = 0; i < 100_000; i++) termsOf("x", hashName(`n${i}`), i);
    assert.equal(known.placeOf(5, 1), 0);
  }
});
