import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Graph } from "../../lib/graph/graph.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { ParsedFile } from "../../lib/index/parsed_file.ts";
import { parseFile } from "../../lib/index/extract.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const NAMES = ["alpha", "betaRay", "Gamma", "DeltaWing"];
const STEMS = ["a", "b", "c", "index"];
const name = fc.constantFrom(...NAMES);
const stem = fc.constantFrom(...STEMS);

const LINES = {
  ts: fc.oneof(
    name.map((n) => `export function ${n}() {}`),
    fc.tuple(name, name).map(([n, m]) => `export class ${n} { ${m}() { this.${n}(); } }`),
    fc.tuple(name, stem).map(([n, s]) => `import { ${n} } from "./${s}";`),
    fc.tuple(name, name, stem).map(([n, m, s]) => `export { ${n} as ${m} } from "./${s}";`),
    stem.map((s) => `export * from "./${s}";`),
    fc.tuple(name, name).map(([n, m]) => `${n}().${m}();`),
  ),
  py: fc.oneof(
    name.map((n) => `def ${n}(): pass`),
    fc.tuple(name, name).map(([n, m]) => `class ${n}:\n  def ${m}(self): self.${n}()`),
    fc.tuple(stem, name, name).map(([s, n, m]) => `from .${s} import ${n} as ${m}`),
    stem.map((s) => `from .${s} import *`),
    fc.tuple(stem, name).map(([s, n]) => `from . import ${s}\n${s}.${n}()`),
    fc.tuple(name, name).map(([n, m]) => `${n}().${m}()`),
  ),
  java: fc.oneof(
    fc.constantFrom("package p;", "package q;", "import p.*;"),
    name.map((n) => `import q.${n};`),
    fc.tuple(name, name, name).map(([n, m, k]) => `class ${n} { ${k} ${m}(${m} x) { return x.${k}(); } }`),
  ),
};

const edit = (language: keyof typeof LINES) => {
  const path = stem.map((s) => `src/${s}.${language}`);
  return fc.oneof(
    { weight: 2, arbitrary: fc.record({ write: path, lines: fc.array(LINES[language], { maxLength: 5 }) }) },
    { weight: 6, arbitrary: fc.record({ append: path, line: LINES[language] }) },
    { weight: 2, arbitrary: fc.record({ shorten: path }) },
    fc.record({ move: path, to: path }),
    fc.record({ remove: path }),
    fc.constantFrom({ commit: true }, { checkout: true }, { restart: true }),
  );
};

async function apply(repo: Scratch, tools: Harness, step) {
  const exists = (path) => Deno.readDirSync(repo.path("src")).some((entry) => `src/${entry.name}` === path);
  const read = (path) => exists(path) ? repo.read(path) : "";
  if (step.write) repo.write({ [step.write]: step.lines.join("\n") });
  if (step.append) repo.write({ [step.append]: `${read(step.append)}\n${step.line}` });
  if (step.shorten) repo.write({ [step.shorten]: read(step.shorten).split("\n").slice(1).join("\n") });
  if (step.move && exists(step.move)) Deno.renameSync(repo.path(step.move), repo.path(step.to));
  if (step.remove && exists(step.remove)) Deno.removeSync(repo.path(step.remove));
  if (step.commit) repo.commit("Work");
  if (step.checkout) {
    repo.git(
      "checkout",
      "-q",
      "-f",
      "--detach",
      repo.git("rev-list", "-2", "HEAD").trim().split("\n").at(-1)!,
    );
  }
  if (step.restart) await tools.restart();
}

async function everything(tools: Harness) {
  const { files, graph, problems } = await tools.state();
  const facts = files.map(({ path, role, parsed }) => [path, role, [...parsed.words]]);
  const maps = [await tools.map({ task: "beta ray" }), await tools.map({ explain: true })];
  return { facts, links: graph.links, problems, maps };
}

for (const language of ["ts", "py", "java"] as const) {
  Deno.test(`after any edits, renames and checkouts of ${language} files, the state equals a rebuild`, async () => {
    const start = fc.array(fc.array(LINES[language], { minLength: 2, maxLength: 5 }), {
      minLength: 4,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(
        start,
        fc.array(edit(language), { minLength: 8, maxLength: 12 }),
        async (contents, steps) => {
          const files = Object.fromEntries(
            STEMS.map((s, i) => [`src/${s}.${language}`, contents[i].join("\n")]),
          );
          using repo = Scratch.repo({ "src/.keep": "", ...files });
          await using tools = new Harness(repo);
          await tools.map();
          for (const step of steps) {
            await apply(repo, tools, step);
            await using rebuilt = new Harness(repo);
            assert.deepEqual(await everything(tools), await everything(rebuilt));
          }
        },
      ),
      { seed: 7, numRuns: 5 },
    );
  });
}

async function indexed(path: string, text: string) {
  const { id, family } = languageOf(path)!;
  const parsed = new ParsedFile(
    await parseFile({ bytes: new TextEncoder().encode(text), languageId: id, isManifest: false }),
  );
  return { path, size: text.length, contentKey: text, role: "source", languageId: id, family, parsed };
}

Deno.test("relinking a graph gives the links of a new one, over many small changes", async () => {
  for (const language of ["ts", "py", "java"] as const) {
    const version = fc.option(fc.array(LINES[language], { maxLength: 5 }), { freq: 4 });
    const fileOf = (stem, lines) => indexed(`src/${stem}.${language}`, lines.join("\n"));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(stem, version), { minLength: 20, maxLength: 30 }), async (steps) => {
        const current = new Map();
        let graph = new Graph([]);
        for (const [name, lines] of steps) {
          if (lines) current.set(name, await fileOf(name, lines));
          else current.delete(name);
          const files = STEMS.flatMap((each) => current.get(each) ?? []);
          graph = new Graph(files, graph);
          assert.deepEqual(graph.links, new Graph(files).links);
        }
      }),
      { seed: 9, numRuns: 60 },
    );
  }
});

Deno.test("a new plain name relinks the files that it can reach, and no others", async () => {
  const users = {
    "imports.ts": `import { Door } from "./door"; new Door().close();`,
    "passes_on.ts": `export * from "./door";`,
    "indirect.ts": `import { Door } from "./passes_on"; new Door().close();`,
    "qualifies.ts": "Door.close();",
    "stranger.ts": "socket.close();",
  };
  const others = await Promise.all(Object.entries(users).map(([path, text]) => indexed(path, text)));
  const sorted = async (door) =>
    [await indexed("door.ts", door), ...others].sort((a, b) => a.path < b.path ? -1 : 1);
  const before = new Graph(await sorted("export class Door {}"));
  const files = await sorted("export class Door { close() {} }");
  const { links } = new Graph(files, before);
  assert.deepEqual(links, new Graph(files).links);
  assert.deepEqual(
    files.filter((_, i) => links[i] !== before.links[i]).map(({ path }) => path),
    ["door.ts", "imports.ts", "indirect.ts", "qualifies.ts"],
  );
});

Deno.test("relinking holds when a name gets too many definitions to be found by name, and fewer again", async () => {
  const fixed = [
    await indexed("a.ts", "Door.close();"),
    await indexed("b.ts", "export class Door { close() {} }"),
  ];
  const linked = [];
  let graph;
  for (const count of [45, 46, 47, 48, 49, 47]) {
    const classes = Array.from({ length: count }, (_, i) => `export class C${i} { close() {} }`);
    const files = [...fixed, await indexed("c.ts", classes.join("\n"))];
    graph = new Graph(files, graph);
    assert.deepEqual(graph.links, new Graph(files).links);
    linked.push(graph.links[0].symbolKeys.length);
  }
  assert.deepEqual(linked, [2, 2, 2, 1, 1, 2]);
});
