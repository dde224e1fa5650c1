import { advise } from "../../base/advice.ts";
import type { Texts } from "../../analysis/uses/word_lines.ts";
import type { Application } from "../../application/application.ts";
import { memoize } from "../../base/collections.ts";
import { plural } from "../../base/wording.ts";
import type { References } from "../../graph/references.ts";
import { emptyHistory, type History } from "../../model/history.ts";
import { NOTEBOOK_LINES } from "../../model/notebook.ts";
import { describeProblem, type Problem } from "../../model/problem.ts";
import type { WorkTree } from "../../model/work_tree.ts";
import { textsOf } from "../../workspace/file_texts.ts";
import type { Refresh } from "../../workspace/indexer.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Session } from "./session.ts";

const NOT_READ_YET = emptyHistory("History is still being read.");

const notebooksOf = memoize(({ files }: RepoState) =>
  files.filter(({ languageId }) => languageId === "notebook").map(({ path }) => path)
);

export interface CallOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
  /** Those that the call starts with. */
  readonly warnings?: readonly string[];
}

/** What a tool has at hand during one call. */
export class ToolContext {
  readonly signal?: AbortSignal;
  /** By `performance.now()`. A listing that began later has all that was saved before the call. */
  readonly startedAt = performance.now();
  /** The call's `offset`, for a tool that prepares only the page that it shows. */
  offset = 0;
  /** The call's `token_budget`. */
  budget = Infinity;
  readonly #warnings = new Set<string>();
  readonly #problems = new Set<string>();
  readonly #ifShown = new Map<string, string>();
  readonly #resolved = new Set<Workspace>();
  #notebooks: readonly string[] = [];
  readonly #workTrees = new Map<Workspace, WorkTree>();
  /** One call sees one state of a repository, however many of its parts ask. */
  readonly #refreshes = new Map<Workspace, Promise<Refresh>>();

  constructor(readonly session: Session, private readonly options: CallOptions) {
    this.signal = options.signal;
    options.warnings?.forEach((warning) => this.warn(warning));
  }

  /** Those about the call come before those about single files, which may be many. */
  get warnings(): string[] {
    for (const workspace of this.#resolved) this.report(workspace.syntaxes.problems);
    return [...this.#warnings.union(this.#problems)];
  }

  /** The further warnings that an answer with this text needs. */
  warningsAbout(text: string): string[] {
    const shown = this.#ifShown.entries().filter(([path, warning]) =>
      text.includes(path) && !this.#problems.has(warning)
    );
    const citesNotebook = this.#notebooks.some((path) => text.includes(path));
    return [...citesNotebook ? [advise(NOTEBOOK_LINES)] : [], ...shown.map(([, warning]) => warning)];
  }

  /** The parts of the repository that this call could not see. A miss may lie there. */
  get gaps(): string[] {
    return [...this.#workTrees.values()].flatMap(({ gaps }) => gaps.map(({ message }) => message));
  }

  /** Known once this call has refreshed the workspace. */
  workTreeOf(workspace: Workspace): WorkTree | undefined {
    return this.#workTrees.get(workspace);
  }

  warn(message: string): void {
    this.#warnings.add(message);
  }

  report(problems: readonly Problem[]): void {
    for (const problem of problems) {
      const { path, onlyIfShown } = problem;
      if (path !== undefined && onlyIfShown) this.#ifShown.set(path, describeProblem(problem));
      else (path === undefined ? this.#warnings : this.#problems).add(describeProblem(problem));
    }
  }

  /** The repository as it is now. What could not be indexed becomes a warning, unless `quietly`: for answers that name their own files.
   * With `ifShown`, only where the answer names the file: for one that says itself what it could not search. */
  async refresh(
    workspace: Workspace,
    { full = false, toTheEnd = false, quietly = false, ifShown = false } = {},
  ): Promise<Refresh> {
    const waitMs = toTheEnd ? undefined : this.session.options.indexWaitMs;
    if (full || !this.#refreshes.has(workspace)) {
      this.#refreshes.set(
        workspace,
        workspace.refresh({ ...this.options, full, waitMs, since: this.startedAt }),
      );
    }
    const refresh = await this.#refreshes.get(workspace)!;
    const { pending, files, problems } = refresh.state;
    if (pending > 0) {
      this.warn(
        `Indexing is still running: this answer leaves out ${plural(pending, "file")} of ${files.length}. ${
          advise("Ask again soon, or use refresh_cache to wait.")
        }`,
      );
    }
    this.#workTrees.set(workspace, refresh.workTree);
    this.#notebooks = notebooksOf(refresh.state);
    this.report([
      ...workspace.cacheProblems,
      ...quietly ? [] : toTheEnd ? problems : this.#saidOnce(workspace, problems, ifShown),
    ]);
    return refresh;
  }

  /** After the first time, a file's problem is told only with that file. A part that is absent bears on every answer. */
  #saidOnce({ source }: Workspace, problems: readonly Problem[], ifShown: boolean): Problem[] {
    const { toldOf } = this.session, { gaps } = this;
    return problems.map((problem) => {
      const key = `${source.label} ${describeProblem(problem)}`, isTold = ifShown || toldOf.has(key);
      if (!ifShown) toldOf.add(key);
      return isTold && !gaps.includes(problem.message) ? { ...problem, onlyIfShown: true } : problem;
    });
  }

  /** Reads a state's files by position, with their secrets masked. One that cannot be read becomes a warning. */
  textReader(workspace: Workspace, { files }: RepoState): (file: number) => Promise<string | undefined> {
    return async (file) => {
      const { text, problem } = await textsOf(workspace).read(files[file], this.signal);
      if (problem) this.report([{ path: files[file].path, message: problem }]);
      return text;
    };
  }

  /** The same, for a search. */
  texts(workspace: Workspace, state: RepoState): Texts {
    return { files: state.files, read: this.textReader(workspace, state), signal: this.signal };
  }

  /** Who uses, calls and implements what in a state of the workspace. A start does without the resolver's code. */
  async references(workspace: Workspace, { graph }: RepoState): Promise<References> {
    this.#resolved.add(workspace);
    return (await import("../../workspace/references.ts")).referencesOf(workspace, graph);
  }

  /** The same, with routes, settings and tables. */
  async application(workspace: Workspace, { graph }: RepoState): Promise<Application> {
    this.#resolved.add(workspace);
    return (await import("../../workspace/application.ts")).applicationOf(workspace, graph);
  }

  /** For an answer that can do without history: it waits no longer for that than for the index. */
  async historyIfReady(workspace: Workspace): Promise<History> {
    const { indexWaitMs } = this.session.options;
    if (indexWaitMs === undefined) return await this.history(workspace);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<undefined>((resolve) =>
      timer = setTimeout(() => resolve(undefined), indexWaitMs)
    );
    const history = await Promise.race([this.history(workspace), late]).finally(() => clearTimeout(timer));
    if (!history) this.warn("History is still being read, so this answer does without it. Ask again soon.");
    return history ?? NOT_READ_YET;
  }

  /** Empty, with the reason in `unavailable`, where there is no history. */
  async history(workspace: Workspace): Promise<History> {
    const history = await workspace.history(this.signal, this.startedAt);
    this.report(history.problems);
    return history;
  }
}
