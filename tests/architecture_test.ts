import assert from "node:assert/strict";
import { join, posix } from "node:path";
import { indexerSources } from "../lib/workspace/fingerprint.ts";
import { PROJECT } from "./support/server.ts";

const SURFACES = ["cli", "mcp", "ui", "tui", "hooks", "install"].map((name) => `surfaces/${name}`);
const SURFACE = "base model secrets render tools workspace surfaces";

/** What each folder may import. docs/architecture.md gives the reasons. */
const ALLOWED = {
  "base": "",
  "model": "base",
  "secrets": "base model",
  "cache": "base model",
  "config": "base model",
  "git": "base model cache",
  "source": "base model cache config git",
  "memory": "base model git",
  "manifests": "base",
  "languages": "base model manifests",
  "index": "base model secrets languages",
  "graph": "base model languages index",
  "audit": "base model secrets source manifests index",
  "application": "base model secrets languages index graph",
  "analysis": "base model secrets manifests languages index graph application",
  "workspace": "base model secrets cache config git source memory languages index graph application analysis",
  "render": "base model manifests audit analysis",
  "tools":
    "base model secrets config git source memory audit languages index graph application analysis workspace render",
  "surfaces": "base model secrets index render tools workspace",
  "surfaces/mod.ts": `tools surfaces ${SURFACES.join(" ")}`,
  "surfaces/cli": `${SURFACE} cache source memory analysis`,
  "surfaces/mcp": SURFACE,
  "surfaces/ui": `${SURFACE} analysis`,
  "surfaces/tui": SURFACE,
  "surfaces/hooks": `${SURFACE} cache`,
  "surfaces/install": `${SURFACE} cache config git languages index`,
};

function* sources(folder: string): Generator<[string, string]> {
  for (const { name, isDirectory } of Deno.readDirSync(join(PROJECT, folder))) {
    if (isDirectory) yield* sources(`${folder}/${name}`);
    else if (/\.tsx?$/.test(name)) {
      yield [`${folder}/${name}`, Deno.readTextFileSync(join(PROJECT, folder, name))];
    }
  }
}

const FILES = new Map(sources("lib"));
const partOf = (path: string) =>
  Object.keys(ALLOWED).findLast((part) => `${path}/`.startsWith(`lib/${part}/`));

function importsOf(path: string, { types = true, lazy = true } = {}) {
  const statements = FILES.get(path)!.matchAll(
    /(?:^(?:import|export)( type)?\b[^;"]*?from |\bimport\()"(\.[^"]+\.tsx?)"/gm,
  );
  return [...statements].filter(([all, isType]) => (types || !isType) && (lazy || !all.startsWith("import(")))
    .map(([, , specifier]) => posix.join(posix.dirname(path), specifier));
}

function filesMatching(pattern: RegExp) {
  return [...FILES].filter(([, text]) => pattern.test(text)).map(([path]) => path);
}

Deno.test("each folder imports only what its list allows", () => {
  assert.ok(importsOf("lib/workspace/indexer.ts").includes("lib/workspace/index_run.ts"));
  const forbidden = [...FILES.keys()].flatMap((path) => {
    const part = partOf(path);
    assert.ok(part, `${path} is in no known folder`);
    const allowed = [part, ...ALLOWED[part].split(" ")];
    return importsOf(path).filter((target) => !allowed.includes(partOf(target)))
      .map((target) => `${path} imports ${target}`);
  });
  assert.deepEqual(forbidden, []);
});

Deno.test("each folder says what it is for, and the map of the code has it", () => {
  const map = Deno.readTextFileSync(join(PROJECT, "docs/architecture.md"));
  for (const { name } of Deno.readDirSync(join(PROJECT, "lib"))) {
    assert.match(FILES.get(`lib/${name}/mod.ts`) ?? "", /^\/\*\*/, name);
    assert.ok(map.includes(`\`${name}/\``), name);
  }
});

Deno.test("packed bits are read only by the index", () => {
  const packers = /\/index\/packed\/(postings|scan|known_terms|name_reader)|\b(packUse|IN_NAME)\b/;
  assert.deepEqual(filesMatching(packers).filter((path) => partOf(path) !== "index"), []);
});

Deno.test("the cache's version covers all source that shapes the index and the links", () => {
  const covered = [...indexerSources().keys()].map((url) => url.slice(url.lastIndexOf("/lib/") + 1));
  for (
    const path of [
      "lib/base/paths.ts",
      "lib/workspace/roles.ts",
      "lib/index/syntax/tagger.ts",
      "lib/git/history/lineage.ts",
    ]
  ) {
    assert.ok(covered.includes(path), path);
  }
  assert.ok(!covered.includes("lib/tools/registry.ts"));
});

Deno.test("no modules import each other in a circle, not even for types", () => {
  const done = new Set<string>();
  const visit = (path: string, trail: string[]) => {
    assert.ok(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (done.has(path)) return;
    for (const target of importsOf(path)) visit(target, [...trail, path]);
    done.add(path);
  };
  for (const path of FILES.keys()) visit(path, []);
});

Deno.test("slow parsers stay out of start-up and of the indexer", () => {
  const loaded = new Set(["lib/surfaces/mod.ts", "lib/tools/registry.ts", "lib/workspace/workspace.ts"]);
  for (const path of loaded) {
    for (const target of importsOf(path, { types: false, lazy: false })) loaded.add(target);
  }
  assert.ok(loaded.has("lib/manifests/npm.ts"));
  assert.deepEqual(filesMatching(/from "(yaml|fast-xml-parser)"/).filter((path) => loaded.has(path)), []);
});

Deno.test("analyses do no input or output", () => {
  assert.deepEqual(
    filesMatching(/\bDeno\.\w|\bfetch\(/).filter((path) =>
      ["model", "manifests", "graph", "analysis"].includes(partOf(path))
    ),
    [],
  );
});

Deno.test("each fact has one route", () => {
  assert.deepEqual(filesMatching(/new Deno\.Command\(\s*"git"|spawn\(\s*"git"/), ["lib/git/run.ts"]);
  assert.deepEqual(filesMatching(/Deno\.openKv\(/), ["lib/cache/open_store.ts"]);
  assert.deepEqual(filesMatching(/"utf-16[lb]e"/), ["lib/base/encoding.ts"]);
  assert.deepEqual(filesMatching(/Deno\.write(Text)?File/), []);
  assert.deepEqual(filesMatching(/new HistoryReader\(/), ["lib/workspace/histories.ts"]);
});
