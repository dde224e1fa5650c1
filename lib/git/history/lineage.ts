/**
 * Works out which file each change belongs to. A name is not a file: it may be given up and used again, and
 * one branch may edit a file that another has moved. So each commit sees only the namings that it contains.
 */
import { Ancestry } from "./ancestry.ts";
import { ADDED, CHANGE_WIDTH, type CommitLog, RENAMED } from "./commit_log.ts";

export interface Inheritance {
  readonly file: number;
  /** The commit that moved that file away from the name. */
  readonly until: number;
}

export interface Lineage {
  /** For each change of the log. */
  readonly fileOfChange: Int32Array;
  /** For each path, the file that has it in the head, or else last had it; -1 for none. */
  readonly fileOfPath: Int32Array;
  /** For each file, its path in the head, or else its last one. */
  readonly pathOfFile: Int32Array;
  readonly exists: Uint8Array;
  readonly inheritances: ReadonlyMap<number, readonly Inheritance[]>;
}

/** A file's holding of one name. */
interface Naming {
  readonly file: number;
  readonly path: number;
  readonly since: number;
  /** The commits that ended it, one for each branch that did. A deletion does not: the file may come back. */
  endings?: number[];
  /** The one before it for the same path. */
  readonly earlier: Naming | undefined;
}

export function traceLineage(log: CommitLog): Lineage {
  return new Tracer(log).trace();
}

class Tracer {
  readonly #ancestry: Ancestry;
  readonly #latest: (Naming | undefined)[];
  readonly #namings: Naming[] = [];
  /** A union-find forest: files made on separate branches under one name become one when those meet. */
  readonly #sameAs: number[] = [];
  readonly #heirs: [heir: number, Inheritance][] = [];

  constructor(private readonly log: CommitLog) {
    this.#ancestry = new Ancestry(log);
    this.#latest = new Array(log.paths.length).fill(undefined);
  }

  trace(): Lineage {
    const { changes, changeStarts, parents, parentStarts, hashes, present, paths } = this.log;
    const fileOfChange = new Int32Array(changes.length / CHANGE_WIDTH);
    for (let commit = 0; commit < hashes.length; commit++) {
      for (let at = changeStarts[commit]; at < changeStarts[commit + 1]; at += CHANGE_WIDTH) {
        const kind = changes[at], path = changes[at + 1];
        fileOfChange[at / CHANGE_WIDTH] = kind >= RENAMED
          ? this.#rename(changes[at + 2], path, commit, parents[parentStarts[commit] + kind - RENAMED])
          : kind === ADDED
          ? this.#add(path, commit)
          : this.#fileAt(path, commit);
      }
    }
    const inHead = present.map((path) => this.#fileAt(path, hashes.length - 1));

    const fileOfPath = new Int32Array(paths.length).fill(-1);
    const pathOfFile = new Int32Array(this.#sameAs.length);
    const exists = new Uint8Array(this.#sameAs.length);
    for (const { file, path } of this.#namings) pathOfFile[fileOfPath[path] = this.#root(file)] = path;
    present.forEach((path, at) => {
      const file = fileOfPath[path] = this.#root(inHead[at]);
      pathOfFile[file] = path;
      exists[file] = 1;
    });
    const inheritances = new Map<number, Inheritance[]>();
    for (const [heir, { file, until }] of this.#heirs) {
      const root = this.#root(heir);
      inheritances.set(root, [...inheritances.get(root) ?? [], { file: this.#root(file), until }]);
    }
    return {
      fileOfChange: fileOfChange.map((file) => this.#root(file)),
      fileOfPath,
      pathOfFile,
      exists,
      inheritances,
    };
  }

  #add(path: number, commit: number): number {
    const returning = this.#holder(path, commit);
    if (returning !== undefined) return returning;
    const former = this.#lastSeen(path, commit);
    const file = this.#name(this.#newFile(), path, commit);
    if (former) this.#heirs.push([file, { file: former.file, until: this.#endingSeen(former, commit)! }]);
    return file;
  }

  #rename(oldPath: number, path: number, commit: number, parent: number): number {
    const file = this.#fileAt(oldPath, parent);
    for (const naming of this.#inForce(oldPath, parent)) (naming.endings ??= []).push(commit);
    // A deleted file that had the new name loses it. A merge may give it once for each parent.
    for (const naming of this.#inForce(path, commit)) {
      if (naming.since !== commit) (naming.endings ??= []).push(commit);
    }
    return this.#name(file, path, commit);
  }

  /** The file at a path that is known to exist in the commit. */
  #fileAt(path: number, commit: number): number {
    const held = this.#holder(path, commit);
    if (held !== undefined) return held;
    // Either a merge has discarded a rename, or the file is older than a shallow clone's first commit.
    const former = this.#lastSeen(path, commit);
    return former ? this.#name(former.file, path, commit) : this.#name(this.#newFile(), path, -1);
  }

  #holder(path: number, commit: number): number | undefined {
    let file: number | undefined;
    for (let naming = this.#latest[path]; naming; naming = naming.earlier) {
      if (!this.#holds(naming, commit)) continue;
      const root = this.#root(naming.file);
      if (file === undefined) file = root;
      else this.#sameAs[root] = file;
    }
    return file;
  }

  #inForce(path: number, commit: number): Naming[] {
    const found: Naming[] = [];
    for (let naming = this.#latest[path]; naming; naming = naming.earlier) {
      if (this.#holds(naming, commit)) found.push(naming);
    }
    return found;
  }

  #holds(naming: Naming, commit: number): boolean {
    return this.#ancestry.contains(commit, naming.since) && this.#endingSeen(naming, commit) === undefined;
  }

  #endingSeen(naming: Naming, commit: number): number | undefined {
    return naming.endings?.find((ending) => this.#ancestry.contains(commit, ending));
  }

  #lastSeen(path: number, commit: number): Naming | undefined {
    let naming = this.#latest[path];
    while (naming && !this.#ancestry.contains(commit, naming.since)) naming = naming.earlier;
    return naming;
  }

  #name(file: number, path: number, since: number): number {
    this.#namings.push(
      this.#latest[path] = { file, path, since, endings: undefined, earlier: this.#latest[path] },
    );
    return file;
  }

  #newFile(): number {
    return this.#sameAs.push(this.#sameAs.length) - 1;
  }

  #root(file: number): number {
    const sameAs = this.#sameAs;
    while (sameAs[file] !== file) file = sameAs[file] = sameAs[sameAs[file]];
    return file;
  }
}
