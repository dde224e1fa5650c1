import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { relativeInside } from "../../lib/base/confine.ts";
import { LIMITS } from "../../lib/model/limits.ts";
import { openLocalSource } from "../../lib/source/local_source.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("containment follows each platform's spelling", () => {
  assert.equal(relativeInside("G:\\r", "g:\\r\\a", win32), "a");
  assert.equal(relativeInside("G:\\r", "G:/R/a\\b", win32), "a/b");
  for (const path of ["G:\\r2\\a", "H:\\r\\a", "..\\a", "\\\\server\\share\\a"]) {
    assert.equal(relativeInside("G:\\r", path, win32), undefined, path);
  }
  assert.deepEqual(
    ["/r", "..a", "a/../b", "/r2", "/R/a"].map((path) => relativeInside("/r", path, posix)),
    ["", "..a", "b", undefined, undefined],
  );
});

Deno.test("a read stays inside the root and out of .git", async () => {
  using outside = new Scratch({ "secret": "s" });
  using repo = Scratch.repo({ "src/a.ts": "a", "empty": "" });
  Deno.symlinkSync(outside.root, repo.path("away"));
  Deno.symlinkSync(".git/config", repo.path("settings"));
  Deno.symlinkSync("src", repo.path("alias"));
  Deno.symlinkSync(repo.root, outside.path("door"));
  const source = await openLocalSource(repo.root);
  for (
    const path of [
      "src/a.ts",
      "./src/../src/a.ts",
      "alias/a.ts",
      repo.path("src/a.ts"),
      outside.path("door/src/a.ts"),
    ]
  ) {
    assert.equal(new TextDecoder().decode(await source.read(path)), "a", path);
  }
  assert.equal((await source.read("empty")).length, 0);
  for (
    const path of [
      "../x",
      outside.path("secret"),
      "away/secret",
      "away/none",
      ".git/config",
      ".GIT/x",
      "settings",
    ]
  ) {
    await assert.rejects(source.read(path), { code: "path_traversal" }, path);
  }
});

Deno.test("each failure to read has its code", async () => {
  using dir = new Scratch({ "src/a.ts": "", "huge": "" });
  Deno.truncateSync(dir.path("huge"), LIMITS.fileBytes + 1);
  new Deno.Command("mkfifo", { args: [dir.path("pipe")] }).outputSync();
  const source = await openLocalSource(dir.root);
  const codes = {
    "none.ts": "not_found",
    "src/a.ts/b": "not_found",
    src: "unreadable",
    pipe: "unreadable",
    huge: "too_large",
    "a\0": "invalid_argument",
  };
  for (const [path, code] of Object.entries(codes)) await assert.rejects(source.read(path), { code }, path);
  await assert.rejects(openLocalSource(dir.path("none")), { code: "not_found" });
  await assert.rejects(openLocalSource(dir.path("huge")), { code: "invalid_argument" });
});

Deno.test("a file swapped for another of the same size and time gets a new stamp", async () => {
  using dir = new Scratch({ a: "1", b: "2" });
  for (const name of ["a", "b"]) Deno.utimeSync(dir.path(name), 1000, 1000);
  const source = await openLocalSource(dir.root);
  const [before] = (await source.list()).files;
  Deno.renameSync(dir.path("b"), dir.path("a"));
  const [after] = (await source.list()).files;
  assert.notEqual(after.stamp, before.stamp);
  assert.ok(after.changedAt > 1000_000);
});
