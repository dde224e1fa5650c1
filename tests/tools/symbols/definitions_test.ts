import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

async function find(tools: Harness, name: string) {
  const { definitions } = await tools.json("find_symbol", { name });
  return definitions.map(({ kind, name, path, line }) => `${kind} ${name} ${path}:${line}`);
}

Deno.test("a function that a hook wraps is a definition, and a value that it computes is none", async () => {
  using repo = Scratch.repo({
    "door.jsx": `export function useDoor() {
      const openDoor = React.useCallback(async () => {}, []);
      const width = useMemo(() => 1, []);
      return { openDoor, width };
    }`,
  });
  await using tools = new Harness(repo);
  assert.deepEqual(await find(tools, "openDoor"), ["function useDoor.openDoor door.jsx:2"]);
  assert.equal((await tools.call("find_symbol", { name: "width" })).error, "not_found");
});

Deno.test("a name that only a re-export gives leads to the definition", async () => {
  using repo = Scratch.repo({
    "fare.ts": "export function roundFare() {}\nexport default function () {}\n",
    "index.ts": 'export { roundFare as whole, default as quote } from "./fare";\n',
  });
  await using tools = new Harness(repo);
  assert.deepEqual(await find(tools, "whole"), ["function roundFare fare.ts:1"]);
  assert.deepEqual(await find(tools, "quote"), ["function default fare.ts:2"]);
});
