import assert from "node:assert/strict";
import { projectOf } from "./support.ts";

const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, ""]));

/** Puts one import per key into `from`, and expects the value as its targets. */
async function check(files, from, write, expected: Record<string, string>, head = "") {
  const project = await projectOf({
    ...files,
    [from]: head + Object.keys(expected).map(write).join("\n") + "\n",
  });
  const targets = project.targets(from);
  assert.equal(targets.length, Object.keys(expected).length);
  assert.deepEqual(
    Object.fromEntries(Object.keys(expected).map((key, index) => [key, targets[index]])),
    expected,
  );
  return project;
}
const jsImport = (specifier) => `import "${specifier}";`;
const asWritten = (line) => line;

Deno.test("JavaScript: relative paths are probed for extensions and indexes", async () => {
  const files = empty(
    "src/a.ts",
    "src/b.tsx",
    "src/c/index.js",
    "src/d.mts",
    "src/e.css",
    "src/f.g.ts",
    "src.ts",
    "src/index.ts",
  );
  await check(files, "src/main.ts", jsImport, {
    "./a": "src/a.ts",
    "./b.js": "src/b.tsx",
    "./c": "src/c/index.js",
    "./d.mjs": "src/d.mts",
    "./e.css?inline": "src/e.css",
    "./f.g": "src/f.g.ts",
    ".": "src/index.ts",
    "../../src/a": "",
    "a": "",
  });
});

Deno.test("JavaScript: tsconfig paths and baseUrl come through extends and references", async () => {
  await check(
    {
      "tsconfig.base.json":
        `{ /* shared */ "compilerOptions": { "paths": { "@lib/*": ["none/*", "lib/*"], "@lib/deep/*": ["deep/*"], } } }`,
      "app/tsconfig.json":
        `{ "extends": "../tsconfig.base", "references": [{ "path": "./tsconfig.app.json" }] }`,
      "app/tsconfig.app.json":
        `{ "extends": "./tsconfig.app.json", "compilerOptions": { "baseUrl": "src" } }`,
      ...empty("lib/a.ts", "lib/deep/b.ts", "deep/b.ts", "app/src/ui/c.ts"),
    },
    "app/src/main.ts",
    jsImport,
    { "@lib/a": "lib/a.ts", "@lib/deep/b": "deep/b.ts", "ui/c": "app/src/ui/c.ts", "react": "" },
  );
});

Deno.test("JavaScript: packages resolve by name to the sources of what they export", async () => {
  await check(
    {
      "package.json":
        `{ "name": "app", "exports": { "./self": "./dist/self.js" }, "imports": { "#db": { "node": "./src/db.js" } } }`,
      "ui/package.json":
        `{ "name": "@x/ui", "exports": { ".": { "types": "./dist/types/index.d.ts" }, "./icons/*": "./dist/esm/icons/*.js" } }`,
      "old/package.json": `{ "name": "old", "main": "lib/old.js" }`,
      "deno.jsonc": `{ "imports": { "util/": "./tools/", "zod": "npm:zod@3" } }`,
      ...empty(
        "src/self.ts",
        "src/db.ts",
        "ui/src/index.tsx",
        "ui/src/icons/up.ts",
        "old/lib/old.js",
        "old/extra.js",
        "tools/a.ts",
      ),
    },
    "src/main.ts",
    jsImport,
    {
      "app/self": "src/self.ts",
      "#db": "src/db.ts",
      "@x/ui": "ui/src/index.tsx",
      "@x/ui/icons/up": "ui/src/icons/up.ts",
      "old": "old/lib/old.js",
      "old/extra": "old/extra.js",
      "../old": "old/lib/old.js",
      "util/a.ts": "tools/a.ts",
      "@/db": "src/db.ts",
      "zod": "",
      "constructor": "",
    },
  );
});

Deno.test("a damaged manifest is named, and other imports still resolve", async () => {
  const js = await check({ "tsconfig.json": "{ nope", "package.json": "[1]", "a.ts": "" }, "b.ts", jsImport, {
    "./a": "a.ts",
    "x": "",
  });
  assert.deepEqual(js.reported.sort(), ["package.json", "tsconfig.json"]);
  const rust = await check({ "Cargo.toml": "[package", "src/a.rs": "" }, "src/lib.rs", asWritten, {
    "mod a;": "src/a.rs",
    "use x::Y;": "",
  });
  assert.deepEqual(rust.reported, ["Cargo.toml"]);
});

Deno.test("Python: relative imports, submodules and source layouts", async () => {
  const files = {
    "src/shop/__init__.py": "def version(): pass",
    "tool/pyproject.toml": `[tool.setuptools.packages.find]\nwhere = ["code"]`,
    ...empty(
      "src/shop/cart.py",
      "src/shop/json.py",
      "src/shop/pay/card.py",
      "tool/code/space/lint.py",
      "tests/helpers.py",
    ),
  };
  await check(files, "src/shop/pay/bank.py", asWritten, {
    "from . import card": "src/shop/pay/card.py",
    "from .. import cart, version": "src/shop/cart.py src/shop/__init__.py",
    "from ..cart import Cart": "src/shop/cart.py",
    "import json": "",
    "from ...... import cart": "",
  });
  await check(files, "tests/test_cart.py", asWritten, {
    "import shop": "src/shop/__init__.py",
    "import shop.pay.card": "src/shop/pay/card.py",
    "from space import lint": "tool/code/space/lint.py",
    "import helpers": "tests/helpers.py",
  });
});

Deno.test("Go: modules, replacements, whole packages and siblings", async () => {
  const project = await check(
    {
      "go.mod": "module x.org/shop\nreplace (\n\ty.org/tax v1.0.0 => ./forks/tax // ours\n)\n",
      "api/go.mod": "module x.org/shop/api/v2\n",
      "api/api.go": "package api",
      "forks/tax/rate/rate.go": "package rate",
      "cart/a.go": "package cart",
      "cart/b.go": "package cart",
      "cart/gen.go": "package main",
      "cart/a_test.go": "package cart",
      "cart/b_test.go": "package cart_test",
    },
    "main.go",
    (path) => `import "${path}"`,
    {
      "x.org/shop/cart": "cart/a.go cart/b.go",
      "x.org/shop/api/v2": "api/api.go",
      "y.org/tax/rate": "forks/tax/rate/rate.go",
      "x.org/shopping/cart": "",
      "cart": "",
    },
    "package main\n",
  );
  assert.ok(project.resolutions("main.go")[0].wholePackage);
  assert.deepEqual(project.siblings("cart/a.go"), ["cart/b.go"]);
  assert.deepEqual(project.siblings("cart/a_test.go"), ["cart/a.go", "cart/b.go"]);
});

Deno.test("Go: go.work decides between modules of one path", async () => {
  const files = {
    "app/go.mod": "module x.org/app\nreplace x.org/tax => ../old/tax\n",
    "app/copy/go.mod": "module x.org/lib\n",
    "libs/lib/go.mod": "module x.org/lib\n",
    ...Object.fromEntries(
      ["app/copy", "libs/lib", "old/tax", "new/tax"].map((at) => [`${at}/a.go`, "package a"]),
    ),
  };
  const expect = (work, from, expected) =>
    check({ ...files, "go.work": work }, from, (path) => `import "${path}"`, expected, "package main\n");
  const block =
    'go 1.22\nuse (\n\t./app // ours\n\t"./libs/lib"\n\t// ./app/copy\n)\nreplace x.org/tax => ./new/tax\n';
  await expect(block, "app/main.go", { "x.org/lib": "libs/lib/a.go", "x.org/tax": "new/tax/a.go" });
  await expect("use app\nuse ./libs/lib/\n", "app/main.go", {
    "x.org/lib": "libs/lib/a.go",
    "x.org/tax": "old/tax/a.go",
  });
  await expect(block, "app/copy/cmd/main.go", { "x.org/lib": "app/copy/a.go" });
});

Deno.test("JavaScript: the literal aliases of SvelteKit, Vite and webpack resolve", async () => {
  const files = empty("web/package.json", "web/src/shared/index.ts", "web/src/shared/a.ts");
  const both = { "$s": "web/src/shared/index.ts", "$s/a": "web/src/shared/a.ts", "$sa": "" };
  for (
    const [config, text, expected = both] of [
      ["svelte.config.js", 'export default { kit: { alias: { /* a, */ $s: "src/shared", } } }'],
      ["svelte.config.js", "export default { kit: { alias: { '$s/*': './src/shared/*' } } }", {
        ...both,
        $s: "",
      }],
      [
        "vite.config.ts",
        'x({ resolve: { alias: { "$s": fileURLToPath(new URL("./src/shared", import.meta.url)) } } })',
      ],
      ["vite.config.mjs", 'x({ resolve: { alias: [{ find: "$s", replacement: "/src/shared" }] } })'],
      ["vitest.config.ts", "const alias = { $s: `${__dirname}/src/shared` }"],
      [
        "build/webpack.base.conf.js",
        'x = { test: /["]/, alias: { fs: false, $s: path.resolve(__dirname, "..", "src/shared") } }',
      ],
      ["webpack.config.js", 'x = { alias: { $s$: path.resolve("src/shared") } }', { ...both, "$s/a": "" }],
    ]
  ) {
    const withConfig = { ...files, [`web/${config}`]: text };
    assert.deepEqual(
      (await check(withConfig, "web/src/main.ts", jsImport, expected)).reported.filter((path) =>
        path.includes("conf")
      ),
      [],
    );
    await check(withConfig, "other/main.ts", jsImport, { "$s/a": "" });
  }
  await check(
    {
      "vite.config.js": 'x({ alias: { kit: "@x/ui" } })',
      "ui/package.json": '{ "name": "@x/ui" }',
      "ui/index.js": "",
    },
    "main.js",
    jsImport,
    { kit: "ui/index.js" },
  );
});

Deno.test("JavaScript: a computed alias is reported once an import may need it", async () => {
  for (
    const alias of [
      ": { $s: join(base, 'a') }",
      ": { ...shared }",
      ": [{ find: /^\\$s/, replacement: 'a' }]",
      "",
    ]
  ) {
    const files = {
      "package.json": '{ "dependencies": { "react": "1" } }',
      "vite.config.js": `export default { resolve: { alias${alias} } }`,
      "a/index.js": "",
    };
    assert.deepEqual((await check(files, "main.js", jsImport, { $s: "" })).reported, ["vite.config.js"]);
    assert.deepEqual(
      (await check(files, "main.js", jsImport, { "react/x": "", fs: "", "virtual:a": "" })).reported,
      [],
    );
  }
});

Deno.test("Rust: modules, paths, re-exported modules and workspace crates", async () => {
  const files = {
    "Cargo.toml": `[package]\nname = "shop"\n[dependencies]\nrates = { path = "tax", package = "shop-tax" }`,
    "src/lib.rs":
      `pub mod cart; mod pay; #[path = "os/unix.rs"] mod sys; mod outer { pub mod inner; } pub use pay::card as plastic;`,
    "src/pay/mod.rs": "pub mod card;",
    "tax/Cargo.toml": `[package]\nname = "shop-tax"\n[lib]\npath = "tax.rs"`,
    "tax/tax.rs": "pub mod vat;",
    ...empty(
      "src/cart.rs",
      "src/cart/line.rs",
      "src/pay/card.rs",
      "src/os/unix.rs",
      "src/outer/inner.rs",
      "tax/vat.rs",
      "tests/common/mod.rs",
    ),
  };
  await check(files, "src/cart.rs", asWritten, {
    "mod line;": "src/cart/line.rs",
    "use line::Line;": "src/cart/line.rs",
    "use super::pay::{card, Payment};": "src/pay/card.rs src/pay/mod.rs",
    "use crate::sys::*;": "src/os/unix.rs",
    "use crate::outer::inner::X;": "src/outer/inner.rs",
    "use crate::plastic::Card;": "src/pay/card.rs",
    "use rates::vat::Rate;": "tax/vat.rs",
    "use log::log;": "",
    "use std::fmt;": "",
  });
  await check(files, "tests/all.rs", asWritten, {
    "mod common;": "tests/common/mod.rs",
    "use shop::cart::Cart;": "src/cart.rs",
    "extern crate shop_tax;": "tax/tax.rs",
  });
});

Deno.test("Java: classes, nested and static imports, wildcards and siblings", async () => {
  const project = await check(
    {
      "a/Cart.java": "package x.shop; public class Cart { public static class Line {} } class Extra {}",
      "b/Cart.java": "package x.shop; public class Cart {}",
      "b/Till.java": "package x.shop; public class Till {}",
    },
    "a/app/Main.java",
    (name) => `import ${name};`,
    {
      "x.shop.Cart": "a/Cart.java",
      "x.shop.Cart.Line": "a/Cart.java",
      "x.shop.Extra": "a/Cart.java",
      "static x.shop.Till.open": "b/Till.java",
      "static x.shop.Till.*": "b/Till.java",
      "x.shop.*": "a/Cart.java b/Cart.java b/Till.java",
      "x.shop.Missing": "",
      "java.util.List": "",
    },
    "package x.app;\n",
  );
  assert.deepEqual(
    project.resolutions("a/app/Main.java").map((found) => !!found.wholePackage).indexOf(true),
    5,
  );
  assert.deepEqual(project.siblings("b/Till.java"), ["a/Cart.java", "b/Cart.java"]);
});

Deno.test("C#: usings, aliases, parent namespaces and global usings", async () => {
  const project = await check(
    {
      "app/App.csproj": "",
      "app/Usings.cs": "global using Logging;",
      "app/Root.cs": "namespace Shop; class Root {}",
      "app/Pay.cs": "namespace Shop.Pay { class Card {} }",
      "lib/Rate.cs": "namespace Tax { class Rate {} }",
      "lib/Vat.cs": "namespace Tax { class Vat {} }",
      "lib/Log.cs": "namespace Logging { class Log {} }",
    },
    "app/Cart.cs",
    (name) => `using ${name};`,
    {
      "Tax": "lib/Rate.cs lib/Vat.cs",
      "static Tax.Vat": "lib/Vat.cs",
      "R = Tax.Rate": "lib/Rate.cs",
      "Pay": "app/Pay.cs",
      "System": "",
    },
    "namespace Shop.Carts;\n",
  );
  assert.deepEqual(project.siblings("app/Cart.cs"), ["app/Root.cs", "app/Usings.cs", "lib/Log.cs"]);
});

Deno.test("C: an include is the file beside, or the nearest whose path ends alike", async () => {
  const files = empty(
    "a/src/util.h",
    "util.h",
    "a/include/lib/api.h",
    "b/include/lib/api.h",
    "compat/stdint.h",
    "cmake/config.h.in",
  );
  await check(files, "a/src/main.c", (name) => `#include ${name}`, {
    '"util.h"': "a/src/util.h",
    '"../../util.h"': "util.h",
    "<lib/api.h>": "a/include/lib/api.h",
    '"config.h"': "cmake/config.h.in",
    '"b/api.h"': "",
    "<stdint.h>": "",
  });
});

Deno.test("Ruby: the load path is lib and the test folders, and a library's name is not taken for a file's", async () => {
  await check(
    empty("lib/shop.rb", "lib/shop/json.rb", "spec/helper.rb", "app/tax.rb"),
    "app/main.rb",
    asWritten,
    {
      'require "shop"': "lib/shop.rb",
      'require "json"': "",
      'require "helper"': "spec/helper.rb",
      'require_relative "tax"': "app/tax.rb",
      'autoload :Json, "shop/json"': "lib/shop/json.rb",
    },
  );
});

Deno.test("PHP: classes, functions and namespaces by their declarations, and files by their paths", async () => {
  const files = {
    "src/Cart.php": "<?php namespace Shop; class Cart {}",
    "src/tax.php": "<?php namespace Shop\\Tax; function rate() {}",
    "app/boot.php": "<?php",
  };
  await check(files, "app/main.php", asWritten, {
    "use Shop\\Cart as Basket;": "src/Cart.php",
    "use function Shop\\Tax\\rate;": "src/tax.php",
    "use Shop\\Tax;": "src/tax.php",
    "use Other\\Cart;": "",
    "require __DIR__ . '/boot.php';": "app/boot.php",
  }, "<?php\n");
});

Deno.test("Kotlin and Scala: imports reach each other's files and Java's", async () => {
  const files = {
    "A.java": "package shop.tax; class A {}",
    "sums.kt": "package shop.tax\nfun sum() {}\n",
    "B.scala": "package shop\npackage money\nobject B\n",
  };
  await check(files, "main.kt", (name) => `import ${name}`, {
    "shop.tax.A": "A.java",
    "shop.tax.sum as total": "sums.kt",
    "shop.money.*": "B.scala",
  });
  await check(files, "main.scala", (name) => `import ${name}`, {
    "tax.{A => C}": "A.java",
    "shop.money.B._": "B.scala",
    "scala.util.Try": "",
  }, "package shop\n");
});

Deno.test("Swift: a target sees its own files, and imports others whole", async () => {
  const files = {
    ...empty("Sources/Tax/Deep/Rate.swift", "Sources/Shop/Cart.swift"),
    "Package.swift": 'let all = [.target(name: "Tax"), .target(name: "Shop")]',
  };
  const project = await check(files, "Sources/Shop/main.swift", (name) => `import ${name}`, {
    Tax: "Sources/Tax/Deep/Rate.swift",
    Foundation: "",
  });
  assert.deepEqual(project.siblings("Sources/Shop/main.swift"), [
    "Sources/Shop/Cart.swift",
  ]);
});

Deno.test("Swift: a target is where its manifest puts it", async () => {
  const files = {
    ...empty("Source/Core/Rate.swift"),
    "Package.swift":
      'let all = [.target(name: "Tax",\n path: "Source"), .testTarget(name: "Checks", path: "Tests")]',
  };
  await check(files, "Tests/main.swift", (name) => `import ${name}`, { Tax: "Source/Core/Rate.swift" });
});

Deno.test("Dart: packages by their pubspec, and a part sees its library", async () => {
  const files = { ...empty("pkgs/t/lib/rate.dart", "lib/part.dart"), "pkgs/t/pubspec.yaml": "name: tax\n" };
  const project = await check(files, "lib/main.dart", asWritten, {
    "import 'package:tax/rate.dart';": "pkgs/t/lib/rate.dart",
    "import 'dart:io';": "",
    "part 'part.dart';": "lib/part.dart",
  });
  assert.deepEqual(project.siblings("lib/part.dart"), [
    "lib/main.dart",
    "pkgs/t/lib/rate.dart",
  ]);
});

Deno.test("Elixir: modules by name, nested or through an alias", async () => {
  const files = {
    "a.ex": "defmodule Shop.Tax do\n defmodule Rate do\n end\nend",
    "b.ex": "defmodule Shop.Tax.Band do\nend",
  };
  await check(files, "main.ex", asWritten, {
    "alias Shop.Tax": "a.ex",
    "import Shop.Tax.Rate": "a.ex",
    "Tax.Band.new()": "b.ex",
    "use GenServer": "",
  });
});

Deno.test("Lua, Bash, Zig and Solidity find files by path", async () => {
  await check(
    empty("lua/shop/init.lua", "lua/shop/math.lua"),
    "lua/shop/a.lua",
    (name) => `require "${name}"`,
    {
      shop: "lua/shop/init.lua",
      "shop.math": "lua/shop/math.lua",
      math: "",
    },
  );
  await check(empty("lib/tax.sh", "bin/help.bash", "etc/profile"), "bin/a.sh", asWritten, {
    'source "$ROOT/lib/tax.sh"': "lib/tax.sh",
    '. "$(dirname "$0")/../lib/tax.sh"': "lib/tax.sh",
    "load help": "bin/help.bash",
    ". /etc/profile": "",
  });
  await check(empty("src/shop.zig", "app/tax.zig"), "app/a.zig", (name) => `const a = @import("${name}");`, {
    "tax.zig": "app/tax.zig",
    shop: "src/shop.zig",
    std: "",
  });
  const contracts = {
    ...empty("src/A.sol", "lib/oz/contracts/B.sol", "lib/std/src/C.sol"),
    "remappings.txt": "@oz/=lib/oz/contracts/\n",
  };
  await check(contracts, "src/Main.sol", jsImport, {
    "./A.sol": "src/A.sol",
    "src/A.sol": "src/A.sol",
    "@oz/B.sol": "lib/oz/contracts/B.sol",
    "std/C.sol": "lib/std/src/C.sol",
    "other/A.sol": "",
  });
});

Deno.test("Scala: a package object has members, inherited ones too, and a package may be in backticks", async () => {
  const files = {
    "tax/package.scala": "package shop\npackage object tax extends Rates {\n  def round() = 1\n}\n",
    "tax/Band.scala": "package shop.tax\nclass Band\n",
    "Kind.scala": "package shop.`type`\nclass Kind\n",
  };
  await check(files, "main.scala", (name) => `import ${name}`, {
    "shop.tax.round": "tax/package.scala",
    "shop.tax.standardRate": "tax/package.scala",
    "shop.tax.Band": "tax/Band.scala",
    "shop.Missing": "",
    "shop.`type`.Kind": "Kind.scala",
    "_root_.shop.tax.Band": "tax/Band.scala",
    "_root_.tax.Band": "",
  }, "package shop\n");
});

Deno.test("Swift: a target written in C is its public headers", async () => {
  const files = empty("Sources/CTill/include/till.h", "Sources/CTill/private.h", "Sources/CTill/till.c");
  await check(files, "Sources/Shop/main.swift", (name) => `import ${name}`, {
    CTill: "Sources/CTill/include/till.h",
  });
});

Deno.test("Objective-C: a header of the repository's own framework is found in any folder", async () => {
  await check(
    empty("Support/Shop.h", "Core/Cart.h", "Core/UIView.h"),
    "Demo/main.m",
    (name) => `#import <${name}>`,
    {
      "Shop/Shop.h": "Support/Shop.h",
      "Shop/Cart.h": "Core/Cart.h",
      "UIKit/UIView.h": "",
    },
  );
});

Deno.test("Zig: a module that build.zig adds is its root file", async () => {
  const files = {
    "build.zig": 'const shop = b.addModule("shop", .{\n  .root_source_file = b.path("src/root.zig"),\n});\n',
    "src/root.zig": "",
  };
  await check(files, "src/main.zig", (name) => `const a = @import("${name}");`, {
    shop: "src/root.zig",
    other: "",
  });
});
