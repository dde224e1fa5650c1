import assert from "node:assert/strict";
import * as fc from "fast-check";
import { openLocalSource } from "../../lib/source/local_source.ts";
import { ENCODINGS } from "../support/encodings.ts";
import { Scratch } from "../support/scratch.ts";
import { withoutPrivilege } from "../support/unprivileged.ts";

const list = async (root: string, options = {}) => await (await openLocalSource(root, options)).list();
const paths = async (root: string, options = {}) =>
  (await list(root, options)).files.map(({ path }) => path).filter((path) => !path.endsWith("ignore"));
const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));

for (const kind of ["repository", "plain folder"]) {
  const tree = (files = {}) => {
    const scratch = kind === "repository" ? Scratch.repo() : new Scratch();
    scratch.write(files);
    return scratch;
  };

  Deno.test(`${kind}: nested, anchored and negated rules`, async () => {
    using dir = tree({
      ".gitignore": "/coverage\n*.log\nout\n",
      "web/.gitignore": ".output\n!keep.log\n!out\n",
      ...empty("web/.output/a.js", "coverage/a.ts", "src/coverage/a.ts", "web/keep.log", "web/a.log"),
      ...empty("out/a.js", "web/out/a.js"),
    });
    assert.deepEqual(await paths(dir.root), ["src/coverage/a.ts", "web/keep.log", "web/out/a.js"]);
  });

  Deno.test(`${kind}: rules from above the folder asked for`, async () => {
    using dir = tree({
      ".gitignore": "src/x.py\nbuild/\nlogs/*\n",
      ".repoloreignore": "z.py\n",
      ...empty("src/x.py", "src/y.py", "src/z.py", "build/a/a.js", "logs/a.txt"),
    });
    assert.deepEqual(await paths(dir.path("src")), ["y.py"]);
    assert.deepEqual(await paths(dir.path("build")), ["a/a.js"]);
    assert.deepEqual(await paths(dir.path("build/a")), ["a.js"]);
    assert.deepEqual(await paths(dir.path("logs")), ["a.txt"]);
  });

  Deno.test(`${kind}: .repoloreignore and extra patterns apply on top, and an edit is seen`, async () => {
    using dir = tree({
      ".gitignore": ".repoloreignore\n",
      ".repoloreignore": "*.gen\nbig/\n",
      "a/.repoloreignore": "!keep.gen\n/b.ts\n",
      ...empty("x.gen", "big/a.ts", "a/keep.gen", "a/b.ts", "a/c/b.ts", "docs/a.md"),
    });
    const source = await openLocalSource(dir.root, { exclude: ["docs", "*ignore"] });
    const listed = async () => (await source.list()).files.map(({ path }) => path);
    assert.deepEqual(await listed(), ["a/c/b.ts", "a/keep.gen"]);
    dir.write({ ".repoloreignore": "a/\n*.gen\n" });
    assert.deepEqual(await listed(), ["big/a.ts"]);
  });

  Deno.test(`${kind}: ignore files work however they were saved`, async () => {
    for (const [name, save] of Object.entries(ENCODINGS)) {
      using dir = tree({
        ".gitignore": save("*.log\ncafé/\n"),
        "web/.gitignore": save("out\n!keep.log\n"),
        ".repoloreignore": save("skip.ts\nother.ts\n"),
        ...empty("a.log", "café/a.ts", "web/out/a.js", "web/keep.log", "skip.ts", "a.ts"),
      });
      assert.deepEqual(await paths(dir.root), ["a.ts", "web/keep.log"], name);
    }
  });

  Deno.test(`${kind}: odd names are listed as they are`, async () => {
    const names = ['a "b".ts', "back\\slash.ts", "new\nline.ts", "src/中文/a.cs", "-x", ".../a", "__proto__"];
    using dir = tree({ ".gitignore": "*.log", ...empty(...names) });
    assert.deepEqual(await paths(dir.root), names.sort());
  });

  Deno.test(`${kind}: symlinks and pipes are never followed or opened`, async () => {
    using outside = new Scratch({ "secret.ts": "" });
    using dir = tree(empty("src/a.ts"));
    Deno.symlinkSync("..", dir.path("src/up"));
    Deno.symlinkSync("src/a.ts", dir.path("alias.ts"));
    Deno.symlinkSync("nowhere", dir.path("dangling"));
    Deno.symlinkSync(outside.root, dir.path("away"));
    new Deno.Command("mkfifo", { args: [dir.path("pipe.ts")] }).outputSync();
    const { files, problems } = await list(dir.root);
    assert.deepEqual(files.map(({ path }) => path), ["src/a.ts"]);
    const named = problems.map(({ path }) => path);
    assert.deepEqual(named, kind === "repository" ? ["away", "dangling"] : ["away", "dangling", "pipe.ts"]);
  });

  Deno.test(`${kind}: a nested repository is listed by its own rules`, async () => {
    using dir = tree({ ".gitignore": "*.log\n", "in/.gitignore": "b.ts\n", ...empty("in/a.log", "in/b.ts") });
    dir.git("init", "-q", "in");
    assert.deepEqual(await paths(dir.root), ["in/a.log"]);
    assert.deepEqual(await paths(dir.root, { exclude: ["in/"] }), []);
  });

  Deno.test(`${kind}: an unreadable folder is named, and an unreadable file is an error`, async () => {
    using dir = tree(empty("src/shut/a.ts", "src/b.ts"));
    Deno.chmodSync(dir.path("src/shut"), 0);
    Deno.chmodSync(dir.path("src/b.ts"), 0);
    const seen = await withoutPrivilege(
      dir.root,
      "lib/source/local_source.ts",
      `const source = await lib.openLocalSource(${JSON.stringify(dir.path("src"))});
      const { files, problems } = await source.list();
      const codes = await Promise.all([source.read("b.ts"), source.readListed(files[0]), source.read("shut/a.ts")]
        .map((read) => read.catch((error) => error.code)));
      return { hasGit: "top" in source.git, files: files.map((file) => file.path), problems, codes };`,
    ).finally(() => Deno.chmodSync(dir.path("src/shut"), 0o700));
    assert.deepEqual(seen, {
      hasGit: kind === "repository",
      files: ["b.ts"],
      problems: [{
        path: "shut",
        message: "The folder cannot be read (Permission denied), so its files are left out.",
      }],
      codes: ["unreadable", "unreadable", "unreadable"],
    });
  });

  Deno.test(`${kind}: too many files are refused, and the advice works`, async () => {
    using dir = tree(empty("a.ts", "big/1", "big/2", "big/3"));
    await assert.rejects(list(dir.root, { maxFiles: 3 }), { code: "too_large", message: /\.repoloreignore/ });
    dir.write({ ".repoloreignore": "big\n" });
    assert.deepEqual(await paths(dir.root, { maxFiles: 3 }), ["a.ts"]);
  });

  Deno.test(`${kind}: a cancelled listing rejects`, async () => {
    using dir = tree(empty("a.ts"));
    await assert.rejects((await openLocalSource(dir.root)).list(AbortSignal.abort()), { name: "AbortError" });
  });
}

Deno.test("tracked files outrank ignore rules, and deleted ones are dropped", async () => {
  using repo = Scratch.repo(empty("kept.log", "gone.ts"));
  Deno.removeSync(repo.path("gone.ts"));
  repo.write({ ".git/info/exclude": "mine.ts\n", ...empty("new.log", "new.ts", "mine.ts") });
  for (const save of [ENCODINGS["UTF-8"], ENCODINGS["UTF-16BE with BOM"]]) {
    repo.write({ ".gitignore": save("*.log\n") });
    assert.deepEqual(await paths(repo.root), ["kept.log", "new.ts"]);
  }
});

Deno.test("a tracked folder that became a symlink is not read through", async () => {
  using outside = new Scratch(empty("a.ts"));
  using repo = Scratch.repo(empty("lib/a.ts"));
  Deno.removeSync(repo.path("lib"), { recursive: true });
  Deno.symlinkSync(outside.root, repo.path("lib"));
  assert.deepEqual(await paths(repo.root), []);
});

Deno.test("an initialised submodule is listed, and one that is not is empty", async () => {
  using library = Scratch.repo(empty("lib.ts"));
  using repo = Scratch.repo(empty("a.ts"));
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "sub");
  repo.commit("Add the library");
  assert.deepEqual(await paths(repo.root), [".gitmodules", "a.ts", "sub/lib.ts"]);
  repo.git("submodule", "deinit", "-q", "sub");
  assert.deepEqual(await paths(repo.root), [".gitmodules", "a.ts"]);
});

Deno.test("the user's global excludes apply", async () => {
  using home = new Scratch({ ignore: "*.swp\n" });
  home.write({ config: `[core]\nexcludesFile = ${home.path("ignore")}\n` });
  using repo = Scratch.repo(empty("a.ts"));
  repo.write(empty("a.swp"));
  assert.deepEqual(await paths(repo.root, { env: { GIT_CONFIG_GLOBAL: home.path("config") } }), ["a.ts"]);
});

Deno.test("without git, or with a broken index, a repository is walked", async () => {
  using repo = Scratch.repo({ ".gitignore": "*.log\n", ...empty("a.ts", "a.log") });
  assert.deepEqual(await paths(repo.root, { env: { PATH: repo.path("none") } }), ["a.ts"]);
  repo.write({ ".git/index": "not an index" });
  assert.deepEqual(await paths(repo.root), ["a.ts"]);
  assert.match((await list(repo.root)).problems[0].message, /index.*walked instead/);
});

Deno.test("a repository made after opening is noticed", async () => {
  using dir = new Scratch(empty("a.ts"));
  const source = await openLocalSource(dir.root);
  assert.ok("unavailable" in source.git);
  dir.git("init", "-q");
  await source.list();
  assert.ok("top" in source.git);
});

Deno.test("tool folders are skipped only where no .gitignore speaks", async () => {
  using dir = new Scratch(empty("a.js", "node_modules/b/b.js"));
  assert.deepEqual(await paths(dir.root), ["a.js"]);
  dir.write({ ".gitignore": "*.log\n" });
  assert.deepEqual(await paths(dir.root), ["a.js", "node_modules/b/b.js"]);
});

Deno.test("the walk agrees with git", async () => {
  const folder = fc.array(fc.constantFrom("a", "b", "c d", "[e]"), { maxLength: 3 });
  const file = fc.tuple(folder, fc.constantFrom("x.js", "y.log", "X.js", ".z", "#h", "!n"));
  const segment = fc.constantFrom(..."a,b,c d,\\[e],*,**,*.js,x.*,?.log,[ab],[!a],.z,\\#h,\\!n".split(","));
  const rule = fc.tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom("", "", "/"),
    fc.array(segment, { minLength: 1, maxLength: 3, size: "xsmall" }).map((parts) => parts.join("/")),
    fc.constantFrom("", "", "/", " "),
  ).map((parts) => parts.join(""));
  const ignoreFile = fc.tuple(folder.map((parts) => parts.slice(1)), fc.array(rule, { maxLength: 5 }));
  await fc.assert(
    fc.asyncProperty(
      fc.array(file, { minLength: 12, maxLength: 24 }),
      fc.array(ignoreFile, { minLength: 2, maxLength: 4 }),
      async (files, ignores) => {
        using dir = new Scratch({
          ...empty(...files.map(([parts, name]) => [...parts, name].join("/"))),
          ...Object.fromEntries(
            ignores.map(([parts, rules]) => [[...parts, ".gitignore"].join("/"), rules.join("\n")]),
          ),
        });
        const walked = (await list(dir.root)).files.map(({ path }) => path);
        dir.git("init", "-q", "--template=");
        const byGit = dir.git("ls-files", "-z", "--others", "--exclude-per-directory=.gitignore");
        assert.deepEqual(walked, byGit.split("\0").slice(0, -1).sort());
      },
    ),
    { seed: 7, numRuns: Number(Deno.env.get("PROPERTY_RUNS") ?? 80) },
  );
});
