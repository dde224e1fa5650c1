import { type IndexedFile, indexOfPath } from "../../index/indexed_file.ts";
import { comparePaths, folderOf, joinPath } from "../../base/paths.ts";
import { isCallableKind } from "../../model/tags.ts";
import { definesMain } from "../rank/importance.ts";
import type { EntryType, Manifest } from "./manifests/manifest.ts";
import { cite } from "./places.ts";

const CONFIDENCES = ["high", "medium", "low"] as const;

export interface EntryPoint {
  readonly path: string;
  readonly type: EntryType;
  readonly confidence: (typeof CONFIDENCES)[number];
  /** The evidence: a manifest's line, a `main` function or a customary name. */
  readonly source: string;
}

const CUSTOMARY_NAMES: readonly (readonly [RegExp, EntryType])[] = [
  [/(^|\/)__main__\.py$/, "cli"],
  [/^([^/]+\/)?manage\.py$/, "cli"],
  [/^([^/]+\/)?([aw]sgi\.py|server\.(py|[cm]?[jt]s))$/, "server"],
  [/^((src|lib|app)\/)?(main|index|app|mod)\.(py|[cm]?[jt]sx?|php|rb|dart|kt|swift|zig|lua)$/, "main"],
  [/^(src\/)?cli\.(py|[cm]?[jt]s)$/, "cli"],
];
const PROGRAM_PATH =
  /(^|\/)(cmd|bin)\/|(^|\/)(main|program|server|cli|app)\.\w+$|(Application|[-_]cli)\.\w+$/i;
const SIDE_PROGRAM =
  /(^|\/)(tools?|utils?|internal|contrib|support|fuzz\w*|gen\w*|[\w-]+-docs)\/|(^|\/)build\.rs$|bench|generat|example|sample|test/i;

/** What the manifests declare, then `main` functions, then customary names. Each file appears once. */
export function findEntryPoints(files: readonly IndexedFile[], manifests: readonly Manifest[]): EntryPoint[] {
  const all = [...declaredEntries(files, manifests), ...mainFunctions(files), ...customaryEntries(files)]
    .sort((a, b) => CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence));
  const seen = new Set<string>();
  return all.filter(({ path }) => !seen.has(path) && seen.add(path));
}

function declaredEntries(files: readonly IndexedFile[], manifests: readonly Manifest[]): EntryPoint[] {
  return manifests.flatMap((manifest) =>
    (manifest.entries ?? []).flatMap(({ type, declared, candidates, line, isMinor }): EntryPoint[] => {
      const folder = folderOf(manifest.path);
      const path = candidates.map((each) => joinPath(folder, each) ?? "")
        .find((each) => indexOfPath(files, each) >= 0);
      if (path === undefined) return [];
      // A member's library is a way into that member, not into the project.
      const isInner = folder !== "" && (type === "export" || type === "main");
      const confidence = isMinor ? "low" : isInner ? "medium" : "high";
      return [{ path, type, confidence, source: `${declared} (${cite(manifest.path, line)})` }];
    })
  );
}

function mainFunctions(files: readonly IndexedFile[]): EntryPoint[] {
  const mains = files.filter((file) => file.role === "source" && definesMain(file))
    // The program that draws on the most is likeliest to be the product.
    .sort((a, b) => b.parsed.imports.length - a.parsed.imports.length || comparePaths(a.path, b.path))
    .flatMap(({ path, parsed }): EntryPoint[] => {
      const main = parsed.definitions.findLast(({ name, kind, signature, receiver, declarationOnly }) =>
        /^[mM]ain$/.test(name) && isCallableKind(kind) && !declarationOnly && !receiver &&
        (kind === "function" ? name === "main" : /\bstatic\b/.test(signature))
      );
      if (!main) return [];
      const confidence = SIDE_PROGRAM.test(path) ? "low" : PROGRAM_PATH.test(path) ? "high" : "medium";
      return [{ path, type: "main", confidence, source: `${main.name}() at line ${main.line}` }];
    });
  // Beside a plain program, another `main` is mostly a module's own trial run.
  const hasProgram = mains.some(({ confidence }) => confidence === "high");
  return mains.map((each) =>
    hasProgram && each.confidence === "medium" ? { ...each, confidence: "low" } : each
  );
}

function customaryEntries(files: readonly IndexedFile[]): EntryPoint[] {
  return files.flatMap(({ path, role }): EntryPoint[] => {
    const type = role === "source" ? CUSTOMARY_NAMES.find(([pattern]) => pattern.test(path))?.[1] : undefined;
    return type ? [{ path, type, confidence: "medium", source: "customary file name" }] : [];
  });
}
