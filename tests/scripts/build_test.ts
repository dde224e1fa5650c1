import assert from "node:assert/strict";
import { stage } from "../../scripts/build.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("a build does not overwrite a folder that holds other files", async () => {
  using dir = new Scratch({ "main.js": "mine" });
  await assert.rejects(stage(dir.root), /not from a build/);
  assert.equal(dir.read("main.js"), "mine");
});
