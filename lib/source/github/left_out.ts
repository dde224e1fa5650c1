/** A repository's own rules on what to leave out hold on GitHub as they do in its checkout. */
import { decodeText } from "../../base/encoding.ts";
import { messageOf } from "../../base/errors.ts";
import { fileNameOf } from "../../base/paths.ts";
import { CONFIG_FILE, parseConfig } from "../../config/config.ts";
import type { Problem } from "../../model/problem.ts";
import { Exclusions, OWN_IGNORE, RULE_FILES } from "../exclusions.ts";
import { compilePatterns, parentOf } from "../ignore_rules.ts";
import type { RemoteRepository } from "./remote_repository.ts";
import { isRegular, type Snapshot } from "./snapshot.ts";

/** The contents of files of rules, by their paths from the top of the repository. */
type RuleFiles = Map<string, Uint8Array>;

export async function ruleFilesIn(snapshot: Snapshot, signal?: AbortSignal): Promise<RuleFiles> {
  const files: RuleFiles = new Map();
  for (const entry of snapshot.entries) {
    if (!RULE_FILES.includes(fileNameOf(entry.path)) || !isRegular(entry)) continue;
    files.set(entry.path, await snapshot.readOne(entry, signal));
  }
  return files;
}

/** For a repository that is too large to list: asks for those in each folder above `paths`. */
export async function ruleFilesAbove(
  paths: readonly string[],
  remote: RemoteRepository,
  commit: string,
  signal?: AbortSignal,
): Promise<RuleFiles> {
  const folders = new Set(paths.map(parentOf)), files: RuleFiles = new Map();
  for (const folder of folders) {
    folders.add(parentOf(folder));
    for (const name of RULE_FILES) {
      const bytes = await remote.contents(folder + name, commit, signal);
      if (bytes) files.set(folder + name, bytes);
    }
  }
  return files;
}

/** `prefix` is the folder that is asked for, with its slash, or "". */
export function exclusionsOf(files: RuleFiles, prefix: string, problems: Problem[]): Exclusions {
  function read<T>(path: string, parse: (text: string) => T): T | undefined {
    const bytes = files.get(path);
    try {
      return bytes && parse(decodeText(bytes) ?? "");
    } catch (error) {
      // The reader cannot fix someone else's file, so it costs a warning and not the answer.
      problems.push({ path, message: `Its rules are not applied: ${messageOf(error)}` });
    }
  }
  return new Exclusions("/", `/${prefix}`, {
    ignoreFileIn: (folder) => read(folder.slice(1) + OWN_IGNORE, compilePatterns),
    configIn: (folder) => read(folder.slice(1) + CONFIG_FILE, parseConfig),
  });
}
