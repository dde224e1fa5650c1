import assert from "node:assert/strict";
import { join, posix } from "node:path";
import { PROJECT } from "./support/server.ts";

/** A folder may import from its own layer and from those below. */
const LAYERS = [
  ["base", "model", "secrets"],
  [
    "assets.ts",
    "languages",
    "source",
    "git",
    "cache",
    "memory",
    "parse",
    "analysis",
    "render",
    "config",
    "audit",
  ],
  ["workspace"],
  ["tools"],
  ["mcp", "cli", "ui", "tui", "install"],
];

function* sources(folder: string): Generator<[string, string]> {
  for (const { name, isDirectory } of Deno.readDirSync(join(PROJECT, folder))) {
    if (isDirectory) yield* sources(`${folder}/${name}`);
    else if (/\.tsx?$/.test(name)) {
      yield [`${folder}/${name}`, Deno.readTextFileSync(join(PROJECT, folder, name))];
    }
  }
}

const FILES = new Map(sources("lib"));
const partOf = (path: string) => path.split("/")[1];
const layerOf = (path: string) => LAYERS.findIndex((layer) => layer.includes(partOf(path)));

function importsOf(path: string, { types = true } = {}) {
  const statements = FILES.get(path)!.matchAll(
    /(?:^(?:import|export)( type)?\b[^;"]*?from |\bimport\()"(\.[^"]+\.tsx?)"/gm,
  );
  return [...statements].filter(([, isType]) => types || !isType)
    .map(([, , specifier]) => posix.join(posix.dirname(path), specifier));
}

function filesMatching(pattern: RegExp) {
  return [...FILES].filter(([, text]) => pattern.test(text)).map(([path]) => path);
}

Deno.test("imports run from the surfaces down to the model", () => {
  assert.ok(importsOf("lib/surfaces/cli/run.ts").includes("lib/workspace/workspaces.ts"));
  for (const path of FILES.keys()) {
    assert.notEqual(layerOf(path), -1, `${path} is in no layer`);
    for (const target of importsOf(path)) {
      assert.ok(layerOf(target) <= layerOf(path), `${path} imports ${target}`);
    }
  }
});

Deno.test("no modules import each other in a circle", () => {
  const done = new Set<string>();
  const visit = (path: string, trail: string[]) => {
    assert.ok(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (done.has(path)) return;
    for (const target of importsOf(path, { types: false })) visit(target, [...trail, path]);
    done.add(path);
  };
  for (const path of FILES.keys()) visit(path, []);
});

Deno.test("analyses do no input or output", () => {
  assert.deepEqual(filesMatching(/\bDeno\.\w|\bfetch\(/).filter((path) => partOf(path) === "analysis"), []);
});

Deno.test("each fact has one route", () => {
  assert.deepEqual(filesMatching(/new Deno\.Command\(\s*"git"|spawn\(\s*"git"/), ["lib/git/run.ts"]);
  assert.deepEqual(filesMatching(/Deno\.openKv\(/), ["lib/cache/open_store.ts"]);
  assert.deepEqual(filesMatching(/"utf-16[lb]e"/), ["lib/base/encoding.ts"]);
  assert.deepEqual(filesMatching(/Deno\.write(Text)?File/), []);
  assert.deepEqual(filesMatching(/new HistoryReader\(/), ["lib/workspace/workspace.ts"]);
});
