import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Problem } from "../model/problem.ts";
import type { GitRepository } from "./repository.ts";
import { GitError, gitText, nulFields } from "./run.ts";

export interface GitFileList {
  /** Unsorted, with repeats and deleted files. A nested repository ends with "/"; a submodule does not. */
  readonly paths: readonly string[];
  /** Those that git does not compare with the disk: outside a sparse checkout, or assumed unchanged. */
  readonly skipped: readonly string[];
  readonly unmerged: readonly string[];
  readonly problems: Problem[];
}

/** The same list again is the same array, with strings whose hashes V8 already knows. */
const lastLists = new WeakMap<GitRepository, { text: string; list: Omit<GitFileList, "problems"> }>();

/** Tracked files and untracked ones that are not ignored. Files named `alwaysListed` escape ignore rules. */
export async function listFiles(
  git: GitRepository,
  alwaysListed: string,
  signal?: AbortSignal,
): Promise<GitFileList> {
  const args = [
    "ls-files",
    "-z",
    "-v",
    "--cached",
    "--others",
    "--exclude-standard",
    `--exclude=!${alwaysListed}`,
  ];
  const { code, stdout, stderr } = await git.attempt(args, { signal });
  if (code !== 0) throw new GitError(args, stderr);
  const problems = [...stderr.matchAll(/could not open directory '([^]*?)\/?': (.*)/g)].map((match) => ({
    path: match[1].slice(git.prefix === "" ? 0 : git.prefix.length + 1),
    message: `The folder cannot be read (${match[2]}), so its files are left out.`,
  }));
  const text = gitText(stdout);
  if (lastLists.get(git)?.text !== text) {
    const entries = nulFields(text);
    const tagged = (tag: RegExp) => entries.filter((entry) => tag.test(entry)).map((entry) => entry.slice(2));
    const list = { paths: tagged(/^/), skipped: tagged(/^[Ssh]/), unmerged: [...new Set(tagged(/^[Mm]/))] };
    lastLists.set(git, { text, list });
  }
  return { ...lastLists.get(git)!.list, problems };
}

export async function listTrackedFiles(git: GitRepository, signal?: AbortSignal): Promise<string[]> {
  return nulFields(await git.text(["ls-files", "-z", "--cached"], { signal }));
}

/** The ignore files outside the work tree, weakest first. They need not exist. */
export async function excludeFiles(git: GitRepository, signal?: AbortSignal): Promise<string[]> {
  const variable = (name: string) => git.env?.[name] ?? Deno.env.get(name);
  const configured = await git.textIfAny(["config", "--path", "core.excludesFile"], { signal });
  const configHome = variable("XDG_CONFIG_HOME") || join(variable("HOME") ?? homedir(), ".config");
  return [
    resolve(git.top, configured?.trim() || join(configHome, "git", "ignore")),
    join(git.commonDir, "info", "exclude"),
  ];
}

export async function isSubmodule(git: GitRepository, path: string, signal?: AbortSignal): Promise<boolean> {
  return (await git.text(["ls-files", "--stage", "--", path], { signal })).startsWith("160000 ");
}

/** False when there is no submodule and no clone inside, which git can tell without a look at each file. */
export async function mayHoldRepositories(git: GitRepository, signal?: AbortSignal): Promise<boolean> {
  const { code, stdout } = await git.attempt(
    ["ls-files", "-z", "--stage", "--others", "--exclude-standard"],
    { signal },
  );
  return code !== 0 || /(^|\0)160000 |\/\0/.test(gitText(stdout));
}
