import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import * as fc from "fast-check";
import { formatGotcha, parseGotchas } from "../../lib/memory/gotchas.ts";
import { decodeLines } from "../../lib/memory/store_files.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { COMMAND, PROJECT, runCommand } from "../support/server.ts";
const FILES = { "a/x.py": "x = 1\n", "b/y.py": "def y():\n    return 2\n" };
const GOTCHAS = ".ai-memory/gotchas.md";

async function entries(tools) {
  const { facts, gotchas, decisions } = await tools.json("get_repo_memory", { token_budget: 1e6 });
  return [
    ...facts.map(({ claim }) => `fact ${claim}`),
    ...gotchas.map(({ note }) => `gotcha ${note}`),
    ...decisions.map(({ body }) => `decision ${body}`),
  ].sort();
}

const ADD = {
  fact: (tools, claim) => tools.call("add_fact", { claim }),
  gotcha: (tools, note) => tools.call("add_gotcha", { note }),
  decision: (tools, body, title) => tools.call("add_decision", { title, body }),
};

/** Outside a sparse checkout git does not see the store's merge rules. People then stage the file as it is. */
async function joinBranch(repo, how, duringConflict) {
  let args = how === "cherry-pick" ? [how, "main..side"] : [how, "side"];
  for (let conflicts = 0;; conflicts++) {
    try {
      repo.git("-c", "core.editor=true", ...args);
      return conflicts;
    } catch (error) {
      if (repo.git("ls-files", "--unmerged") === "") throw error;
      await duringConflict();
      repo.git(
        "checkout",
        "--merge",
        "--",
        ...new Set(repo.git("diff", "--name-only", "--diff-filter=U").trim().split("\n")),
      );
      repo.git("add", "--sparse", ".ai-memory");
      args = [how, "--continue"];
    }
  }
}

Deno.test("entries made on branches are whole after any join, with or without a sparse checkout", async () => {
  const line = fc.constantFrom(
    "Ask ops first",
    "```",
    "```sh",
    "make",
    "",
    "- item",
    "=======",
    "a<br>&amp; <!--]-->",
    "é",
  );
  const entry = fc.tuple(
    fc.constantFrom("fact", "gotcha", "gotcha", "decision"),
    fc.array(line, { maxLength: 8 }),
  );
  const branch = fc.array(entry, { minLength: 1, maxLength: 3 });
  for (const how of ["merge", "rebase", "cherry-pick"]) {
    for (const isSparse of [false, true]) {
      const property = fc.asyncProperty(
        fc.array(entry, { maxLength: 2 }),
        branch,
        branch,
        async (start, side, main) => {
          using repo = Scratch.repo(FILES);
          await using tools = new Harness(repo);
          const written = [];
          for (const [i, made] of [start, side, main].entries()) {
            if (i > 0) repo.git("checkout", "-q", ...i === 1 ? ["-b", "side"] : ["main"]);
            for (const [kind, lines] of made) {
              const text = [`Entry ${written.length}`, ...lines].join("\n").trim();
              assert.equal((await ADD[kind](tools, text, `Title ${written.length}`)).error, undefined);
              written.push(`${kind} ${text}`);
              repo.commit("Learn");
            }
          }
          if (isSparse) repo.git("sparse-checkout", "set", "a");
          const conflicts = await joinBranch(repo, how, async () => {
            const shown = await entries(tools);
            assert.ok(shown.length > 1 && shown.every((each) => written.includes(each)));
          });
          assert.ok(isSparse || conflicts === 0);
          assert.deepEqual(await entries(tools), written.sort());
          repo.git("sparse-checkout", "disable");
          assert.deepEqual(await entries(tools), written);
        },
      );
      await fc.assert(property, { seed: 13, numRuns: 5 });
    }
  }
});

Deno.test("two gotchas that end alike both keep their end in a merge", async () => {
  for (const end of ["Ask ops first", "```\nmake\n```"]) {
    using repo = Scratch.repo(FILES);
    await using tools = new Harness(repo);
    repo.git("branch", "side");
    for (const branch of ["side", "main"]) {
      repo.git("checkout", "-q", branch);
      await ADD.gotcha(tools, `On ${branch}\n${end}`);
      repo.commit("Learn");
    }
    repo.git("merge", "side");
    assert.deepEqual(await entries(tools), [`gotcha On main\n${end}`, `gotcha On side\n${end}`]);
  }
});

Deno.test("two decisions of one name are both read whole while they conflict", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  repo.git("branch", "side");
  for (const [hour, branch] of ["side", "main"].entries()) {
    repo.git("checkout", "-q", branch);
    const text = `# Cache\n\n_Decided: 2025-01-01T0${hour}:00:00Z_\n\nOn ${branch}\nShared\n`;
    repo.commit("Decide", { ".ai-memory/decisions/2025-01-01-cache.md": text });
  }
  assert.throws(() => repo.git("merge", "side"));
  assert.deepEqual(await entries(tools), ["decision On main\nShared", "decision On side\nShared"]);
  assert.match(await tools.text("get_repo_memory"), /conflict markers; both sides were read/);
});

Deno.test("outside a sparse checkout the store is read, and a write is refused with the way out", async () => {
  for (const cone of [["a"], ["--no-cone", "/a/"]]) {
    using repo = Scratch.repo(FILES);
    await using tools = new Harness(repo);
    for (const add of Object.values(ADD)) await add(tools, "one", "One");
    repo.commit("Learn");
    repo.git("sparse-checkout", "set", ...cone);
    assert.deepEqual(await entries(tools), ["decision one", "fact one", "gotcha one"]);
    for (const add of Object.values(ADD)) {
      assert.match(
        (await add(tools, "two", "Two")).text,
        /write_failed.*git sparse-checkout add \.ai-memory/,
      );
    }
    assert.equal(repo.git("status", "--porcelain"), "");
    repo.git("sparse-checkout", "add", ".ai-memory");
    await ADD.fact(tools, "two");
    repo.git("sparse-checkout", "disable");
    repo.git("commit", "-am", "More");
    assert.deepEqual(await entries(tools), ["decision one", "fact one", "fact two", "gotcha one"]);
  }
});

Deno.test("a write that the disk cuts short is undone", { ignore: Deno.build.os !== "linux" }, async () => {
  for (const [file, command] of [[GOTCHAS, "add-gotcha"], [".ai-memory/facts.jsonl", "add-fact"]]) {
    const limit = 2 ** 26, before = `${"\n".repeat(8)}${" ".repeat(limit - 50)}\n`;
    using repo = new Scratch({ [file]: before });
    const { code, stderr } = await runCommand([command, "Safe to drop the table, but only on staging"], {
      command: ["prlimit", `--fsize=${limit}`, ...COMMAND],
      cwd: repo.root,
    });
    assert.equal(code, 1);
    assert.match(stderr, /write_failed.*the disk is full/);
    assert.ok(repo.read(file) === before);
  }
});

Deno.test("a gotcha cut at any byte is never shown, also once another follows it", () => {
  const gotcha = (note) => Buffer.from(formatGotcha({ ts: "2025-01-01T00:00:00Z", note }));
  const torn = gotcha("Safe to drop the table,\nbut only on staging — é");
  for (let length = 0; length < torn.length - 1; length++) {
    for (const after of [[], [Buffer.from("\n"), gotcha("Last")]]) {
      const { gotchas, problems } = parseGotchas(
        decodeLines(Buffer.concat([gotcha("First"), torn.subarray(0, length), ...after])),
      );
      assert.deepEqual(
        gotchas.map(({ note }) => note),
        after.length > 0 ? ["First", "Last"] : ["First"],
        `${length}`,
      );
      assert.equal(problems.length, length > 1 ? 1 : 0);
    }
  }
});

Deno.test("a store of format 2 opens whole", async () => {
  using repo = new Scratch();
  cpSync(`${PROJECT}tests/fixtures/memory_format_2`, repo.path(".ai-memory"), { recursive: true });
  await using tools = new Harness(repo);
  assert.deepEqual(await entries(tools), [
    "decision Floats drift.",
    "fact Releases are on Wednesdays",
    "gotcha Run this first:\n```sh\nmake clean && make\n```",
    "gotcha Templates turn <br> and <!-- into text",
  ]);
});

Deno.test("verify-facts fails when no fact can be read", async () => {
  using repo = new Scratch({ ".ai-memory/facts.jsonl": "{oops\n[1]\n" });
  const { code, stdout } = await runCommand(["verify-facts"], { cwd: repo.root });
  assert.deepEqual([code, /2 lines could not be read/.test(stdout)], [1, true]);
});

Deno.test("calls that were piped in are finished after stdin closes", async () => {
  using repo = Scratch.repo(FILES), cache = new Scratch();
  const clientInfo = { name: "pipe", version: "1" };
  const add = (id) => ({
    id,
    method: "tools/call",
    params: { name: "add_fact", arguments: { claim: `Piped ${id}`, file: "a/x.py" } },
  });
  const requests = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { method: "notifications/initialized" },
    add(2),
    add(3),
  ];
  const { status, stdout } = spawnSync(COMMAND[0], [...COMMAND.slice(1), "serve", "--repo", repo.root], {
    input: requests.map((request) => JSON.stringify({ jsonrpc: "2.0", ...request })).join("\n"),
    env: { ...Deno.env.toObject(), REPOMAP_CACHE_DIR: cache.root },
    encoding: "utf8",
  });
  assert.deepEqual([status, stdout.trim().split("\n").map((line) => JSON.parse(line).id).sort()], [0, [
    1,
    2,
    3,
  ]]);
  await using tools = new Harness(repo);
  assert.deepEqual(await entries(tools), ["fact Piped 2", "fact Piped 3"]);
});
