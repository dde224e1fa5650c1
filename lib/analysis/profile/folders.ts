import { addTo, append } from "../../base/collections.ts";
import { type FileRole, roleOfPath } from "../../model/file_role.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { comparePaths, fileNameOf, folderOf } from "../../base/paths.ts";
import { isCodeLanguage } from "../../model/tags.ts";
import { isProgrammingLanguage } from "./languages.ts";
import { sideRoleOf } from "./places.ts";
import { notableOf } from "./notable.ts";
import type { Manifest } from "../../manifests/manifest.ts";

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
  /** Whether it has a manifest. */
  readonly isPackage: boolean;
  /** 1 at the top, 2 inside a top folder, 3 deeper. */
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
  [/^migrations?$/, "database migrations"],
  [/^(models|entities)$/, "data models"],
  [/^(components|widgets)$/, "interface components"],
  [/^(controllers|handlers)$/, "request handlers"],
  [/^routes$/, "routes"],
  [/^(views|templates|pages)$/, "views and templates"],
  [/^(assets|static|public)$/, "static files"],
  [/^(locales?|i18n|translations)$/, "translations"],
  [/^(deploy(ments?)?|k8s|helm|charts|terraform|infra|docker)$/, "deployment"],
  [/^fuzz(ing)?$/, "fuzz tests"],
  [/^(workflows|\.circleci|ci)$/, "continuous integration"],
];

/** Deeper down, these are parts of the product. */
const TOP_TOOLS = /^(tools|tooling|build|buildsrc)$/;
const ASIDE_ROLES: readonly FileRole[] = ["test", "vendored", "example", "doc"];

export function purposeOfName(name: string, level: number): string | undefined {
  if (level === 1 && TOP_TOOLS.test(name)) return "build and development tools";
  return NAME_PURPOSES.find(([pattern]) => pattern.test(name))?.[1];
}

const LEVELS = 2;
/** A module's tests and their data often outweigh its code, and it is still a module. */
const LEAST_SOURCE_SHARE = 0.03;
const DATA_WEIGHT = 0.2;

/** The folders of the top two levels. One that holds nothing but another is passed over, as `src` is in `src/shop`. */
export function describeFolders(
  files: readonly IndexedFile[],
  languageOfFile: readonly (string | undefined)[],
  manifests: readonly Manifest[],
): Folder[] {
  const members = Map.groupBy(
    manifests.filter(({ ecosystem }) => ecosystem !== "Make"),
    ({ path }) => folderOf(path),
  );
  const code = new Set(
    files.filter((file, i) =>
      isCodeLanguage(file.languageId) || isProgrammingLanguage(languageOfFile[i] ?? "")
    ),
  );
  const folders: Folder[] = [];
  const visit = (parent: string, below: readonly IndexedFile[], level: number) => {
    const groups = new Map<string, IndexedFile[]>();
    for (const file of below) {
      const slash = file.path.indexOf("/", parent.length + 1);
      if (slash >= 0) append(groups, file.path.slice(0, slash), file);
    }
    for (const [first, group] of groups) {
      const byFiles = mainRole(group, code);
      const role = byFiles === "source" ? sideRoleOf(first) ?? byFiles : byFiles;
      const path = role === "source" ? ownFolder(first, group, members) : first;
      const own = members.get(path) ?? [];
      const manifest = own.find(({ description }) => description);
      const frameworks = notableOf(own).filter(({ kind }) => kind === "Frameworks" || kind === "Storage")
        .flatMap(({ names }) => names).join(", ");
      const name = fileNameOf(own.length > 0 ? path : first).toLowerCase();
      const isAside = ASIDE_ROLES.includes(sideRoleOf(first) ?? roleOfPath(`${first}/a.c`)) ||
        role === "test";
      folders.push({
        path,
        fileCount: group.length,
        lineCount: group.reduce((sum, { parsed }) => sum + parsed.lines, 0),
        role,
        purpose: manifest?.description ??
          (isAside ? undefined : frameworks ? `uses ${frameworks}` : purposeOfName(name, level)) ??
          ROLE_PURPOSES[role],
        describedIn: manifest?.path,
        isPackage: own.length > 0,
        level,
      });
      if (level < LEVELS) visit(path, group, level + 1);
    }
  };
  visit("", files, 1);
  return folders.sort((a, b) => a.level - b.level || comparePaths(a.path, b.path));
}

/** The folder that stands for some files below `first`: the deepest that holds all, short of a package's inside. */
function ownFolder(
  first: string,
  files: readonly IndexedFile[],
  packages: ReadonlyMap<string, unknown>,
): string {
  let path = first;
  for (const name of sharedFolder(files).slice(first.length).split("/").slice(1)) {
    if (packages.has(path)) break;
    if (name === "src") return first;
    path += `/${name}`;
  }
  return path;
}

/** Templates, styles and project files are no source code. */
function mainRole(files: readonly IndexedFile[], code: ReadonlySet<IndexedFile>): FileRole {
  const counts = new Map<FileRole, number>();
  for (const file of files) {
    addTo(counts, file.role === "source" && !code.has(file) ? "data" : file.role, file.parsed.lines + 1);
  }
  const total = counts.values().reduce((sum, lines) => sum + lines, 0);
  if ((counts.get("source") ?? 0) >= total * LEAST_SOURCE_SHARE) return "source";
  // Data mostly serves the tests or scripts beside it.
  const weigh = ([role, lines]: [FileRole, number]) => role === "data" ? lines * DATA_WEIGHT : lines;
  return [...counts].reduce((most, each) => weigh(each) > weigh(most) ? each : most)[0];
}

/** The deepest folder that holds all of some files, which are sorted by path. */
function sharedFolder(files: readonly IndexedFile[]): string {
  let folder = folderOf(files[0].path);
  while (!files.at(-1)!.path.startsWith(`${folder}/`)) folder = folderOf(folder);
  return folder;
}
