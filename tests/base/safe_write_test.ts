import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { COMMAND, runCommand } from "../support/server.ts";

const ignore = Deno.build.os !== "linux";
const inShell = (line, args, cwd) => runCommand(args, { command: ["sh", "-c", line, "sh", ...COMMAND], cwd });

Deno.test("no command writes through a link that a repository supplied", async () => {
  for (const make of [Scratch.repo, (files) => new Scratch(files)]) {
    using repo = make({ "a.py": "def f(): pass\n" }), outside = new Scratch({ "file": "{}" });
    for (const link of ["repo-map.txt", ".mcp.json"]) Deno.symlinkSync(outside.path("file"), repo.path(link));
    Deno.symlinkSync(outside.root, repo.path("docs"));
    for (
      const args of [
        ["map", "--output", "repo-map.txt"],
        ["graph", "--output", "docs/new"],
        ["install", "claude-code", "--project"],
      ]
    ) {
      const { code, stderr } = await runCommand(args, { cwd: repo.root });
      assert.deepEqual([code, /is a symlink in a repository/.test(stderr)], [1, true], stderr);
    }
    assert.deepEqual([outside.read("file"), [...Deno.readDirSync(outside.root)].length], ["{}", 1]);
  }
});

Deno.test("a path outside the repository works, also behind the user's own link", async () => {
  using repo = Scratch.repo({ "a.py": "def f(): pass\n" }), outside = new Scratch({ "real": "old" });
  Deno.symlinkSync(outside.path("real"), outside.path("link"));
  assert.equal((await runCommand(["files", "--output", outside.path("link")], { cwd: repo.root })).code, 0);
  assert.deepEqual([outside.read("real"), Deno.lstatSync(outside.path("link")).isSymlink], ["a.py\n", true]);
});

Deno.test("streams and devices take output, and a full one gives one line", { ignore }, async () => {
  using repo = Scratch.repo({ "a.py": "" }), outside = new Scratch({ "log": "earlier\n" });
  await inShell(`"$@" >> ${outside.path("log")}`, ["files", "--output", "/dev/stdout"], repo.root);
  assert.equal(outside.read("log"), "earlier\na.py\n");
  assert.equal((await runCommand(["files", "--output", "/dev/null"], { cwd: repo.root })).code, 0);
  const { code, stderr } = await inShell('"$@" > /dev/full', ["files"], repo.root);
  assert.deepEqual([code, stderr], [
    1,
    "Error [write_failed]: The output cannot be written: No space left on device.\n",
  ]);
});

Deno.test(
  "an escape sequence in a file is text on a terminal, and itself in a pipe",
  { ignore },
  async () => {
    using repo = Scratch.repo({ "a.py": "" });
    repo.write({ "a.py": 'def f():\n    return "\x1b]0;title\x07\u009b2J"\n' });
    for (const words of ["read a.py", "diff", "symbol f --body", "pack"]) {
      const { stdout } = await inShell(`script -qec "$* ${words}" /dev/null`, [], repo.root);
      assert.ok(stdout.includes(String.raw`"\u001b]0;title\u0007\u009b2J"`), stdout);
    }
    assert.ok((await runCommand(["read", "a.py"], { cwd: repo.root })).stdout.includes("\x1b]0;title"));
  },
);
