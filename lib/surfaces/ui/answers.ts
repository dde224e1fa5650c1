import { ownershipOf } from "../../analysis/history/ownership.ts";
import { RepoloreError } from "../../base/errors.ts";
import { renderReport } from "../../render/report.ts";
import { riskReportOf } from "../../render/risks.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import { callTool } from "../../tools/frame/call.ts";
import { type CallOptions, ToolContext } from "../../tools/frame/context.ts";
import { type ArgsOf, type Params, readArguments } from "../../tools/frame/params.ts";
import { coverageOf, openRepository } from "../../tools/frame/repository.ts";
import type { Session } from "../../tools/frame/session.ts";
import { TOOLS_BY_NAME } from "../../tools/frame/tool.ts";
import { gatherRisks } from "../../tools/risk/risk_report.ts";
import { Project } from "../tui/project.ts";
import { articleOf } from "./article.ts";
import type { Api, Article } from "./data.ts";
import { measuresOf, monthlyActivity } from "./measures.ts";

/** `signal` aborts when the page no longer waits for the answer. */
export type Answers = {
  readonly [Route in keyof Api]: (
    given: Readonly<Record<string, unknown>>,
    signal?: AbortSignal,
  ) => Promise<Api[Route][1]>;
};

const ARTICLE_BUDGET = 20_000;
const EVERYTHING = 1_000_000_000;
const RISKS_LISTED = 30;
const PATHS_LISTED = 50;
const TEXT = { type: "string", default: "" } as const;
const PATH = { path: { type: "string", required: true } } as const;
const TICKED = { place: TEXT, paths: { type: "list", required: true } } as const;

function read<const P extends Params>(params: P, given: Readonly<Record<string, unknown>>): ArgsOf<P> {
  return readArguments(params, given, (message) => {
    throw new RepoloreError("invalid_argument", message.replace(" was ignored", ""));
  });
}

/** Everything that the page can ask about the session's repository, from the tools that agents use. */
export function answersFor(session: Session, { signal, onProgress }: CallOptions): Answers {
  let progress = { done: 0, total: 0 };
  const options: CallOptions = {
    signal,
    onProgress(done, total) {
      progress = { done, total };
      onProgress?.(done, total);
    },
  };
  const open = (context = new ToolContext(session, options)) => openRepository(undefined, context);

  async function call(name: string, args: Record<string, unknown>, format = "json"): Promise<string> {
    const { text, error } = await callTool(TOOLS_BY_NAME.get(name)!, { ...args, format }, session, options);
    if (!error) return text;
    throw new RepoloreError(
      error,
      format === "json" ? JSON.parse(text).error.message : text.replace(/^.*?: /, ""),
    );
  }

  async function article(name: string, args: Record<string, unknown> = {}): Promise<Article> {
    const [{ state }, text] = await Promise.all([
      open(),
      call(name, { ...args, token_budget: ARTICLE_BUDGET }, "markdown"),
    ]);
    return articleOf(text, (path) => state.indexOf(path) >= 0);
  }

  /** The project last chosen for packing, which keeps its files' token counts. */
  let chosen: { place: string; project: Project } | undefined;
  async function choose(place: string): Promise<Project> {
    const project = await Project.open(place || session.options.repo!, session, options);
    chosen = { place, project };
    return project;
  }

  async function ticked(given: Readonly<Record<string, unknown>>) {
    const { place, paths } = read(TICKED, given);
    const project = chosen?.place === place ? chosen.project : await choose(place);
    const [missing] = new Set(paths).difference(new Set(project.paths));
    if (missing === undefined) return { project, paths };
    throw new RepoloreError("not_found", `${missing} is not in ${project.label}. Open the project again.`);
  }

  return {
    name: async () => (await session.open()).source.name,
    progress: () => Promise.resolve(progress),
    async overview() {
      const context = new ToolContext(session, options);
      const [repository, summary] = await Promise.all([open(context), article("repo_summary")]);
      const files = measuresOf(repository, await coverageOf(repository, context));
      const warnings = summary.warnings.length > 0 ? summary.warnings : context.warnings;
      return { summary: { ...summary, warnings }, files, activity: monthlyActivity(repository.history) };
    },
    async risks() {
      const context = new ToolContext(session, options);
      const repository = await open(context);
      const report = riskReportOf(
        {
          ...await gatherRisks(repository, context),
          vulnerabilities: "run `repolore audit`, which asks OSV.",
        },
      );
      const text = renderReport(
        { ...report, sections: report.sections.map((section) => ({ ...section, limit: RISKS_LISTED })) },
        { budget: EVERYTHING, offset: 0, tokenizer: await loadTokenizer() },
      );
      return {
        ...articleOf(text, (path) => repository.state.indexOf(path) >= 0),
        warnings: context.warnings,
      };
    },
    async graph(given) {
      const folders = read({ open: { type: "list" } }, given).open;
      const { moduleGraphOf } = await import("../../analysis/modules/module_graph.ts");
      const { state, history } = await open();
      return await moduleGraphOf(state.graph, history, {
        open: given.open === undefined ? undefined : folders,
      });
    },
    async paths(given) {
      const words = read({ query: TEXT }, given).query.toLowerCase().split(/\s+/);
      const { state } = await open();
      const paths = state.files.map(({ path }) => path)
        .filter((path) => words.every((word) => path.toLowerCase().includes(word)));
      if (words.some(Boolean)) paths.sort((a, b) => a.length - b.length);
      return { paths: paths.slice(0, PATHS_LISTED), total: paths.length };
    },
    async file(given) {
      const { path } = read(PATH, given);
      const { state, history } = await open();
      const file = state.files[state.indexOf(path)];
      if (!file) throw new RepoloreError("not_found", `${path} is not a file of this repository.`);
      return {
        lines: file.parsed.lines,
        role: file.role,
        symbols: file.parsed.definitions.map(({ line, name, signature, parent }) => ({
          line,
          signature: signature || name,
          isMember: parent >= 0,
        })),
        owners: ownershipOf(history, [path]).contributors
          .map(({ author, commits, percent, hasLeft }) => ({ author, commits, percent, hasLeft })),
      };
    },
    why: (given) => article("why_is_this_weird", { file_path: read(PATH, given).path }),
    impact: (given) => article("get_impact", { files: [read(PATH, given).path] }),
    map: async ({ task, budget }) =>
      JSON.parse(await call("get_repo_map", { task, token_budget: budget, explain: true })),
    facts: async ({ path }) =>
      JSON.parse(await call("list_facts", { source_file: path, limit: 0, token_budget: EVERYTHING })),
    addFact: async ({ claim, file, lines }) => JSON.parse(await call("add_fact", { claim, file, lines })),
    updateFact: async ({ id, action }) => JSON.parse(await call("update_fact", { id, action })),
    async project(given) {
      const { label, paths } = await choose(read({ place: TEXT }, given).place);
      return { label, paths };
    },
    async tokens(given, waiting) {
      const { project, paths } = await ticked(given);
      const tokens = await project.countTokens(paths, () => !waiting?.aborted);
      if (tokens === undefined) throw new RepoloreError("cancelled", "The count was cancelled.");
      return { tokens };
    },
    async pack(given) {
      const { project, paths } = await ticked(given);
      const { text, tokens, data } = await project.pack(paths);
      return { text, tokens, files: data.files.length };
    },
  };
}
