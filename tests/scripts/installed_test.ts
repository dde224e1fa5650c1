/** What every way of installing must give. REPOLORE_BINARY points these tests at a package or an executable. */
import assert from "node:assert/strict";
import { companyNetwork } from "../support/company.ts";
import { headings } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { connect, DENO_CACHE, listen, runCommand } from "../support/server.ts";
import { manyModules, SHOP } from "../support/shop.ts";

const HOSTILE = {
  "deno.json": "{ not json",
  "package.json": '{ "dependencies": { "no-such-package": "9" } }',
};

Deno.test("it maps on workers, whatever Deno config the folder has, and with an empty Deno cache", async () => {
  using repo = Scratch.repo({ ...SHOP, ...manyModules(100, 100), ...HOSTILE }), home = new Scratch();
  const env = Deno.env.get("REPOLORE_BINARY")
    ? { DENO_DIR: home.root, LD_LIBRARY_PATH: home.root }
    : undefined;
  const { code, stdout, stderr } = await runCommand(["map", "--task", "printer jams", "--json"], {
    cwd: repo.root,
    env,
  });
  assert.equal(code, 0, stderr);
  const { repo_map, warnings } = JSON.parse(stdout);
  assert.equal(headings(repo_map)[0], "shop/receipt.py");
  assert.deepEqual(warnings.filter((warning) => !warning.startsWith("deno.json")), []);
  assert.equal((await runCommand(["map", "--budget=0"], { cwd: repo.root })).code, 2);
  assert.equal(repo.git("status", "--porcelain", "--ignored"), "");
});

Deno.test("it answers over MCP, reads history and writes memory", async () => {
  using repo = Scratch.repo({ ...SHOP, ...HOSTILE });
  await using server = await connect({ cwd: repo.root }, []);
  assert.match(
    (await server.call("why_is_this_weird", { file_path: "cart.py" })).text,
    /1 commit by 1 author/,
  );
  assert.match(
    (await server.call("add_fact", { claim: "Works", file: "cart.py", lines: 5 })).text,
    /^fact_id=/,
  );
});

Deno.test("it writes to /dev/stdout", { ignore: Deno.build.os === "windows" }, async () => {
  using repo = new Scratch(SHOP);
  const { code, stdout, stderr } = await runCommand(["map", "--output", "/dev/stdout"], { cwd: repo.root });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /class Cart/);
});

Deno.test(
  "it reaches GitHub through a company's proxy and authority",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    await using company = await companyNetwork();
    // By another name than GitHub's, so that the proxy needs a permission of its own.
    const env = {
      ...company.env,
      SSL_CERT_FILE: company.authority,
      ALL_PROXY: `http://localhost:${company.proxyPort}`,
    };
    assert.match((await runCommand(["map", "--repo", "octo/shop"], { env })).stderr, /not_found/);
    assert.ok(company.wasProxied());
  },
);

Deno.test("it ends cleanly on a signal", { ignore: Deno.build.os === "windows" }, async () => {
  using repo = new Scratch(SHOP);
  const server = await listen(["--repo", repo.root]);
  assert.equal((await server.stop()).code, 0);
});

Deno.test("doctor passes, and what install registers starts the server", async () => {
  using repo = Scratch.repo(SHOP), home = new Scratch();
  const launch = { cwd: repo.root, env: { HOME: home.root, USERPROFILE: home.root, DENO_DIR: DENO_CACHE } };
  assert.match(
    (await runCommand(["install", "claude-code", "--project", "--dry-run"], launch)).stdout,
    /^Would add/,
  );
  assert.equal(repo.git("status", "--porcelain"), "");
  await runCommand(["install", "claude-code", "--project"], launch);
  const { command, args } = JSON.parse(repo.read(".mcp.json")).mcpServers.repolore;
  await using server = await connect({ command: [command], cwd: repo.root }, args);
  assert.match((await server.call("find_symbol", { name: "Cart" })).text, /shop\/cart\.py/);
  const doctor = await runCommand(["doctor"], launch);
  assert.equal(doctor.code, 0, doctor.stdout);
  assert.match(doctor.stdout, /claude-code +installed in/);

  home.write({ ".cursor/mcp.json": "{ broken" });
  assert.match((await runCommand(["doctor"], launch)).stdout, /FAIL +cursor .*cannot be parsed/);
  await runCommand(["uninstall", "claude-code", "--project"], launch);
  assert.equal(repo.git("status", "--porcelain"), "");
});
