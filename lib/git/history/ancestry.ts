import type { CommitLog } from "./commit_log.ts";

/** Answers "does this commit contain that one?", mostly in one step. */
export class Ancestry {
  /** Commit `c` contains every commit from `#runStart[c]` to `c`, which follows from the log's order. */
  readonly #runStart: Int32Array;
  /** For each ancestor asked about, the last commit it was asked of, and the answer. */
  readonly #lastAsked: Int32Array;
  readonly #lastAnswer: Uint8Array;
  readonly #visitedIn: Int32Array;
  #searches = 0;

  constructor(private readonly log: CommitLog) {
    const count = log.hashes.length;
    this.#runStart = new Int32Array(count);
    this.#lastAsked = new Int32Array(count).fill(-1);
    this.#lastAnswer = new Uint8Array(count);
    this.#visitedIn = new Int32Array(count);
    for (let commit = 0; commit < count; commit++) {
      let start = commit;
      for (let at = log.parentStarts[commit + 1] - 1; at >= log.parentStarts[commit]; at--) {
        const parent = log.parents[at];
        if (parent >= start - 1) start = Math.min(start, this.#runStart[parent]);
      }
      this.#runStart[commit] = start;
    }
  }

  /** A commit contains itself, and -1, which stands for whatever came before the log. */
  contains(commit: number, ancestor: number): boolean {
    if (ancestor > commit) return false;
    if (ancestor < 0 || ancestor >= this.#runStart[commit]) return true;
    const answer = this.#search(commit, ancestor);
    this.#lastAsked[ancestor] = commit;
    this.#lastAnswer[ancestor] = answer ? 1 : 0;
    return answer;
  }

  #search(from: number, ancestor: number): boolean {
    const { parents, parentStarts } = this.log;
    const search = ++this.#searches;
    for (const stack = [from]; stack.length > 0;) {
      const commit = stack.pop()!;
      if (commit < ancestor || this.#visitedIn[commit] === search) continue;
      this.#visitedIn[commit] = search;
      if (ancestor >= this.#runStart[commit]) return true;
      if (commit !== this.#lastAsked[ancestor]) {
        for (let at = parentStarts[commit + 1] - 1; at >= parentStarts[commit]; at--) stack.push(parents[at]);
      } else if (this.#lastAnswer[ancestor]) return true;
    }
    return false;
  }
}
