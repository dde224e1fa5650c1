import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "smol-toml";
import { CLIENTS, clientsOn, configOf } from "../../../lib/surfaces/install/clients.ts";
import {
  ClientFile,
  ownEntry,
  readEntry,
  settingEntry,
  thisMachine,
} from "../../../lib/surfaces/install/install.ts";
import { JSON_CONFIG } from "../../../lib/surfaces/install/json_config.ts";
import { mergedEntry } from "../../../lib/surfaces/install/merge_entry.ts";
import { TOML_CONFIG } from "../../../lib/surfaces/install/toml_config.ts";
import { Scratch } from "../../support/scratch.ts";

const ENTRY = { command: "C:\\Program Files\\repolore.exe", args: ["serve"] };

const CONFIGS = {
  "claude-code":
    '{\n  "numStartups": 41,\n  "projects": {\n    "/w": { "mcpServers": {} }\n  },\n  "big": 12345678901234567890\n}',
  "claude-desktop": '{"mcpServers":{},"globalShortcut":"Alt+Space"}',
  "cursor":
    '{\n    "mcpServers": {\n        "db": {\n            "url": "http://localhost:9/mcp"\n        }\n    }\n}\n',
  "vscode":
    '// Shared with the team\n{\n\t"inputs": [],\n\t"servers": { // keep sorted\n\t\t/* notes */ "notes": { "command": "nötes" },\n\t},\n}\n',
  "codex": '# My settings\nmodel = "m"\n\n[mcp_servers.docs]\ncommand = "docs" # fast\n\n# The end\n',
  "opencode":
    '{\n  "$schema": "https://opencode.ai/config.json",\n  "mcp": { "a": { "command": ["a"] } }\n}\n',
  "zed": '// Zed settings\n{\n  "vim_mode": true,\n}\n',
  "gemini": '{\n  "theme": "Dark",\n  "mcpServers": {\n  }\n}\n',
};

const SAVERS = [
  (text: string) => text,
  (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  (text: string) => text.trimEnd(),
  (text: string) => new Uint8Array(Uint16Array.from(`\ufeff${text}`, (c) => c.charCodeAt(0)).buffer),
  () => undefined,
];

function configIn(home: Scratch, client, content) {
  const config = configOf(client, { ...thisMachine(), home: home.root, variable: () => undefined })!;
  if (content !== undefined) home.write({ [config.path.slice(home.root.length)]: content });
  const bytes = () =>
    content === undefined && !readEntry(config)
      ? assert.throws(() => Deno.statSync(config.path))
      : Deno.readFileSync(config.path);
  return {
    file: () => ({
      set: (entry, options?) => new ClientFile(config).edit(settingEntry(config, entry), options),
      entry: () => readEntry(config),
    }),
    bytes,
    text: () => Deno.readTextFileSync(config.path),
    path: config.path,
  };
}

for (const client of CLIENTS) {
  Deno.test(`install twice, then uninstall, leaves the config of ${client} as it was`, () => {
    for (const save of SAVERS) {
      using home = new Scratch();
      const { file, bytes } = configIn(home, client, save(CONFIGS[client] ?? CONFIGS.cursor));
      const before = bytes();
      assert.deepEqual([file().set({ ...ENTRY, command: "old" }), file().set(ENTRY), file().set(ENTRY)], [
        true,
        true,
        false,
      ]);
      assert.deepEqual({ ...file().entry() }, ENTRY);
      assert.deepEqual([file().set(undefined), file().set(undefined)], [true, false]);
      assert.deepEqual(bytes(), before);
    }
  });
}

Deno.test("any JSON object, in any layout, comes back unchanged", () => {
  const objects = fc.dictionary(
    fc.constantFrom("a", "b", "servers"),
    fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2 }),
  );
  fc.assert(
    fc.property(objects, fc.constantFrom(0, 2, "\t"), (object, indent) => {
      const text = JSON.stringify(object, null, indent);
      const added = JSON_CONFIG.add(text, "servers", ENTRY);
      assert.deepEqual(JSON.parse(added).servers.repolore, ENTRY);
      assert.equal(JSON_CONFIG.remove(added, "servers"), text);
    }),
    { seed: 4, numRuns: 200 },
  );
});

Deno.test("an entry that the user wrote keeps its own keys, and is removed cleanly", () => {
  using home = new Scratch();
  const json = configIn(
    home,
    "cursor",
    '{"mcpServers": {"a": {}, // first\n"repolore": {"env": {"K": "v"}, "command": "x"}}}',
  );
  json.file().set(ENTRY);
  assert.deepEqual(JSON.parse(JSON.stringify(json.file().entry())), { env: { K: "v" }, ...ENTRY });
  json.file().set(undefined);
  assert.equal(json.text(), '{"mcpServers": {"a": {} // first\n}}');

  const toml = configIn(
    home,
    "codex",
    '[mcp_servers.repolore]\nargs = [\n  "serve",\n]\ncommand = "x"\n\n[mcp_servers.repolore.env]\nK = "v"\n\n# Next\n[other]\n',
  );
  toml.file().set(ENTRY);
  assert.deepEqual(JSON.parse(JSON.stringify(toml.file().entry())), { env: { K: "v" }, ...ENTRY });
  toml.file().set(undefined);
  assert.equal(toml.text(), "\n# Next\n[other]\n");
});

Deno.test("a config that cannot be parsed is left alone", () => {
  for (
    const [client, text] of [["cursor", '{"a": }'], ["cursor", "[]"], ["gemini", '{"mcpServers": 3}'], [
      "codex",
      "a = ",
    ]]
  ) {
    using home = new Scratch();
    const config = configIn(home, client, text);
    assert.throws(() => config.file().set(ENTRY), /cannot be parsed .* left alone/);
    assert.equal(config.text(), text);
  }
});

Deno.test("a linked config stays a link, with its permissions", () => {
  using home = new Scratch({ "dotfiles/claude.json": "{}" });
  Deno.chmodSync(home.path("dotfiles/claude.json"), 0o600);
  Deno.symlinkSync("dotfiles/claude.json", home.path(".claude.json"));
  configIn(home, "claude-code", undefined).file().set(ENTRY);
  assert.match(home.read("dotfiles/claude.json"), /repolore/);
  assert.equal(Deno.statSync(home.path(".claude.json")).mode! & 0o777, 0o600);
});

Deno.test("each system has its own place for a config", () => {
  const at = (os: string, home: string) =>
    configOf("claude-desktop", { os, home, variable: () => undefined, list: () => [] })!.path;
  assert.equal(
    at("windows", "C:\\Users\\u"),
    "C:\\Users\\u\\AppData\\Roaming\\Claude\\claude_desktop_config.json",
  );
  assert.equal(
    at("darwin", "/Users/u"),
    "/Users/u/Library/Application Support/Claude/claude_desktop_config.json",
  );
});

Deno.test("a client is found by its settings, and its config is where its docs say", () => {
  const places = {
    copilot: [".copilot/mcp-config.json", ".github/mcp.json"],
    opencode: [".config/opencode/opencode.jsonc", "opencode.json"],
    windsurf: [".codeium/windsurf/mcp_config.json", undefined],
    zed: [".config/zed/settings.json", ".zed/settings.json"],
    cline: [".cline/data/settings/cline_mcp_settings.json", undefined],
    kiro: [".kiro/settings/mcp.json", ".kiro/settings/mcp.json"],
  };
  using home = new Scratch(Object.fromEntries(Object.values(places).map(([file]) => [file, "{}"])));
  const machine = { ...thisMachine(), home: home.root, variable: () => undefined };
  assert.deepEqual(clientsOn(machine), Object.keys(places));
  for (const [client, [user, project]] of Object.entries(places)) {
    assert.equal(configOf(client, machine).path, home.path(user));
    assert.equal(configOf(client, machine, home.path("p"))?.path, project && home.path(`p/${project}`));
  }
});

Deno.test("OpenCode's command is one list, and keeps what its user added", () => {
  using home = new Scratch();
  const old = { type: "local", command: ["repolore", "serve", "--read-only"], environment: { K: "v" } };
  const { file, text } = configIn(home, "opencode", JSON.stringify({ mcp: { repolore: old } }));
  file().set(ENTRY);
  assert.deepEqual(JSON.parse(text()).mcp.repolore, {
    ...old,
    command: [ENTRY.command, "serve", "--read-only"],
  });
});

Deno.test("Codex is told to show the tools and to wait for them, unless its user has said otherwise", () => {
  const install = (before) => {
    using home = new Scratch();
    const { file, text } = configIn(home, "codex", before);
    file().set(ownEntry(configOf("codex", thisMachine())!));
    const { mcp_optional_startup_grace_ms, mcp_servers: { repolore } } = parse(text());
    file().set(undefined);
    return [mcp_optional_startup_grace_ms, repolore.omit_tools_from, repolore.required, text()];
  };
  assert.deepEqual(install("[a]\n"), [5000, ["deferred"], undefined, "[a]\n"]);
  const own = "mcp_optional_startup_grace_ms = 5000\n";
  assert.deepEqual(install(`${own}\n[mcp_servers.repolore]\nomit_tools_from = []\n`), [
    5000,
    [],
    undefined,
    own,
  ]);
});

Deno.test("GEMINI_CLI_HOME stands for the home folder of Gemini's settings", () => {
  const machine = { os: "linux", home: "/home/a", variable: (name) => ({ GEMINI_CLI_HOME: "/other" })[name] };
  assert.equal(configOf("gemini", machine).path, "/other/.gemini/settings.json");
});

Deno.test("on Windows, Claude Desktop's config is the one that its packaged build reads", () => {
  const packaged = "Local/Packages/Claude_pzs8/LocalCache/Roaming/Claude/claude_desktop_config.json";
  const plain = "Roaming/Claude/claude_desktop_config.json";
  const bare = "Local/Packages/Claude_pzs8/Settings/settings.dat";
  for (
    const [files, expected] of [
      [[packaged, plain, "Local/Packages/Claude_old/x"], packaged],
      [[bare], packaged],
      [[bare, plain], plain],
      [["Local/Packages/ClaudeNotes_1/x"], plain],
    ] as const
  ) {
    using drive = new Scratch(Object.fromEntries(files.map((file) => [`u/AppData/${file}`, "{}"])));
    const list = (folder: string) => thisMachine().list(drive.path(folder.slice(3).replaceAll("\\", "/")));
    const { path } = configOf("claude-desktop", {
      os: "windows",
      home: "C:\\u",
      variable: () => undefined,
      list,
    })!;
    assert.equal(path, `C:\\u\\AppData\\${expected.replaceAll("/", "\\")}`);
  }
});

Deno.test("Codex and Gemini CLI are asked for the token by name, beside what the user asks for", () => {
  using home = new Scratch();
  const install = (client, text) => {
    const { file, text: read } = configIn(home, client, text);
    const entry = ownEntry(configOf(client, thisMachine())!);
    assert.deepEqual([file().set(entry), file().set(entry)], [true, false]);
    return { ...JSON.parse(JSON.stringify(file().entry())), text: read() };
  };
  assert.deepEqual(install("gemini", "{}").env, { GITHUB_TOKEN: "$GITHUB_TOKEN", GH_TOKEN: "$GH_TOKEN" });
  const gemini = install("gemini", '{"mcpServers": {"repolore": {"env": {/* work */ "GH_TOKEN": "$WORK"}}}}');
  assert.deepEqual(gemini.env, { GITHUB_TOKEN: "$GITHUB_TOKEN", GH_TOKEN: "$WORK" });
  assert.match(gemini.text, /\/\* work \*\//);

  const asked = install("codex", "").env_vars;
  assert.deepEqual(asked.slice(0, 3), ["GITHUB_TOKEN", "GH_TOKEN", "GITHUB_API_URL"]);
  for (
    const [line, own] of [["", []], ["env_vars = []", []], ['env_vars = [\n "MINE", # why\n "GH_TOKEN"\n]', [
      "MINE",
    ]]]
  ) {
    const { env_vars } = install("codex", `[mcp_servers.repolore]\ncommand = "x"\n${line}\n`);
    assert.deepEqual(env_vars.sort(), [...asked, ...own].sort());
  }
});

Deno.test("an entry's program is brought up to date, and its other words stay", () => {
  const entryOf = (line) => ({ command: line.split(" ")[0], args: line.split(" ").slice(1) });
  const own = "/new/deno run -A /new/main.ts serve";
  for (
    const [old, asked, expected] of [
      ["repolore serve --tools core --read-only", "", `${own} --tools core --read-only`],
      ["repolore --read-only", "", `${own} --read-only`],
      [
        "npx -y repolore serve --tools=map --tools files --allow /a",
        " --tools core",
        `${own} --allow /a --tools core`,
      ],
      ["repolore serve --repo /mine", " --repo ${workspaceFolder}", `${own} --repo /mine`],
      ["deno run -A --deny-net /old/main.ts serve", "", "/new/deno run -A --deny-net /new/main.ts serve"],
      ["docker run -i image serve", "", undefined],
      ["op run -- repolore serve", "", undefined],
    ]
  ) assert.deepEqual(mergedEntry(entryOf(old), entryOf(own + asked)), expected && entryOf(expected), old);
  assert.equal(mergedEntry({ url: "http://localhost:7419/mcp" }, ENTRY), undefined);
});

Deno.test("Codex's config is edited however TOML spells it", () => {
  const read = (text) => JSON.parse(JSON.stringify(parse(text ?? "")));
  const add = (text) => TOML_CONFIG.add(text, "mcp_servers", ENTRY);
  for (
    const text of [
      'mcp_servers = { other = { command = "x" } } # mine\n',
      "mcp_servers = {}\n",
      'mcp_servers.other.command = "x"\n',
      'notes = """\n[mcp_servers.repolore]\ncommand = "x"\n"""\n',
      "notes = '''\r\n[mcp_servers.repolore]\r\n'''\r\n[mcp_servers]\r\nother = {}",
    ]
  ) {
    const { mcp_servers, ...rest } = read(text);
    assert.deepEqual(read(add(text)), { ...rest, mcp_servers: { ...mcp_servers, repolore: ENTRY } });
    assert.equal(TOML_CONFIG.remove(add(text), "mcp_servers"), text);
  }
  for (
    const text of [
      'mcp_servers = { a = {}, repolore = { env = { K = "v" }, command = "x" } }',
      'mcp_servers = { repolore.env.K = "v", a = {} }',
      'mcp_servers.a = {}\nmcp_servers.repolore.env.K = "v"\n',
      '[mcp_servers]\nrepolore = { env.K = "v" }\na = {}\n',
      '[ mcp_servers . "repolore" . env ]\nK = "v"\n[mcp_servers.a]\n',
    ]
  ) {
    assert.deepEqual(read(add(text)).mcp_servers, { a: {}, repolore: { env: { K: "v" }, ...ENTRY } });
    assert.deepEqual(read(TOML_CONFIG.remove(add(text), "mcp_servers")), { mcp_servers: { a: {} } });
  }
});
