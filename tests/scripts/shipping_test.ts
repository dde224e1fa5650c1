import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { dirname } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { VERSION } from "../../lib/model/version.ts";
import { permissionsFor } from "../../npm/permissions.js";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { PROJECT, runCommand } from "../support/server.ts";
import { SHOP } from "../support/shop.ts";

const read = (path: string) => Deno.readTextFileSync(PROJECT + path);
const script = (name: string, env, cwd?) =>
  runCommand([`${PROJECT}scripts/${name}`], { command: ["bash"], env, cwd });
const action = (repo: Scratch, runner: Scratch, inputs) =>
  script("action.sh", {
    PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
    GITHUB_STEP_SUMMARY: runner.path("summary"),
    ...inputs,
  }, repo.root);

Deno.test("every manifest has the same version of repolore, and of Deno", () => {
  const [npm, registry] = ["package.json", "server.json"].map((path) => JSON.parse(read(path)));
  assert.deepEqual([npm.version, registry.version, registry.packages[0].version], [
    VERSION,
    VERSION,
    VERSION,
  ]);
  assert.equal(npm.mcpName, registry.name);
  for (const path of [".ci/run", "action.yml", ".github/workflows/release.yml"]) {
    assert.ok(read(path).includes(npm.optionalDependencies.deno), path);
  }
});

Deno.test("the launcher allows only the programs and the hosts that a command needs", () => {
  const net = (args, env = {}) => permissionsFor(args, env).find((flag) => flag.startsWith("--allow-net"));
  assert.ok(permissionsFor(["serve"], {}).includes("--allow-run=git"));
  assert.ok(permissionsFor(["hook", "codex"], {}).includes(`--allow-run=git,${process.execPath}`));
  assert.doesNotMatch(net(["serve"]), /127/);
  assert.match(net(["serve", "--http", "--host=::1"]), /,\[::1\]$/);
  assert.match(
    net([], { GITHUB_API_URL: "https://git.example.com/api/v3" }),
    /=git\.example\.com,\*\.git\.example\.com,/,
  );
});

Deno.test("the launcher allows a proxy, and what Deno opens only with all access", () => {
  const env = { all_proxy: "socks5://ada:secret@proxy.example.com:1080", HTTPS_PROXY: "10.0.0.1:3128" };
  assert.match(permissionsFor(["map"], env, "linux").join(" "), /,proxy\.example\.com,10\.0\.0\.1 /);
  for (const args of [["map", "--output", "/dev/stdout"], ["map", "--output=/proc/self/fd/1"]]) {
    assert.deepEqual(permissionsFor(args, {}, "linux"), ["--allow-all"]);
  }
  assert.ok(!permissionsFor(["map", "/home/ada/dev/shop"], {}, "linux").includes("--allow-all"));
  for (const args of [["map", "\\\\wsl.localhost\\Ubuntu\\shop"], ["serve"]]) {
    assert.deepEqual(permissionsFor(args, {}, "win32"), ["--allow-all"]);
  }
});

Deno.test("the install script installs only what matches its checksum", async () => {
  const name = `repolore-${Deno.build.target}`;
  using release = new Scratch({
    [name]: "program",
    SHA256SUMS: `${createHash("sha256").update("program").digest("hex")}  ${name}\n`,
  });
  const env = {
    REPOLORE_RELEASE_URL: pathToFileURL(release.root).href,
    REPOLORE_BIN_DIR: release.path("bin"),
  };
  assert.equal((await script("install.sh", env)).code, 0);
  release.write({ [name]: "altered" });
  assert.match((await script("install.sh", env)).stderr, /does not match its checksum/);
  assert.equal(release.read("bin/repolore"), "program");
  assert.equal([...Deno.readDirSync(release.path("bin"))].length, 1);
});

Deno.test("the Action writes a steady map, sums up the impact and checks the facts", async () => {
  using repo = Scratch.repo(SHOP), runner = new Scratch();
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Tax is a fifth", file: "shop/cart.py", lines: 13 });
  const base = repo.commit("Remember");
  const output = "map $(touch pwned).txt";
  const run = (inputs = {}) =>
    action(repo, runner, { INPUT_OUTPUT: output, INPUT_HISTORY: "false", ...inputs });
  assert.equal((await run()).code, 0);
  assert.match(repo.read(output), /^shop\/cart\.py:/);
  repo.commit("Keep the map");
  assert.equal((await run({ INPUT_CHECK: "true", INPUT_VERIFY_FACTS: "false" })).code, 0);

  repo.commit("Raise the tax", { "shop/cart.py": `\n${SHOP["shop/cart.py"].replace("0.2", "0.25")}` });
  const { code, stderr } = await run({ INPUT_CHECK: "true", INPUT_BASE: base });
  assert.equal(code, 1);
  assert.match(stderr, /is out of date/);
  assert.match(
    runner.read("summary"),
    /### Impact\n\n {4}# Impact[^]*shop\/checkout\.py[^]*### Recorded facts[^]*changed/,
  );
  assert.equal(repo.git("status", "--porcelain"), "");
});

Deno.test("the Action's impact is the pull request's own when the event's base lags the merge", async () => {
  using repo = Scratch.repo(SHOP), runner = new Scratch();
  const base = repo.git("rev-parse", "HEAD").trim();
  repo.git("checkout", "-q", "-b", "pull");
  const head = repo.commit("Ours", { "ours.py": "def ours(): pass\n" });
  repo.git("checkout", "-q", "main");
  repo.commit("Theirs", { "theirs.py": "def theirs(): pass\n" });
  repo.git("merge", "-q", "--no-ff", "-m", "Merge", "pull");
  const impactWith = async (event) => {
    runner.write({ summary: "" });
    const { code, stderr } = await action(repo, runner, {
      INPUT_BASE: base,
      INPUT_VERIFY_FACTS: "false",
      ...event,
    });
    assert.equal(code, 0, stderr);
    return ["ours.py", "theirs.py"].filter((file) => runner.read("summary").includes(file));
  };
  assert.deepEqual(await impactWith({ PULL_BASE: base, PULL_HEAD: head }), ["ours.py"]);
  // A base that the workflow chose is taken as it is.
  assert.deepEqual(await impactWith({ PULL_BASE: head, PULL_HEAD: head }), ["ours.py", "theirs.py"]);
});

Deno.test("the Action annotates findings, keeps a path as text, and fails for them only when asked", async () => {
  using repo = Scratch.repo({
    "tax.py": "def tax(a): pass\n",
    "a,line=9::b%.py": "from tax import tax\ntax(1)\n",
  });
  using runner = new Scratch();
  const inputs = { INPUT_BASE: repo.git("rev-parse", "HEAD").trim(), INPUT_VERIFY_FACTS: "false" };
  repo.commit("Add a rate", { "tax.py": "def tax(a, rate): pass\n" });
  const { code, stdout } = await action(repo, runner, inputs);
  assert.equal(code, 0);
  assert.match(
    stdout,
    /^::error file=a%2Cline=9%3A%3Ab%25\.py,line=2,title=[^:]+::`tax` changed at tax\.py:1/m,
  );
  assert.equal((await action(repo, runner, { ...inputs, INPUT_FAIL_ON_BROKEN: "true" })).code, 1);
});

Deno.test("the Action's summary of 9,000 gone facts fits GitHub's limit, and the log has them all", async () => {
  const facts = Array.from({ length: 9000 }, (_, n) =>
    JSON.stringify({
      id: n.toString(16).padStart(12, "0"),
      ts: "2024-01-01T12:00:00Z",
      claim: `Claim ${n} ${"is long ".repeat(12)}`,
      evidence: { file: "removed.py" },
      tags: [],
    }));
  using repo = Scratch.repo({ ...SHOP, ".ai-memory/facts.jsonl": `${facts.join("\n")}\n` });
  using runner = new Scratch();
  const { code, stdout } = await action(repo, runner, {});
  assert.equal(code, 1);
  assert.ok(Deno.statSync(runner.path("summary")).size < 2 ** 19);
  assert.match(runner.read("summary").slice(-500), /\d+ more lines are in the log of this step\.\n.*9,?000/);
  assert.equal(new Set(stdout.match(/Claim \d+/g)).size, 9000);
  const [, word] = /^::stop-commands::(\w{32})\n/.exec(stdout)!;
  assert.ok(stdout.endsWith(`\n::${word}::\n`));
});

Deno.test("the Action caches the index alone, and keeps its Deno from the job's later steps", () => {
  const [cache, run, ...others] = parse(read("action.yml")).runs.steps;
  assert.equal(cache.with.path, run.env.REPOMAP_CACHE_DIR);
  assert.deepEqual(others, []);
  assert.doesNotMatch(run.run + read("scripts/action.sh"), /GITHUB_(PATH|ENV)/);
});

Deno.test("bash completes commands, flags and values", async () => {
  const { stdout } = await runCommand(["completions", "bash"]);
  const complete = async (line: string) =>
    (await runCommand([
      "-c",
      `${stdout}\nCOMP_WORDS=(repolore ${line}); COMP_CWORD=${
        line.split(" ").length
      }; _repolore; echo "\${COMPREPLY[*]}"`,
    ], { command: ["bash"] })).stdout.trim();
  assert.deepEqual(await Promise.all(["veri", "map --bu", "map --role re", "install cu"].map(complete)), [
    "verify-facts",
    "--budget",
    "reviewer",
    "cursor",
  ]);
});

Deno.test("the cache command shows and clears the cache", async () => {
  using repo = new Scratch(SHOP), cache = new Scratch();
  const run = async (...args) =>
    (await runCommand(args, { cwd: repo.root, env: { REPOMAP_CACHE_DIR: cache.root } })).stdout;
  await run("refresh");
  assert.ok((await run("cache")).includes(repo.root));
  assert.match(await run("cache", "clear"), /^Cleared .* for 1 repository/);
  assert.deepEqual([...Deno.readDirSync(cache.root)], []);
});
