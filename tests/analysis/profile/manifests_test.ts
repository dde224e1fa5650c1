import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readerOf, readManifest } from "../../../lib/manifests/formats.ts";
import { BROKEN, MANIFESTS } from "./manifest_samples.ts";
import { profile } from "./support.ts";

const texts = (save: (text: string) => string | Uint8Array = (text) => text) =>
  Object.fromEntries(Object.entries(MANIFESTS).map(([path, [text]]) => [path, save(text)]));

Deno.test("every kind of manifest gives its dependencies, however it was saved", async () => {
  const clean = await profile(texts());
  assert.deepEqual(clean.problems, []);
  for (const [path, [, expected]] of Object.entries(MANIFESTS)) {
    const { dependencies } = clean.manifests.find((each) => each.path === path)!;
    assert.deepEqual(
      dependencies.map(({ scope, name, version }) => `${scope} ${name} ${version ?? ""}`.trim()),
      expected,
    );
  }
  const windows = (text: string) => `\ufeff${text.trimEnd().replaceAll("\n", "\r\n")}`;
  const utf16 = (text: string) =>
    new Uint8Array(Uint16Array.from(windows(text), (each) => each.charCodeAt(0)).buffer);
  for (const save of [windows, utf16]) {
    assert.deepEqual((await profile(texts(save))).manifests, clean.manifests);
  }
});

Deno.test("each broken manifest is named once, and the sound ones still count", async () => {
  const { problems, ecosystems } = await profile({ ...BROKEN, "Cargo.toml": MANIFESTS["Cargo.toml"][0] });
  assert.deepEqual(problems.map(({ path }) => path).sort(), Object.keys(BROKEN).sort());
  assert.match(problems.find(({ path }) => path === "package.json")!.message, /not valid JSON \(line 2/);
  assert.deepEqual(ecosystems.map(({ name }) => name), ["Cargo", "Python"]);
});

Deno.test("a manifest past the limit is named, not read", async () => {
  const { problems, manifests } = await profile({ "package.json": `{"name": "a"}${" \n".repeat(2 ** 19)}` });
  assert.match(problems[0].message, /over 1 MiB/);
  assert.deepEqual(manifests, []);
});

Deno.test("valid JSON of any shape is read without a fault", async () => {
  const key = fc.constantFrom(
    "name",
    "bin",
    "main",
    "exports",
    "scripts",
    "workspaces",
    "dependencies",
    "imports",
    "tasks",
    "require",
  );
  const table = fc.dictionary(key, fc.jsonValue({ maxDepth: 3 }));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("package.json", "deno.json", "composer.json"),
      table,
      async (path, json) => {
        const file = {
          path,
          text: JSON.stringify(json),
          has: () => false,
          hasAbove: () => false,
          textOf: () => undefined,
          report() {},
        };
        const { dependencies } = await readManifest(readerOf(path)!, file);
        assert.ok(dependencies.every(({ name }) => typeof name === "string"));
      },
    ),
    { seed: 7, numRuns: 200 },
  );
});

Deno.test("manifests of fixtures, examples and vendored code are not the stack", async () => {
  const uses = (name: string) => JSON.stringify({ dependencies: { [name]: "1" } });
  const { ecosystems, foreignManifests, problems } = await profile({
    "package.json": uses("koa"),
    "examples/blog/package.json": uses("react"),
    "third_party/x/package.json": uses("vue"),
    "tests/fixtures/bad/package.json": "{",
  });
  assert.deepEqual(ecosystems[0].dependencies.map(({ name }) => name), ["koa"]);
  assert.deepEqual([foreignManifests, problems], [3, []]);
});

Deno.test("a workspace has its members, which are not its dependencies", async () => {
  const { workspaces, ecosystems } = await profile({
    "package.json": `{"workspaces": ["packages/*", "!packages/old"]}`,
    "packages/api/package.json": `{"name": "api", "dependencies": {"ui": "workspace:*", "zod": "3"}}`,
    "packages/ui/package.json": `{"name": "ui", "dependencies": {"zod": "3"}}`,
    "packages/old/package.json": "{}",
    "settings.gradle": `include ':jvm:core',\n  "absent"\n`,
    "jvm/core/build.gradle": "dependencies { implementation libs.ok.http }\n",
    "gradle/libs.versions.toml":
      `[versions]\nok = "4"\n[libraries]\nok-http = { module = "com.ok:http", version.ref = "ok" }\n`,
    "go.work": "go 1.22\nuse ./svc\n",
    "svc/go.mod": "module svc\n",
  });
  assert.deepEqual(Object.fromEntries(workspaces.map(({ path, members }) => [path, members])), {
    "go.work": ["svc"],
    "package.json": ["packages/api", "packages/ui"],
    "settings.gradle": ["jvm/core"],
  });
  assert.deepEqual(
    ecosystems.flatMap(({ dependencies }) => dependencies).map((
      each,
    ) => [each.name, each.version, each.askedBy.length]),
    [
      ["zod", "3", 2],
      ["com.ok:http", "4", 1],
    ],
  );
});
