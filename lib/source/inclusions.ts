/** The files that a config's `include` takes in, whatever git ignores. */
import type { Ignore } from "ignore";
import { compilePatterns } from "./ignore_rules.ts";

/** Paths are relative to the config's folder. A folder's ends with a slash. */
export class Inclusion {
  readonly #matcher: Ignore;
  readonly #patterns: readonly string[];

  constructor(patterns: readonly string[]) {
    this.#matcher = compilePatterns(patterns);
    this.#patterns = patterns.filter((pattern) => !/^(?:[!#]|\s*$)/.test(pattern));
  }

  takes(path: string): boolean {
    return this.#matcher.ignores(path);
  }

  /** A folder of a tool's, such as `node_modules`, is entered only by a pattern that names it. */
  mayTakeFrom(folder: string, isOfTool: boolean): boolean {
    const names = folder.split("/").slice(0, -1);
    return this.#patterns.some((pattern) => {
      const steps = pattern.split("/").filter(Boolean), isAnchored = pattern.slice(0, -1).includes("/");
      if (isOfTool && !steps.includes(names.at(-1)!)) return false;
      const firstOpen = isAnchored ? steps.findIndex((step) => /[*?[\\]/.test(step)) : 0;
      const fixed = firstOpen < 0 ? steps : steps.slice(0, firstOpen);
      return fixed.every((step, i) => i >= names.length || step === names[i]);
    });
  }
}
