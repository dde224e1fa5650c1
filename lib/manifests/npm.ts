/** package.json, deno.json, and the files that list a workspace's packages. */
import {
  identityOf,
  type OnFault,
  parseJson,
  stringOf,
  stringsByKey,
  stringsOf,
  type Table,
  tableOf,
} from "./values.ts";
import {
  type DeclaredEntry,
  dependenciesOf,
  type Dependency,
  type EntryType,
  goalOfName,
  lineOf,
  type ManifestFile,
  type ManifestReader,
  needs,
  scriptTasks,
} from "./manifest.ts";
import { launchedFiles, scriptFiles } from "./launch.ts";

const LOCK_FILES = [["pnpm-lock.yaml", "pnpm"], ["yarn.lock", "yarn"], ["bun.lock", "bun"], [
  "bun.lockb",
  "bun",
]];
const ENGINES = new Map([["node", "Node.js"], ["bun", "Bun"], ["deno", "Deno"], ["vscode", "VS Code"]]);

const SECTIONS = {
  dependencies: "runtime",
  peerDependencies: "peer",
  optionalDependencies: "optional",
  devDependencies: "dev",
} as const;

export type NpmPackage = ReturnType<typeof readPackageJson>;

/** What package.json and deno.json spell alike. */
function packageOf(json: Table) {
  const hasSubpaths = Object.keys(tableOf(json.exports)).some((key) => key.startsWith("."));
  return {
    ...identityOf(json),
    /** By subpath. */
    exports: hasSubpaths ? tableOf(json.exports) : { ".": json.exports },
    imports: tableOf(json.imports),
    importMap: stringOf(json.importMap),
    mains: ["source", "module", "main", "types", "typings"].flatMap((field) => stringsOf(json[field])),
    tsconfig: stringsOf(json.tsconfig),
    json,
  };
}

export function readPackageJson(text: string, onFault?: OnFault) {
  const json = parseJson(text, onFault);
  return {
    ...packageOf(json),
    dependencies: Object.entries(SECTIONS).flatMap(([key, scope]) =>
      dependenciesOf(tableOf(json[key]), scope)
    ),
    members: stringsOf(tableOf(json.workspaces).packages ?? json.workspaces),
  };
}

/** An import map has the same form. */
export function readDenoJson(text: string, onFault?: OnFault): NpmPackage {
  const json = parseJson(text, onFault);
  return {
    ...packageOf(json),
    dependencies: Object.entries(stringsByKey(json.imports)).flatMap(([alias, target]) => {
      const [, name, version] = target.match(/^(?:npm|jsr):\/?(@?[^@]+)(?:@([^/]+))?/) ?? [];
      const isRemote = name !== undefined || /^https?:/.test(target);
      return isRemote ? [{ name: name ?? alias.replace(/\/$/, ""), version, scope: "runtime" as const }] : [];
    }),
    members: stringsOf(tableOf(json.workspace).members ?? json.workspace),
  };
}

/** The list of `packages`, picked out by its lines: the first map needs it, and cannot wait for a YAML parser. */
export function readPnpmWorkspace(text: string): string[] {
  const list = /^["']?packages["']?[ \t]*:(.*(?:\n(?:[- \t\]].*|$))*)/m.exec(
    text.replace(/(^|[ \t])#.*/gm, ""),
  );
  return [...list?.[1].matchAll(/"([^"]*)"|'([^']*)'|(?!-\s)([^\s,[\]]+)/g) ?? []].map(([, a, b, c]) =>
    a ?? b ?? c
  );
}

export function readLernaJson(text: string, onFault?: OnFault): string[] {
  return stringsOf(parseJson(text, onFault).packages ?? "packages/*");
}

/** Where a dependency's range leads: to a folder, or to a package that may have another name. */
export function originOf({ name, version = "" }: Dependency) {
  const [, protocol, rest = version] = /^([a-z+]+):(.*)/.exec(version) ?? [];
  const isFolder = ["link", "file", "portal"].includes(protocol) || /^\.\.?(\/|$)/.test(rest);
  const alias = protocol === "npm"
    ? /^@?[a-z][^@]*/i
    : protocol === "workspace"
    ? /^@?[^@]+(?=@)/
    : undefined;
  return { name: alias?.exec(rest)?.[0] ?? name, protocol, folder: isFolder ? rest : undefined };
}

export const packageJson: ManifestReader = {
  ecosystem: "npm",
  matches: /\/package\.json$/,
  read(file) {
    const { json, exports, ...declared } = readPackageJson(file.text);
    const manager = stringOf(json.packageManager)?.match(/^(npm|pnpm|yarn|bun)@/)?.[1] ??
      LOCK_FILES.find(([lock]) => file.has(lock))?.[1] ??
      LOCK_FILES.find(([lock]) => file.hasAbove(lock) && !file.has("package-lock.json"))?.[1] ?? "npm";
    const scripts = tableOf(json.scripts);
    const hasNeeds = ["dependencies", "devDependencies", "workspaces", "scripts"].some((key) => key in json);
    const bins = typeof json.bin === "string" ? { [declared.name ?? ""]: json.bin } : tableOf(json.bin);
    return {
      ...declared,
      requires: [...ENGINES].map(([key, platform]) => needs(platform, tableOf(json.engines)[key])),
      entries: [
        ...Object.entries(bins).flatMap(([name, target]) => entry(file, "bin", "bin", target, name)),
        ...entry(file, "main", "main", json.main),
        ...entry(file, "main", "module", json.module),
        ...exportsOf(file, exports),
        ...startedBy(file, scripts),
      ],
      tasks: [
        ...hasNeeds ? [{ goal: "install" as const, command: `${manager} install` }] : [],
        ...scriptTasks(scripts, `${manager} run`, file.text, "scripts"),
      ],
    };
  },
};

export const denoJson: ManifestReader = {
  ecosystem: "Deno",
  matches: /\/deno\.jsonc?$/,
  read(file) {
    const { json, exports, ...declared } = readDenoJson(file.text);
    const tasks = scriptTasks(tableOf(json.tasks), "deno task", file.text, "tasks");
    return {
      ...declared,
      entries: [...exportsOf(file, exports), ...startedBy(file, tableOf(json.tasks))],
      tasks: tasks.some(({ goal }) => goal === "test")
        ? tasks
        : [...tasks, { goal: "test", command: "deno test" }],
    };
  },
};

function exportsOf(file: ManifestFile, exports: Table): DeclaredEntry[] {
  return Object.entries(exports).flatMap(([subpath, target]) =>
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
