import assert from "node:assert/strict";
import { importCyclesOf } from "../../../lib/analysis/risk/cycles.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

Deno.test("import cycles leave out deferred imports, those for Javadoc, and Rust's module tree", async () => {
  using repo = Scratch.repo({
    "a.ts": 'import "./b";\n',
    "b.ts": '\nimport "./a";\n',
    "c.ts": 'import "./d";\nexport type C = 1;\n',
    "d.ts": 'import type { C } from "./c";\n',
    "e.py": "import f\n",
    "f.py": "def late():\n    import e\n",
    "p/G.java": "package p;\nimport q.H;\n/** See {@link H}. */\npublic class G {}\n",
    "q/H.java": "package q;\nimport p.G;\npublic class H extends G {}\n",
    "Cargo.toml": '[package]\nname = "x"\n',
    "src/lib.rs": "mod part;\npub struct Whole;\n",
    "src/part.rs": "use crate::Whole;\n",
  });
  await using tools = new Harness(repo);
  assert.deepEqual((await tools.json("risk_report")).importCycles, [
    { fileCount: 2, loop: [{ path: "a.ts", line: 1 }, { path: "b.ts", line: 2 }] },
  ]);
});

Deno.test("an import that TypeScript drops makes no cycle, even without `import type`", async () => {
  const users = {
    plain: 'import { Shape } from "./a";\nlet s: Shape;',
    aliased: 'import { Id as Key, type Shape } from "./a";\nlet k: Key;',
    classAsType: 'import { Box } from "./a";\n// new Box()\nlet b: Box, c: typeof Box;',
    namespace: 'import * as a from "./a";\nlet s: a.Shape;',
    reexport: 'export { Shape } from "./a";',
    decorated: 'import { Shape } from "./a";\n@Service() class S { constructor(s: Shape) {} }',
    realInjected: 'import { Box } from "./a";\n@Service() class S { constructor(b: Box) {} }',
    realMixed: 'import { Box, Shape } from "./a";\nlet s: Shape = new Box();',
    realExtended: 'import { Box } from "./a";\nclass Big extends Box { inner?: Box }',
    realShorthand: 'import { Box } from "./a";\nlet all: { b?: Box } = { Box };',
    realMerged: 'import { Unit } from "./a";\nlet u: Unit = Unit.none;',
    realTwice: 'import { Shape } from "./a";\nimport "./a";\nlet s: Shape;',
  };
  const defined = 'import "./b";\nexport interface Shape {}\nexport type Id = 1;\nexport class Box {}\n' +
    "export type Unit = 1;\nexport const Unit = { none: 1 };\n";
  using repo = Scratch.repo({
    ...Object.fromEntries(
      Object.entries(users).flatMap(([name, text]) => [[`${name}/a.ts`, defined], [`${name}/b.ts`, text]]),
    ),
    "realTemplate/a.ts": defined,
    "realTemplate/b.vue":
      '<script lang="ts">\nimport { Box } from "./a";\nlet b: Box;\n</script>\n{{ Box.name }}',
  });
  await using tools = new Harness(repo);
  const cycles = await importCyclesOf((await tools.state()).graph);
  assert.deepEqual(
    cycles.map(({ files }) => files[0].split("/")[0]).sort(),
    [...Object.keys(users).filter((name) => name.startsWith("real")), "realTemplate"].sort(),
  );
});

Deno.test("knowledge, untested hot code, size and debt are each found, and only where they are", async () => {
  using repo = Scratch.repo();
  for (const n of [1, 2, 3, 4, 5]) {
    repo.commit("Edit", { "old.py": `x = ${n}\n` }, { author: "Gone", date: `2020-01-0${n}T12:00:00Z` });
  }
  for (const n of [1, 2, 3, 4, 5]) repo.commit("Edit", { "bare.py": `y = ${n}\n`, "tried.py": `z = ${n}\n` });
  for (const n of [1, 2, 3]) {
    repo.commit("Extend", { "served.py": `w = ${n}\n`, [`tests/e2e${n}.tcl`]: "run\n" });
  }
  repo.commit("Add", {
    "tests/test_tried.py": "import tried\n# TODO: not product code\n",
    "big.py": `def long():\n    # TODO: split\n    # FIXME: wrong\n${"    pass\n".repeat(1000)}`,
  });
  await using tools = new Harness(repo);
  const risks = await tools.json("risk_report");
  const holders = (list) => list.map(({ author, files }) => [author, files.map(({ path }) => path).sort()]);
  assert.deepEqual(holders(risks.heldByDeparted), [["Gone", ["old.py"]]]);
  assert.deepEqual(holders(risks.heldByOne), [["Ada", ["bare.py", "tried.py"]]]);
  assert.deepEqual(risks.hotWithoutTests.map(({ path }) => path), ["bare.py"]);
  assert.deepEqual(risks.oversized, [{
    path: "big.py",
    lines: 1003,
    longestFunction: { name: "long", line: 1, lines: 1003 },
  }]);
  assert.deepEqual(risks.todoDebt, [{
    path: "big.py",
    count: 2,
    example: { line: 3, tag: "FIXME", text: "FIXME: wrong" },
  }]);
});

Deno.test("someone who now signs with a handle has not left", async () => {
  using repo = Scratch.repo();
  for (const n of [1, 2, 3, 4, 5]) {
    repo.write({ "old.py": `x = ${n}\n` });
    repo.git("add", "-A");
    repo.git("commit", "-m", "Edit", "--author", "Ada Lovelace <alovelace@old.example>");
  }
  repo.commit("Later", { "new.py": "" }, { author: "Bo", date: "2026-01-01T12:00:00Z" });
  await using tools = new Harness(repo);
  assert.equal((await tools.json("risk_report")).heldByDeparted.length, 1);
  repo.commit("Back", {}, { author: "alovelace", date: "2026-01-02T12:00:00Z" });
  assert.deepEqual((await tools.json("risk_report")).heldByDeparted, []);
});
