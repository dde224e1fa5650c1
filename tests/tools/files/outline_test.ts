import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

const DOOR = `export class Door {
  /** Swings it. */
  open(angle: number) {
    function creak() {}
  }
}
export function useDoor() {
  const openDoor = useCallback((angle: number) => {
    swing(angle);
  }, []);
  const knock = _.debounce(function () {}, 5);
  const width = useMemo(() => 1, []), parts = list.map(() => 1);
  return { openDoor, knock };
}
`;

Deno.test("an outline has every definition, nested, with its lines", async () => {
  using repo = Scratch.repo({ "door.ts": DOOR, "notes.txt": "a\n", "empty.py": "" });
  await using tools = new Harness(repo);
  const ask = { file_path: "door.ts", outline: true };
  assert.deepEqual((await tools.text("project_get_file", ask)).split("\n"), [
    "## door.ts (6 definitions, 14 lines)",
    "1-6 export class Door",
    "  2-5 open(angle: number)",
    "    4 function creak()",
    "7-14 export function useDoor()",
    "  8-10 const openDoor = useCallback((angle: number) =>",
    "  11 const knock = _.debounce(function ()",
  ]);
  const { data } = await tools.json("project_get_file", { ...ask, lines: "2-3" });
  const open = {
    name: "open",
    kind: "method",
    line: 3,
    start_line: 2,
    end_line: 5,
    signature: "open(angle: number)",
  };
  assert.deepEqual(data, {
    path: "door.ts",
    outline: [{
      name: "Door",
      kind: "class",
      line: 1,
      start_line: 1,
      end_line: 6,
      signature: "export class Door",
      children: [open],
    }],
  });
  assert.deepEqual(
    (await tools.json("project_get_file", { ...ask, file_path: "empty.py" })).data.outline,
    [],
  );
  assert.equal(
    (await tools.call("project_get_file", { ...ask, file_path: "notes.txt" })).error,
    "invalid_argument",
  );
});

Deno.test("a long outline loses its signatures first, and says where a cut one goes on", async () => {
  const methods = Array.from(
    { length: 300 },
    (_, i) => `  step${i}(${"first: Map<string, number>, ".repeat(4)}) {}\n`,
  );
  using repo = Scratch.repo({ "app.ts": `class App {\n${methods.join("")}}\n` });
  await using tools = new Harness(repo);
  const ask = (args) => tools.text("project_get_file", { file_path: "app.ts", outline: true, ...args });
  const stepsIn = (text) => text.match(/step\d+/g);
  assert.equal(stepsIn(await ask({})).length, 300);
  assert.match(await ask({}), /Cut to fit: \d+ signatures;/);
  assert.match(await ask({ token_budget: 50_000 }), /301 step299\(first/);
  const start = await ask({ token_budget: 600 }), lines = /lines="(.*?)"/.exec(start)![1];
  assert.deepEqual([...stepsIn(start), ...stepsIn(await ask({ lines }))], stepsIn(methods.join("")));
});
