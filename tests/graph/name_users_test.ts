import assert from "node:assert/strict";
import { hashName } from "../../lib/base/words.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("a name's users are the same before and after the uses are sorted", async () => {
  const names = Array.from({ length: 1500 }, (_, i) => `name${i}`), steps = [1, 2, 3, 5];
  assert.ok(
    new Set(names.map((name) => hashName(name) % 2 ** 16)).size < names.length,
    "Some share a bucket",
  );
  const textOf = (step) => names.filter((_, i) => i % step === 0).map((name) => `${name}()\n`).join("");
  using repo = new Scratch(Object.fromEntries(steps.map((step) => [`m${step}.py`, textOf(step)])));
  await using tools = new Harness(repo);
  const { graph } = await tools.state();
  names.forEach((name, i) =>
    assert.deepEqual(graph.usersOf(name), [...steps.keys()].filter((file) => i % steps[file] === 0), name)
  );
  assert.deepEqual(graph.usersOf("absent"), []);
});
