/** What `install` and `doctor` know of each client. */
import posix from "node:path/posix";
import win32 from "node:path/win32";
import type { HookClientName } from "../hook_clients.ts";
import type { ServerEntry } from "./config_format.ts";

export interface Machine {
  readonly os: string;
  readonly home: string;
  variable(name: string): string | undefined;
  /** The names in a folder; none when it does not exist. */
  list(folder: string): string[];
}

/** A machine, with its usual folders. */
interface Places extends Machine {
  join(...parts: string[]): string;
  /** Where desktop programs keep their settings. */
  readonly applications: string;
  /** Where programs that follow the XDG convention do. */
  readonly xdg: string;
}

export interface Client {
  /** The user's folder of settings. Where it holds anything, the client counts as present. */
  folder(places: Places): string;
  /** The user's config, from that folder. */
  readonly file: string | ((places: Places, folder: string) => string);
  /** The project's config, from its root. */
  readonly projectFile?: string;
  /** Whether a config's name may end in `.jsonc` too. */
  readonly mayBeJsonc?: boolean;
  /** The key or table that holds the servers, if not `mcpServers`. */
  readonly section?: string;
  /** What an entry holds beside its command. */
  readonly keys?: Omit<ServerEntry, "command" | "args">;
  /** Whether `command` is a list that holds the arguments too. */
  readonly joinsCommand?: boolean;
  /** A line for the top of a TOML config, unless the user has set its key. */
  readonly setting?: string;
  /** How a project's config names its own folder, for a client that starts servers elsewhere. */
  readonly projectVariable?: string;
  /** Whether it starts servers outside the project. */
  readonly startsElsewhere?: boolean;
  /** Which of its variables reach the server unasked, if not all. */
  inherits?(name: string): boolean;
  /** How an entry names a variable: the groups are its name and a default. */
  readonly variable?: RegExp;
  /** The client whose events it sends, and its files of hooks: the user's from `folder`, and the project's. */
  readonly hooks?: {
    readonly as: HookClientName;
    readonly file: Client["file"];
    readonly projectFile: string;
  };
  /** The arguments that allow the tools in a run without a terminal, where nobody can be asked. */
  readonly unattended?: readonly string[];
}

const TOKENS = ["GITHUB_TOKEN", "GH_TOKEN"];
const BRACED_VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;
const SHELL_VARIABLE = /\$\{?(\w+)(?::-([^}]*))?\}?/g;
const EDITOR_VARIABLE = /\$\{env:(\w+)()\}/g;
const DESKTOP_FILE = "claude_desktop_config.json";

const ROWS = {
  "claude-code": {
    folder: ({ variable, join, home }) => variable("CLAUDE_CONFIG_DIR") || join(home, ".claude"),
    file: ({ variable, join, home }) => join(variable("CLAUDE_CONFIG_DIR") || home, ".claude.json"),
    projectFile: ".mcp.json",
    variable: BRACED_VARIABLE,
    // The command names this machine's paths, so it goes in the project's file that is not committed.
    hooks: { as: "claude-code", file: "settings.json", projectFile: ".claude/settings.local.json" },
    unattended: ["--allowedTools", "mcp__repolore"],
  },
  "claude-desktop": {
    folder: desktopFolder,
    file: DESKTOP_FILE,
    startsElsewhere: true,
    inherits: () => false,
  },
  "cursor": {
    folder: ({ join, home }) => join(home, ".cursor"),
    file: "mcp.json",
    projectFile: ".cursor/mcp.json",
    projectVariable: "${workspaceFolder}",
    variable: EDITOR_VARIABLE,
    hooks: { as: "cursor", file: "hooks.json", projectFile: ".cursor/hooks.json" },
  },
  "vscode": {
    folder: ({ join, applications }) => join(applications, "Code", "User"),
    file: "mcp.json",
    projectFile: ".vscode/mcp.json",
    section: "servers",
    keys: { type: "stdio" },
    projectVariable: "${workspaceFolder}",
    variable: EDITOR_VARIABLE,
    hooks: {
      as: "vscode",
      file: ({ join, home }) => join(home, ".copilot", "hooks", "repolore.json"),
      projectFile: ".github/hooks/repolore.json",
    },
  },
  "codex": {
    folder: ({ variable, join, home }) => variable("CODEX_HOME") || join(home, ".codex"),
    file: "config.toml",
    projectFile: ".codex/config.toml",
    section: "mcp_servers",
    keys: {
      // Codex withholds nearly every variable. They are asked for by name, so that no secret is written.
      env_vars: [
        ...TOKENS,
        "GITHUB_API_URL",
        "OSV_API_URL",
        "REPOLORE_MIRRORS",
        "REPOMAP_CACHE_DIR",
        "REPOLORE_CACHE_MB",
        "XDG_CACHE_HOME",
        "SSL_CERT_FILE",
        ...["HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
      ],
      // Otherwise the model is shown none of the tools.
      omit_tools_from: ["deferred"],
    },
    // Codex waits one second, then goes on without the tools. `required` would stop it when the server is broken.
    setting: "mcp_optional_startup_grace_ms = 5000",
    inherits: (name) => /^(LANG|LC_ALL|TMPDIR|TZ)$/.test(name),
    hooks: { as: "codex", file: "hooks.json", projectFile: ".codex/hooks.json" },
    unattended: ["-c", "mcp_servers.repolore.default_tools_approval_mode=approve"],
  },
  "gemini": {
    folder: ({ variable, join, home }) => join(variable("GEMINI_CLI_HOME") || home, ".gemini"),
    file: "settings.json",
    projectFile: ".gemini/settings.json",
    keys: { env: Object.fromEntries(TOKENS.map((name) => [name, `$${name}`])) },
    inherits: (name) => !/TOKEN|SECRET|PASSW|KEY|AUTH|CRED|PRIVATE|CERT/i.test(name),
    variable: SHELL_VARIABLE,
    hooks: { as: "gemini", file: "settings.json", projectFile: ".gemini/settings.json" },
    unattended: ["--allowed-tools", "mcp_repolore_*"],
  },
  "copilot": {
    folder: ({ variable, join, home }) => variable("COPILOT_HOME") || join(home, ".copilot"),
    file: "mcp-config.json",
    projectFile: ".github/mcp.json",
    // `tools` says which are shown, and allows none.
    keys: { type: "stdio", tools: ["*"] },
    variable: SHELL_VARIABLE,
    // It and VS Code each run every file in these folders, so a second file would run each hook twice.
    hooks: { as: "vscode", file: "hooks/repolore.json", projectFile: ".github/hooks/repolore.json" },
    unattended: ["--allow-tool", "repolore"],
  },
  "opencode": {
    folder: ({ join, xdg }) => join(xdg, "opencode"),
    file: "opencode.json",
    projectFile: "opencode.json",
    mayBeJsonc: true,
    section: "mcp",
    keys: { type: "local" },
    joinsCommand: true,
    variable: /\{env:(\w+)()\}/g,
  },
  "windsurf": {
    folder: ({ join, home }) => join(home, ".codeium", "windsurf"),
    file: "mcp_config.json",
    startsElsewhere: true,
    variable: EDITOR_VARIABLE,
  },
  "zed": {
    folder: ({ os, join, home, applications }) =>
      os === "windows"
        ? join(applications, "Zed")
        : join(os === "darwin" ? join(home, ".config") : applications, "zed"),
    file: "settings.json",
    projectFile: ".zed/settings.json",
    section: "context_servers",
  },
  "cline": {
    folder: ({ variable, join, home }) =>
      variable("CLINE_DATA_DIR") || join(variable("CLINE_DIR") || join(home, ".cline"), "data"),
    file: ({ variable, join }, folder) =>
      variable("CLINE_MCP_SETTINGS_PATH") || join(folder, "settings", "cline_mcp_settings.json"),
    startsElsewhere: true,
    variable: EDITOR_VARIABLE,
  },
  "kiro": {
    folder: ({ join, home }) => join(home, ".kiro"),
    file: "settings/mcp.json",
    projectFile: ".kiro/settings/mcp.json",
    variable: BRACED_VARIABLE,
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof ROWS;
export const CLIENTS = Object.keys(ROWS) as ClientName[];

export function clientNamed(name: ClientName): Client {
  return ROWS[name];
}

/**
 * Windows gives a packaged (MSIX) app a private copy of AppData, and falls back on the real one for a file that the
 * copy lacks. So a new private file would hide the servers in an older one.
 */
function desktopFolder({ os, home, variable, list, join, applications }: Places): string {
  const unpackaged = join(applications, "Claude");
  if (os !== "windows") return unpackaged;
  const packages = join(variable("LOCALAPPDATA") || join(home, "AppData", "Local"), "Packages");
  const folders = list(packages).filter((name) => name.startsWith("Claude_")).sort()
    .map((name) => join(packages, name, "LocalCache", "Roaming", "Claude")).concat(unpackaged);
  return folders.find((folder) => list(folder).includes(DESKTOP_FILE)) ?? folders[0];
}

function placesOn(machine: Machine): Places {
  const { os, home, variable } = machine, { join } = os === "windows" ? win32 : posix;
  const xdg = variable("XDG_CONFIG_HOME") || join(home, ".config");
  const applications = os === "windows"
    ? variable("APPDATA") || join(home, "AppData", "Roaming")
    : os === "darwin"
    ? join(home, "Library", "Application Support")
    : xdg;
  return { ...machine, join, xdg, applications };
}

export interface ConfigFile {
  readonly path: string;
  /** The project that it belongs to; none for the user's own. */
  readonly project?: string;
}

export interface ClientConfig extends ConfigFile {
  readonly client: Client;
  readonly section: string;
}

function locate(
  client: Client,
  { file, projectFile }: Pick<Client, "file" | "projectFile">,
  machine: Machine,
  project?: string,
): ConfigFile | undefined {
  const places = placesOn(machine), { join } = places;
  if (project) return projectFile === undefined ? undefined : { path: join(project, projectFile), project };
  const folder = client.folder(places);
  return { path: typeof file === "string" ? join(folder, file) : file(places, folder) };
}

/** A client's config for the user, or for `project`. Undefined when it has no such config. */
export function configOf(name: ClientName, machine: Machine, project?: string): ClientConfig | undefined {
  const client = clientNamed(name), found = locate(client, client, machine, project);
  if (!found) return undefined;
  const { dir, base } = (machine.os === "windows" ? win32 : posix).parse(`${found.path}c`);
  const path = client.mayBeJsonc && machine.list(dir).includes(base) ? `${found.path}c` : found.path;
  return { ...found, path, client, section: client.section ?? "mcpServers" };
}

/** Undefined for a client without hooks. */
export function hookFileOf(name: ClientName, machine: Machine, project?: string): ConfigFile | undefined {
  const client = clientNamed(name);
  return client.hooks && locate(client, client.hooks, machine, project);
}

/** The clients that have settings on this machine. */
export function clientsOn(machine: Machine): ClientName[] {
  return CLIENTS.filter((name) => machine.list(clientNamed(name).folder(placesOn(machine))).length > 0);
}
