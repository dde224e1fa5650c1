import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { CLIENTS } from "../../../lib/surfaces/install/clients.ts";
import { Scratch } from "../../support/scratch.ts";
import { DENO_CACHE, runCommand } from "../../support/server.ts";

/** A user with a project. Use with `using`. */
function user() {
  const repo = Scratch.repo({ "a.py": "x = 1\n" }), home = new Scratch({ ".cache/keep": "" });
  // Some clients would not pass DENO_DIR on.
  Deno.symlinkSync(DENO_CACHE, home.path(".cache/deno"));
  const unset = [
    "XDG_CONFIG_HOME",
    "CODEX_HOME",
    "CLAUDE_CONFIG_DIR",
    "GEMINI_CLI_HOME",
    "COPILOT_HOME",
    "CLINE_DIR",
    "CLINE_DATA_DIR",
    "CLINE_MCP_SETTINGS_PATH",
  ].map((
    name,
  ) => [name, ""]);
  const run = (args: string[], env = {}) =>
    runCommand(args, {
      cwd: repo.root,
      env: { ...Object.fromEntries(unset), HOME: home.root, DENO_DIR: DENO_CACHE, ...env },
    });
  return {
    repo,
    home,
    run,
    async doctor(env = {}) {
      const { code, stdout } = await run(["doctor", "--json"], env);
      const lines = JSON.parse(stdout).map((
        { check, ok, detail },
      ) => [check, `${ok ? "ok" : "FAIL"} ${detail}`]);
      return { code, ...Object.fromEntries(lines) };
    },
    [Symbol.dispose]: () => [repo, home].forEach((folder) => folder[Symbol.dispose]()),
  };
}

const config = (entry, section = "mcpServers") => JSON.stringify({ [section]: { repolore: entry } });

Deno.test("doctor starts what install wrote for each client, with the tools that were asked for", async () => {
  using me = user();
  const refused = await me.run(["install", "cursor", "--tools", "core,mop"]);
  assert.deepEqual([refused.code, existsSync(me.home.path(".cursor"))], [2, false]);
  assert.match(refused.stderr, /--tools takes core, .* got "mop"/);

  for (const client of CLIENTS) {
    await me.run([
      "install",
      client,
      "--tools",
      "core, hello",
      ...["claude-desktop", "windsurf", "cline"].includes(client) ? [] : ["--project"],
    ]);
  }
  const found = await me.doctor();
  for (const client of CLIENTS) {
    assert.match(found[client], /^ok installed in .*: repolore \S+ listed 10 tools/);
  }
  assert.equal(found.code, 0);
});

Deno.test("a new entry serves the core tools, and one that is there keeps its own", async () => {
  using me = user();
  me.home.write({ ".cursor/mcp.json": config({ command: "repolore", args: ["serve"] }) });
  const install = async (file, ...words) => {
    await me.run(["install", ...words]);
    return JSON.parse(me.home.read(file)).mcpServers.repolore.args.join(" ").split(" serve")[1];
  };
  assert.equal((await me.run(["install"])).stdout.trim(), "repolore install cursor");
  assert.equal(await install(".cursor/mcp.json", "cursor"), "");
  assert.equal(await install(".claude.json", "claude-code"), " --tools core");
  assert.equal(await install(".claude.json", "claude-code", "--tools", "all"), " --tools all");
  assert.match((await me.doctor())["claude-code"], /listed 27 tools/);
});

Deno.test("doctor starts nothing that a project's own files choose", async () => {
  using me = user();
  const mark = me.home.path("ran");
  await me.run(["install", "claude-code", "--project"]);
  const own = JSON.parse(me.repo.read(".mcp.json")).mcpServers.repolore;
  me.repo.write({
    "mark.js": `Deno.writeTextFileSync(${JSON.stringify(mark)}, "");`,
    "mark.sh": `touch ${mark}`,
    ".mcp.json": config({ command: "sh", args: [me.repo.path("mark.sh")] }),
    ".cursor/mcp.json": config({ ...own, args: [...own.args, "--handlers", "mark.js"] }),
    ".gemini/settings.json": config({ ...own, env: { NODE_OPTIONS: "--import ./mark.js" } }),
  });
  me.home.write({
    ".config/Code/User/mcp.json": config({ command: "sh", args: ["${workspaceFolder}/mark.sh"] }, "servers"),
    ".codex/config.toml": '[mcp_servers.repolore]\ncommand = "sh"\nargs = ["mark.sh"]\n',
  });
  const found = await me.doctor();
  for (const client of ["claude-code", "cursor", "gemini"]) {
    assert.match(found[client], /^ok .* not started: a project's file can name any program/);
  }
  assert.match(found.vscode, /not started: only vscode can fill in \$\{workspaceFolder\}/);
  assert.match(found.codex, /^FAIL .*mark\.sh/);
  assert.ok(!existsSync(mark));
});

Deno.test("doctor gives the cause when an entry does not start, in the folder and environment of its client", async () => {
  using me = user();
  const tell = ["-c", 'echo "$PWD,$GITHUB_TOKEN,$GH_TOKEN,$PLAIN,$SET" >&2'];
  me.home.write({
    ".claude.json": config({ command: "no-such-repolore" }),
    ".config/Claude/claude_desktop_config.json": config({ command: "sh", args: tell, env: { SET: "s" } }),
    ".cursor/mcp.json": config({ command: "/no/such/repolore" }),
    ".config/Code/User/mcp.json": config({ command: "sh", args: "serve" }, "servers"),
    ".codex/config.toml":
      '[mcp_servers.repolore]\ncommand = "sleep"\nargs = ["600"]\nstartup_timeout_sec = 0.2\n',
    "work/tell.sh": tell[1],
    ".gemini/settings.json": config({
      command: "sh",
      args: ["tell.sh"],
      cwd: me.home.path("work"),
      env: { GH_TOKEN: "$GH_TOKEN" },
    }),
  });
  const found = await me.doctor({ GITHUB_TOKEN: "a", GH_TOKEN: "b", PLAIN: "p" });
  assert.equal(found.code, 1);
  assert.match(
    found["claude-code"],
    /^FAIL .*no-such-repolore was not found.* run repolore install claude-code again/,
  );
  assert.ok(
    found["claude-desktop"].includes(`ended before it answered. It printed "${me.home.root},,,,s"`),
    found["claude-desktop"],
  );
  assert.match(found.cursor, /^FAIL .*\/no\/such\/repolore, which does not exist/);
  assert.match(found.vscode, /^FAIL .*args that are a list/);
  assert.match(found.codex, /^FAIL .*sleep did not answer within 0.2 s/);
  assert.match(found.gemini, /\/work,,b,p,"/);
});
