import { type IndexedFile, indexOfPath } from "../../index/indexed_file.ts";
import { comparePaths, extensionOf, fileNameOf, folderOf, joinPath } from "../../base/paths.ts";
import { lineAt } from "../../base/text.ts";
import { isCallableKind } from "../../model/tags.ts";
import { definesMain } from "../rank/importance.ts";
import { launchedFiles } from "../../manifests/launch.ts";
import type { DeclaredEntry, EntryType, Manifest } from "../../manifests/manifest.ts";
import { cite, isOwnFolder } from "./places.ts";

const CONFIDENCES = ["high", "medium", "low"] as const;

export interface EntryPoint {
  readonly path: string;
  readonly type: EntryType;
  readonly confidence: (typeof CONFIDENCES)[number];
  /** The evidence: a manifest's line, a `main` function or a customary name. */
  readonly source: string;
}

/** Files that start a program and are no manifest: a page that loads a module, a container, a process list. */
const LAUNCHERS: readonly (readonly [RegExp, RegExp, EntryType])[] = [
  [/(^|\/)index\.html$/, /<script\b(?=[^>]*\btype=["']?module)[^>]*\bsrc=["']?([\w./-]+)/g, "main"],
  [/(^|\/)Dockerfile$/, /^(?:CMD|ENTRYPOINT) +(.+)/gm, "server"],
  [/(^|\/)Procfile$/, /^[\w-]+: *(.+)/gm, "server"],
];
/** By the path from a package's folder. A framework starts these, whatever else the package declares. */
const FRAMEWORK_NAMES: readonly (readonly [RegExp, EntryType])[] = [
  [/(^|\/)__main__\.py$/, "cli"],
  [/^([^/]+\/)?manage\.py$/, "cli"],
  [/^([^/]+\/){0,2}[aw]sgi\.py$/, "server"],
  [
    /^(src\/)?(app\/(layout|root)|pages\/_app)\.[jt]sx?$|^src\/routes\/\+layout\.svelte$|^(app\/)?app\.vue$/,
    "main",
  ],
];
const CUSTOMARY_NAMES: readonly (readonly [RegExp, EntryType])[] = [
  [/^((src|lib|app)\/)?(main|index|app|mod)\.(py|[cm]?[jt]sx?|php|rb|dart|kt|swift|zig|lua)$/, "main"],
  [/^((src|app|server)\/)?server\.(py|[cm]?[jt]s)$/, "server"],
  [/^(src\/)?cli\.(py|[cm]?[jt]s)$/, "cli"],
];
const PROGRAM_PATH =
  /(^|\/)(cmd|bin)\/|(^|\/)(main|program|server|cli|app)\.\w+$|(Application|[-_]cli)\.\w+$/i;
const SIDE_PROGRAM =
  /(^|\/)(tools?|utils?|internal|contrib|support|fuzz\w*|gen\w*|[\w-]+-docs)\/|(^|\/)build\.rs$|bench|generat|example|sample|test/i;
/** Folders that spell a package's name, such as `org/example`, say nothing of what a program is for. */
const PACKAGE_FOLDERS = /(?<=(^|\/)src\/main\/)(java|kotlin|scala|groovy)\/.*\//;
/** In these languages `main` is a name like any other, which every one-off script has. */
const SCRIPTING = /^\.(py|[cm]?[jt]sx?|rb|php|lua|sh)$/;

export const isLauncher = (path: string) => LAUNCHERS.some(([pattern]) => pattern.test(path));

/**
 * What manifests and launchers declare, then `main` functions, then customary names. Each file appears once.
 * Of those equally sure, the larger package's come first.
 */
export function findEntryPoints(
  files: readonly IndexedFile[],
  manifests: readonly Manifest[],
  texts: ReadonlyMap<string, string>,
  sizeOf: (folder: string) => number,
): EntryPoint[] {
  const declared = [
    ...manifests
      .flatMap(({ path, entries = [] }) =>
        entries.flatMap((entry) => declaredEntry(files, path, entry, true))
      ),
    ...[...texts.keys()].filter(isLauncher).sort().flatMap((path) =>
      launchedBy(path, texts.get(path)!).flatMap((entry) => declaredEntry(files, path, entry, false))
    ),
  ];
  const found = [...declared, ...mainFunctions(files)];
  const homes = new Set(["", ...manifests.map(({ path }) => folderOf(path))]);
  const homeOf = (path: string): string =>
    homes.has(folderOf(path)) ? folderOf(path) : homeOf(folderOf(path));
  const all = [...found, ...customaryEntries(files, homeOf, found)].sort((a, b) =>
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
    sizeOf(homeOf(b.path)) - sizeOf(homeOf(a.path))
  );
  const seen = new Set<string>();
  return all.filter(({ path }) => !seen.has(path) && seen.add(path));
}

function launchedBy(path: string, text: string): DeclaredEntry[] {
  const [, pattern, type] = LAUNCHERS.find(([name]) => name.test(path))!;
  return [...text.matchAll(pattern)].map(({ 1: command, index }) => ({
    type,
    declared: `started by ${fileNameOf(path)}`,
    candidates: launchedFiles(command),
    line: lineAt(text, index),
  }));
}

function declaredEntry(
  files: readonly IndexedFile[],
  declaredIn: string,
  { type, declared, candidates, line, isMinor }: DeclaredEntry,
  isManifest: boolean,
): EntryPoint[] {
  const folder = folderOf(declaredIn);
  const file = candidates.map((each) => files[indexOfPath(files, joinPath(folder, each) ?? "")]).find(
    Boolean,
  );
  // An empty `__init__.py` offers nothing.
  if (file === undefined || file.size === 0) return [];
  // A member's library is a way into that member, not into the project.
  const isInner = isManifest && folder !== "" && (type === "export" || type === "main");
  const isTool = type === "script" && !isOwnFolder(folderOf(file.path));
  const confidence = isMinor || isTool ? "low" : isInner ? "medium" : "high";
  return [{ path: file.path, type, confidence, source: `${declared} (${cite(declaredIn, line)})` }];
}

function mainFunctions(files: readonly IndexedFile[]): EntryPoint[] {
  const mains = files.filter((file) => file.role === "source" && definesMain(file))
    // Rust starts only the root of a binary crate.
    .filter(({ path }) => extensionOf(path) !== ".rs" || /(^|\/)(main\.rs|build\.rs|bin\/[^/]+)$/.test(path))
    // The program that draws on the most is likeliest to be the product.
    .sort((a, b) => b.parsed.imports.length - a.parsed.imports.length || comparePaths(a.path, b.path))
    .flatMap(({ path, parsed }): EntryPoint[] => {
      const main = parsed.definitions.findLast(({ name, kind, signature, receiver, declarationOnly }) =>
        /^[mM]ain$/.test(name) && isCallableKind(kind) && !declarationOnly && !receiver &&
        (kind === "function" ? name === "main" : /\bstatic\b/.test(signature))
      );
      if (!main) return [];
      const isSide = SIDE_PROGRAM.test(path.replace(PACKAGE_FOLDERS, ""));
      const confidence = isSide
        ? "low"
        : PROGRAM_PATH.test(path)
        ? "high"
        : SCRIPTING.test(extensionOf(path))
        ? "low"
        : "medium";
      return [{ path, type: "main", confidence, source: `${main.name}() at line ${main.line}` }];
    });
  // Beside a plain program, another `main` is mostly a module's own trial run.
  const hasProgram = mains.some(({ confidence }) => confidence === "high");
  return mains.map((each) =>
    hasProgram && each.confidence === "medium" ? { ...each, confidence: "low" } : each
  );
}

/** `homeOf` gives a file's package. Where a package has a known way in, a common name is weak evidence. */
function customaryEntries(
  files: readonly IndexedFile[],
  homeOf: (path: string) => string,
  found: readonly EntryPoint[],
): EntryPoint[] {
  const entered = new Set(
    found.filter(({ confidence }) => confidence !== "low").map(({ path }) => homeOf(path)),
  );
  return files.flatMap(({ path, role }): EntryPoint[] => {
    if (role !== "source") return [];
    const home = homeOf(path);
    const typeIn = (names: typeof CUSTOMARY_NAMES) =>
      names.find(([pattern]) => pattern.test(home === "" ? path : path.slice(home.length + 1)))?.[1];
    const started = typeIn(FRAMEWORK_NAMES), type = started ?? typeIn(CUSTOMARY_NAMES);
    if (type === undefined) return [];
    const isWeak = !isOwnFolder(folderOf(path)) || (!started && entered.has(home));
    return [{ path, type, confidence: isWeak ? "low" : "medium", source: "customary file name" }];
  });
}
