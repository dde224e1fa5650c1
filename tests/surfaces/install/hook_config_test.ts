import assert from "node:assert/strict";
import { parse } from "jsonc-parser";
import { hookCommandLine } from "../../../lib/surfaces/install/hook_command_line.ts";
import { addHooks, removeHooks } from "../../../lib/surfaces/install/hook_config.ts";
import { Scratch } from "../../support/scratch.ts";
import { DENO_CACHE, runCommand } from "../../support/server.ts";

const FILES = {
  "claude-code": ".claude/settings.json",
  "cursor": ".cursor/hooks.json",
  "vscode": ".copilot/hooks/repolore.json",
  "codex": ".codex/hooks.json",
  "gemini": ".gemini/settings.json",
};

const add = (text, ...program) => addHooks(text, "claude-code", program, "linux", () => {});
const remove = (text, ...program) => removeHooks(text, "claude-code", program, () => {});

function inHome(home: Scratch) {
  const unset = { CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", GEMINI_CLI_HOME: "", XDG_CONFIG_HOME: "" };
  return (...args: string[]) =>
    runCommand(args, { cwd: home.root, env: { ...unset, HOME: home.root, DENO_DIR: DENO_CACHE } });
}

Deno.test("install --hooks registers each client's events in its file, and uninstall leaves no file", async () => {
  using home = new Scratch();
  const run = inHome(home), found = {};
  for (const [client, path] of Object.entries(FILES)) {
    assert.match((await run("install", client, "--hooks")).stdout, /Added repolore's hook to/);
    found[client] = JSON.parse(home.read(path).replaceAll(/"[^"]* hook ([^"]+)"/g, '"hook $1"'));
    assert.match((await run("uninstall", client)).stdout, /Removed repolore's hook from/);
    assert.throws(() => home.read(path), Deno.errors.NotFound, client);
  }
  const handler = (client, timeout = 10) => ({ type: "command", command: `hook ${client}`, timeout });
  assert.deepEqual(found["claude-code"].hooks, {
    SessionStart: [{ hooks: [handler("claude-code")] }],
    UserPromptSubmit: [{ hooks: [handler("claude-code")] }],
    PostToolUse: [{ matcher: "Edit|MultiEdit|Write|NotebookEdit", hooks: [handler("claude-code")] }],
    Stop: [{ hooks: [handler("claude-code")] }],
  });
  assert.deepEqual(found.cursor, {
    version: 1,
    hooks: {
      sessionStart: [{ command: "hook cursor", timeout: 10 }],
      postToolUse: [{ command: "hook cursor", timeout: 10, matcher: "Write|Delete" }],
      stop: [{ command: "hook cursor", timeout: 10 }],
    },
  });
  assert.deepEqual(found.vscode.hooks, {
    SessionStart: [handler("vscode")],
    UserPromptSubmit: [handler("vscode")],
    PostToolUse: [handler("vscode")],
    Stop: [handler("vscode")],
  });
  assert.deepEqual(found.codex.hooks.PostToolUse, [{ matcher: "apply_patch", hooks: [handler("codex")] }]);
  assert.deepEqual(found.gemini.hooks.BeforeAgent, [{ hooks: [handler("gemini; exit 0", 10_000)] }]);
  assert.ok(found.gemini.mcpServers.repolore);
});

Deno.test("a file of hooks that cannot be parsed stops the install before it changes anything", async () => {
  using home = new Scratch({ ".claude/settings.json": '{ "hooks": [' });
  const run = inHome(home);
  assert.match((await run("install", "claude-code", "--hooks")).stderr, /settings.json cannot be parsed/);
  assert.throws(() => home.read(".claude.json"), Deno.errors.NotFound);
  assert.match((await run("install", "claude-desktop", "--hooks")).stderr, /no hooks for claude-desktop/);
});

Deno.test("the user's own hooks, comments and layout outlive an install, a move of the program and an uninstall", () => {
  const other = '{ "hooks": [{ "type": "command", "command": "other hook claude-code" }] }';
  for (
    const text of [
      "{}",
      '{\r\n\t"model": "m" // mine\r\n}',
      `{\n  "hooks": {\n    "Stop": [${other}],\n    "PostToolUse": [\n      ${other}\n    ]\n  }\n}\n`,
    ]
  ) {
    const [old, now] = ["/old/repolore hook claude-code", "/new/main.ts hook claude-code"];
    const added = add(add(text, "/old/repolore"), "/new/main.ts");
    assert.equal(added.split(now).length - 1, 4);
    assert.ok(!added.includes(old));
    assert.equal(parse(added).hooks.SessionStart[0].hooks[0].command, now);
    assert.equal(add(added, "/new/main.ts"), added);
    assert.equal(remove(added, "/new/main.ts"), text);
  }
  const shared = (...commands) =>
    JSON.stringify({ hooks: { Stop: [{ hooks: commands.map((command) => ({ command })) }] } });
  assert.equal(remove(shared("lint", "repolore hook claude-code"), "/new/main.ts"), shared("lint"));
});

Deno.test("a path stays one word of the hook's command, whatever is in it", async () => {
  const odd = 'it\'s a $HOME `x` \\ "y"';
  const line = hookCommandLine("codex", ["printf", "%s|", odd], "linux");
  const { stdout } = await new Deno.Command("sh", { args: ["-c", line] }).output();
  assert.equal(new TextDecoder().decode(stdout), `${odd}|hook|codex|`);
  const program = ["C:\\Program Files\\O'Neil\\repolore.exe"];
  assert.equal(
    hookCommandLine("cursor", program, "windows"),
    "& 'C:\\Program Files\\O''Neil\\repolore.exe' hook cursor",
  );
  assert.match(hookCommandLine("claude-code", program, "windows"), /^'C:\\Program Files\\O'\\''Neil/);
});

Deno.test("a hook keeps what its user added, and one that install did not write is left alone", () => {
  const file = (command) =>
    JSON.stringify({
      hooks: { PostToolUse: [{ matcher: "Edit", hooks: [{ command, timeout: 30, async: true }] }] },
    });
  const edits = (text) => JSON.stringify({ hooks: { PostToolUse: parse(text).hooks.PostToolUse } });
  const added = (program) => `REPOLORE_HOOK_MS=5000 ${program} hook claude-code --quiet 2>>/tmp/log`;
  assert.equal(edits(add(file(added("'/o ld/repolore'")), "/new/repolore")), file(added("/new/repolore")));
  for (
    const command of [
      "./sync.sh && repolore hook claude-code",
      "repolore hook claude-code | tee log",
      "./sync.sh; /new/repolore hook claude-code",
      "timeout 5 repolore hook claude-code",
      "/home/repolore/wrap.sh hook claude-code",
    ]
  ) {
    const installed = add(file(command), "/new/repolore");
    assert.equal(edits(installed), file(command));
    assert.equal(remove(installed, "/new/repolore"), file(command));
  }
});

Deno.test("install keeps an entry's limits, and says what it changes, also in a dry run", async () => {
  const args = ["serve", "--allow", "/srv/code", "--read-only"];
  const before = {
    ".cursor/mcp.json": JSON.stringify({
      mcpServers: { repolore: { command: "/old/repolore", args, env: { K: "mine" } } },
    }),
    ".cursor/hooks.json":
      '{"version": 1, "hooks": {"sessionStart": [{"command": "./sync.sh && repolore hook cursor"}]}}',
    ".codex/config.toml": `[mcp_servers.repolore]\ncommand = "/old/repolore"\nargs = ${
      JSON.stringify(args)
    }\nenv = { K = "mine" }\n`,
  };
  using home = new Scratch(before);
  const run = inHome(home);
  for (const [client, path] of [["cursor", ".cursor/mcp.json"], ["codex", ".codex/config.toml"]]) {
    const { stdout: planned } = await run("install", client, "--hooks", "--dry-run");
    assert.equal(home.read(path), before[path]);
    assert.match(planned, /command: "\/old\/repolore" → /);
    assert.doesNotMatch(planned, /mine/);
    assert.equal(/Left alone.*sync\.sh/.test(planned), client === "cursor");
    assert.equal((await run("install", client, "--hooks")).stdout, planned.replaceAll("Would add", "Added"));
    assert.match(home.read(path), /"serve", "--allow", "\/srv\/code", "--read-only"\][^]*"mine"/);
  }
  assert.match(home.read(".cursor/hooks.json"), /sync\.sh && repolore/);
});
