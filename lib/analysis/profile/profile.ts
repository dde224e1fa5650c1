/** What a repository is, from its files alone. `filesToRead` names the texts that `buildProfile` is handed. */
import { addTo } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { below, folderOf, foldersUpFrom, joinPath } from "../../base/paths.ts";
import { type IndexedFile, indexesWithin, indexOfPath } from "../../index/indexed_file.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Problem } from "../../model/problem.ts";
import { ciPlatformOf } from "./ci.ts";
import { findCommands } from "./commands.ts";
import { type Configs, isReadAsConfig, readConfigs, type ReadWith } from "./configs.ts";
import { type EntryPoint, findEntryPoints, isLauncher } from "./entry_points.ts";
import { describeFolders, type Folder } from "./folders.ts";
import { type LanguageShare, languagesOfFiles, summariseLanguages } from "./languages.ts";
import type { Manifest } from "../../manifests/manifest.ts";
import { readerOf, readManifest } from "../../manifests/formats.ts";
import { notableOf } from "./notable.ts";
import { isOwnFolder, shallowestFirst } from "./places.ts";
import { purposeOf, type Quote } from "./purpose.ts";
import { ecosystemsOf, type StackEcosystem, type WorkspaceLayout, workspacesOf } from "./stack.ts";
import { guideCommands, pipelineCommands, type ProjectCommand } from "./written_commands.ts";

export interface Profile {
  readonly totals: { readonly totalFiles: number; readonly totalLines: number; readonly totalSize: number };
  /** For each file, by position. */
  readonly languageOfFile: readonly (string | undefined)[];
  readonly languages: readonly LanguageShare[];
  readonly primaryLanguage?: string;
  readonly purpose: readonly Quote[];
  /** The project's own, shallowest first. */
  readonly manifests: readonly Manifest[];
  /** How many more lie in fixtures, examples and vendored code. */
  readonly foreignManifests: number;
  /** Those of its own that are broken, too large or unreadable. */
  readonly unreadManifests: readonly string[];
  readonly ecosystems: readonly StackEcosystem[];
  readonly notable: readonly { readonly kind: string; readonly names: readonly string[] }[];
  readonly workspaces: readonly WorkspaceLayout[];
  readonly folders: readonly Folder[];
  readonly entryPoints: readonly EntryPoint[];
  readonly commands: readonly ProjectCommand[];
  readonly configs: Configs;
  /** The documents on how to work on the project, the README first. */
  readonly guides: readonly string[];
  readonly problems: readonly Problem[];
}

const README = /^(\.github\/|docs\/)?readme(\.(md|markdown|rst|adoc|txt|rdoc))?$/i;
const GUIDE =
  /^(\.github\/|docs?\/)?(contributing|hacking|building|development|install|agents)(\.(md|rst|adoc|txt))?$/i;
const MEMBER_README = /\/readme\.(md|markdown|rst)$/i;
/** A quick first filter, since a tree may hold very many files. */
const MAY_BE_READ =
  /\.(jsonc?|toml|ya?ml|xml|txt|in|cfg|gradle|kts|\w+proj|slnx?|mod|work|gemspec|sbt)$|(file|readme\.\w+|index\.html|package\.swift|setup\.py|gems\.rb)$|^\.|ockerfile|^(docs?\/)?[^/]+$/i;

export interface Reading {
  /** The files to read, shallowest first. */
  readonly paths: readonly string[];
  /** Every manifest, the project's own or not. */
  readonly manifests: readonly string[];
  readonly problems: readonly Problem[];
}

export function filesToRead(files: readonly IndexedFile[]): Reading {
  const likely = files.filter(({ path }) => MAY_BE_READ.test(path));
  const manifests = likely.map(({ path }) => path).filter(readerOf);
  const homes = new Set(["", ...manifests.map(folderOf)]);
  const isOfPackage = (path: string) =>
    (MEMBER_README.test(path) || isLauncher(path)) && homes.has(folderOf(path));
  const wanted = likely.filter(({ path }) =>
    README.test(path) || GUIDE.test(path) || ciPlatformOf(path) ||
    ((readerOf(path) || isReadAsConfig(path) || isOfPackage(path)) && isOwnFolder(folderOf(path)))
  );
  const problems: Problem[] = wanted.filter(({ size }) => size > LIMITS.manifestBytes).map(({ path }) => ({
    path,
    message: `over ${LIMITS.manifestBytes / 2 ** 20} MiB, so the profile leaves it out`,
  }));
  const paths = wanted.filter(({ size }) => size <= LIMITS.manifestBytes).map(({ path }) => path).sort(
    shallowestFirst,
  );
  if (paths.length > LIMITS.manifests) {
    problems.push({
      message: `The profile reads the ${LIMITS.manifests} shallowest of ${paths.length} manifests.`,
    });
  }
  return { paths: paths.slice(0, LIMITS.manifests), manifests, problems };
}

export function buildProfile(
  name: string,
  files: readonly IndexedFile[],
  reading: Reading,
  texts: ReadonlyMap<string, string>,
): Profile {
  const problems = [...reading.problems];
  const read: ReadWith = (path, reader) => {
    const text = path === undefined ? undefined : texts.get(path);
    try {
      return text === undefined ? undefined : reader(path!, text);
    } catch (error) {
      const message = `${messageOf(error)}, so the profile leaves it out`;
      if (!problems.some((each) => each.path === path)) problems.push({ path, message });
      return undefined;
    }
  };
  const manifests: Manifest[] = [];
  for (const path of reading.paths.filter(readerOf)) {
    const manifest = read(path, (_, text) =>
      readManifest(readerOf(path)!, {
        path,
        text,
        has: (relative) => indexOfPath(files, joinPath(folderOf(path), relative) ?? "") >= 0,
        hasAbove: (name) =>
          foldersUpFrom(folderOf(path)).some((up) => indexOfPath(files, below(up, name)) >= 0),
        textOf: (other) => texts.get(other),
        report: (message) => problems.push({ path, message }),
      }));
    if (manifest) manifests.push(manifest);
  }
  const rootConfigs = files.filter(({ path, role }) => role === "config" && !path.includes("/")).map((
    { path },
  ) => path);
  const readme = reading.paths.find((path) => README.test(path));
  const guides = [...readme ? [readme] : [], ...reading.paths.filter((path) => GUIDE.test(path))];
  const isFolder = (path: string) =>
    path === "" || indexesWithin(files, path).some((i) => files[i].path !== path);
  const packages = new Set(["", ...manifests.map(({ path }) => folderOf(path))]);
  const documented: ProjectCommand[] = [];
  for (const path of new Set([...guides, ...reading.paths.filter((each) => MEMBER_README.test(each))])) {
    const home = guides.includes(path) ? "" : folderOf(path);
    documented.push(
      ...read(path, (_, text) => guideCommands(path, text, home, isFolder, packages)) ?? [],
    );
  }
  const automated = reading.paths.filter(ciPlatformOf).flatMap((path) =>
    pipelineCommands(path, texts.get(path) ?? "")
  );
  const sizeOf = sourceSizes(files);
  const languageOfFile = languagesOfFiles(files);
  const ecosystems = ecosystemsOf(manifests);
  const own = reading.manifests.filter((path) => isOwnFolder(folderOf(path)));
  const wasRead = new Set(manifests.map(({ path }) => path));
  return {
    totals: {
      totalFiles: files.length,
      totalLines: files.reduce((sum, { parsed }) => sum + parsed.lines, 0),
      totalSize: files.reduce((sum, { size }) => sum + size, 0),
    },
    languageOfFile,
    ...summariseLanguages(files, languageOfFile),
    purpose: purposeOf(name, readme, manifests, texts),
    manifests,
    foreignManifests: reading.manifests.length - own.length,
    unreadManifests: own.filter((path) => !wasRead.has(path)),
    ecosystems,
    notable: notableOf(ecosystems),
    workspaces: workspacesOf(manifests, [...new Set(reading.manifests.map(folderOf))]),
    folders: describeFolders(files, languageOfFile, manifests),
    entryPoints: findEntryPoints(files, manifests, texts, sizeOf),
    commands: findCommands(manifests, documented, automated, sizeOf),
    configs: readConfigs(reading.paths, rootConfigs, read),
    guides,
    problems,
  };
}

/** The lines of source below a folder. */
function sourceSizes(files: readonly IndexedFile[]): (folder: string) => number {
  const sizes = new Map<string, number>();
  for (const { path, role, parsed } of files) {
    if (role !== "source") continue;
    for (let folder = path; folder !== "";) addTo(sizes, folder = folderOf(folder), parsed.lines);
  }
  return (folder) => sizes.get(folder) ?? 0;
}
