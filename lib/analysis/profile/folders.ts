import { addTo, append } from "../../base/collections.ts";
import type { FileRole } from "../../model/file_role.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { comparePaths, fileNameOf, folderOf } from "../../base/paths.ts";
import type { Manifest } from "./manifests/manifest.ts";

export interface Folder {
  readonly path: string;
  /** The files at any depth below it. */
  readonly fileCount: number;
  readonly lineCount: number;
  /** What most of its files are. */
  readonly role: FileRole;
  readonly purpose?: string;
  /** The manifest that the purpose is quoted from; without it, the purpose goes by names. */
  readonly describedIn?: string;
  /** 1 at the top, 2 inside a top folder. */
  readonly level: number;
}

const ROLE_PURPOSES: Record<FileRole, string> = {
  source: "source code",
  test: "tests",
  example: "examples",
  benchmark: "benchmarks",
  doc: "documentation",
  config: "configuration",
  lock: "lock files",
  changelog: "release notes",
  script: "scripts",
  vendored: "third-party code",
  generated: "generated code",
  data: "data and assets",
};

const NAME_PURPOSES: readonly (readonly [RegExp, string])[] = [
  [/^(cmd|bin|exe)$/, "programs"],
  [/^(packages|crates|apps)$/, "packages"],
  [/^include$/, "public headers"],
  [/^internal$/, "internal packages"],
  [/^(utils?|helpers?)$/, "helpers"],
  [/^(tools|tooling|build|buildsrc)$/, "build and development tools"],
  [/^migrations?$/, "database migrations"],
  [/^(components|widgets)$/, "interface components"],
  [/^(routes|controllers|handlers)$/, "request handlers"],
  [/^(views|templates|pages)$/, "views and templates"],
  [/^(assets|static|public)$/, "static files"],
  [/^(locales?|i18n|translations)$/, "translations"],
  [/^(deploy|k8s|helm|charts|terraform|infra|docker)$/, "deployment"],
  [/^fuzz(ing)?$/, "fuzz tests"],
  [/^(workflows|\.circleci|ci)$/, "continuous integration"],
];

const LEVELS = 2;
/** A module's tests and their data often outweigh its code, and it is still a module. */
const LEAST_SOURCE_SHARE = 0.03;

/** The folders of the top two levels. One that holds nothing but another is passed over, as `src` is in `src/shop`. */
export function describeFolders(files: readonly IndexedFile[], manifests: readonly Manifest[]): Folder[] {
  const described = new Map(
    manifests.filter((each) => each.description).map((each) => [folderOf(each.path), each]),
  );
  const folders: Folder[] = [];
  const visit = (parent: string, below: readonly IndexedFile[], level: number) => {
    const groups = new Map<string, IndexedFile[]>();
    for (const file of below) {
      const slash = file.path.indexOf("/", parent.length + 1);
      if (slash >= 0) append(groups, file.path.slice(0, slash), file);
    }
    for (const [first, group] of groups) {
      const role = mainRole(group);
      const path = role === "source" && !described.has(first) ? sharedFolder(group) : first;
      const manifest = described.get(path);
      const name = fileNameOf(first).toLowerCase();
      const isAside = role === "test" || role === "vendored" || role === "example" || role === "doc";
      folders.push({
        path,
        fileCount: group.length,
        lineCount: group.reduce((sum, { parsed }) => sum + parsed.lines, 0),
        role,
        purpose: manifest?.description ??
          (isAside ? undefined : NAME_PURPOSES.find(([pattern]) => pattern.test(name))?.[1]) ??
          ROLE_PURPOSES[role],
        describedIn: manifest?.path,
        level,
      });
      if (level < LEVELS) visit(path, group, level + 1);
    }
  };
  visit("", files, 1);
  return folders.sort((a, b) => a.level - b.level || comparePaths(a.path, b.path));
}

function mainRole(files: readonly IndexedFile[]): FileRole {
  const counts = new Map<FileRole, number>();
  for (const { role, parsed } of files) addTo(counts, role, parsed.lines + 1);
  const total = counts.values().reduce((sum, lines) => sum + lines, 0);
  if ((counts.get("source") ?? 0) >= total * LEAST_SOURCE_SHARE) return "source";
  return [...counts].reduce((most, each) => each[1] > most[1] ? each : most)[0];
}

/** The deepest folder that holds all of some files, which are sorted by path. */
function sharedFolder(files: readonly IndexedFile[]): string {
  let folder = folderOf(files[0].path);
  while (!files.at(-1)!.path.startsWith(`${folder}/`)) folder = folderOf(folder);
  return folder;
}
