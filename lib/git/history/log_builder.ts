import { gitText } from "../run.ts";
import { type CommitLog, parentsIn } from "./commit_log.ts";

export interface RawCommit {
  readonly hash: string;
  readonly parents: readonly string[];
  readonly authorId: number;
  readonly authorTime: number;
  readonly commitTime: number;
  readonly subject: string;
  readonly detail: number;
  changes: ArrayLike<number>;
}

const encoder = new TextEncoder();

/** A copy. V8 keeps the whole of git's output alive for as long as one slice of it lives. */
export function detached(slice: string): string {
  return gitText(encoder.encode(slice));
}

class StringTable {
  readonly strings: string[];
  readonly #ids: Map<string, number>;

  constructor(known: readonly string[] = []) {
    this.strings = [...known];
    this.#ids = new Map(known.map((string, id) => [string, id]));
  }

  idOf(string: string): number {
    let id = this.#ids.get(string);
    if (id === undefined) {
      id = this.strings.push(detached(string)) - 1;
      this.#ids.set(this.strings[id], id);
    }
    return id;
  }
}

/** Gathers commits in any order, on top of an earlier log. */
export class LogBuilder {
  readonly commits = new Map<string, RawCommit>();
  readonly paths: StringTable;
  readonly authors: StringTable;

  constructor(base?: CommitLog) {
    this.paths = new StringTable(base?.paths);
    this.authors = new StringTable(base?.authors);
    base?.hashes.forEach((hash, at) =>
      this.commits.set(hash, {
        hash,
        parents: Array.from(parentsIn(base, at), (parent) => base.hashes[parent]),
        authorId: base.authorIds[at],
        authorTime: base.authorTimes[at],
        commitTime: base.commitTimes[at],
        subject: base.subjects[at],
        detail: base.details[at],
        changes: base.changes.subarray(base.changeStarts[at], base.changeStarts[at + 1]),
      })
    );
  }

  /** The log of what `head` reaches, so the commits of a rewritten or abandoned branch drop out. */
  finish(head: string, present: readonly string[], boundaries: readonly string[]): CommitLog {
    const ordered: RawCommit[] = [];
    const numbers = new Map<string, number>();
    for (const stack = [head]; stack.length > 0;) {
      const commit = this.commits.get(stack[stack.length - 1]);
      if (!commit) throw new Error(`git log left out the commit ${stack[stack.length - 1]}`);
      const waiting = commit.parents.find((parent) => !numbers.has(parent));
      if (waiting !== undefined) stack.push(waiting);
      else numbers.set(stack.pop()!, ordered.push(commit) - 1);
    }
    const startsOf = (lengthOf: (commit: RawCommit) => number) => {
      const starts = new Int32Array(ordered.length + 1);
      ordered.forEach((commit, at) => starts[at + 1] = starts[at] + lengthOf(commit));
      return starts;
    };
    const changeStarts = startsOf((commit) => commit.changes.length);
    const changes = new Int32Array(changeStarts[ordered.length]);
    ordered.forEach((commit, at) => changes.set(commit.changes, changeStarts[at]));
    return {
      boundaries,
      hashes: ordered.map((commit) => commit.hash),
      subjects: ordered.map((commit) => commit.subject),
      authors: this.authors.strings,
      paths: this.paths.strings,
      authorIds: new Int32Array(ordered.map((commit) => commit.authorId)),
      authorTimes: new Float64Array(ordered.map((commit) => commit.authorTime)),
      commitTimes: new Float64Array(ordered.map((commit) => commit.commitTime)),
      details: new Int32Array(ordered.map((commit) => commit.detail)),
      parentStarts: startsOf((commit) => commit.parents.length),
      parents: new Int32Array(ordered.flatMap((commit) => commit.parents.map((hash) => numbers.get(hash)!))),
      changeStarts,
      changes,
      present: new Int32Array(present.map((path) => this.paths.idOf(path))),
    };
  }
}
