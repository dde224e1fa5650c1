import { RepoloreError } from "../base/errors.ts";
import { Pacer } from "../base/pacer.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { loadTokenizer } from "../render/tokens.ts";
import { packProject } from "../tools/files/pack.ts";
import { projectGetFile } from "../tools/files/project_get_file.ts";
import { projectSearch } from "../tools/files/project_search.ts";
import { callTool } from "../tools/frame/call.ts";
import { type CallOptions, ToolContext } from "../tools/frame/context.ts";
import { runTool } from "../tools/frame/run.ts";
import type { Session } from "../tools/frame/session.ts";
import type { Tool } from "../tools/frame/tool.ts";
import { getRepoMap } from "../tools/map/get_repo_map.ts";
import { textsOf } from "../workspace/file_texts.ts";
import type { RepoState } from "../workspace/repo_state.ts";
import type { Workspace } from "../workspace/workspace.ts";

const SEARCH_BUDGET = 200_000;
const VIEW_BUDGET = 100_000;

export const GONE = "it is gone";

export interface LeftOut {
  readonly path: string;
  readonly why: string;
}

/** One open project, as the page and the terminal interface use it: through the same tools as an agent. */
export class Project {
  readonly #tokens = new WeakMap<IndexedFile, number>();

  private constructor(
    private readonly place: string,
    private readonly workspace: Workspace,
    private readonly state: RepoState,
    private readonly session: Session,
    private readonly options: CallOptions,
  ) {}

  /** `place` is a folder or a GitHub URL. */
  static async open(place: string, session: Session, options: CallOptions): Promise<Project> {
    const workspace = await session.open(place);
    return new Project(place, workspace, (await workspace.refresh(options)).state, session, options);
  }

  get label(): string {
    return this.workspace.source.label;
  }

  get isLocal(): boolean {
    return this.workspace.source.localRoot !== undefined;
  }

  get paths(): string[] {
    return this.state.files.map(({ path }) => path);
  }

  /** The tokens of the contents that a pack would hold now. Undefined when `isWanted` says to stop. */
  async weigh(
    paths: readonly string[],
    isWanted: () => boolean,
  ): Promise<{ tokens: number; leftOut: LeftOut[] } | undefined> {
    const [{ state }, tokenizer] = await Promise.all([this.workspace.refresh(this.options), loadTokenizer()]);
    const pacer = new Pacer(), leftOut: LeftOut[] = [];
    let tokens = 0;
    for (const path of paths) {
      await pacer.pace(this.options.signal);
      if (!isWanted()) return undefined;
      const file = state.files[state.indexOf(path)];
      if (!file) leftOut.push({ path, why: GONE });
      else if (!this.#tokens.has(file)) {
        const { text, isSecret, problem = "it is binary" } = await textsOf(this.workspace)
          .read(file, this.options.signal);
        if (text === undefined) leftOut.push({ path, why: isSecret ? "it likely holds secrets" : problem });
        else this.#tokens.set(file, tokenizer.count(text));
      }
      tokens += this.#tokens.get(file) ?? 0;
    }
    return { tokens, leftOut };
  }

  /** The files whose path or content has the text. */
  async search(query: string): Promise<{ paths: string[]; isCut: boolean }> {
    const given = { path: this.place, query, token_budget: SEARCH_BUDGET };
    const { result } = await runTool(projectSearch, given, this.session, this.options);
    const { data, note } = result.draft(result.most);
    return { paths: [...new Set(data.matches.map(({ path }) => path))], isCut: note !== undefined };
  }

  read(path: string): Promise<string> {
    return this.#call(projectGetFile, { path: this.place, file_path: path, token_budget: VIEW_BUDGET });
  }

  map(task: string): Promise<string> {
    return this.#call(getRepoMap, { repo_path: this.place, task, format: "markdown" });
  }

  /** Exactly those files, but for the ones that it names as left out. */
  async pack(
    paths: readonly string[],
  ): Promise<{ text: string; tokens: number; files: number; leftOut: LeftOut[] }> {
    const { leftOut } = (await this.weigh(paths, () => true))!;
    const packable = new Set(paths).difference(new Set(leftOut.map(({ path }) => path)));
    const request = { paths: packable, budget: Infinity, mostCharacters: Infinity };
    const context = new ToolContext(this.session, this.options);
    const { text, tokens, data } = await packProject(this.workspace, request, context);
    return { text, tokens, files: data.files.length, leftOut };
  }

  async #call(tool: Tool, args: Record<string, unknown>): Promise<string> {
    const { text, error } = await callTool(tool, args, this.session, this.options);
    if (error) throw new RepoloreError(error, text);
    return text;
  }
}
