import { below } from "../../base/paths.ts";
import type { ChangeStatus } from "../../model/change.ts";
import type { CodeOwners, Commit, CommitFile, History, SubjectIndex } from "../../model/history.ts";
import type { Problem } from "../../model/problem.ts";
import { DEEPEN_ADVICE } from "../shallow.ts";
import { parseCodeOwners } from "./code_owners.ts";
import {
  CHANGE_WIDTH,
  type CommitLog,
  isMergeIn,
  NO_FILES,
  parentsIn,
  RENAMED,
  WHOLE,
} from "./commit_log.ts";
import type { Conventions } from "./conventions.ts";
import type { Credits } from "./identities.ts";
import type { Lineage } from "./lineage.ts";

const STATUS_OF_KIND: readonly ChangeStatus[] = ["added", "modified", "deleted", "renamed"];

const REMEMBERED_COMMITS = 10_000;

/** What takes long to work out from a log, and so is stored beside it. */
export interface Digest {
  /** For each entry of the log's `authors`. */
  readonly credits: readonly Credits[];
  readonly lineage: Lineage;
  readonly subjects?: SubjectIndex;
}

/** A log, seen from one folder. A commit's *number* is its place in the log; its *index*, in `commits`. */
export class IndexedHistory implements History {
  readonly #pathsByCommit = new Map<Commit, readonly string[]>();
  readonly head: string;
  readonly commits: readonly Commit[];
  readonly shallow: boolean;
  readonly subjects?: SubjectIndex;
  readonly problems: readonly Problem[];
  readonly #numberOf: Int32Array;
  readonly #indexOf: Int32Array;
  readonly #lineage: Lineage;
  /** The log's paths, relative to the folder. */
  readonly #names: readonly string[];
  #pathIds?: Map<string, number>;
  #byHash?: Map<string, Commit>;
  #sortedPaths?: readonly string[];
  #touches?: Touches;
  #codeOwners?: ReturnType<typeof parseCodeOwners>;

  constructor(
    private readonly log: CommitLog,
    { credits, lineage, subjects }: Digest,
    private readonly conventions: Conventions,
    private readonly prefix: string,
  ) {
    this.head = log.hashes[log.hashes.length - 1];
    this.#numberOf = newestFirst(log);
    this.#indexOf = new Int32Array(log.hashes.length);
    const boundaries = new Set(log.boundaries);
    const ignored = new Set(
      conventions.ignoredRevisions.toLowerCase().match(/(?<=^[ \t]*)[0-9a-f]{40,64}/gm),
    );
    const commits: Commit[] = this.commits = [];
    this.#numberOf.forEach((number, index) => {
      this.#indexOf[number] = index;
      const { author, email, signedAs, coAuthors } = credits[log.authorIds[number]];
      commits.push({
        index,
        hash: log.hashes[number],
        author,
        email,
        signedAs,
        coAuthors,
        time: log.authorTimes[number] * 1000,
        committedAt: log.commitTimes[number] * 1000,
        subject: log.subjects[number],
        isMerge: isMergeIn(log, number),
        isBoundary: boundaries.size > 0 && boundaries.has(log.hashes[number]),
        isIgnored: ignored.size > 0 && ignored.has(log.hashes[number]),
      });
    });
    this.shallow = commits.some((commit) => commit.isBoundary);
    this.problems = gapsIn(log, this.shallow);
    this.#lineage = lineage;
    this.subjects = subjects;
    this.#names = prefix === ""
      ? log.paths
      : log.paths.map((path) =>
        path.startsWith(`${prefix}/`) ? path.slice(prefix.length + 1) : outsideName(prefix, path)
      );
  }

  paths(): readonly string[] {
    return this.#sortedPaths ??= Array.from(this.log.present, (path) => this.#names[path]).filter(isInside)
      .sort();
  }

  commit(hash: string): Commit | undefined {
    return (this.#byHash ??= new Map(this.commits.map((commit) => [commit.hash, commit]))).get(hash);
  }

  parentsOf(commit: Commit): Commit[] {
    return Array.from(
      parentsIn(this.log, this.#numberOf[commit.index]),
      (at) => this.commits[this.#indexOf[at]],
    );
  }

  filesOf(commit: Commit): CommitFile[] {
    const { changes } = this.log, { fileOfChange, pathOfFile, exists } = this.#lineage;
    const files: CommitFile[] = [];
    for (let [change, end] = this.#changesOf(commit); change < end; change++) {
      const file = fileOfChange[change], path = this.#names[pathOfFile[file]], at = change * CHANGE_WIDTH;
      if (!isInside(path)) continue;
      files.push({
        path,
        exists: exists[file] === 1,
        status: STATUS_OF_KIND[changes[at]],
        pathThen: this.#names[changes[at + 1]],
        ...changes[at] === RENAMED && { renamedFrom: this.#names[changes[at + 2]] },
      });
    }
    return files;
  }

  pathsOf(commit: Commit): readonly string[] {
    return this.#pathsByCommit.get(commit) ?? this.#findPaths(commit);
  }

  #findPaths(commit: Commit): string[] {
    const { fileOfChange, pathOfFile, exists } = this.#lineage;
    const paths = new Set<string>();
    for (let [change, end] = this.#changesOf(commit); change < end; change++) {
      const file = fileOfChange[change], path = this.#names[pathOfFile[file]];
      if (exists[file] && isInside(path)) paths.add(path);
    }
    const list = [...paths];
    // Ranking asks about the recent commits again and again.
    if (commit.index < REMEMBERED_COMMITS) this.#pathsByCommit.set(commit, list);
    return list;
  }

  sizeOf(commit: Commit): number {
    const [start, end] = this.#changesOf(commit);
    return end - start;
  }

  commitsOf(path: string): Commit[] {
    return this.#nonMergeCommits(this.#withInherited(this.#fileNamed(path)));
  }

  ownCommitsOf(path: string): Commit[] {
    return this.#nonMergeCommits(this.#ownTouches(this.#fileNamed(path), Infinity));
  }

  formerNamesOf(path: string): string[] {
    const names = new Set<string>();
    for (const { change } of this.#withInherited(this.#fileNamed(path))) {
      const at = change * CHANGE_WIDTH;
      names.add(this.#names[this.log.changes[at + 1]]);
      if (this.log.changes[at] >= RENAMED) names.add(this.#names[this.log.changes[at + 2]]);
    }
    names.delete(path);
    return [...names];
  }

  currentNameOf(path: string): string | undefined {
    const file = this.#lineage.fileOfPath[this.#idOf(path)] ?? -1;
    const name = this.#lineage.exists[file] ? this.#names[this.#lineage.pathOfFile[file]] : undefined;
    return name !== undefined && isInside(name) ? name : undefined;
  }

  codeOwnersOf(path: string): CodeOwners | undefined {
    const { conventions: { codeOwners }, prefix } = this;
    const rule = codeOwners && (this.#codeOwners ??= parseCodeOwners(codeOwners.text))(below(prefix, path));
    return rule && { ...rule, file: prefix === "" ? codeOwners.file : outsideName(prefix, codeOwners.file) };
  }

  #idOf(path: string): number {
    return (this.#pathIds ??= new Map(this.#names.map((name, id) => [name, id]))).get(path) ?? -1;
  }

  #fileNamed(path: string): number {
    return this.#lineage.fileOfPath[this.#idOf(path)] ?? -1;
  }

  #changesOf(commit: Commit): [start: number, end: number] {
    const number = this.#numberOf[commit.index], { changeStarts } = this.log;
    return commit.isMerge
      ? [0, 0]
      : [changeStarts[number] / CHANGE_WIDTH, changeStarts[number + 1] / CHANGE_WIDTH];
  }

  #nonMergeCommits(touches: readonly Touch[]): Commit[] {
    return touches
      .filter(({ index }, at) => !this.commits[index].isMerge && index !== touches[at - 1]?.index)
      .map(({ index }) => this.commits[index]);
  }

  /** Newest first, up to the commit with the number `until`. */
  #ownTouches(file: number, until: number): Touch[] {
    if (file < 0) return [];
    const { starts, changes, indexes } = this.#touches ??= groupByFile(
      this.log,
      this.#lineage,
      this.#numberOf,
    );
    const touches: Touch[] = [];
    for (let at = starts[file]; at < starts[file + 1]; at++) {
      if (this.#numberOf[indexes[at]] <= until) touches.push({ index: indexes[at], change: changes[at] });
    }
    return touches;
  }

  #withInherited(file: number): Touch[] {
    const reach = new Map([[file, Infinity]]);
    for (const [heir, limit] of reach) {
      for (const { file, until } of this.#lineage.inheritances.get(heir) ?? []) {
        if (until <= limit && !reach.has(file)) reach.set(file, until);
      }
    }
    const touches = [...reach].flatMap(([file, until]) => this.#ownTouches(file, until));
    return reach.size > 1 ? touches.sort((a, b) => a.index - b.index) : touches;
  }
}

interface Touch {
  readonly index: number;
  readonly change: number;
}

/** File `f` owns `changes` and the `indexes` of their commits from `starts[f]` to `starts[f + 1]`. */
interface Touches {
  readonly starts: Int32Array;
  readonly changes: Int32Array;
  readonly indexes: Int32Array;
}

function groupByFile(log: CommitLog, { fileOfChange, exists }: Lineage, numberOf: Int32Array): Touches {
  const starts = new Int32Array(exists.length + 1);
  for (const file of fileOfChange) starts[file + 1]++;
  for (let file = 0; file < exists.length; file++) starts[file + 1] += starts[file];
  const next = starts.slice();
  const changes = new Int32Array(fileOfChange.length), indexes = new Int32Array(fileOfChange.length);
  numberOf.forEach((number, index) => {
    const end = log.changeStarts[number + 1] / CHANGE_WIDTH;
    for (let change = log.changeStarts[number] / CHANGE_WIDTH; change < end; change++) {
      const slot = next[fileOfChange[change]]++;
      changes[slot] = change;
      indexes[slot] = index;
    }
  });
  return { starts, changes, indexes };
}

/** By commit time, but a commit with a wrong clock still comes before its parents. */
function newestFirst(log: CommitLog): Int32Array {
  const times = log.commitTimes.slice();
  for (let commit = 0; commit < times.length; commit++) {
    for (let at = log.parentStarts[commit]; at < log.parentStarts[commit + 1]; at++) {
      times[commit] = Math.max(times[commit], times[log.parents[at]]);
    }
  }
  const numbers = Array.from(times, (_, at) => times.length - 1 - at);
  return new Int32Array(numbers.sort((a, b) => times[b] - times[a] || b - a));
}

function gapsIn(log: CommitLog, shallow: boolean): Problem[] {
  const inexact = log.details.filter((detail) => detail !== WHOLE && detail !== NO_FILES).length;
  const unknown = log.details.filter((detail) => detail === NO_FILES).length;
  const commits = (count: number) => `${count} ${count === 1 ? "commit" : "commits"}`;
  const advice = "A full clone, without `--filter`, has them.";
  return [
    shallow && `History is cut: this is a shallow clone of ${commits(log.hashes.length)}. ${DEEPEN_ADVICE}`,
    inexact > 0 &&
    `This clone lacks some old file contents, so in ${
      commits(inexact)
    } a file that was both moved and edited is not followed. ${advice}`,
    unknown > 0 && `This clone lacks old trees, so the files of ${commits(unknown)} are unknown. ${advice}`,
  ].filter((message) => message !== false).map((message) => ({ message }));
}

function outsideName(prefix: string, path: string): string {
  return "../".repeat(prefix.split("/").length) + path;
}

function isInside(name: string): boolean {
  return !name.startsWith("../");
}
