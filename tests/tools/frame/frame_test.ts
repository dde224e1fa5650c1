import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { listTool } from "../../../lib/surfaces/mcp/tool_list.ts";
import { findPath } from "../../../lib/tools/frame/find_path.ts";
import { readArguments } from "../../../lib/tools/frame/params.ts";
import { TOOLS } from "../../../lib/tools/registry.ts";
import { generatedFiles } from "../../../scripts/reference.ts";
import { PROJECT } from "../../support/server.ts";

Deno.test("the reference page and the schema snapshot match the registry", () => {
  for (const [path, text] of generatedFiles()) {
    assert.equal(Deno.readTextFileSync(PROJECT + path), text, `${path} is out of date: run deno task docs`);
  }
});

Deno.test("the tool list is small and flat", () => {
  const listed = JSON.stringify({ tools: TOOLS.map(listTool) });
  assert.ok(countTokens(listed) < 6000, `${countTokens(listed)} tokens`);
  assert.doesNotMatch(listed, /\$defs|anyOf|oneOf|allOf|"type":\[/);
});

Deno.test("arguments are read forgivingly, and refused clearly", () => {
  const params = {
    n: { type: "integer", min: 1, default: 5 },
    on: { type: "boolean" },
    mode: { type: "string", values: ["a", "b"] },
    paths: { type: "list" },
  } as const;
  const read = (given) => readArguments(params, given, assert.fail);
  assert.deepEqual(read({ n: "540", on: "true", mode: "B", paths: '["x", "y"]' }), {
    n: 540,
    on: true,
    mode: "b",
    paths: ["x", "y"],
  });
  assert.deepEqual(read({ n: null, paths: "[id].ts" }), {
    n: 5,
    on: undefined,
    mode: undefined,
    paths: ["[id].ts"],
  });
  assert.throws(() => read({ mode: "c" }), /mode must be one of a, b; got "c"/);
  for (const given of [{ n: 1.5 }, { n: true }, { on: "maybe" }, { paths: [{}] }]) {
    assert.throws(() => read(given), { code: "invalid_argument" });
  }
});

Deno.test("a file is found by any spelling or a unique ending", () => {
  const files = ["lib/a/util.ts", "lib/b/main.ts", "lib/b/util.ts"].map((path) => ({ path }));
  for (
    const written of [
      "lib/b/main.ts",
      "./lib/b/main.ts",
      "lib\\b\\main.ts",
      "/r/lib/b/main.ts",
      "main.ts",
      "B/Main.ts",
    ]
  ) {
    assert.deepEqual(findPath(files, written, "/r"), { path: "lib/b/main.ts", isFolder: false, files: [1] });
  }
  assert.deepEqual(findPath(files, "b/"), { path: "lib/b", isFolder: true, files: [1, 2] });
  assert.throws(() => findPath(files, "util.ts"), /could be lib\/a\/util.ts, lib\/b\/util.ts/);
  assert.throws(() => findPath(files, "ain.ts"), /Nearest: lib\/b\/main.ts/);
  for (const outside of ["../x", "/etc/x"]) {
    assert.throws(() => findPath(files, outside, "/r"), { code: "path_traversal" });
  }
});
