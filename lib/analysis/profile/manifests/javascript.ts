import { stringOf, stringsOf, type Table, tableOf } from "../../../languages/manifests.ts";
import {
  type DeclaredEntry,
  dependenciesOf,
  type EntryType,
  goalOfName,
  lineOf,
  type ManifestFile,
  type ManifestReader,
  needs,
  scriptTasks,
} from "./manifest.ts";
import { launchedFiles, scriptFiles } from "./launch.ts";
import { parseJson, parseYaml } from "./parsers.ts";

const LOCK_FILES = [["pnpm-lock.yaml", "pnpm"], ["yarn.lock", "yarn"], ["bun.lock", "bun"], [
  "bun.lockb",
  "bun",
]];
const ENGINES = new Map([["node", "Node.js"], ["bun", "Bun"], ["deno", "Deno"], ["vscode", "VS Code"]]);

export const packageJson: ManifestReader = {
  ecosystem: "npm",
  matches: /\/package\.json$/,
  async read(file) {
    const json = await parseJson(file.text);
    const manager = stringOf(json.packageManager)?.match(/^(npm|pnpm|yarn|bun)@/)?.[1] ??
      LOCK_FILES.find(([lock]) => file.has(lock))?.[1] ??
      LOCK_FILES.find(([lock]) => file.hasAbove(lock) && !file.has("package-lock.json"))?.[1] ?? "npm";
    const scripts = tableOf(json.scripts);
    const hasNeeds = ["dependencies", "devDependencies", "workspaces", "scripts"].some((key) => key in json);
    const bins = typeof json.bin === "string" ? { [stringOf(json.name) ?? ""]: json.bin } : tableOf(json.bin);
    return {
      ...identityOf(json),
      requires: [...ENGINES].map(([key, platform]) => needs(platform, tableOf(json.engines)[key])),
      dependencies: [
        ...dependenciesOf(tableOf(json.dependencies), "runtime"),
        ...dependenciesOf(tableOf(json.peerDependencies), "peer"),
        ...dependenciesOf(tableOf(json.optionalDependencies), "optional"),
        ...dependenciesOf(tableOf(json.devDependencies), "dev"),
      ],
      members: stringsOf(tableOf(json.workspaces).packages ?? json.workspaces),
      entries: [
        ...Object.entries(bins).flatMap(([name, target]) => entry(file, "bin", "bin", target, name)),
        ...entry(file, "main", "main", json.main),
        ...entry(file, "main", "module", json.module),
        ...exportsOf(file, json.exports),
        ...startedBy(file, scripts),
      ],
      tasks: [
        ...hasNeeds ? [{ goal: "install" as const, command: `${manager} install` }] : [],
        ...scriptTasks(scripts, `${manager} run`, file.text, "scripts"),
      ],
    };
  },
};

export const pnpmWorkspace: ManifestReader = {
  ecosystem: "npm",
  matches: /\/pnpm-workspace\.yaml$/,
  read: async ({ text }) => ({ members: stringsOf((await parseYaml(text)).packages) }),
};

export const denoJson: ManifestReader = {
  ecosystem: "Deno",
  matches: /\/deno\.jsonc?$/,
  async read(file) {
    const json = await parseJson(file.text);
    const tasks = scriptTasks(tableOf(json.tasks), "deno task", file.text, "tasks");
    return {
      ...identityOf(json),
      dependencies: Object.entries(tableOf(json.imports)).flatMap(([alias, target]) => {
        const [, name, version] = stringOf(target)?.match(/^(?:npm|jsr):\/?(@?[^@]+)(?:@([^/]+))?/) ?? [];
        const isRemote = name !== undefined || /^https?:/.test(stringOf(target) ?? "");
        return isRemote
          ? [{ name: name ?? alias.replace(/\/$/, ""), version, scope: "runtime" as const }]
          : [];
      }),
      members: stringsOf(tableOf(json.workspace).members ?? json.workspace),
      entries: [...exportsOf(file, json.exports), ...startedBy(file, tableOf(json.tasks))],
      tasks: tasks.some(({ goal }) => goal === "test")
        ? tasks
        : [...tasks, { goal: "test", command: "deno test" }],
    };
  },
};

export function identityOf({ name, version, description }: Table) {
  return { name: stringOf(name), version: stringOf(version), description: stringOf(description) };
}

function exportsOf(file: ManifestFile, exports: unknown): DeclaredEntry[] {
  const subpaths = Object.entries(tableOf(exports)).filter(([key]) => key.startsWith("."));
  return (subpaths.length > 0 ? subpaths : [[".", exports] as const]).flatMap(([subpath, target]) =>
    entry(file, "export", "exports", targetOf(target), subpath).map((each) => ({
      ...each,
      isMinor: subpath !== ".",
    }))
  );
}

/** The file behind nested conditions such as `import` and `default`. */
function targetOf(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return stringOf(value);
  const targets = Object.values(value).map(targetOf).filter((each) => each !== undefined);
  return targets.find((each) => !/\.d\.[cm]?ts$/.test(each)) ?? targets[0];
}

/** The programs that the scripts for running the package start. */
function startedBy({ text }: ManifestFile, scripts: Table): DeclaredEntry[] {
  return Object.entries(scripts).flatMap(([name, script]) =>
    typeof script === "string" && goalOfName(name.replace(/^start:(prod|dev)\w*$/, "start")) === "run"
      ? [{
        type: "script",
        declared: `${name} = ${script}`,
        candidates: launchedFiles(script),
        line: lineOf(text, `"${name}"`),
      }]
      : []
  );
}

function entry(
  { text }: ManifestFile,
  type: EntryType,
  key: string,
  target: unknown,
  name = "",
): DeclaredEntry[] {
  if (typeof target !== "string" || target.includes("*") || target.endsWith(".json")) return [];
  return [{
    type,
    declared: `${key}${name && ` ${name}`} = ${target}`,
    candidates: scriptFiles(target),
    line: lineOf(text, target, `"${key}"`),
    isMinor: false,
  }];
}
