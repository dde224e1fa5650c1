/** What a repository's own files leave out. They hold alike on disk and on GitHub, whichever folder is asked for. */
import type { Ignore } from "ignore";
import { RepoloreError } from "../base/errors.ts";
import { plural, showPath } from "../base/wording.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { changedFile } from "../git/patch.ts";
import type { ChangedFile, Changes } from "../model/change.ts";
import type { Problem } from "../model/problem.ts";
import { IgnoreRules, parentOf } from "./ignore_rules.ts";

export const OWN_IGNORE = ".repoloreignore";
export const RULE_FILES = [OWN_IGNORE, CONFIG_FILE];
const BY_RULES = `by ${RULE_FILES.join(" or ")}`;

/** False where a folder is known to lack a file, which saves looking for it. */
export type MayHold = (folder: string, name: string) => boolean;

/** Paths are relative to the root. A folder's ends with a slash, and the root's is "". */
export class Exclusions {
  /** By folder, a set of rules for each name, so that neither file takes back what the other leaves out. */
  readonly #rules = new Map<string, IgnoreRules[] | undefined>();

  /** `top` is `root` or a folder above it. These two, and the folders that `read` gets, are absolute. */
  constructor(
    private readonly top: string,
    private readonly root: string,
    private readonly read: (folder: string, name: string) => Ignore | undefined,
  ) {}

  excludes(path: string, mayHold: MayHold = () => true): boolean {
    // On GitHub, a file that moved in from outside the root has its old path from the top.
    const absolute = path.startsWith("/") ? path : this.root + path;
    if (absolute === this.top) return false;
    return this.#rulesIn(parentOf(absolute), mayHold)?.some((rules) => rules.ignores(absolute)) ?? true;
  }

  /** Undefined for a folder that is left out. */
  #rulesIn(folder: string, mayHold: MayHold): IgnoreRules[] | undefined {
    if (this.#rules.has(folder)) return this.#rules.get(folder);
    const outer = folder === this.top
      ? RULE_FILES.map(() => IgnoreRules.NONE)
      : this.#rulesIn(parentOf(folder), mayHold)?.map((rules) => rules.enter(folder));
    const below = folder.slice(this.root.length);
    const rules = !outer?.every((each) => each !== undefined)
      ? undefined
      : RULE_FILES.map((name, i) =>
        outer[i].with(folder, below === "" || mayHold(below, name) ? this.read(folder, name) : undefined)
      );
    this.#rules.set(folder, rules);
    return rules;
  }

  /** For a listing, which would otherwise look like that of an empty folder. */
  get problems(): Problem[] {
    return this.excludes("") ? [{ message: `This whole folder is excluded ${BY_RULES} above it.` }] : [];
  }

  refuse(path: string): void {
    if (!this.excludes(path)) return;
    throw new RepoloreError(
      "unreadable",
      `${showPath(path)} is excluded ${BY_RULES}. Change that rule to read it.`,
    );
  }

  filter(changes: Changes): Changes {
    const problems = changes.problems.filter(({ path }) => path === undefined || !this.excludes(path));
    const files = changes.files.flatMap((file): ChangedFile[] => {
      const { path, oldPath = path, binary } = file, isHidden = this.excludes(path);
      if (isHidden === this.excludes(oldPath)) return isHidden ? [] : [file];
      const shown = isHidden ? oldPath : path;
      problems.push({
        path: shown,
        message: `Its lines are not shown: it moved ${isHidden ? "to" : "from"} an excluded path.`,
      });
      return [changedFile({ path: shown, status: isHidden ? "deleted" : "added", binary }, "")];
    });
    const hidden = changes.files.length - files.length;
    if (hidden > 0) problems.push({ message: `Left out ${BY_RULES}: ${plural(hidden, "changed file")}.` });
    return { ...changes, files, problems, unknown: changes.unknown?.filter((path) => !this.excludes(path)) };
  }
}
