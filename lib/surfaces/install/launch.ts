/** How a client would start its entry, and whether `doctor` may. */
import { homedir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { ignoringAbsence } from "../../base/confine.ts";
import type { ClientConfig, ClientName } from "./clients.ts";
import type { ServerEntry } from "./config_format.ts";
import { ownEntry } from "./install.ts";

const isMissing = (path: string) => !ignoringAbsence(() => Deno.statSync(path));

export interface Launch {
  readonly command: string;
  readonly args: string[];
  /** Beside the few that every process needs, such as HOME and PATH. */
  readonly env: Record<string, string>;
  readonly cwd: string;
  readonly limitMs: number;
}

/** An entry as someone may have edited it. */
type Written = Readonly<Record<string, unknown>>;

/** Claude Code's. Codex waits 10 s unless the entry says otherwise. */
const START_MS = 30_000;
const CODEX_START_S = 10;

/** Whether it is this very program as `install` writes it, with nothing added that could load other code. */
function isOwn(entry: Written, config: ClientConfig, args: readonly string[]): boolean {
  const tools = args.at(-2) === "--tools" && /^\w[\w,]*$/.test(args.at(-1)!) ? args.slice(-1) : [];
  const own: Written = { ...ownEntry(config, tools) };
  return Object.keys({ command: 0, args: 0, ...entry })
    .every((key) => JSON.stringify(entry[key]) === JSON.stringify(own[key]));
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

/** The launch, or the reason why it is not tried. Throws for an entry that no client could start. */
export function launchOf(
  client: ClientName,
  config: ClientConfig,
  written: Partial<ServerEntry>,
  project: string | undefined,
): Launch | string {
  const entry: Written = written, { command, args = [], env = {}, env_vars: asked = [], cwd } = entry;
  if (entry.enabled === false || entry.disabled === true) return "it is switched off";
  if (command === undefined && (entry.url ?? entry.httpUrl)) return "it names an address, not a command";
  if (!isText(command) || !command || !Array.isArray(args) || !args.every(isText)) {
    throw new Error("the entry needs a command, and args that are a list of strings");
  }
  const missing = [command, ...args].find((word) =>
    isAbsolute(word) && !word.includes("$") && isMissing(word)
  );
  if (missing) throw new Error(`it starts ${missing}, which does not exist`);

  const isOurs = isOwn(entry, config, args);
  if (config.project && !isOurs) {
    return "a project's file can name any program, and this entry is not what this repolore's install writes. " +
      `Read it, or replace it: repolore uninstall ${client} --project, then install`;
  }

  const { inherits = () => true, variable, startsElsewhere } = config.client, outer = Deno.env.toObject();
  const unfilled: string[] = [];
  const fill = (text: string) => {
    if (!variable) return text;
    const rest = text.replaceAll("${userHome}", homedir());
    unfilled.push(...rest.replace(variable, "").match(/\$\{[^}]*\}|\{file:[^}]*\}/g) ?? []);
    return rest.replace(variable, (_, name: string, fallback = "") => outer[name] ?? fallback);
  };
  const passed = Object.entries(outer)
    .filter(([name]) => inherits(name) || (Array.isArray(asked) && asked.includes(name)));
  const launch = {
    command: fill(command),
    // The project may be what is served. Anywhere else in an entry, it could be what is run.
    args: args.map((arg, at) =>
      project && arg === "${workspaceFolder}" && /^--(repo|allow)$/.test(args[at - 1]) ? project : fill(arg)
    ),
    env: Object.fromEntries([
      ...passed,
      ...Object.entries(env ?? {}).map(([name, value]) => [name, fill(String(value))]),
    ]),
    // Started in the project, `npx repolore` or a relative path would be the project's to answer.
    cwd: resolve(isOurs && !startsElsewhere && project || homedir(), isText(cwd) ? fill(cwd) : ""),
    limitMs: client === "codex" ? (Number(entry.startup_timeout_sec) || CODEX_START_S) * 1000 : START_MS,
  };
  if (unfilled.length > 0) return `only ${client} can fill in ${unfilled[0]}`;
  if (entry.envFile) return `only ${client} reads its envFile`;
  if (isMissing(launch.cwd)) throw new Error(`it starts in ${launch.cwd}, which does not exist`);
  return launch;
}
