/** After a release, `deno run -A tests/interface/freeze.ts` adds its lines to those held here. */
import assert from "node:assert/strict";
import { COMMAND, PROJECT } from "../support/server.ts";
import { describeInterface } from "./describe.ts";
import { breaches, readFrozen, shapeOf } from "./lines.ts";

Deno.test("everything that was released is still there", async () => {
  const frozen = readFrozen();
  assert.ok(frozen.length > 0);
  const broken = breaches(frozen, await describeInterface(PROJECT, COMMAND));
  assert.ok(broken.length === 0, `The released interface is broken:\n${broken.join("\n")}`);
});

Deno.test("additions and dropped requirements break nothing", () => {
  const frozen = ["tool a", "tool a argument x required", ...shapeOf("json a", { n: null })];
  const current = ["tool a", "tool b", "tool b argument y required", ...shapeOf("json a", { n: 1, m: 2 })];
  assert.deepEqual(breaches(frozen, current), []);
});

Deno.test("a removal, a changed type or default and a new requirement are each named", () => {
  const frozen = ["tool a", "tool a argument x default 1", ...shapeOf("json a", { n: [1], m: null })];
  const current = [
    "tool a",
    "tool a argument x default 2",
    "tool a argument y required",
    ...shapeOf("json a", { n: ["1"] }),
  ];
  assert.deepEqual(breaches(frozen, current), [
    "changed: tool a argument x default 1, now 2",
    "changed: json a $.n[] number, now string",
    "removed: json a $.m null",
    "newly required: tool a argument y",
  ]);
});
