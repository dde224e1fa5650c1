/**
 * What a repository's own files leave out, take in and give a language.
 * They hold alike on disk and on GitHub, whichever folder is asked for.
 */
import type { Ignore } from "ignore";
import { memoize } from "../base/collections.ts";
import { RepoloreError } from "../base/errors.ts";
import { plural, showPath } from "../base/wording.ts";
import { type Config, CONFIG_FILE, NO_CONFIG } from "../config/config.ts";
import { changedFile } from "../git/patch.ts";
import type { ChangedFile, Changes } from "../model/change.ts";
import type { Problem } from "../model/problem.ts";
import { compilePatterns, IgnoreRules, parentOf } from "./ignore_rules.ts";

export const OWN_IGNORE = ".repoloreignore";
export const RULE_FILES = [OWN_IGNORE, CONFIG_FILE];
const BY_RULES = `by ${RULE_FILES.join(" or ")}`;

/** False where a folder is known to lack a file, which saves looking for it. */
export type MayHold = (folder: string, name: string) => boolean;

/** Folders are absolute. Each gives undefined for a file that is absent or cannot be used. */
export interface RuleReader {
  ignoreFileIn(folder: string): Ignore | undefined;
  configIn(folder: string): Config | undefined;
}

const compiled = memoize(({ exclude, languages }: Config) => ({
  exclude: exclude.length > 0 ? compilePatterns(exclude) : undefined,
  languages: Array.from(languages, ([pattern, id]) => ({ matcher: compilePatterns([pattern]), id }))
    .reverse(),
}));

/** Paths are relative to the root. A folder's ends with a slash, and the root's is "". */
export class Exclusions {
  /** By folder, a set of rules for each name, so that neither file takes back what the other leaves out. */
  readonly #rules = new Map<string, IgnoreRules[] | undefined>();
  /** Of the folders that have been looked at, the outer first. */
  readonly #configs = new Map<string, Config>();

  /** `top` is `root` or a folder above it. Both are absolute. */
  constructor(
    private readonly top: string,
    private readonly root: string,
    private readonly reader: RuleReader,
  ) {}

  excludes(path: string, mayHold: MayHold = () => true): boolean {
    // On GitHub, a file that moved in from outside the root has its old path from the top.
    const absolute = path.startsWith("/") ? path : this.root + path;
    if (absolute === this.top) return false;
    return this.#rulesIn(parentOf(absolute), mayHold)?.some((rules) => rules.ignores(absolute)) ?? true;
  }

  /** The id of the language that a config gives the file. The nearest config decides. */
  languageOf(path: string): string | undefined {
    const absolute = path.startsWith("/") ? path : this.root + path;
    this.#rulesIn(parentOf(absolute), () => true);
    let found: string | undefined;
    for (const [folder, config] of this.#configs) {
      if (!absolute.startsWith(folder)) continue;
      const below = absolute.slice(folder.length);
      found = compiled(config).languages.find(({ matcher }) => matcher.ignores(below))?.id ?? found;
    }
    return found;
  }

  /** The configs above the root, in it, and in the folders of the paths that have been asked about. */
  get configs(): ReadonlyMap<string, Config> {
    this.#rulesIn(this.root, () => true);
    return this.#configs;
  }

  /** Undefined for a folder that is left out. */
  #rulesIn(folder: string, mayHold: MayHold): IgnoreRules[] | undefined {
    if (this.#rules.has(folder)) return this.#rules.get(folder);
    const outer = folder === this.top
      ? RULE_FILES.map(() => IgnoreRules.NONE)
      : this.#rulesIn(parentOf(folder), mayHold)?.map((rules) => rules.enter(folder));
    const below = folder.slice(this.root.length);
    const holds = (name: string) => below === "" || mayHold(below, name);
    let rules: IgnoreRules[] | undefined;
    if (outer?.every((each) => each !== undefined)) {
      const ignored = holds(OWN_IGNORE) ? this.reader.ignoreFileIn(folder) : undefined;
      const config = holds(CONFIG_FILE) ? this.reader.configIn(folder) : undefined;
      if (config && config !== NO_CONFIG) this.#configs.set(folder, config);
      rules = [outer[0].with(folder, ignored), outer[1].with(folder, config && compiled(config).exclude)];
    }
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
