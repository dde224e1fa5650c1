import { messageOf, RepoloreError } from "../base/errors.ts";
import { below, comparePaths, isWithin } from "../base/paths.ts";
import type { Fact, FactRecord, Memory } from "../model/memory.ts";
import { problemsBelow } from "../model/problem.ts";
import type { Facts } from "./fact_log.ts";
import { citedPath } from "./fact_record.ts";
import type { MemoryFolder } from "./store.ts";

/** The store of a clone or a submodule inside a tree. */
export interface NestedStore {
  readonly folder: string;
  readonly store: MemoryFolder;
}

/** Checks are kept by a fact's identity, so the same fact gives the same object. */
const seenFromOutside = new WeakMap<Fact, Fact>();

function factBelow({ folder, store }: NestedStore, fact: Fact): Fact {
  if (seenFromOutside.get(fact)?.repository !== folder) {
    const path = citedPath(fact, store.root);
    const file = path === "."
      ? folder
      : path === undefined || path.startsWith("/")
      ? path
      : below(folder, path);
    seenFromOutside.set(fact, { ...fact, evidence: { ...fact.evidence, file }, repository: folder });
  }
  return seenFromOutside.get(fact)!;
}

/** A tree's store and those of the repositories inside it, read as one, by the tree's paths. */
export class JoinedMemory {
  constructor(private readonly own: MemoryFolder, private readonly nested: readonly NestedStore[]) {}

  exists(): boolean {
    return this.own.exists() || this.nested.some(({ store }) => store.exists());
  }

  facts(): Facts {
    const own = this.own.facts();
    if (this.nested.length === 0) return own;
    const active = [own.active], ended = new Map(own.ended), problems = [...own.problems];
    for (const member of this.nested) {
      try {
        const facts = member.store.facts();
        active.push(facts.active.map((fact) => factBelow(member, fact)));
        for (const [id, why] of facts.ended) ended.set(id, why);
        problems.push(...problemsBelow(member.folder, facts.problems));
      } catch (error) {
        problems.push({ path: member.folder, message: messageOf(error) });
      }
    }
    return { active: byTime(active), ended, problems };
  }

  read(): Memory {
    const parts = [
      this.own.read(),
      ...this.nested.map((member): Memory => {
        const { folder: repository } = member, { facts, decisions, gotchas, problems } = member.store.read();
        return {
          facts: facts.map((fact) => factBelow(member, fact)),
          decisions: decisions.map((each) => ({ ...each, path: below(repository, each.path), repository })),
          gotchas: gotchas.map((each) => ({ ...each, repository })),
          problems: problemsBelow(repository, problems),
        };
      }),
    ];
    return {
      facts: byTime(parts.map(({ facts }) => facts)),
      decisions: byTime(parts.map(({ decisions }) => decisions)),
      gotchas: byTime(parts.map(({ gotchas }) => gotchas)),
      problems: parts.flatMap(({ problems }) => problems),
    };
  }

  /** Writes to the store of the repository in `folder`, with that repository's own path for the cited file. */
  append(folder: string | undefined, record: FactRecord): void {
    if (!folder) return this.own.append(record);
    const { store } = this.nested.find((member) => member.folder === folder)!, { evidence } = record;
    if (evidence.file && !isWithin(evidence.file, folder)) {
      throw new RepoloreError(
        "invalid_argument",
        `${evidence.file} is outside ${folder}, whose store has this fact. Add a fact that supersedes it. Nothing was written.`,
      );
    }
    const file = evidence.file && (evidence.file.slice(folder.length + 1) || ".");
    store.append({ ...record, evidence: { ...evidence, file } });
  }
}

/** Oldest first. One store's entries stay in the order of its file. */
function byTime<T extends { readonly ts: string }>(lists: readonly (readonly T[])[]): readonly T[] {
  const filled = lists.filter((list) => list.length > 0);
  return filled.length === 1 ? filled[0] : filled.flat().sort((a, b) => comparePaths(a.ts, b.ts));
}
