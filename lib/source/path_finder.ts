/** Decides which paths belong to a local tree: by git's list where there is one, else by a walk. */
import type { Ignore } from "ignore";
import { entersGitFolder, exists, isAbsence, reasonOf } from "../base/confine.ts";
import { excludeFiles, listFiles, listTrackedFiles } from "../git/file_list.ts";
import type { GitRepository } from "../git/repository.ts";
import { GitError } from "../git/run.ts";
import { memoize } from "../base/collections.ts";
import { RepoloreError } from "../base/errors.ts";
import type { Problem } from "../model/problem.ts";
import type { WorkTree } from "../model/work_tree.ts";
import { type Exclusions, type MayHold, OWN_IGNORE, RULE_FILES } from "./exclusions.ts";
import type { IgnoreFiles } from "./ignore_files.ts";
import { IgnoreRules, parentOf } from "./ignore_rules.ts";
import { Inclusion } from "./inclusions.ts";
import type { Pacer } from "../base/pacer.ts";

const GIT_IGNORE = ".gitignore";

/** Skipped by a walk only where no `.gitignore` is in force to say what the project wants. */
const TOOL_FOLDERS = new Set(
  `node_modules bower_components __pycache__ .venv venv .tox .nox .mypy_cache .pytest_cache .ruff_cache
  .gradle .next .nuxt .svelte-kit .turbo .terraform`.split(/\s+/),
);
const VERSION_CONTROL_FOLDERS = new Set([".git", ".hg", ".svn", ".jj"]);

export interface FinderContext {
  /** Absolute, with forward slashes and a final one. */
  readonly root: string;
  readonly exclusions: Exclusions;
  readonly exclude?: Ignore;
  readonly maxFiles: number;
  readonly ignoreFiles: IgnoreFiles;
  readonly pacer: Pacer;
  readonly problems: Problem[];
  /** Gets what git says of its files. */
  readonly workTree: WorkTree;
  readonly signal?: AbortSignal;
}

/** An index from an untrusted archive can name any path. */
const safePaths = memoize((listed: readonly string[]) =>
  listed.filter((path) => !/(^|\/)\.{0,2}\//.test(path) && !entersGitFolder(path))
    .map((path) => path.endsWith("/") ? path.slice(0, -1) : path)
);

/** Serves one listing. A folder is relative to the root and ends with a slash; the root is "". */
export class PathFinder {
  readonly #found = new Set<string>();
  readonly #included = new Set<string>();
  #fresh: string[] = [];

  constructor(private readonly context: FinderContext) {}

  /** The paths in `folder` not yet given. Some may be gone, special, or folders that hold a repository. */
  async find(folder: string, git: GitRepository | undefined): Promise<string[]> {
    this.#fresh = [];
    await this.#findUnignored(folder, git);
    const { root, exclusions } = this.context;
    for (const [home, { include }] of exclusions.configs) {
      if (include.length === 0 || this.#included.has(home)) continue;
      this.#included.add(home);
      await this.#include(home.slice(root.length), home, new Inclusion(include));
    }
    return this.#fresh;
  }

  /** `home` is the absolute folder of the config, and `start` is that, or the root if it lies above. */
  async #include(start: string, home: string, inclusion: Inclusion): Promise<void> {
    const { root, pacer, signal } = this.context,
      fromHome = (path: string) => (root + path).slice(home.length);
    for (let pending = [start], folder; (folder = pending.pop()) !== undefined;) {
      await pacer.pace(signal);
      for (const { name, isDirectory } of this.#entriesOf(folder)) {
        const path = folder + name;
        if (VERSION_CONTROL_FOLDERS.has(name)) continue;
        if (!isDirectory) {
          if (inclusion.takes(fromHome(path))) this.#add(path);
        } else if (
          inclusion.mayTakeFrom(fromHome(`${path}/`), TOOL_FOLDERS.has(name)) && !this.leavesOut(`${path}/`)
        ) {
          if (!exists(`${root}${path}/.git`)) pending.push(`${path}/`);
          else if (inclusion.takes(fromHome(`${path}/`))) this.#add(path);
        }
      }
    }
  }

  async #findUnignored(folder: string, git: GitRepository | undefined): Promise<void> {
    const listed = git && await this.#askGit(folder, git);
    if (listed) return;
    const inherited = listed === undefined && this.#inherited(folder, IgnoreRules.NONE);
    if (inherited) await this.#walk(folder, inherited);
    // Whoever asks for a folder that is wholly ignored from above wants to see what is in it.
    if (this.#fresh.length === 0 && (!inherited || !inherited.isEmpty)) {
      await this.#walk(folder, IgnoreRules.NONE);
    }
  }

  /** False when the enclosing repository ignores the whole folder; undefined when git fails. */
  async #askGit(folder: string, git: GitRepository): Promise<boolean | undefined> {
    const { signal } = this.context;
    let listed;
    try {
      listed = await listFiles(git, OWN_IGNORE, signal);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.#report(folder, `${error.message}. The folder is walked instead.`);
      return undefined;
    }
    let paths = listed.paths;
    if (git.prefix !== "" && paths.every((path) => path === "./" || path.endsWith(OWN_IGNORE))) return false;

    if (this.#gitMisreadsRules(folder, git, paths)) {
      let rules = IgnoreRules.NONE;
      for (const file of await excludeFiles(git, signal)) {
        const excludes = this.context.ignoreFiles.read(file, (message) => this.#report(file, message), true);
        rules = rules.with(folderKey(git.top), excludes?.matcher);
      }
      await this.#walk(folder, this.#inherited(folder, rules) ?? rules);
      paths = await listTrackedFiles(git, signal);
    } else for (const { path, message } of listed.problems) this.#report(folder + path, message);

    const ruleFiles = new Set(
      paths.filter((path) => RULE_FILES.some((name) => path.endsWith(name))).map((path) => folder + path),
    );
    const mayHold: MayHold = (at, name) => at === folder || ruleFiles.has(at + name);
    for (const path of safePaths(paths)) this.#add(folder + path, mayHold);
    const { workTree, root } = this.context;
    const kept = (some: readonly string[]) =>
      some.map((path) => folder + path).filter((path) => this.#found.has(path));
    for (const path of kept(listed.skipped)) {
      (exists(root + path) ? workTree.overlooked : workTree.sparse).push(path);
    }
    for (const path of kept(listed.unmerged)) workTree.unmerged.push(path);
    return true;
  }

  #gitMisreadsRules(folder: string, git: GitRepository, paths: readonly string[]): boolean {
    const here = this.context.root + folder;
    const files = paths.filter((path) => path.endsWith(`/${GIT_IGNORE}`)).map((path) => here + path);
    for (let at = here; at.length >= folderKey(git.top).length; at = parentOf(at)) {
      files.push(at + GIT_IGNORE);
    }
    return files.some((file) => this.#read(file)?.misreadByGit);
  }

  async #walk(start: string, inherited: IgnoreRules): Promise<void> {
    const { root, pacer, signal } = this.context;
    const pending: [string, IgnoreRules][] = [[start, inherited]];
    for (let next; (next = pending.pop());) {
      await pacer.pace(signal);
      const [folder, outer] = next;
      const entries = this.#entriesOf(folder);
      const has = (name: string) => entries.some((entry) => entry.name === name);
      const mayHold: MayHold = (at, name) => at !== folder || has(name);
      if (folder !== start && has(".git")) {
        this.#add(folder.slice(0, -1));
        continue;
      }
      const rules = has(GIT_IGNORE)
        ? outer.with(root + folder, this.#read(root + folder + GIT_IGNORE)?.matcher)
        : outer;
      for (const { name, isDirectory } of entries) {
        if (VERSION_CONTROL_FOLDERS.has(name)) continue;
        const path = folder + name;
        if (!isDirectory) {
          if (!rules.ignores(root + path)) this.#add(path, mayHold);
        } else if (!(rules.isEmpty && TOOL_FOLDERS.has(name)) && !this.leavesOut(`${path}/`, mayHold)) {
          const inner = rules.enter(`${root}${path}/`);
          if (inner) pending.push([`${path}/`, inner]);
        }
      }
    }
  }

  /** Whether our own rules leave out a file or a folder. */
  leavesOut(path: string, mayHold?: MayHold): boolean {
    return this.context.exclusions.excludes(path, mayHold) || !!this.context.exclude?.ignores(path);
  }

  #add(path: string, mayHold?: MayHold): void {
    if (this.#found.has(path) || this.leavesOut(path, mayHold)) return;
    this.#found.add(path);
    this.#fresh.push(path);
    const { root, maxFiles } = this.context;
    if (this.#found.size <= maxFiles) return;
    throw new RepoloreError(
      "too_large",
      `${root} holds more than ${maxFiles.toLocaleString("en-US")} files. ` +
        `Name one project or subfolder, or list the folders to leave out in ${OWN_IGNORE}.`,
    );
  }

  /** The rules from the folders above, up to a repository's top; undefined when they ignore `folder`. */
  #inherited(folder: string, base: IgnoreRules): IgnoreRules | undefined {
    const chain = foldersDownTo(this.context.root + folder);
    let rules: IgnoreRules | undefined = base;
    for (let i = 0; rules && i + 1 < chain.length; i++) {
      rules = rules.with(chain[i], this.#read(chain[i] + GIT_IGNORE)?.matcher).enter(chain[i + 1]);
    }
    return rules;
  }

  #read(file: string) {
    const { root, ignoreFiles } = this.context;
    const shown = file.startsWith(root) ? file.slice(root.length) : file;
    return ignoreFiles.read(file, (message) => this.#report(shown, message));
  }

  #entriesOf(folder: string): Deno.DirEntry[] {
    try {
      return [...Deno.readDirSync(this.context.root + folder)];
    } catch (error) {
      if (!isAbsence(error) || folder.includes("\uFFFD")) {
        this.#report(folder, `The folder cannot be read (${reasonOf(error)}), so its files are left out.`);
      }
      return [];
    }
  }

  #report(path: string, message: string): void {
    this.context.problems.push({ path: path.replace(/\/$/, "") || ".", message });
  }
}

/** From the top of the repository that holds an absolute folder, or else from the file system's. */
export function foldersDownTo(folder: string): string[] {
  const chain = [folder];
  while (parentOf(chain[0]) !== "" && !exists(`${chain[0]}.git`)) chain.unshift(parentOf(chain[0]));
  return chain;
}

/** An absolute folder in the finder's form. */
export function folderKey(folder: string): string {
  const slashed = Deno.build.os === "windows" ? folder.replaceAll("\\", "/") : folder;
  return slashed.endsWith("/") ? slashed : `${slashed}/`;
}
