/** Imports whose meaning a manifest decides. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Document, parse, stringify } from "yaml";
import { readPnpmWorkspace } from "../../lib/manifests/npm.ts";
import { projectOf } from "./support.ts";

/** A file that is an object is written as JSON. */
async function check(files, from, write, expected: Record<string, string>) {
  const texts = Object.entries(files).map((
    [path, text],
  ) => [path, typeof text === "string" ? text : JSON.stringify(text)]);
  const targets = Object.values(expected).filter(Boolean).map((path) => [path, ""]);
  const project = await projectOf({
    ...Object.fromEntries([...targets, ...texts]),
    [from]: Object.keys(expected).map(write).join("\n"),
  });
  const found = project.targets(from);
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key, i) => [key, found[i]])), expected);
  assert.deepEqual(project.reported, []);
}
const js = (specifier) => `import "${specifier}";`;
const npmPackage = (folder, name) => ({ [`${folder}/package.json`]: { name }, [`${folder}/index.js`]: "" });

Deno.test("a tsconfig extends a file of any name, also through a package's exports", async () => {
  const base = { compilerOptions: { baseUrl: "${configDir}", paths: { "=/*": ["src/*"] } } };
  for (
    const [specifier, declared] of [
      ["../conf/dist/base.json"],
      ["../conf/dist/base"],
      ["@x/conf/dist/base"],
      ["@x/conf/strict", { exports: { "./strict": { require: "./dist/base.json" } } }],
      ["@x/conf/base", { exports: { "./*": "./dist/*.json" } }],
      ["@x/conf", { exports: "./dist/base.json" }],
      ["@x/conf", { tsconfig: "dist/base.json" }],
    ]
  ) {
    const files = {
      "conf/package.json": { name: "@x/conf", ...declared },
      "conf/dist/base.json": base,
      "app/tsconfig.json": { extends: [specifier] },
    };
    await check(files, "app/main.ts", js, { "=/a": "app/src/a.ts" });
  }
});

Deno.test("rootDirs count as one folder, and moduleSuffixes are tried in order", async () => {
  const compilerOptions = {
    rootDirs: ["src", "src/generated"],
    moduleSuffixes: [".ios", ".native", ""],
    baseUrl: "src",
  };
  const others = { "src/ui/b.ts": "", "src/ui/b.native.ts": "", "src/generated/ui/own.ts": "" };
  await check({ "tsconfig.json": { compilerOptions }, ...others }, "src/ui/main.ts", js, {
    "./a": "src/generated/ui/a.ts",
    "./own": "src/ui/own.ts",
    "./b": "src/ui/b.ios.ts",
    "./b.js": "src/ui/b.ios.ts",
    "ui/b": "src/ui/b.ios.ts",
    "./c": "src/ui/c/index.native.tsx",
    "./d.css": "src/ui/d.css",
  });
  await check({ "tsconfig.json": { compilerOptions } }, "src/generated/main.ts", js, { "./a": "src/a.ts" });
});

Deno.test("a dependency's range says whether it is a folder, and which", async () => {
  const files = {
    "app/package.json": {
      dependencies: {
        alias: "workspace:@x/ui@*",
        placed: "workspace:../libs/ui",
        linked: "link:../examples/lodash",
        bare: "file:../plain",
        "@x/ui": "^1",
        lodash: "^4",
        old: "^1",
        fork: "npm:other@1",
      },
      imports: { "#ui": "@x/ui", "#ui/*": { node: "@x/ui/*.js" }, "#lodash": "lodash" },
    },
    ...npmPackage("libs/ui", "@x/ui"),
    ...npmPackage("app/fixtures/ui", "@x/ui"),
    ...npmPackage("libs/old", "old"),
    ...npmPackage("libs/fork", "fork"),
    ...npmPackage("examples/lodash", "lodash"),
  };
  const members = ["app", "./libs/*", "!libs/old"];
  for (
    const workspace of [
      { "package.json": { workspaces: members } },
      { "pnpm-workspace.yaml": stringify({ packages: members, catalog: { a: "1" } }) },
      { "lerna.json": { packages: members } },
      { "deno.json": { workspace: members } },
    ]
  ) {
    await check({ ...files, ...workspace }, "app/main.js", js, {
      "alias": "libs/ui/index.js",
      "placed/a": "libs/ui/a.js",
      "linked": "examples/lodash/index.js",
      "bare": "plain/index.js",
      "@x/ui": "libs/ui/index.js",
      "#ui": "libs/ui/index.js",
      "#ui/a": "libs/ui/a.js",
      "lodash": "",
      "#lodash": "",
      "old": "",
      "fork": "",
    });
  }
});

Deno.test("pnpm's list of packages is read as a YAML parser reads it", async () => {
  const member = fc.stringMatching(/^!?[a-z*.][a-z*/.-]{0,8}$/);
  const style = fc.record({
    isFlow: fc.boolean(),
    indentSeq: fc.boolean(),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"),
  });
  await fc.assert(
    fc.property(fc.array(member, { minLength: 1 }), style, (packages, options) => {
      const document = new Document({ before: ["x"], packages, after: ["y"] });
      document.get("packages").flow = options.isFlow;
      const written = document.toString(options);
      const text = written.replaceAll("\n", " # note\n\n");
      assert.deepEqual(readPnpmWorkspace(text), parse(text).packages);
    }),
    { seed: 3 },
  );
});

Deno.test("Python's package-dir names a folder, in each kind of manifest", async () => {
  for (
    const manifest of [
      {
        "p/pyproject.toml": '[tool.setuptools.package-dir]\n"" = "code"\nshop = "lib"\n"shop.pay" = "money"',
      },
      { "p/setup.cfg": "[options]\npackage_dir =\n  = code\n  shop = lib\n  shop.pay = money\n" },
      {
        "p/setup.py":
          "import setuptools\nsetup(package_dir={'': 'code', 'shop': 'lib', 'shop.pay': 'money'})",
      },
    ]
  ) {
    await check(manifest, "tests/a.py", (name) => `import ${name}`, {
      "shop": "p/lib/__init__.py",
      "shop.cart": "p/lib/cart.py",
      "shop.pay.card": "p/money/card.py",
      "single": "p/code/single.py",
      "shopping": "",
    });
  }
});

Deno.test("a crate with a version is the registry's, unless a patch names its folder", async () => {
  const crate = (name, more = "") => ({
    [`crates/${name}/Cargo.toml`]: `[package]\nname = "${name}"\n${more}`,
    [`crates/${name}/src/lib.rs`]: "",
  });
  const files = {
    "Cargo.toml": `[workspace]\nmembers = ["crates/*"]
[workspace.dependencies]\nshared = { path = "crates/shared" }\nfar = "1"\nlog = { path = "crates/log" }\napp = "1"
[patch.crates-io]\npatched = { path = "crates/patched" }`,
    ...Object.assign({}, ...["log", "shared", "far", "patched"].map((name) => crate(name))),
    ...crate("long-name", '[lib]\nname = "short"'),
    ...crate("other-name", '[lib]\nname = "other"'),
    ...crate(
      "app",
      `[dependencies]\nlog = "0.4"\nshared.workspace = true\nfar.workspace = true\npatched = "1"
long-name = { path = "../long-name" }\nother-name = "1"`,
    ),
  };
  await check(files, "crates/app/src/main.rs", (name) => `use ${name}::X;`, {
    log: "",
    far: "",
    other: "",
    shared: "crates/shared/src/lib.rs",
    patched: "crates/patched/src/lib.rs",
    short: "crates/long-name/src/lib.rs",
    app: "crates/app/src/lib.rs",
  });
});
