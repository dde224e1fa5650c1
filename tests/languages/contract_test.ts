import assert from "node:assert/strict";
import { isManifestPath, languageById, languageOf, LANGUAGES } from "../../lib/languages/mod.ts";
import { tagFile } from "../../lib/index/syntax/tagger.ts";
import { SAMPLES } from "./samples.ts";
import { outline, tag } from "./support.ts";

Deno.test("every language has a sample, and no extension has two languages", () => {
  assert.deepEqual(Object.keys(SAMPLES).sort(), LANGUAGES.map(({ id }) => id).sort());
  const extensions = LANGUAGES.flatMap((language) => language.extensions);
  assert.equal(new Set(extensions).size, extensions.length);
});

Deno.test("manifests and test files are known by their names", () => {
  for (
    const path of [
      "a/tsconfig.base.json",
      "package.json",
      "deno.jsonc",
      "x/go.mod",
      "Cargo.toml",
      "pyproject.toml",
    ]
  ) {
    assert.ok(isManifestPath(path), path);
  }
  assert.ok(!isManifestPath("package-lock.json"));
  const isTest = (path) => languageOf(path)!.isTestPath!(path);
  for (
    const path of [
      "test_a.py",
      "a.spec.tsx",
      "a_test.go",
      "ATests.java",
      "ATest.cs",
      "a_test.cc",
      "x/tests.rs",
      "a_spec.rb",
      "ATest.php",
      "ATest.kt",
      "ATests.swift",
      "ASpec.scala",
      "a_test.dart",
      "a_test.exs",
      "a_spec.lua",
      "a.bats",
      "ATests.m",
      "a_test.zig",
      "A.t.sol",
      "A.spec.vue",
      "a.test.svelte",
    ]
  ) {
    assert.ok(isTest(path), path);
  }
  for (
    const path of [
      "contest.py",
      "latest.ts",
      "attest.go",
      "Contest.java",
      "Latest.cs",
      "latest.c",
      "attest.rs",
      "latest.rb",
      "Latest.php",
      "Latest.kt",
      "Contest.swift",
      "Inspec.scala",
      "latest.dart",
      "latest.exs",
      "inspec.lua",
      "latest.sh",
      "Latest.m",
      "latest.zig",
      "At.sol",
      "Latest.vue",
    ]
  ) {
    assert.ok(!isTest(path), path);
  }
});

for (const [id, sample] of Object.entries(SAMPLES)) {
  const { path, text } = sample;
  const namesIn = (tags) => tags.definitions.map(({ name }) => name);

  Deno.test(`${id}: is found by its extension, in any letter case`, () => {
    assert.equal(languageOf(`x.y/${path}`)?.id, id);
    assert.equal(languageOf(path.toUpperCase()), languageById(id));
  });

  Deno.test(`${id}: definitions have their kind, parent and whole signature, and locals are left out`, async () => {
    assert.deepEqual(await outline(path, text), sample.outline);
  });

  Deno.test(`${id}: lines hold the name and nest inside the parent`, async () => {
    const { definitions } = await tag(path, text);
    const lines = text.split("\n");
    definitions.forEach(({ name, line, startLine, endLine, parent }, index) => {
      assert.ok(lines[line - 1].includes(name), name);
      assert.ok(startLine <= line && line <= endLine && parent < index, name);
      if (parent < 0) return;
      assert.ok(definitions[parent].startLine <= startLine && endLine <= definitions[parent].endLine, name);
    });
  });

  // The rest is about code. markdown_test.ts has what applies to headings.
  if (id === "markdown") continue;

  Deno.test(`${id}: a comment outside ASCII moves nothing`, async () => {
    const found = (await tag(path, text)).definitions.find(({ name }) => name === "togglePause")!;
    const lineOf = (words) => text.split("\n").findIndex((line) => line.includes(words)) + 1;
    assert.equal(found.doc, "→ — π 🍪");
    assert.equal(found.line, lineOf("togglePause"));
    assert.equal(found.endLine, found.line);
    assert.ok([0, 1].includes(lineOf("🍪") - found.startLine));
  });

  Deno.test(`${id}: says which names other modules cannot use`, async () => {
    const { definitions } = await tag(path, text);
    assert.deepEqual(definitions.filter(({ exported }) => !exported).map(({ name }) => name), sample.hidden);
  });

  Deno.test(`${id}: reads imports and namespaces`, async () => {
    const { imports, namespaces } = await tag(path, text);
    assert.deepEqual(imports.map(({ specifier }) => specifier), sample.specifiers);
    assert.deepEqual(namespaces, sample.namespaces ?? []);
  });

  Deno.test(`${id}: prose covers comments and strings, and no interpolation`, async () => {
    const { prose } = await tag(path, text);
    assert.ok(
      prose.length % 2 === 0 && prose.every((offset, index) => index === 0 || prose[index - 1] < offset),
    );
    const isProse = ({ index }) => prose.filter((offset) => offset <= index).length % 2 === 1;
    assert.deepEqual(new Set(text.matchAll(/inProse/g).map(isProse)), new Set([true]));
    assert.deepEqual(new Set(text.matchAll(/inCode/g).map(isProse)), new Set([false]));
  });

  Deno.test(`${id}: a syntax error halfway costs neither neighbour`, async () => {
    const tags = await tag(path, sample.broken);
    assert.deepEqual(namesIn(tags).filter((name) => /before|after/.test(name)), ["before", "after"]);
    assert.equal(tags.problem, undefined);
  });

  Deno.test(`${id}: a file cut off at any point is tagged without a problem`, async () => {
    for (let length = 0; length < text.length; length += 7) {
      assert.equal((await tag(path, text.slice(0, length))).problem, undefined, `cut at ${length}`);
    }
  });

  Deno.test(`${id}: 50,000 nested brackets are named, and the rest is tagged`, async () => {
    const [opening, closing] = sample.aroundExpression;
    for (const expression of ["(".repeat(50_000) + "1" + ")".repeat(50_000), "[{(".repeat(17_000)]) {
      const tags = await tag(path, opening + expression + closing);
      assert.match(tags.problem ?? "", /brackets nest/);
      assert.ok(namesIn(tags).includes("before"));
    }
  });

  Deno.test(`${id}: passing the time limit is a problem for that file only`, async () => {
    const late = await tagFile(languageOf(path)!, text.repeat(50), 0);
    assert.match(late.problem ?? "", /takes more than/);
    assert.deepEqual(await outline(path, text), sample.outline);
  });
}

Deno.test("a grammar that does not load is a problem, and others still load", async () => {
  const language = { ...languageById("go")!, id: "missing", grammar: "tree-sitter-wasms/out/none.wasm" };
  assert.match((await tagFile(language, "package a")).problem ?? "", /not parsed as Go/);
  assert.deepEqual(await outline("a.py", "def a(): pass"), ["function a | def a():"]);
});
