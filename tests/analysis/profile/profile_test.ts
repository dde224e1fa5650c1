import assert from "node:assert/strict";
import { purposeOf } from "../../../lib/analysis/profile/purpose.ts";
import { profile } from "./support.ts";

Deno.test("languages go by extension, without vendored code, and the product's leads", async () => {
  const { languages, primaryLanguage } = await profile({
    "lib/a.ex": "a\nb\n",
    "native/b.cpp": "int b;\n",
    "native/b.h": "",
    "test/long_test.rb": "x\n".repeat(7),
    "vendor/big.go": "x\n".repeat(100),
  });
  assert.deepEqual(languages.map(({ name, fileCount, percentage }) => [name, fileCount, percentage]), [
    ["Ruby", 1, 70],
    ["Elixir", 1, 20],
    ["C++", 2, 10],
  ]);
  assert.equal(primaryLanguage, "Elixir");
});

Deno.test("entry points come from manifests, through built names, and from main functions", async () => {
  const { entryPoints } = await profile({
    "pyproject.toml": `[project.scripts]\nshop = "shop.cli:main"\ngone = "shop.gone:main"\n`,
    "src/shop/cli.py": "def main():\n    pass\n",
    "package.json": `{"main": "./dist/index.js"}`,
    "src/index.ts": "export {};\n",
    "cmd/serve/main.go": "package main\n\nfunc main() {}\n",
    "src/Model.java": "class Model { void main() {} }\n",
    "tests/run.c": "int main(void) { return 0; }\n",
  });
  assert.deepEqual(entryPoints.map(({ path, source }) => `${path} ${source}`), [
    "src/index.ts main = ./dist/index.js (package.json:1)",
    "src/shop/cli.py shop = shop.cli:main (pyproject.toml:2)",
    "cmd/serve/main.go main() at line 3",
  ]);
});

Deno.test("commands are cited, and a written one comes before a usual one", async () => {
  const { commands } = await profile({
    "package.json": `{"scripts": {\n"test": "vitest"}}`,
    "pnpm-lock.yaml": "",
    "Cargo.toml": `[package]\nname = "a"\n`,
    "CONTRIBUTING.md": "make tests pass first\n\n    $ cargo build --release\n",
  });
  assert.deepEqual(commands.map(({ command, path, line }) => [command, path, line]), [
    ["pnpm install", "package.json", undefined],
    ["cargo build --release", "CONTRIBUTING.md", 3],
    ["pnpm run test", "package.json", 2],
    ["cargo test", "Cargo.toml", undefined],
  ]);
});

Deno.test("containers and CI are read, and an example's values are not", async () => {
  const { configs } = await profile({
    "Dockerfile":
      "ARG V=3.12\nFROM --platform=x python:${V} AS base\nfrom base as app\nEXPOSE 80/tcp \\\n 443\n",
    "compose.yaml": "x: &db {image: postgres}\nservices:\n  db: {<<: *db}\n  web: {build: .}\n",
    ".github/workflows/ci.yml": "on: [push, pull_request]\njobs: {test: {}, lint: {}}\n",
    ".gitlab-ci.yml": "stages: [a]\n.hidden: {}\nunit: {script: x}\n",
    ".env.example": "# a\nTOKEN=hunter2\n",
  });
  assert.deepEqual(configs.dockerfile, {
    path: "Dockerfile",
    baseImage: "python:3.12",
    exposedPorts: [80, 443],
    hasMultiStage: true,
    stages: ["base", "app"],
  });
  assert.deepEqual(configs.dockerCompose, {
    path: "compose.yaml",
    services: ["db", "web"],
    images: ["postgres"],
  });
  assert.deepEqual(configs.ci.map(({ platform, triggers, jobs }) => [platform, triggers, jobs]), [
    ["gitlab-ci", [], ["unit"]],
    ["github-actions", ["push", "pull_request"], ["test", "lint"]],
  ]);
  assert.deepEqual(configs.envExample, { path: ".env.example", variables: ["TOKEN"] });
});

Deno.test("a folder's purpose is its manifest's description, else what its files are", async () => {
  const { folders } = await profile({
    "src/shop/a.py": "a = 1\n",
    "engine/Cargo.toml": `[package]\nname = "e"\ndescription = "Prices carts"\n`,
    "tests/a.py": "",
  });
  assert.deepEqual(folders.map(({ path, purpose }) => [path, purpose]), [
    ["engine", "Prices carts"],
    ["src/shop", "source code"],
    ["tests", "tests"],
  ]);
});

Deno.test("the README's defining paragraph is quoted, past badges, asides and code", () => {
  const quote = (text: string) => purposeOf("shop", "README", [], new Map([["README", text]]))[0];
  const sentence = "Shop is a till for market stalls and fairs.";
  const markdown =
    "# Shop\n\n[![ci](a.svg)](b) [![npm](c.svg)](d)\n\n```\nShop is not this line of code at all\n```\n\n" +
    "Please visit our forum before you open an issue.\n\n**Shop** is a [till](x) for market\nstalls and fairs.\n";
  assert.deepEqual(quote(markdown), { text: sentence, path: "README", line: 11 });
  assert.equal(
    quote(
      "Shop\n====\n\n.. image:: a.svg\n   :target: b\n\nShop is a `till <x>`_ for market stalls and fairs.",
    )?.text,
    sentence,
  );
  const tagline = "The most used till for market stalls";
  assert.equal(
    quote(
      `${tagline}\n\nStill on Shop 1.x? Move to Shop 2 before the summer.\n\nWe are working with Tidelift to support Shop.\n`,
    )?.text,
    tagline,
  );
  assert.equal(quote("# Shop\n\n- [Home](a)\n- [Docs](b)\n"), undefined);
});

Deno.test("no purpose is better than a sponsor's, a generator's or a later section's", () => {
  for (
    const text of [
      "# Shop\n\n<div><b>Sponsored by:</b></div>\n\nAcme lets you centralize and search your logs.\n",
      "This is a [Next.js](a) project bootstrapped with `create-next-app`.\n",
      "# Shop\n\n## Deployment\n\nShop deployment is described in the operations handbook.\n",
      "# Shop\n\nTo install the dependencies, run this command:\n\n    npm install\n",
      `${">".repeat(5000)} a\n`,
    ]
  ) assert.deepEqual(purposeOf("shop", "README.md", [], new Map([["README.md", text]])), [], text);
});
