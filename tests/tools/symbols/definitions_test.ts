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
  assert.deepEqual((await tools.json("find_symbol", { name: "width" })).definitions, []);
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

Deno.test("a Vue or Svelte file is a component named after its path, whatever the cache holds", async () => {
  const text = "<script>\n  class Tone { mix() {} }\n</script>\n<b>hello</b>\n";
  using repo = Scratch.repo({
    "ui/Chip.svelte": text,
    "ui/Twin.svelte": text,
    "ui/date-picker/index.vue": "<template><b /></template>\n",
    "ui/index.ts": 'export { default as Chip, default as Badge } from "./Chip.svelte";\n',
    "App.svelte": '<script>\n  import { Chip } from "./ui";\n</script>\n<Chip />\n',
  });
  await using tools = new Harness(repo);
  for (const _ of ["parsed", "cached"]) {
    assert.deepEqual(await find(tools, "Chip"), ["component Chip ui/Chip.svelte:1"]);
    assert.deepEqual(await find(tools, "Badge"), ["component Chip ui/Chip.svelte:1"]);
    assert.deepEqual(await find(tools, "Twin"), ["component Twin ui/Twin.svelte:1"]);
    assert.deepEqual(await find(tools, "DatePicker"), ["component DatePicker ui/date-picker/index.vue:1"]);
    assert.deepEqual(await find(tools, "Twin.svelte:mix"), ["method Tone.mix ui/Twin.svelte:2"]);
    const { references } = await tools.json("find_symbol", { name: "Chip" });
    assert.ok(references.find(({ path }) => path === "App.svelte").uses.some(({ line }) => line === 4));
    await tools.restart();
  }
  repo.write({ "ui/Chip.svelte": text.replace("hello", "bye") });
  const impact = await tools.text("get_impact", { full: true });
  assert.match(impact, /App\.svelte/);
  assert.doesNotMatch(impact, /removed|added/i);
});
