import assert from "node:assert/strict";
import { referencesOf } from "../../lib/workspace/references.ts";
import { Harness } from "../support/harness.ts";
import { type Files, Scratch } from "../support/scratch.ts";

/** The uses of the first definition called `name` in `path`, as `path:line evidence`. */
async function usesOf(files: Files, path: string, name: string) {
  using repo = new Scratch(files);
  await using tools = new Harness(repo);
  const state = await tools.state();
  const file = state.indexOf(path);
  const definition = state.files[file].parsed.definitions.findIndex((each) => each.name === name);
  return (await (await referencesOf(await tools.workspace(), state.graph)).to({ file, definition }))
    .map((use) => `${state.files[use.file].path}:${use.line} ${use.evidence}`);
}

Deno.test("a use follows its import, not a namesake, a comment or a string", async () => {
  const files = {
    "a.py": "def load(): pass\n",
    "b.py": "def load(): pass\n",
    "c.py": "from a import load\n# load\nx = 'load'\nload()\n",
    "d.py": "import b\nb.load()\n",
    "e.py": "from json import load\nload()\n",
  };
  assert.deepEqual(await usesOf(files, "a.py", "load"), [
    "c.py:1 import",
    "c.py:4 import",
  ]);
  assert.ok((await usesOf(files, "b.py", "load")).includes("d.py:2 import"));
});

Deno.test("a use is followed through re-exports and aliases", async () => {
  const files = {
    "lib/core.ts": "export function start() {}\n",
    "lib/all.ts": "export * from './core';\n",
    "lib/index.ts": "export { start } from './all';\n",
    "app.ts": "import { start as go } from './lib';\ngo();\n",
  };
  assert.deepEqual(await usesOf(files, "lib/core.ts", "start"), [
    "app.ts:1 import",
    "app.ts:2 import",
    "lib/index.ts:1 import",
  ]);
});

Deno.test("Go tells the package of a call by its qualifier", async () => {
  const files = {
    "go.mod": "module example.com/m\n",
    "store/store.go": "package store\nfunc New() {}\n",
    "store/more.go": "package store\nfunc again() { New() }\n",
    "queue/queue.go": "package queue\nfunc New() {}\n",
    "main.go":
      'package main\nimport (\n"example.com/m/queue"\n"example.com/m/store"\n)\nfunc main() {\nqueue.New()\nstore.New()\n}\n',
  };
  assert.deepEqual(await usesOf(files, "store/store.go", "New"), [
    "main.go:8 import",
    "store/more.go:2 same package",
  ]);
});

Deno.test("a call through a C header reaches the function's body", async () => {
  const files = {
    "list.h": "int push(int);\n",
    "all.h": '#include "list.h"\n',
    "list.c": '#include "list.h"\nint push(int x) { return x; }\n',
    "main.c": '#include "all.h"\nint main() {\n  return push(1);\n}\n',
  };
  assert.deepEqual(await usesOf(files, "list.c", "push"), ["list.h:1 declaration", "main.c:3 import"]);
});

Deno.test("a method is bound through its receiver's type", async () => {
  const files = {
    "p/Cat.java": "package p;\nclass Cat { void speak() {} }\n",
    "p/Dog.java": "package p;\nclass Dog { void speak() {} }\n",
    "p/Vet.java": "package p;\nclass Vet { void see(Dog dog) {\ndog.speak(); } }\n",
  };
  assert.deepEqual(await usesOf(files, "p/Dog.java", "speak"), ["p/Vet.java:3 receiver's type"]);
  assert.deepEqual(await usesOf(files, "p/Cat.java", "speak"), []);
});

Deno.test("a name with many definers makes no edges", async () => {
  const files = Object.fromEntries(
    Array.from(
      { length: 60 },
      (_, i) => [`m${i}.py`, `class C${i}:\n    def do_work(self, other):\n        other.do_work()\n`],
    ),
  );
  using repo = new Scratch(files);
  await using tools = new Harness(repo);
  assert.equal((await tools.state()).graph.dependencies.targets.length, 0);
});
