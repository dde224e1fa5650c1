import assert from "node:assert/strict";
import { BlobStore } from "../../lib/cache/mod.ts";
import { readChanges } from "../../lib/git/changes.ts";
import { listFiles } from "../../lib/git/file_list.ts";
import { HistoryReader } from "../../lib/git/history_reader.ts";
import { readLineCounts } from "../../lib/git/line_counts.ts";
import { blame, readLineHistory } from "../../lib/git/line_history.ts";
import { readFilesAt, readMessages } from "../../lib/git/objects.ts";
import { findRepository, type GitRepository } from "../../lib/git/repository.ts";
import { Scratch } from "../support/scratch.ts";
import { giveToNobody, IS_ROOT } from "../support/unprivileged.ts";
import { body, dump, gitAt } from "./support.ts";

async function askEverything(git: GitRepository) {
  const history = await new HistoryReader(git, new BlobStore()).read();
  const hashes = history.commits.map(({ hash }) => hash);
  return [
    dump(history),
    await listFiles(git, ".repoloreignore"),
    await readChanges(git),
    await readChanges(git, { staged: true }),
    await readChanges(git, { commit: "HEAD" }),
    await readFilesAt(git, "HEAD", ["é.ts", "b.py"]),
    await readMessages(git, hashes),
    await readLineCounts(git, hashes),
    await blame(git, "é.ts"),
    await blame(git, "b.py"),
    await readLineHistory(git, "é.ts", { start: 1, end: 5 }),
  ];
}

function busyRepository() {
  const repo = Scratch.repo({
    "a.ts": body("a"),
    "b.py": body("b"),
    ".gitattributes": "*.ts diff=mine filter=mine\n*.py filter=odd=name\n",
  });
  repo.git("mv", "a.ts", "é.ts");
  repo.commit("Déplacer", { "é.ts": `\n${body("a")}` });
  repo.write({ "é.ts": `\n${body("a")}more\n`, "b.py": `${body("b")}more\n`, "new.ts": "new\n" });
  return repo;
}

Deno.test("settings change no answer", async () => {
  using repo = busyRepository();
  const expected = await askEverything(await gitAt(repo.root));
  const settings =
    `log.showSignature=true color.ui=always color.diff=always color.status=always diff.noprefix=true
    diff.mnemonicPrefix=true diff.external=false diff.renames=false diff.context=0 diff.relative=true
    diff.orderFile=missing diff.suppressBlankEmpty=true log.showRoot=false log.follow=true log.decorate=full
    format.pretty=oneline core.quotePath=true core.abbrev=5 i18n.logOutputEncoding=ISO-8859-1
    blame.ignoreRevsFile=missing status.showUntrackedFiles=no status.branch=true log.diffMerges=m`;
  for (const setting of settings.split(/\s+/)) repo.git("config", ...setting.split("="));
  const env = { GIT_DIR: "/nowhere", GIT_INDEX_FILE: "/nowhere", GIT_DIFF_OPTS: "-u0", LANGUAGE: "de" };
  assert.deepEqual(await askEverything(await gitAt(repo.root, env)), expected);
});

Deno.test("nothing that a repository configures runs, and its index is not rewritten", async () => {
  using repo = busyRepository();
  const expected = await askEverything(await gitAt(repo.root));
  const program = repo.path(".git/hooks/post-index-change");
  repo.write({ ".git/hooks/post-index-change": `#!/bin/sh\necho ran >> ${repo.path(".git/ran")}\n` });
  Deno.chmodSync(program, 0o755);
  const keys = `core.fsmonitor core.pager diff.external diff.mine.textconv diff.mine.command gpg.program
    filter.mine.clean filter.mine.smudge filter.odd=name.clean`;
  for (const key of keys.split(/\s+/)) repo.git("config", key, program);
  repo.git("config", "filter.mine.required", "true");
  Deno.utimeSync(repo.path(".gitattributes"), 1, 1);
  const index = Deno.readFileSync(repo.path(".git/index"));

  assert.deepEqual(await askEverything(await gitAt(repo.root)), expected);
  assert.throws(() => repo.read(".git/ran"), Deno.errors.NotFound);
  assert.deepEqual(Deno.readFileSync(repo.path(".git/index")), index);
  repo.git("diff");
  assert.match(repo.read(".git/ran"), /ran/, "plain git does run it");
});

Deno.test("history says why it is empty", async () => {
  using plain = new Scratch();
  using unborn = Scratch.repo();
  const reason = async (dir: string, env = {}) => {
    const history = await new HistoryReader(await findRepository(dir, { env }), new BlobStore()).read();
    assert.deepEqual(history.commits, []);
    return history.unavailable ?? "";
  };
  assert.match(await reason(plain.root), /not in a git repository/);
  assert.match(await reason(unborn.root), /no commits/);
  assert.match(await reason(unborn.root, { PATH: plain.root }), /not on the PATH/);
  assert.match(await reason(unborn.path(".git")), /not inside the work tree/);
  unborn.write({ ".git/refs/heads/main": `${"1".repeat(40)}\n` });
  assert.match(await reason(unborn.root), /cannot be read.*bad object/);
});

Deno.test("a foreign owner is reported, and safe.directory is honoured", { ignore: !IS_ROOT }, async () => {
  using repo = Scratch.repo({ a: "" });
  using home = new Scratch({ none: "", trusting: `[safe]\ndirectory = ${repo.root}\n` });
  giveToNobody(repo.root);
  const refused = await findRepository(repo.root, {
    env: { GIT_CONFIG_GLOBAL: home.path("none"), GIT_CONFIG_NOSYSTEM: "1" },
  });
  assert.match(JSON.stringify(refused), /another user.*safe\.directory/);
  assert.equal((await gitAt(repo.root, { GIT_CONFIG_GLOBAL: home.path("trusting") })).top, repo.root);
});

Deno.test("HEAD is found when unborn, loose, packed, detached and in a linked work tree", async () => {
  using repo = Scratch.repo();
  repo.write({ "a/b/c.ts": "" });
  const git = await gitAt(repo.path("a/b"));
  assert.deepEqual([git.top, git.prefix, await git.head()], [repo.root, "a/b", undefined]);
  const hashes = [];
  for (const subject of ["One", "Two"]) {
    hashes.push(repo.commit(subject));
    assert.equal(await git.head(), hashes.at(-1));
    repo.git("pack-refs", "--all");
    assert.equal(await git.head(), hashes.at(-1));
  }
  repo.git("checkout", "-q", hashes[0]);
  assert.equal(await git.head(), hashes[0]);
  repo.git("worktree", "add", "-q", "linked", "main");
  assert.equal(await (await gitAt(repo.path("linked"))).head(), hashes[1]);
});

Deno.test("a stream can be left or cancelled while git still has output", async () => {
  using repo = Scratch.repo({ big: "x".repeat(3_000_000) });
  const git = await gitAt(repo.root);
  const args = ["cat-file", "blob", "HEAD:big"];
  const left = git.stream(args);
  await left.next();
  assert.equal((await left.return(undefined)).done, true);
  const stop = new AbortController();
  const cancelled = git.stream(args, { signal: stop.signal });
  await cancelled.next();
  stop.abort();
  await assert.rejects(Array.fromAsync(cancelled), { name: "AbortError" });
});
