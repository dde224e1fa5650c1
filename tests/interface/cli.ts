import { Scratch } from "../support/scratch.ts";
import { connect, DENO_CACHE, type Launch, runCommand } from "../support/server.ts";
import { shapeOf } from "./lines.ts";

/** Spellings that work but that help does not list: an argument's own name, and a switch's other form. */
const ALIASES: Record<string, string[]> = {
  "map": [
    "repo-path",
    "focus-files",
    "changed-files",
    "token-budget",
    "history",
    "line-numbers",
    "no-explain",
  ],
  "symbol": ["include-body", "include-references", "no-include-references", "references"],
  "history": ["file-path"],
  "why": ["file-path"],
  "show": ["files", "fact-limit", "path"],
  "add-fact": ["tags", "added-by", "path"],
  "list-facts": ["path"],
  "update-fact": ["path"],
  "add-decision": ["path"],
  "add-gotcha": ["path"],
  "init": ["claude-md"],
  "ui": ["open"],
};

const RUNS = [
  "--version",
  "-V",
  "-h",
  "help map",
  "no-such-command",
  "map --budget 0",
  "map missing",
  "map --check README.md",
  "--path web --output coverage/pack.txt",
];

const JSON_RUNS = [
  "graph --json",
  "audit --json",
  "verify-facts --json",
  "list-decisions --json",
  "doctor --json",
  "cache --json",
  "read missing.py --json",
];

const HANDLERS = `export default [() => undefined, async (given) => JSON.stringify({
  types: Object.entries(given).map(([key, value]) => key + " type " + typeof value),
  question: given.question,
  root: given.root,
  plain: await given.call("hello"),
  json: await given.call("project_get_file", { file_path: "README.md", format: "json" }),
})];`;

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function describeCommand(name: string, launch: Launch): Promise<string[]> {
  const { stdout } = await runCommand([name, "--help"], launch);
  const positionals = /^Usage: repolore \S+(.*?)( \[FLAGS\])?$/m.exec(stdout)?.[1].match(/\S+/g) ?? [];
  const facts = positionals.flatMap((word, i) => [
    `position ${i + 1} takes ${word.replace(/[[\]]/g, "")}`,
    ...word.startsWith("[") ? [] : [`position ${i + 1} required`],
  ]);
  for (const [, flag, value = "nothing", meaning] of stdout.matchAll(/^ +(--[\w-]+)(?: ([A-Z.]+))?(.*)$/gm)) {
    const values = /One of ([\w-]+(?:, [\w-]+)*)/.exec(meaning)?.[1].split(", ") ?? [];
    const fallback = /Default: ([\w-]+)|([\d.]+) by default/.exec(meaning)?.slice(1).find(Boolean);
    facts.push(`flag ${flag} takes ${value}`, ...values.map((each) => `flag ${flag} value ${each}`));
    if (fallback) facts.push(`flag ${flag} default ${fallback}`);
  }
  return [`command ${name}`, ...facts.map((fact) => `command ${name} ${fact}`)];
}

/** The first unknown flag is the one refused, so one at the end tries the others without running anything. */
async function describeAliases(name: string, aliases: string[], launch: Launch): Promise<string[]> {
  const { stderr } = await runCommand([name, ...aliases.map((each) => `--${each}=1`), "--the-end"], launch);
  if (stderr.includes("--the-end")) return aliases.map((each) => `command ${name} alias --${each}`);
  const refused = /--([\w-]+)/.exec(stderr)?.[1], others = aliases.filter((each) => each !== refused);
  return others.length < aliases.length ? describeAliases(name, others, launch) : [];
}

async function describeRun(words: string, launch: Launch): Promise<string[]> {
  const { code, stdout } = await runCommand(words.split(" "), launch);
  const label = `run "${words}"`;
  return [`${label} exits ${code}`, ...JSON_RUNS.includes(words) ? shapeOf(label, parsed(stdout)) : []];
}

async function describeHandler(file: string, launch: Launch): Promise<string[]> {
  const seen = parsed((await runCommand(["ask", "Ping?", "--handlers", file], launch)).stdout);
  if (!seen) return [];
  return [
    ...seen.types.map((each: string) => `handler is given ${each}`),
    `handler question gives ${seen.question}`,
    `handler root is the repository gives ${seen.root === launch.cwd}`,
    `handler call gives ${typeof seen.plain === "string" && !parsed(seen.plain) ? "markdown" : "other"}`,
    `handler call with format json gives ${parsed(seen.json) ? "json" : "other"}`,
  ];
}

async function describeBareCommand(launch: Launch): Promise<string[]> {
  const lines: string[] = [];
  for (const group of ["map", "history", "memory", "files"]) {
    await using server = await connect(launch, ["--tools", group]);
    lines.push(...(await server.client.listTools()).tools.map(({ name }) => `group ${group} serves ${name}`));
  }
  return lines;
}

/** Interrupts a command while it waits for a server that never answers. */
async function describeInterrupt({ command = [], cwd, env }: Launch): Promise<string[]> {
  const [asked, ended] = [Promise.withResolvers<void>(), Promise.withResolvers<Response>()];
  await using silent = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    asked.resolve();
    return ended.promise;
  });
  const child = new Deno.Command(command[0], {
    args: [...command.slice(1), "risk", cwd!, "--vulnerabilities", "--json"],
    env: { ...env, OSV_API_URL: `http://127.0.0.1:${silent.addr.port}` },
    stdout: "piped",
  }).spawn();
  asked.promise.then(() => child.kill("SIGINT"));
  const { code, stdout } = await child.output();
  ended.resolve(new Response());
  const error = parsed(new TextDecoder().decode(stdout))?.error?.code;
  return [`run interrupted exits ${code}`, `error risk_report with an interrupt gives ${error}`];
}

export async function describeCli(given: Launch): Promise<string[]> {
  // The doctor reads the clients' configs, which must not be this user's.
  using home = new Scratch({ "handlers.js": HANDLERS });
  const folders = ["HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR"];
  const env = { ...given.env, ...Object.fromEntries(folders.map((name) => [name, home.root])) };
  const launch = { ...given, env: { ...env, DENO_DIR: DENO_CACHE } };

  const { stdout } = await runCommand(["--help"], launch);
  const column = (heading: string) =>
    stdout.split(`${heading}:\n`)[1]?.split("\n\n")[0].match(/(?<=^ {2})\S+/gm) ?? [];
  const jobs = [
    () => describeInterrupt(launch),
    () => describeBareCommand(launch),
    () => describeHandler(home.path("handlers.js"), launch),
    ...[...JSON_RUNS, ...RUNS].map((words) => () => describeRun(words, launch)),
    ...column("Commands").map((name) => () => describeCommand(name, launch)),
    ...Object.entries(ALIASES).map(([name, aliases]) => () => describeAliases(name, aliases, launch)),
  ];
  const lines = column("Exit codes").map((code) => `exit code ${code}`);
  await Promise.all(Array.from({ length: 3 }, async () => {
    for (let job; (job = jobs.shift());) lines.push(...await job());
  }));
  return lines;
}
