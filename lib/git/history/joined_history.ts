import { below, comparePaths, holderOf } from "../../base/paths.ts";
import {
  type CodeOwners,
  type Commit,
  type CommitFile,
  type History,
  type MemberHistory,
  signersOf,
} from "../../model/history.ts";
import type { Person } from "../../model/person.ts";
import { type Problem, problemsBelow } from "../../model/problem.ts";
import { type Credits, creditsOf, identify, type Signature } from "./identities.ts";

interface Part extends MemberHistory {
  /** The joined commits, by their index in `history`. */
  readonly commits: Commit[];
}

/** The histories of a tree's repositories as one. Each file has the commits of the innermost that holds it. */
export class JoinedHistory implements History {
  readonly head: string | undefined;
  readonly commits: readonly Commit[];
  readonly shallow: boolean;
  readonly unavailable?: string;
  readonly problems: readonly Problem[];
  readonly members: readonly Part[];
  /** By a joined commit's index. */
  readonly #origins: readonly { readonly part: Part; readonly commit: Commit }[];
  readonly #pathsByCommit = new Map<Commit, readonly string[]>();
  #paths?: readonly string[];

  /** The first member is the tree's own, even where it is no repository. */
  constructor(members: readonly MemberHistory[]) {
    const parts = this.members = members.map((member): Part => ({
      ...member,
      commits: new Array(member.history.commits.length),
    }));
    this.#origins = parts.flatMap((part) => {
      // A wrong clock must not change the order within a repository.
      let time = -Infinity;
      return part.history.commits.toReversed()
        .map((commit) => ({ part, commit, time: time = Math.max(time, commit.committedAt) })).reverse();
    }).sort((a, b) => b.time - a.time);
    const creditsIn = identifyAcross(members);
    this.commits = this.#origins.map(({ part, commit }, index) =>
      part.commits[commit.index] = {
        ...commit,
        ...creditsIn(part.folder, commit),
        index,
        ...part.folder && { repository: part.folder },
      }
    );
    this.head = parts.find(({ history }) => history.head)?.history.head;
    this.shallow = parts.some(({ history }) => history.shallow);
    if (this.head === undefined) {
      this.unavailable = "None of the repositories in this folder has a commit that can be read.";
    }
    this.problems = parts.flatMap(({ folder, history: { problems, unavailable } }) =>
      problemsBelow(folder, folder && unavailable ? [{ message: unavailable }] : problems)
    );
  }

  paths(): readonly string[] {
    return this.#paths ??= this.members.flatMap((part) => this.#held(part, part.history.paths()))
      .sort(comparePaths);
  }

  commit(hash: string, repository = ""): Commit | undefined {
    const part = this.members.find(({ folder }) => folder === repository), own = part?.history.commit(hash);
    return own && part!.commits[own.index];
  }

  parentsOf({ index }: Commit): Commit[] {
    const { part, commit } = this.#origins[index];
    return joined(part, part.history.parentsOf(commit));
  }

  filesOf({ index }: Commit): CommitFile[] {
    const { part, commit } = this.#origins[index], { folder } = part;
    return part.history.filesOf(commit).map((file) => ({
      ...file,
      path: below(folder, file.path),
      pathThen: below(folder, file.pathThen),
      ...file.renamedFrom !== undefined && { renamedFrom: below(folder, file.renamedFrom) },
    })).filter(({ path }) => holderOf(this.members, path) === part);
  }

  pathsOf(asked: Commit): readonly string[] {
    if (!this.#pathsByCommit.has(asked)) {
      const { part, commit } = this.#origins[asked.index];
      this.#pathsByCommit.set(asked, this.#held(part, part.history.pathsOf(commit)));
    }
    return this.#pathsByCommit.get(asked)!;
  }

  sizeOf({ index }: Commit): number {
    const { part, commit } = this.#origins[index];
    return part.history.sizeOf(commit);
  }

  commitsOf(path: string): Commit[] {
    const [part, inner] = this.#locate(path);
    return joined(part, part.history.commitsOf(inner));
  }

  ownCommitsOf(path: string): Commit[] {
    const [part, inner] = this.#locate(path);
    return joined(part, part.history.ownCommitsOf(inner));
  }

  formerNamesOf(path: string): string[] {
    const [part, inner] = this.#locate(path);
    return part.history.formerNamesOf(inner).map((name) => below(part.folder, name));
  }

  currentNameOf(path: string): string | undefined {
    const [part, inner] = this.#locate(path), name = part.history.currentNameOf(inner);
    return name && below(part.folder, name);
  }

  codeOwnersOf(path: string): CodeOwners | undefined {
    const [part, inner] = this.#locate(path), rule = part.history.codeOwnersOf(inner);
    return rule && { ...rule, file: below(part.folder, rule.file) };
  }

  #locate(path: string): [Part, inner: string] {
    const part = holderOf(this.members, path)!;
    return [part, part.folder === "" ? path : path.slice(part.folder.length + 1)];
  }

  /** A repository's paths as the tree has them, without those that a repository inside it has taken over. */
  #held(part: Part, paths: readonly string[]): string[] {
    return paths.map((path) => below(part.folder, path)).filter((path) =>
      holderOf(this.members, path) === part
    );
  }
}

/** Someone who works in several of the repositories is one person, and namesakes are not. */
function identifyAcross(members: readonly MemberHistory[]) {
  const keyOf = (folder: string, { author, email, signedAs }: Person) =>
    `${folder}\0${author}\0${email}\0${signedAs}`;
  const signatures = new Map<string, Signature & { commits: number }>();
  for (const { folder, history } of members) {
    for (const person of history.commits.flatMap(signersOf)) {
      const { author, email, signedAs } = person, key = keyOf(folder, person);
      if (signatures.has(key)) signatures.get(key)!.commits++;
      else {signatures.set(key, {
          name: signedAs ?? author,
          email,
          commits: 1,
          group: `${folder}\0${author}`,
        });}
    }
  }
  const people = identify([...signatures.values()]);
  const personOf = new Map(signatures.keys().map((key, at) => [key, people[at]]));
  return (folder: string, commit: Commit): Credits => {
    const { author, email, signedAs, coAuthors } = creditsOf(
      signersOf(commit).map((person) => personOf.get(keyOf(folder, person))!),
    );
    return { author, email, signedAs, coAuthors };
  };
}

function joined({ commits }: Part, own: readonly Commit[]): Commit[] {
  return own.map(({ index }) => commits[index]);
}
