import { dirname, join } from "node:path";
import { enclosingRepository, lstatIfPresent, relativeInside } from "../../base/confine.ts";
import { below } from "../../base/paths.ts";
import { JoinedMemory, type NestedStore } from "../../memory/joined_memory.ts";
import type { MemoryFolder } from "../../memory/store.ts";
import { type CheckedFact, type Fact, isIntact, MEMORY_FOLDER } from "../../model/memory.ts";
import { FactChecker } from "../../workspace/memory/fact_checker.ts";
import { openStore } from "../../workspace/memory/open_store.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { REPOSITORY_PARAM } from "../frame/place.ts";

export const ROOT_PARAM = { ...REPOSITORY_PARAM, flag: "root" } as const;

/** Explaining a changed fact runs git once, so a long list explains only its first. */
const MOST_EXPLAINED = 25;

/** The nearest folder, from `folder` up to its repository's top, that has a store; else that top. */
export function memoryRootOf(folder: string): string {
  const top = enclosingRepository(folder);
  for (let at = folder; at !== top && dirname(at) !== at; at = dirname(at)) {
    if (lstatIfPresent(join(at, MEMORY_FOLDER))) return at;
  }
  return top ?? folder;
}

/** A tree's memory, for the length of one call. */
export class OpenMemory {
  #checker?: Promise<FactChecker>;

  private constructor(
    readonly workspace: Workspace,
    /** The tree's own store. */
    readonly folder: MemoryFolder,
    private readonly context: ToolContext,
  ) {}

  static async at(path: string | undefined, context: ToolContext): Promise<OpenMemory> {
    const { session } = context, folder = await session.locate(path), root = memoryRootOf(folder);
    // A session that is confined to a part of a repository sees nothing above that part.
    const workspace = await session.open(session.allows(root) ? root : folder);
    const store = await openStore(workspace, { folder: "", git: workspace.git }, context.signal);
    return new OpenMemory(workspace, store, context);
  }

  /** With the stores of the clones and submodules in the tree, or in the workspace of one of its folders. */
  async joined(within = this.workspace): Promise<JoinedMemory> {
    const { startedAt, signal } = this.context, nested: NestedStore[] = [];
    const prefix = relativeInside(this.folder.root, within.source.localRoot!) ?? "";
    for (const { folder: inner, git } of await within.nestedRepositories(startedAt, signal)) {
      const folder = below(prefix, inner);
      nested.push({ folder, store: await openStore(this.workspace, { folder, git }, signal) });
    }
    return new JoinedMemory(this.folder, nested);
  }

  async check(facts: readonly Fact[]): Promise<CheckedFact[]> {
    if (!facts.some(({ evidence }) => evidence.file)) {
      return facts.map((fact) => ({ fact, status: "unanchored", current: null }));
    }
    const checker = await this.#openChecker();
    const checked = await checker.check(facts);
    this.context.report(checker.problems);
    return checked;
  }

  async explain(facts: readonly CheckedFact[], most = MOST_EXPLAINED): Promise<CheckedFact[]> {
    const changed = facts.filter(({ status }) => status === "changed");
    const inDefinitions = facts.filter((each) => isIntact(each) && each.fact.anchor?.symbol);
    if (changed.length + inDefinitions.length === 0) return [...facts];
    if (changed.length > most) {
      this.context.warn(`Commits are given for the first ${most} of ${changed.length} changed facts.`);
    }
    const checker = await this.#openChecker();
    const explained = new Map(
      (await checker.explain([...changed.slice(0, most), ...inDefinitions.slice(0, most)])).map((
        each,
      ) => [each.fact, each]),
    );
    this.context.report(checker.problems);
    return facts.map((each) => explained.get(each.fact) ?? each);
  }

  #openChecker(): Promise<FactChecker> {
    return this.#checker ??= this.context.refresh(this.workspace, { quietly: true })
      .then(({ state, workTree }) => new FactChecker(this.workspace, state, workTree, this.context.signal));
  }
}
