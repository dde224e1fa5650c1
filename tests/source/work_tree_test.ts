import assert from "node:assert/strict";
import { createHash } from "../../lib/base/hashing.ts";
import { ENCODINGS } from "../support/encodings.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { runCommand } from "../support/server.ts";

const LIB = "def helper():\n    return 1\n";
const pointerTo = (text) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${
    createHash("sha256").update(text).digest("hex")
  }\nsize ${text.length}\n`;
const touch = (repo, path) => Deno.utimeSync(repo.path(path), new Date(), new Date(Date.now() + 5000));

function withSubmodule() {
  using inner = Scratch.repo({ "piston.py": "def push():\n    return 1\n\ndef pull():\n    return 2\n" });
  const repo = Scratch.repo({ "main.py": LIB });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.root, "engine");
  repo.commit("Add the engine");
  return repo;
}

/** Files stored through a filter that leaves a mark whenever it runs. */
function withFilter(name, clean, text) {
  const repo = Scratch.repo();
  repo.git("config", `filter.${name}.clean`, `touch .git/ran; ${clean}`);
  repo.commit("Start", { ".gitattributes": `*.py filter=${name}\n`, "a.py": text });
  Deno.utimeSync(repo.path("a.py"), new Date(0), new Date(2000));
  repo.git("add", "a.py");
  Deno.removeSync(repo.path(".git/ran"));
  return repo;
}

Deno.test("a touched file behind a filter is no change, or is named as unknown, and no filter runs", async () => {
  using lfs = withFilter("lfs", `cat >/dev/null; printf '${pointerTo(LIB)}'`, LIB);
  using crypt = withFilter("crypt", "tr a-z n-za-m", LIB);
  for (
    const [repo, title] of [[lfs, /no changes$/], [
      crypt,
      /no known changes; not compared: a\.py\n[^]*filter crypt/,
    ]]
  ) {
    await using tools = new Harness(repo);
    touch(repo, "a.py");
    assert.match(await tools.text("project_diff"), title);
    repo.write({ "a.py": `${LIB}# more\n` });
    assert.match(await tools.text("project_diff"), /- a\.py \(lines not compared\)/);
    assert.match(
      await tools.text("get_impact", { full: true }),
      /a\.py: modified, lines not compared[^]*through the filter/,
    );
    assert.match(await tools.text("get_impact"), /No findings in 0 files.* Not checked: 1 file/);
    assert.doesNotMatch(await tools.text("project_diff"), /urycre|oid sha/);
    assert.match(
      await tools.text("why_is_this_weird", { file_path: "a.py", lines: "1" }),
      /through the filter/,
    );
    assert.throws(() => repo.read(".git/ran"));
  }
});

Deno.test("a file that git is told to overlook is unknown, not unchanged", async () => {
  for (const flag of ["--assume-unchanged", "--skip-worktree"]) {
    using repo = Scratch.repo({ "a.py": LIB });
    repo.git("update-index", flag, "a.py");
    repo.write({ "a.py": "edited = 1\n" });
    await using tools = new Harness(repo);
    assert.match(await tools.text("project_diff"), /no known changes; not compared: a\.py/);
  }
});

Deno.test("an edit inside a submodule is in the diff and the impact", async () => {
  using repo = withSubmodule();
  await using tools = new Harness(repo);
  repo.write({ "engine/piston.py": repo.read("engine/piston.py").replace("return 2", "return 3") });
  assert.match(await tools.text("project_diff"), /- engine\/piston\.py \(\+1 -1\)[^]*\+ {4}return 3/);
  const impact = await tools.text("get_impact", { full: true });
  assert.match(impact, /pull/);
  assert.doesNotMatch(impact, /push/);
});

Deno.test("what is committed in a submodule is uncommitted only until the submodule's commit is recorded", async () => {
  using repo = withSubmodule();
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Pull gives two", file: "engine/piston.py", lines: "5" });
  repo.git("-C", "engine", "add", "-A");
  repo.write({ "engine/piston.py": repo.read("engine/piston.py").replace("return 2", "return 3") });
  repo.git("-C", "engine", "commit", "-qam", "Three");
  assert.match(await tools.text("project_diff"), /- engine\/piston\.py \(\+1 -1\)/);
  assert.match(await tools.text("get_impact"), /Pull gives two[^]*Changed by \w+ "Three"/);
  repo.commit("Bump the engine");
  assert.match(await tools.text("project_diff"), /no changes/);
  assert.match(await tools.text("get_impact", { commit: "HEAD" }), /Pull gives two/);
});

Deno.test("an edit of a file in UTF-16, or with lone CRs, has the lines and the impact of any other", async () => {
  const answers = [];
  for (const name of ["UTF-8", "UTF-16LE with BOM and CRLF", "UTF-16BE with BOM", "lone CR"]) {
    using repo = Scratch.repo({ "a.py": ENCODINGS[name](LIB), "gone.py": ENCODINGS[name]("x = 1\ny = 2\n") });
    await using tools = new Harness(repo);
    repo.write({ "a.py": ENCODINGS[name](LIB.replace("1", "2")) });
    repo.git("rm", "-q", "gone.py");
    const { data } = await tools.json("project_diff"), { changedFiles } = await tools.json("get_impact");
    assert.match(await tools.text("get_impact", { full: true }), /helper/);
    repo.commit("Two");
    answers.push([data, changedFiles, (await tools.json("project_diff", { commit: "HEAD" })).data]);
  }
  assert.match(answers[0][0].diff, /\+ {4}return 2/);
  assert.deepEqual(answers.slice(1), Array(3).fill(answers[0]));
});

Deno.test("a fact in a submodule that is not initialised, or outside a sparse cone, is not gone", async () => {
  for (
    const [file, hide, reason] of [
      [
        "engine/piston.py",
        ["submodule", "deinit", "-f", "engine"],
        "the submodule engine is not initialised",
      ],
      [
        "far/lib.py",
        ["sparse-checkout", "set", ".ai-memory"],
        "far/lib.py is outside the sparse checkout",
      ],
    ]
  ) {
    using repo = withSubmodule();
    repo.write({ "far/lib.py": LIB });
    await using tools = new Harness(repo);
    // The host's own store may cite a submodule's file.
    const id = "0123456789ab";
    repo.write({
      ".ai-memory/facts.jsonl": `${JSON.stringify({ id, claim: "One", evidence: { file, lines: "2" } })}\n`,
    });
    repo.commit("Learn");
    repo.git(...hide);
    assert.partialDeepStrictEqual(await tools.json("list_facts"), [{ status: "unanchored", reason }]);
    const { code, stderr } = await runCommand(["verify-facts"], { cwd: repo.root });
    assert.deepEqual([code, stderr.includes(reason)], [0, true]);
    assert.ok((await tools.call("project_get_file", { file_path: file })).text.includes(reason));
    assert.ok((await tools.call("update_fact", { id, action: "confirm" })).text.includes(reason));
  }
});

Deno.test("answers and misses say that part of the tree is not checked out", async () => {
  using repo = Scratch.repo({
    "a/lib.py": LIB,
    "b/use.py": "from a.lib import helper\ndef user():\n    helper()\n",
  });
  repo.git("sparse-checkout", "set", "a");
  await using tools = new Harness(repo);
  for (
    const [tool, args] of [
      ["get_impact", { symbol: "helper" }],
      ["find_symbol", { name: "helper" }],
      ["find_symbol", { name: "user" }],
      ["why_is_this_weird", { file_path: "b/use.py" }],
      ["project_search", { query: "user" }],
      ["project_list_files", {}],
      ["get_repo_map", {}],
    ]
  ) {
    assert.match(
      (await tools.call(tool, args)).text,
      /Part of the tree is not checked out.*b\/use\.py/,
      tool,
    );
  }
  assert.match(await tools.text("project_diff"), /no changes/);
  for (
    const [tool, args] of [
      ["why_is_this_weird", { file_path: "b/use.py" }],
      ["get_impact", { files: ["b/use.py"] }],
      ["get_history", { file_path: "b/use.py" }],
    ]
  ) {
    assert.match(
      (await tools.call(tool, args)).text,
      /b\/use\.py is outside the sparse checkout\. Part/,
      tool,
    );
  }
});

Deno.test("a file in a merge conflict is named as unmerged", async () => {
  using repo = Scratch.repo({ "a.py": LIB });
  repo.git("checkout", "-qb", "side");
  repo.commit("Two", { "a.py": LIB.replace("1", "2") });
  repo.git("checkout", "-q", "main");
  repo.commit("Three", { "a.py": LIB.replace("1", "3") });
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Three", file: "a.py", lines: "2" });
  assert.throws(() => repo.git("merge", "side"));
  assert.match(await tools.text("project_get_file", { file_path: "a.py" }), /a\.py: It is unmerged/);
  assert.match(await tools.text("list_facts"), /a\.py: It is unmerged/);
  const refused = await tools.call("add_fact", { claim: "Both", file: "a.py", lines: "2-4" });
  assert.match(refused.text, /a\.py is unmerged.*Nothing was written/);
  assert.match(await tools.text("project_diff", { staged: true }), /1 file changed\n- a\.py \(unmerged\)/);
  assert.match(await tools.text("project_diff"), /- a\.py \(unmerged, \+4 -0\)/);
  assert.match(await tools.text("get_repo_map"), /a\.py: It is unmerged/);
});

Deno.test("an LFS pointer defines nothing, and a fact about its content is not changed", async () => {
  using repo = Scratch.repo({ "model.py": LIB });
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "One", file: "model.py", lines: "2" });
  repo.write({ "model.py": pointerTo(LIB) });
  assert.deepEqual(
    (await tools.state()).files.find(({ path }) => path === "model.py").parsed.definitions,
    [],
  );
  assert.match(await tools.text("get_repo_map"), /model\.py: It is a Git LFS pointer/);
  assert.match(await tools.text("project_get_file", { file_path: "model.py" }), /It is a Git LFS pointer/);
  assert.equal((await tools.json("list_facts"))[0].status, "unanchored");
});

Deno.test("a linked work tree is left out of its host, and is whole by itself", async () => {
  using repo = Scratch.repo({ "a.py": LIB });
  repo.git("worktree", "add", "-q", "trees/side");
  repo.write({ "trees/side/a.py": "edited = 1\n" });
  await using tools = new Harness(repo);
  assert.equal(await tools.text("project_list_files"), "a.py");
  assert.match(await tools.text("project_diff"), /no changes/);
  assert.match(await tools.text("project_diff", { path: "trees/side" }), /\+edited = 1/);
});
