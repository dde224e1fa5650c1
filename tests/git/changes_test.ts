import assert from "node:assert/strict";
import { readChanges } from "../../lib/git/changes.ts";
import { readLineCounts } from "../../lib/git/line_counts.ts";
import { blame, readLineHistory } from "../../lib/git/line_history.ts";
import { readFilesAt, readMessages } from "../../lib/git/objects.ts";
import { resolveCommit } from "../../lib/git/revisions.ts";
import { type Changes, INDEX, WORK_TREE } from "../../lib/model/change.ts";
import { ENCODINGS } from "../support/encodings.ts";
import { Scratch } from "../support/scratch.ts";
import { body, cloneOf, gitAt } from "./support.ts";

const summary = ({ files }: Changes) =>
  files.map((file) =>
    `${file.status} ${file.path} +${file.additions} -${file.deletions}${file.binary ? " binary" : ""}`
  );

Deno.test("uncommitted changes: staged, unstaged, untracked, and not the merely touched", async () => {
  using repo = Scratch.repo({
    a: body("a"),
    old: body("old"),
    gone: "1\n",
    same: "1\n",
    image: new Uint8Array(9),
  });
  repo.git("mv", "old", "moved");
  repo.write({
    a: `top\n${body("a").replace("a line 3\n", "").replace("a line 18", "-- changed")}`,
    "new/b": "1\n2",
    image: new Uint8Array(10),
  });
  Deno.removeSync(repo.path("gone"));
  Deno.utimeSync(repo.path("same"), 1, 1);
  const git = await gitAt(repo.root);
  const changes = await readChanges(git);
  assert.deepEqual([changes.base, changes.target], [await git.head(), WORK_TREE]);
  assert.deepEqual(summary(changes), [
    "modified a +2 -2",
    "deleted gone +0 -1",
    "modified image +0 -0 binary",
    "renamed moved +0 -0",
    "added new/b +2 -0",
  ]);
  assert.deepEqual(changes.files[0].hunks, [
    { oldStart: 0, oldLines: 0, newStart: 1, newLines: 1 },
    { oldStart: 3, oldLines: 1, newStart: 3, newLines: 0 },
    { oldStart: 18, oldLines: 1, newStart: 18, newLines: 1 },
  ]);
  assert.equal(changes.files[1].patch, "@@ -1 +0,0 @@\n-1\n");
  assert.deepEqual((await readChanges(git, { staged: true })).files.map((file) => file.oldPath), ["old"]);
});

Deno.test("odd names and encodings keep their own patches, seen from a subfolder", async () => {
  const names = ['a "b"', "a b", "new\nline", "tab\t\x01", "中文/a.cs"];
  const version = (text: string) => ({
    outside: text,
    ...Object.fromEntries(
      names.map((name) => [`pkg/${name}`, ENCODINGS["Latin-1"](`diff --git a/x b/x\r\n${text}\r\n`)]),
    ),
  });
  using repo = Scratch.repo(version("1"));
  repo.write(version("café"));
  const git = await gitAt(repo.path("pkg"));
  const patch = "@@ -1,2 +1,2 @@\n diff --git a/x b/x\n-1\n+café\n";
  assert.deepEqual(
    (await readChanges(git)).files.map((file) => [file.path, file.patch]),
    names.map((name) => [name, patch]),
  );
  assert.deepEqual([...(await readFilesAt(git, "HEAD", names)).files.keys()], names);
});

Deno.test("changes before the first commit, and during a conflict", async () => {
  using repo = Scratch.repo();
  repo.write({ a: "1\n", b: "1\n" });
  repo.git("add", "a");
  const git = await gitAt(repo.root);
  assert.deepEqual(summary(await readChanges(git)), ["added a +1 -0", "added b +1 -0"]);
  assert.deepEqual(summary(await readChanges(git, { staged: true })), ["added a +1 -0"]);
  repo.commit("Start");
  repo.git("checkout", "-q", "-b", "side");
  repo.commit("Side", { a: "2\n", b: "2\n" });
  repo.git("checkout", "-q", "main");
  repo.commit("Main", { b: "3\n" });
  assert.throws(() => repo.git("merge", "side"));
  assert.deepEqual(summary(await readChanges(git)), ["modified a +1 -1", "modified b +4 -0"]);
  assert.deepEqual(summary(await readChanges(git, { staged: true })), [
    "modified a +1 -1",
    "modified b +0 -0",
  ]);
});

Deno.test("a root commit, a merge and both kinds of range", async () => {
  using repo = Scratch.repo({ a: "1\n" });
  repo.git("checkout", "-q", "-b", "side");
  repo.commit("Side", { side: "1\n" });
  repo.git("checkout", "-q", "main");
  repo.commit("Main", { main: "1\n" });
  const git = await gitAt(repo.root);
  const of = async (commit: string) => summary(await readChanges(git, { commit }));
  assert.deepEqual(await of("HEAD~"), ["added a +1 -0"]);
  assert.deepEqual(await of("main...side"), ["added side +1 -0"]);
  assert.deepEqual(await of("side..."), ["added main +1 -0"]);
  assert.deepEqual(await of("side~..side"), ["added side +1 -0"]);
  assert.deepEqual(await of("main..side"), ["renamed side +0 -0"]);
  repo.git("merge", "-q", "-m", "Merge", "side");
  assert.deepEqual(await of("HEAD"), ["added side +1 -0"]);
  using shallow = cloneOf(repo, "--depth=1");
  await assert.rejects(readChanges(await gitAt(shallow.root), { commit: "HEAD" }), {
    message: /history is cut/,
  });
});

Deno.test("bad revisions and paths are refused", async () => {
  using repo = Scratch.repo({ a: "1\n" });
  const git = await gitAt(repo.root);
  for (const commit of ["--output=x", "-p", "HEAD..--output=x", "-a...HEAD", " -p", ""]) {
    await assert.rejects(readChanges(git, { commit }), { code: "invalid_argument" }, commit);
  }
  for (const name of ["nope", "HEAD:a", "^HEAD", "HEAD~9"]) {
    await assert.rejects(resolveCommit(git, name), { code: "not_found" }, name);
  }
  await assert.rejects(readChanges(git, { commit: "HEAD", staged: true }), { code: "invalid_argument" });
  await assert.rejects(readMessages(git, ["--all"]), { code: "invalid_argument" });
  await assert.rejects(readFilesAt(git, "HEAD", ["../a"]), { code: "path_traversal" });
  for (const ask of [blame, readLineHistory]) {
    await assert.rejects(ask(git, "a", { start: 5, end: 6 }), { code: "invalid_argument" });
    await assert.rejects(ask(git, "none", { start: 1, end: 1 }), { code: "not_found" });
  }
});

Deno.test("files, messages and line counts come in batches, and a partial clone names its gaps", async () => {
  using repo = Scratch.repo({ a: "1\n", b: body("b"), empty: "" });
  const first = repo.git("rev-parse", "HEAD").trim();
  repo.git("mv", "b", "c");
  const second = repo.commit("Subject\n\nWhy.", { a: "2\n3\n" });
  const third = repo.commit("Add", { d: "d\n" });
  repo.write({ a: "staged\n" });
  repo.git("add", "a");
  const git = await gitAt(repo.root);
  const texts = async (revision: string, from = git) =>
    [...(await readFilesAt(from, revision, ["a", "empty", "none"])).files.values()].map((bytes) =>
      new TextDecoder().decode(bytes)
    );
  assert.deepEqual([await texts(first), await texts(INDEX)], [["1\n", ""], ["staged\n", ""]]);
  assert.deepEqual([...await readMessages(git, [second, first])], [[second, "Subject\n\nWhy."], [
    first,
    "Start",
  ]]);
  assert.deepEqual([...await readLineCounts(git, [second])], [[second, [
    { path: "a", additions: 2, deletions: 1 },
    { path: "c", additions: 0, deletions: 0 },
  ]]]);
  const created = (await readLineCounts(git, [first])).get(first)!;
  assert.deepEqual(created.find(({ path }) => path === "b"), { path: "b", additions: 20, deletions: 0 });

  using clone = cloneOf(repo, "--filter=blob:none");
  const partial = await gitAt(clone.root);
  assert.deepEqual(await texts(first, partial), [""]);
  assert.deepEqual((await readFilesAt(partial, first, ["a"])).problems.map(({ path }) => path), ["a"]);
  const gaps = await readLineCounts(partial, [second, third, first]);
  assert.deepEqual([...gaps.keys()], [third]);
});

Deno.test("blame and line history follow a rename", async () => {
  using repo = Scratch.repo({ "pkg/a": body("a") });
  const first = repo.git("rev-parse", "HEAD").trim();
  const edited = body("a").replace("a line 2\n", "two\n");
  const second = repo.commit("Edit", { "pkg/a": edited });
  repo.git("mv", "pkg/a", "pkg/b");
  repo.commit("Move");
  repo.write({ "pkg/b": `new\n${edited}` });
  const git = await gitAt(repo.path("pkg"));
  const blamed = await blame(git, "b", { start: 1, end: 5 });
  assert.deepEqual(blamed.map(({ start, end, hash }) => [start, end, hash]), [
    [1, 1, undefined],
    [2, 2, first],
    [3, 3, second],
    [4, 5, first],
  ]);
  assert.deepEqual((await readLineHistory(git, "b", { start: 2, end: 2 })).hashes, [second, first]);
});
