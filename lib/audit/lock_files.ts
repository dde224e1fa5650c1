/** Exact versions of third-party packages, from lock files. */
import { parse as parseJsonc, type ParseError } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseAllDocuments } from "yaml";
import { fileNameOf, folderOf } from "../model/paths.ts";

/** As OSV spells them. */
export type Ecosystem = "npm" | "PyPI" | "crates.io" | "Go";

export interface Package {
  readonly ecosystem: Ecosystem;
  readonly name: string;
  readonly version: string;
}

export interface Locked {
  readonly packages: readonly Package[];
  /** Entries with no exact version from a public registry: ranges, git URLs, JSR packages. */
  readonly skipped: readonly string[];
}

type Table = Readonly<Record<string, unknown>>;
/** A version that is undefined cannot be checked. The project's own packages are not listed at all. */
type Entry = readonly [name: string, version: string | undefined];

const tableOf = (value: unknown): Table => typeof value === "object" && value !== null ? value as Table : {};
const textOf = (value: unknown) => typeof value === "string" ? value : undefined;
const OWN_PACKAGE = /^(workspace|link|file|portal):|use\.local$/;

function json(text: string): Table {
  const errors: ParseError[] = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    throw new Error(`not valid JSON on line ${text.slice(0, errors[0].offset).split("\n").length}`);
  }
  return tableOf(value);
}

function yaml(text: string): Table[] {
  return parseAllDocuments(text, { uniqueKeys: false }).map((document) => {
    if (document.errors.length > 0) throw document.errors[0];
    return tableOf(document.toJS());
  });
}

/** `@scope/name@1.2.3`, perhaps followed by its peers. */
function npmEntry(key: string): Entry[] {
  const [, name = key, version = ""] = /^\/?((?:@[^/]+\/)?[^/@]+)[@/](.*)$/.exec(key) ?? [];
  return OWN_PACKAGE.test(version) ? [] : [[name, /^\d+\.\d+\.\d+[^(_]*/.exec(version)?.[0]]];
}

function packageLock(text: string): Entry[] {
  const { packages, dependencies } = json(text);
  const nested = (tree: unknown): Entry[] =>
    Object.entries(tableOf(tree)).flatMap(([name, each]) => {
      const version = textOf(tableOf(each).version) ?? "";
      return [
        ...npmEntry(version.startsWith("npm:") ? version.slice(4) : `${name}@${version}`),
        ...nested(tableOf(each).dependencies),
      ];
    });
  if (!packages) return nested(dependencies);
  return Object.entries(tableOf(packages)).flatMap(([path, each]) => {
    const { name, version, link } = tableOf(each);
    const at = path.lastIndexOf("node_modules/");
    return at < 0 || link
      ? []
      : npmEntry(`${textOf(name) ?? path.slice(at + "node_modules/".length)}@${version}`);
  });
}

function yarnLock(text: string): Entry[] {
  if (/^__metadata:/m.test(text)) {
    return Object.values(yaml(text)[0]).flatMap((each) => {
      const resolution = textOf(tableOf(each).resolution);
      return !resolution || resolution.includes("@patch:") ? [] : npmEntry(resolution.replace("@npm:", "@"));
    });
  }
  const entries = [
    ...text.matchAll(
      /^"?((?:@[^/\n]+\/)?[^@\s#"]+)@(?:npm:((?:@[^/\n]+\/)?[^@\s"]+)@)?.*:\n(?: +.*\n)*? +version "?([^"\n]+)/gm,
    ),
  ];
  if (entries.length === 0 && /^[^#\s]/m.test(text)) throw new Error("not a yarn lock file");
  return entries.flatMap(([, name, aliased, version]) => npmEntry(`${aliased ?? name}@${version}`));
}

function denoLock(text: string): Entry[] {
  const lock = json(text);
  const { npm, jsr } = lock.packages ? tableOf(lock.packages) : lock;
  const skipped = [
    ...Object.keys(tableOf(jsr)).map((key) => `jsr:${key}`),
    ...Object.keys(tableOf(lock.remote)),
  ];
  return [
    ...Object.keys(tableOf(tableOf(npm).packages ?? npm)).flatMap(npmEntry),
    ...skipped.map((name): Entry => [name, undefined]),
  ];
}

function tomlPackages(text: string, originOf: (source: unknown) => "registry" | "own" | "other"): Entry[] {
  return [parseToml(text).package ?? []].flat().map(tableOf).flatMap(({ name, version, source }): Entry[] =>
    originOf(source) === "own"
      ? []
      : [[String(name), originOf(source) === "registry" ? textOf(version) : undefined]]
  );
}

function pythonOrigin(source: unknown): "registry" | "own" | "other" {
  const { editable, virtual, directory, git, url, type } = tableOf(source);
  if (editable || virtual || directory || type === "directory") return "own";
  return git || (url && type !== "legacy") ? "other" : "registry";
}

function requirements(text: string): Entry[] {
  return text.replaceAll("\\\n", " ").split("\n").flatMap((line): Entry[] => {
    const [, name, version] =
      /^\s*([a-z\d][\w.-]*)(?:\s*\[[^\]]*\])?\s*(?:===?\s*(\d[\w.!+-]*)\s*(?:$|[;#]|\s--))?/i.exec(line) ??
        [];
    return name ? [[name, version]] : [];
  });
}

/** go.mod names the versions that are built; go.sum also keeps those that were only considered. */
function goMod(text: string): Entry[] {
  const directives = (verb: string) =>
    [...text.replace(/\/\/.*/g, "").matchAll(new RegExp(`^${verb}\\s*(?:\\(([^)]*)\\)|(.*))`, "gm"))]
      .flatMap(([, block, line]) => (block ?? line).split("\n")).map((line) =>
        line.replaceAll('"', "").trim().split(/\s+/)
      ).filter(([name]) => name);
  const replaced = new Map(
    directives("replace").map((
      words,
    ) => [words.slice(0, words.indexOf("=>")).join(" "), words.slice(words.indexOf("=>") + 1)]),
  );
  return directives("require").map((words) =>
    replaced.get(words.join(" ")) ?? replaced.get(words[0]) ?? words
  )
    .flatMap(([name, version]): Entry[] => version ? [[name, version.replace(/^v/, "")]] : []);
}

const READERS: readonly (readonly [RegExp, Ecosystem, (text: string) => Entry[]])[] = [
  [/^(package-lock|npm-shrinkwrap)\.json$/, "npm", packageLock],
  [
    /^pnpm-lock\.yaml$/,
    "npm",
    (text) => yaml(text).flatMap(({ packages }) => Object.keys(tableOf(packages))).flatMap(npmEntry),
  ],
  [/^yarn\.lock$/, "npm", yarnLock],
  [/^deno\.lock$/, "npm", denoLock],
  [/^(uv|poetry)\.lock$/, "PyPI", (text) => tomlPackages(text, pythonOrigin)],
  [/^(.*[-_.])?requirements.*\.txt$/, "PyPI", requirements],
  [
    /^cargo\.lock$/,
    "crates.io",
    (text) =>
      tomlPackages(text, (source) => !source ? "own" : /^git\+/.test(String(source)) ? "other" : "registry"),
  ],
  [/^go\.mod$/, "Go", goMod],
];

function readerOf(path: string) {
  const name = fileNameOf(path).toLowerCase();
  const effective = fileNameOf(folderOf(path)) === "requirements" ? `requirements-${name}` : name;
  return READERS.find(([pattern]) => pattern.test(effective));
}

export function ecosystemOfLockFile(path: string): Ecosystem | undefined {
  return readerOf(path)?.[1];
}

/** The folder whose code a lock file is for. */
export function scopeOfLockFile(path: string): string {
  return folderOf(path).replace(/(^|\/)requirements$/, "");
}

/** PyPI takes `Foo_bar` and `foo-bar` for one name. */
export function canonicalName(ecosystem: string, name: string): string {
  return ecosystem === "PyPI" ? name.toLowerCase().replace(/[-_.]+/g, "-") : name;
}

/** Throws when the text is not of the file's format. */
export function readLockFile(path: string, text: string): Locked {
  const [, ecosystem, read] = readerOf(path)!;
  const entries = read(text.endsWith("\n") ? text : `${text}\n`);
  return {
    packages: entries.flatMap(([name, version]) =>
      version ? [{ ecosystem, name: canonicalName(ecosystem, name), version }] : []
    ),
    skipped: [...new Set(entries.flatMap(([name, version]) => version ? [] : [name]))],
  };
}
