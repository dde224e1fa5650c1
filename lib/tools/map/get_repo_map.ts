import { advise } from "../../base/advice.ts";
import { planMap, type PlannedFile, ROLES, withRouteNotes } from "../../analysis/map/plan.ts";
import { shortened } from "../../analysis/rank/long_report.ts";
import { mayHoldHandlers } from "../../application/frameworks/mod.ts";
import { RepoloreError } from "../../base/errors.ts";
import { showPath } from "../../base/wording.ts";
import { emptyHistory } from "../../model/history.ts";
import { isIntact, NOTHING_RELATED } from "../../model/memory.ts";
import { type RenderedMap, renderRepoMap } from "../../render/repo_map.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { findPath } from "../frame/find_path.ts";
import { GITHUB_PARAMS, REPOSITORY_PARAM } from "../frame/place.ts";
import { defineTool } from "../frame/tool.ts";
import { relatedMemory } from "../memory/related.ts";
import { filesUnderReview } from "./files_under_review.ts";
import { countSourceFiles } from "./index_stats.ts";

const NO_HISTORY = emptyHistory("History was turned off.");
const FULL_SHARE = 0.9;
const SMALLEST_FILLED = 50;
const MOST_FACTS = 200;
/** Routes are read only when one of the first files may handle some. */
const FILES_TRIED = 20;

export const getRepoMap = defineTool({
  name: "get_repo_map",
  group: "map",
  description:
    "Get a ranked map of files and definitions. With `task`, those around that work; without, a tour.",
  command: { name: "map", positionals: ["repo_path"], isCheckable: true },
  params: {
    repo_path: { ...REPOSITORY_PARAM, flag: "path" },
    task: {
      type: "string",
      description: "A line or a bug report",
    },
    role: { type: "string", values: ROLES, default: "planner" },
    focus_files: {
      type: "list",
      refersTo: "file",
      flag: "focus",
    },
    changed_files: {
      type: "list",
      refersTo: "file",
      description: "For reviewer; by default from git",
      flag: "changed",
    },
    history: { type: "boolean", default: true, description: "False ranks by the files alone" },
    explain: { type: "boolean", description: "Add signals, outside the budget" },
    line_numbers: { type: "boolean", default: true },
    ...GITHUB_PARAMS,
  },
  defaultFormat: "json",
  budget: 4000,
  budgetsItself: true,
  usesNetwork: true,
  async run(args, context) {
    const started = performance.now();
    const workspace = await context.session.open({ path: args.repo_path, repo: args.repo, ref: args.ref });
    const [refresh, history, tokenizer] = await Promise.all([
      context.refresh(workspace),
      args.history ? context.historyIfReady(workspace) : NO_HISTORY,
      loadTokenizer(),
    ]);
    const { state } = refresh;
    const focus = findAll(args.focus_files, state, workspace, context);
    const changed = args.role === "reviewer" && args.changed_files.length === 0
      ? await filesUnderReview(workspace, state, history, context)
      : findAll(args.changed_files, state, workspace, context);
    context.report(state.graph.problems);

    // Following a fact can take history, so a map of the files alone has none.
    const memory = !args.history ? NOTHING_RELATED : await relatedMemory(workspace, context, {
      keeps: isIntact,
      text: args.task,
      limit: MOST_FACTS,
      ranksOnly: true,
    });

    const { budget } = context, { notice } = shortened(args.task ?? "");
    if (notice) context.warn(notice);
    const request = { role: args.role, task: args.task, focus, changed, ...memory };
    const plan = await planMap(state.graph, history, request, context.textReader(workspace, state));
    let files: PlannedFile[];
    let map: RenderedMap;
    // Few files are needed to fill a budget, unless they turn out to hold little.
    for (let count = Math.ceil(20 + budget / 100);; count *= 4) {
      files = plan.files(count);
      if (files.slice(0, FILES_TRIED).some(({ path }) => mayHoldHandlers(state.files[state.indexOf(path)]))) {
        files = withRouteNotes(
          state.graph,
          files,
          await (await context.application(workspace, state)).routes(),
        );
      }
      map = renderRepoMap(files, { budget, lineNumbers: args.line_numbers, tokenizer });
      if (
        plan.isSure || count > 2 * state.files.length || map.tokens >= budget * FULL_SHARE ||
        budget < SMALLEST_FILLED
      ) {
        break;
      }
    }
    if (plan.isTaskUnmatched) {
      context.warn(
        "No file has any of the task's words, so the map ignores the task. Try the code's own terms.",
      );
    }
    if (map.text === "") {
      context.warn(
        state.files.length === 0
          ? "The folder has no files to map."
          : advise("Nothing fits: raise token_budget."),
      );
    }
    const counts = countSourceFiles(refresh);
    return {
      repo_map: map.text,
      stats: {
        files: counts.files,
        files_parsed_now: counts.parsed,
        files_from_cache: counts.cached,
        cache_hit_ratio: Math.round(1000 * counts.cached / (counts.files || 1)) / 1000,
        moved: refresh.moved,
        deleted: refresh.deleted,
        symbols_total: counts.definitions,
        symbols_included: map.definitions,
        est_tokens: map.tokens,
        elapsed_ms: Math.round(performance.now() - started),
      },
      explanation: args.explain ? explain(files, map) : undefined,
    };
  },
  markdown: ({ repo_map, explanation }) =>
    !explanation
      ? repo_map
      : `${repo_map}\n# Signals\n${
        explanation.map(({ path, signals }) =>
          `# ${showPath(path)}: ${Object.entries(signals).map((pair) => pair.join(" ")).join(", ")}`
        ).join("\n")
      }`,
  json: (result, { warnings }) => JSON.stringify({ ...result, warnings }),
});

/** A path that is not there may be about to be written, or just deleted, so it costs a warning and not the map. */
function findAll(
  paths: readonly string[],
  state: RepoState,
  workspace: Workspace,
  context: ToolContext,
): number[] {
  return paths.flatMap((path) => {
    try {
      return findPath(state.files, path, workspace.source.localRoot, context.workTreeOf(workspace)).files;
    } catch (error) {
      if (!(error instanceof RepoloreError) || error.code === "path_traversal") throw error;
      context.warn(error.message);
      return [];
    }
  });
}

function explain(
  files: readonly PlannedFile[],
  { paths }: RenderedMap,
): { path: string; signals: Record<string, number> }[] {
  const shown = new Set(paths);
  return files.filter(({ path }) => shown.has(path)).map(({ path, signals }) => ({
    path,
    signals: Object.fromEntries(signals().map(([name, amount]) => [name, Number(amount.toFixed(2))])),
  }));
}
