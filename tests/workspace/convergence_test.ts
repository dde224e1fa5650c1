import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Graph } from "../../lib/graph/graph.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { ParsedFile } from "../../lib/index/parsed_file.ts";
import { parseFile } from "../../lib/index/extract.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { edited, EDITS, filesOf, NAMES, project, WRITERS } from "./generated_project.ts";

const edit = fc.oneof(...EDITS);
/** Every kind of step once, in any order. */
const history = fc.tuple(...EDITS).chain((edits) => {
  const steps = [...edits, "commit", "checkout", "restart"] as const;
  return fc.shuffledSubarray([...steps], { minLength: steps.length });
});

/** Touches only the files that differ, as an editor would. */
function save(repo: Scratch, before: Record<string, string>, after: Record<string, string>) {
  repo.write(Object.fromEntries(Object.entries(after).filter(([path, text]) => text !== before[path])));
  for (const path in before) if (!(path in after)) Deno.removeSync(repo.path(path));
}

async function everything(tools: Harness, names = NAMES) {
  const { files, graph, problems } = await tools.state();
  const facts = files.map(({ path, role, parsed }) => [path, role, [...parsed.words]]);
  const maps = [await tools.map({ task: "fan belt" }), await tools.map({ explain: true })];
  const symbols = {};
  for (const name of names) {
    const { text, error } = await tools.call("find_symbol", {
      name,
      include_callees: true,
      format: "json",
      token_budget: 50_000,
    });
    if (error) assert.match(text, /Nothing is defined as/);
    symbols[name] = error ? text : JSON.parse(text);
  }
  return { facts, links: graph.links, problems, maps, symbols };
}

for (const [seed, [language, writer]] of Object.entries(WRITERS).entries()) {
  Deno.test(`after any edits, moves and checkouts of ${language} files, every answer equals a rebuild's`, () =>
    fc.assert(
      fc.asyncProperty(project, history, async (start, steps) => {
        using repo = Scratch.repo(filesOf(start, writer));
        await using tools = new Harness(repo);
        const symbols = Object.values((await everything(tools)).symbols);
        assert.ok(symbols.some(({ references }) => references?.length > 1), "The generated names resolve");
        const commits = [{ hash: repo.git("rev-parse", "HEAD").trim(), modules: start }];
        let modules = start;
        for (const step of steps) {
          if (step === "restart") await tools.restart();
          else if (step === "commit") commits.push({ hash: repo.commit("Work"), modules });
          else if (step === "checkout") {
            commits.push({ hash: repo.commit("Work"), modules });
            repo.git("checkout", "-q", "--detach", commits.at(-2)!.hash);
            modules = commits.at(-2)!.modules;
          } else {
            const next = edited(modules, step, start);
            save(repo, filesOf(modules, writer), filesOf(next, writer));
            modules = next;
          }
          await using rebuilt = new Harness(repo);
          assert.deepEqual(
            await everything(tools),
            // No answer may depend on what was asked before it.
            await everything(rebuilt, NAMES.toReversed()),
            `After ${JSON.stringify(step)}`,
          );
        }
      }),
      // Shrinking would take minutes.
      { seed, numRuns: 1, unbiased: true, endOnFailure: true },
    ));
}

async function indexed(path: string, text: string) {
  const { id, family } = languageOf(path) ?? {};
  const isManifest = /(go\.mod|Cargo\.toml)$/.test(path);
  const parsed = new ParsedFile(
    await parseFile({ bytes: new TextEncoder().encode(text), languageId: id, isManifest }),
  );
  return { path, size: text.length, contentKey: text, role: "source", languageId: id, family, parsed };
}

for (const [language, writer] of Object.entries(WRITERS)) {
  Deno.test(`relinking ${language} files gives the links of a new graph, over many small changes`, () =>
    fc.assert(
      fc.asyncProperty(project, fc.array(edit, { minLength: 15, maxLength: 15 }), async (start, steps) => {
        let modules = start, graph = new Graph([]);
        for (const step of steps) {
          modules = edited(modules, step, start);
          const files = [];
          for (const [path, text] of Object.entries(filesOf(modules, writer))) {
            const same = graph.files.find((file) => file.path === path && file.contentKey === text);
            files.push(same ?? await indexed(path, text));
          }
          graph = new Graph(files.sort((a, b) => a.path < b.path ? -1 : 1), graph);
          assert.deepEqual(graph.links, new Graph(files).links);
        }
      }),
      { seed: 9, numRuns: 20, unbiased: true },
    ));
}

Deno.test("a new name relinks the files that use it, and no others", async () => {
  const users = {
    "imports.ts": `import { Door } from "./door"; new Door().close();`,
    "passes_on.ts": `export * from "./door";`,
    "indirect.ts": `import { Door } from "./passes_on"; new Door().close();`,
    "qualifies.ts": "Door.close();",
    "stranger.ts": "socket.close();",
    "uses_another.ts": `import { Door } from "./door"; new Door().open();`,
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
    ["door.ts", "imports.ts", "indirect.ts", "qualifies.ts", "stranger.ts"],
  );
});

Deno.test("a new name relinks the files that know it only by a barrel's name for it", async () => {
  const others = [
    await indexed("index.ts", `export { open as unlock } from "./door";`),
    await indexed("user.ts", `import { unlock } from "./index"; unlock();`),
  ];
  const before = new Graph([await indexed("door.ts", "export {};"), ...others]);
  const files = [await indexed("door.ts", "export function open() {}"), ...others];
  const { links } = new Graph(files, before);
  assert.deepEqual(links, new Graph(files).links);
  assert.deepEqual([...links[2].symbolFiles], [0]);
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
