import { listSome, oneLine } from "../base/wording.ts";

/** What could not be checked, grouped by file and reason. */
export class Gaps {
  readonly #names = new Map<string, Set<string>>();

  add(name: string, reason: string, inFile?: string): void {
    const ending = `${inFile ? ` in ${inFile}` : ""}: ${oneLine(reason, 300)}`;
    // A URL may carry a password or a token.
    const shown = oneLine(name.replace(/(:\/\/)(?:[^/\s]*@)?([^?\s]*)\S*/g, "$1$2"), 200);
    this.#names.set(ending, (this.#names.get(ending) ?? new Set<string>()).add(shown));
  }

  describe(namesShown: number): string[] {
    return [...this.#names].map(([ending, names]) => listSome([...names], namesShown) + ending);
  }
}
