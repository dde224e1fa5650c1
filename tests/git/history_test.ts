import assert from "node:assert/strict";
import { BlobStore } from "../../lib/cache/mod.ts";
import { HISTORY_BLOB } from "../../lib/git/history/shared_logs.ts";
import { HistoryReader } from "../../lib/git/history_reader.ts";
import { Scratch } from "../support/scratch.ts";
import { body, cloneOf, dump, gitAt, historyAt, subjects } from "./support.ts";

function move(repo: Scratch, from: string, to: string, files = {}) {
  repo.git("mv", from, to);
  return repo.commit(`Move to ${to}`, files);
}

Deno.test("odd subjects and names are parsed whole", async () => {
  using repo = Scratch.repo();
  const odd = ["2024-01-02 a\tb", "a\x01b\x1ec\x1f|d", "M", "f".repeat(40), "add prefix option", "中文 🍪"];
  const names = ["new\nline", 'a "b"', "中文/a.cs", "__proto__", "e".repeat(40), "R100"];
  odd.forEach((subject, at) =>
    repo.commit(`${subject}\n\nBody`, { [names[at]]: body(`${at}`) }, { author: "Zoë" })
  );
  repo.git("commit", "-q", "--allow-empty", "--allow-empty-message", "-m", "");
  const store = new BlobStore();
  for (const history of [await historyAt(repo.root, store), await historyAt(repo.root, store)]) {
    assert.deepEqual(subjects(history.commits).reverse(), [...odd, ""]);
    assert.deepEqual(names.flatMap((name) => subjects(history.commitsOf(name))), odd);
    const { author, email, time } = history.commits.at(-1)!;
    assert.deepEqual([author, email, time], ["Zoë", "zo@example.com", Date.UTC(2024, 0, 2, 12)]);
  }
});

Deno.test("a file renamed twice has one history, and a deleted one is marked", async () => {
  using repo = Scratch.repo({ a: body("a"), gone: body("gone") });
  move(repo, "a", "b");
  repo.git("rm", "-q", "gone");
  const moved = move(repo, "b", "c", { c: `${body("a")}more\n` });
  const history = await historyAt(repo.root);
  assert.deepEqual(subjects(history.commitsOf("c")), ["Move to c", "Move to b", "Start"]);
  assert.deepEqual(history.formerNamesOf("c"), ["b", "a"]);
  assert.deepEqual([history.paths(), history.pathsOf(history.commits[2])], [["c"], ["c"]]);
  assert.deepEqual(["a", "gone", "never"].map((path) => history.currentNameOf(path)), [
    "c",
    undefined,
    undefined,
  ]);
  assert.deepEqual(history.filesOf(history.commit(moved)!), [
    { path: "c", exists: true, status: "renamed", pathThen: "c", renamedFrom: "b" },
    { path: "gone", exists: false, status: "deleted", pathThen: "gone" },
  ]);
});

Deno.test("a branch's edit follows a file that moved meanwhile, not the new file under its old name", async () => {
  using repo = Scratch.repo({ a: body("a") });
  repo.git("branch", "side");
  move(repo, "a", "b");
  repo.git("checkout", "-q", "side");
  repo.commit("Edit", { a: `${body("a")}more\n` });
  repo.git("checkout", "-q", "main");
  repo.git("merge", "-q", "-m", "Merge", "side");
  repo.commit("Reuse", { a: body("other") });
  const history = await historyAt(repo.root);
  assert.deepEqual(subjects(history.commitsOf("b")), ["Edit", "Move to b", "Start"]);
  assert.deepEqual(subjects(history.ownCommitsOf("a")), ["Reuse"]);
  assert.deepEqual(subjects(history.commitsOf("a")), ["Reuse", "Move to b", "Start"]);
});

Deno.test("a rename made by a merge is followed", async () => {
  using library = Scratch.repo();
  library.commit("Library", { README: body("library") });
  using repo = Scratch.repo({ README: body("app") });
  repo.git("fetch", "-q", library.root, "main");
  repo.git("merge", "-q", "-s", "ours", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD");
  repo.git("read-tree", "--prefix=lib/", "-u", "FETCH_HEAD");
  repo.commit("Merge", { "glue.ts": body("glue") });
  const history = await historyAt(repo.root);
  assert.deepEqual(history.paths().map((path) => subjects(history.commitsOf(path))), [["Start"], [], [
    "Library",
  ]]);
  assert.deepEqual(history.formerNamesOf("lib/README"), ["README"]);
  assert.deepEqual(history.filesOf(history.commits[0]), []);
});

Deno.test("a rename that a merge discards leaves the file its history", async () => {
  using repo = Scratch.repo({ a: body("a") });
  repo.git("checkout", "-q", "-b", "side");
  move(repo, "a", "b");
  repo.git("checkout", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "-s", "ours", "-m", "Merge", "side");
  const history = await historyAt(repo.root);
  assert.deepEqual(history.pathsOf(history.commits.at(-1)!), ["a"]);
});

Deno.test("a subfolder sees its own files, and their past outside it", async () => {
  using repo = Scratch.repo({ a: body("a"), "pkg/b": body("b"), "pkg2/c": body("c") });
  move(repo, "a", "pkg/a");
  const history = await historyAt(repo.path("pkg"));
  const start = history.commits[1];
  assert.deepEqual([history.paths(), history.pathsOf(start), history.sizeOf(start)], [
    ["a", "b"],
    ["a", "b"],
    3,
  ]);
  assert.deepEqual(history.formerNamesOf("a"), ["../a"]);
});

Deno.test("a shallow boundary counts for nothing, and deepening is noticed", async () => {
  using origin = Scratch.repo({ a: body("a"), b: body("b") });
  origin.commit("fix: x", { a: "" });
  using clone = cloneOf(origin, "--depth=1");
  const store = new BlobStore();
  const cut = await historyAt(clone.root, store);
  assert.deepEqual([cut.shallow, cut.commits[0].isBoundary, cut.paths()], [true, true, ["a", "b"]]);
  assert.deepEqual([cut.filesOf(cut.commits[0]), cut.commitsOf("a")], [[], []]);
  assert.match(cut.problems[0].message, /History is cut/);
  clone.git("fetch", "-q", "--unshallow");
  assert.deepEqual(dump(await historyAt(clone.root, store)), dump(await historyAt(origin.root)));
});

Deno.test("a partial clone keeps exact renames, says what it lacks, and fetches nothing", async () => {
  using origin = Scratch.repo({ a: body("a"), x: body("x") });
  move(origin, "a", "b");
  for (let at = 0, from = "x"; at < 12; from = `x${at++}`) {
    move(origin, from, `x${at}`, { [`x${at}`]: `${body("x")}${at}` });
  }
  using blobless = cloneOf(origin, "--filter=blob:none");
  const objects = blobless.git("count-objects", "-v");
  const history = await historyAt(blobless.root);
  assert.deepEqual(subjects(history.commits), subjects((await historyAt(origin.root)).commits));
  assert.deepEqual(subjects(history.commitsOf("b")), ["Move to b", "Start"]);
  assert.match(history.problems[0].message, /lacks some old file contents/);
  assert.equal(blobless.git("count-objects", "-v"), objects);

  using treeless = cloneOf(origin, "--filter=tree:0");
  const bare = await historyAt(treeless.root);
  assert.deepEqual(subjects(bare.commits), subjects(history.commits));
  assert.match(bare.problems[0].message, /lacks old trees/);
});

Deno.test("one missing blob costs one commit its inexact renames", async () => {
  using repo = Scratch.repo({ a: body("a"), x: body("x") });
  const blob = repo.git("rev-parse", "HEAD:x").trim();
  move(repo, "a", "b", { b: `${body("a")}more\n` });
  move(repo, "x", "y", { y: `${body("x")}more\n` });
  repo.commit("Last");
  Deno.removeSync(repo.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  const history = await historyAt(repo.root);
  assert.deepEqual([history.commits.length, history.formerNamesOf("b"), history.formerNamesOf("y")], [4, [
    "a",
  ], []]);
  assert.match(history.problems[0].message, /in 1 commit /);
});

Deno.test("the reader keeps its answer until HEAD or .mailmap changes", async () => {
  using repo = Scratch.repo({ a: "" });
  const reader = new HistoryReader(await gitAt(repo.root), new BlobStore());
  const cancelled = assert.rejects(reader.read(AbortSignal.abort()), { name: "AbortError" });
  const [first, second] = await Promise.all([reader.read(), reader.read(), cancelled]);
  assert.equal(first, second);
  repo.write({ ".mailmap": "Ada Lovelace <ada@new.example> <ada@example.com>\n" });
  const { author, email } = (await reader.read()).commits[0];
  assert.deepEqual([author, email], ["Ada Lovelace", "ada@new.example"]);
  repo.commit("Next");
  assert.deepEqual(subjects((await reader.read()).commits), ["Next", "Start"]);
});

Deno.test("the stored digest is used while it holds, and gives what a new one would", async () => {
  using repo = Scratch.repo({ a: body("a") });
  const store = new BlobStore(), put = store.put.bind(store), written = [];
  store.put = (name, bytes) => (written.push(name), put(name, bytes));
  const steps = [
    () => repo.commit("Fix the fan belt", { b: body("b") }),
    () => move(repo, "a", "c"),
    () => repo.write({ ".mailmap": "Ada Lovelace <ada@new.example> <ada@example.com>\n" }),
    () => repo.git("commit", "-q", "--amend", "-m", "Oil the hinge"),
    async () => put("digest of history", (await store.get("digest of history")).slice(0, 10)),
  ];
  for (const step of steps) {
    await step();
    const expected = dump(await historyAt(repo.root));
    assert.ok(expected.subjects.at(-1).length > 2);
    assert.deepEqual(dump(await historyAt(repo.root, store)), expected);
    assert.ok(written.splice(0).includes("digest of history"));
    assert.deepEqual(dump(await historyAt(repo.root, store)), expected);
    assert.deepEqual(written, []);
  }
  await new HistoryReader(await gitAt(repo.root), store, "history", "another version").read();
  assert.deepEqual(written, ["digest of history"]);
});

Deno.test("cached commits are not read again", async () => {
  using repo = Scratch.repo({ a: "1" });
  const tree = repo.git("rev-parse", "HEAD^{tree}").trim();
  repo.commit("Second", { a: "2" });
  const store = new BlobStore();
  await historyAt(repo.root, store);
  repo.commit("Third", { a: "3" });
  Deno.removeSync(repo.path(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
  const history = await historyAt(repo.root, store);
  assert.deepEqual([subjects(history.commitsOf("a")), history.problems], [["Third", "Second", "Start"], []]);
});

Deno.test("a rewritten history and an unusable cache entry give the truth", async () => {
  using repo = Scratch.repo({ a: "" });
  repo.commit("Before", { b: "" });
  const store = new BlobStore();
  await historyAt(repo.root, store);
  for (const subject of ["Amended", "Amended and pruned"]) {
    repo.git("commit", "-q", "--amend", "-m", subject);
    if (subject.endsWith("pruned")) {
      repo.git("reflog", "expire", "--expire=now", "--all");
      repo.git("prune");
    }
    assert.deepEqual(subjects((await historyAt(repo.root, store)).commits), [subject, "Start"]);
  }
  store.put(HISTORY_BLOB, Uint8Array.of(0xc1));
  assert.equal((await historyAt(repo.root, store)).commits.length, 2);
});
