import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { VERSION } from "../../lib/model/version.ts";
import { permissionsFor } from "../../npm/permissions.js";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { PROJECT, runCommand } from "../support/server.ts";
import { SHOP } from "../support/shop.ts";

const read = (path: string) => Deno.readTextFileSync(PROJECT + path);
const script = (name: string, env, cwd?) =>
  runCommand([`${PROJECT}scripts/${name}`], { command: ["bash"], env, cwd });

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

Deno.test("the launcher allows only git, and only the hosts that a command needs", () => {
  const net = (args, env = {}) => permissionsFor(args, env).find((flag) => flag.startsWith("--allow-net"));
  assert.ok(permissionsFor(["serve"], {}).includes("--allow-run=git"));
  assert.doesNotMatch(net(["serve"]), /127/);
  assert.match(net(["serve", "--http", "--host=::1"]), /,\[::1\]$/);
  assert.match(
    net([], { GITHUB_API_URL: "https://git.example.com/api/v3" }),
    /=git\.example\.com,\*\.git\.example\.com,/,
  );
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
    script("action.sh", {
      PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
      GITHUB_STEP_SUMMARY: runner.path("summary"),
      INPUT_OUTPUT: output,
      INPUT_HISTORY: "false",
      ...inputs,
    }, repo.root);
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
