import { ownershipOf } from "../../analysis/history/ownership.ts";
import { RepoloreError } from "../../base/errors.ts";
import type { Report } from "../../render/report.ts";
import { impactReport } from "../../render/impact.ts";
import { factAsJson } from "../../render/memory.ts";
import { riskReportOf } from "../../render/risks.ts";
import { storyReport } from "../../render/story.ts";
import { fewWarnings } from "../../tools/frame/call.ts";
import { type CallOptions, ToolContext } from "../../tools/frame/context.ts";
import { type ArgsOf, type Params, readArguments } from "../../tools/frame/params.ts";
import { coverageOf, openRepository } from "../../tools/frame/repository.ts";
import { type Given, type Outcome, runTool } from "../../tools/frame/run.ts";
import type { Session } from "../../tools/frame/session.ts";
import type { Tool } from "../../tools/frame/tool.ts";
import { whyIsThisWeird } from "../../tools/history/why_is_this_weird.ts";
import { getImpact } from "../../tools/impact/get_impact.ts";
import { getRepoMap } from "../../tools/map/get_repo_map.ts";
import { addFact } from "../../tools/memory/add_fact.ts";
import { listFacts } from "../../tools/memory/list_facts.ts";
import { updateFact } from "../../tools/memory/update_fact.ts";
import { repoSummary, summaryReport } from "../../tools/profile/repo_summary.ts";
import { gatherRisks } from "../../tools/risk/risk_report.ts";
import { Project } from "../project.ts";
import type { Api, Article } from "./data.ts";
import { measuresOf, monthlyActivity } from "./measures.ts";
import { articleOf } from "./panels.ts";

/** `signal` aborts when the page no longer waits for the answer. */
export type Answers = {
  readonly [Route in keyof Api]: (
    given: Readonly<Record<string, unknown>>,
    signal?: AbortSignal,
  ) => Promise<Api[Route][1]>;
};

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

/** `shown` decides which of the warnings about single files apply. */
function warningsOf(shown: object, context: ToolContext): string[] {
  return fewWarnings([...context.warnings, ...context.warningsAbout(JSON.stringify(shown))]);
}

function withAnyWarnings<R extends object>({ result, context }: Outcome<R>): R {
  const warnings = warningsOf(result, context);
  return warnings.length > 0 ? { ...result, warnings } : result;
}

/** Everything that the page can ask, from the tools that agents use. Whoever sends an answer masks it. */
export function answersFor(session: Session, { signal, onProgress }: CallOptions): Answers {
  let progress = { done: 0, total: 0 };
  const options: CallOptions = {
    signal,
    onProgress(done, total) {
      progress = { done, total };
      onProgress?.(done, total);
    },
  };
  const run = <P extends Params, R>(tool: Tool<P, R>, given: Given<P>) =>
    runTool(tool, given, session, options);
  const open = (context = new ToolContext(session, options)) => openRepository(undefined, context);

  async function article<R>(running: Promise<Outcome<R>>, reportOf: (result: R) => Report): Promise<Article> {
    const [{ state }, { result, context }] = await Promise.all([open(), running]);
    const shown = articleOf(reportOf(result), (path) => state.indexOf(path) >= 0);
    return { ...shown, warnings: warningsOf(shown, context) };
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
      const [repository, summary] = await Promise.all([
        open(context),
        article(run(repoSummary, {}), summaryReport),
      ]);
      const files = measuresOf(repository, await coverageOf(repository, context));
      const warnings = summary.warnings.length > 0 ? summary.warnings : context.warnings;
      return { summary: { ...summary, warnings }, files, activity: monthlyActivity(repository.history) };
    },
    async risks() {
      const context = new ToolContext(session, options);
      const repository = await open(context);
      const risks = await gatherRisks(repository, context);
      const report = riskReportOf({ ...risks, vulnerabilities: "run `repolore audit`, which asks OSV." });
      const sections = report.sections.map((section) => ({ ...section, limit: RISKS_LISTED }));
      const shown = articleOf({ ...report, sections }, (path) => repository.state.indexOf(path) >= 0);
      return { ...shown, warnings: context.warnings };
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
    why: (given) => article(run(whyIsThisWeird, { file_path: read(PATH, given).path }), storyReport),
    impact: (given) => article(run(getImpact, { files: [read(PATH, given).path] }), impactReport),
    async map({ task, budget }) {
      const { result, context } = await run(getRepoMap, { task, token_budget: budget, explain: true });
      return { ...result, explanation: result.explanation ?? [], warnings: warningsOf(result, context) };
    },
    async facts({ path }) {
      const { result, context } = await run(listFacts, { source_file: path, limit: 0 });
      const facts = result.facts.map(factAsJson), _warnings = warningsOf(facts, context);
      return facts.map((fact, i) =>
        i === facts.length - 1 && _warnings.length > 0 ? { ...fact, _warnings } : fact
      );
    },
    addFact: async ({ claim, file, lines }) => withAnyWarnings(await run(addFact, { claim, file, lines })),
    updateFact: async ({ id, action }) => withAnyWarnings(await run(updateFact, { id, action })),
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
