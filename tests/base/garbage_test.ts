import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { limitGarbage } from "../../lib/base/garbage.ts";

Deno.test("much garbage is collected without any flag from whoever started Deno, and little is left alone", async () => {
  assert.equal(limitGarbage(), false);
  const held = [new Uint8Array(500_000_000)];
  const watched = new WeakRef(held[0]);
  await setTimeout(60);
  held.pop();
  assert.equal(limitGarbage(), true);
  assert.equal(watched.deref(), undefined);
  await setTimeout(60);
  assert.equal(limitGarbage(), false);
});
