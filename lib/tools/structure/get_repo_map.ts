import { planMap, ROLES } from "../../analysis/map/plan.ts";
import { renderRepoMap } from "../../render/repo_map.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import { findPath } from "../frame/find_path.ts";
import { defineTool } from "../frame/tool.ts";
import { countSourceFiles } from "./index_stats.ts";

export const getRepoMap = defineTool({
  name: "get_repo_map",
  group: "map",
  description:
    "Get a ranked map of files and definitions, with line numbers, within a token budget. Call it first: with `task` it shows where to work; without, a tour of the repository.",
  command: { name: "map", positionals: ["repo_path"] },
  params: {
    repo_path: { type: "string", description: "Repository folder", flag: "path" },
    task: {
      type: "string",
      description: "What you are about to do: a line, or a bug report with its traceback",
    },
    role: { type: "string", values: ROLES, default: "planner" },
    focus_files: { type: "list", description: "Files or folders you are working in", flag: "focus" },
    changed_files: { type: "list", description: "For reviewer; by default taken from git", flag: "changed" },
    line_numbers: { type: "boolean", default: true },
  },
  defaultFormat: "json",
  budget: 4000,
  budgetsItself: true,
  async run(args, context) {
    const started = performance.now();
    const workspace = await context.session.open(args.repo_path);
    const refresh = await context.refresh(workspace);
    const { state } = refresh;
    const find = (paths: string[]) =>
      paths.flatMap((path) => findPath(state.files, path, workspace.source.localRoot).files);
    const request = {
      role: args.role,
      task: args.task,
      focus: find(args.focus_files),
      changed: find(args.changed_files),
    };
    const files = planMap(state.graph, request, Math.max(60, context.budget / 20));
    const map = renderRepoMap(files, {
      budget: context.budget,
      lineNumbers: args.line_numbers,
      tokenizer: await loadTokenizer(),
    });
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
    };
  },
  markdown: ({ repo_map }) => repo_map,
  json: (result, { warnings }) => JSON.stringify({ ...result, warnings }),
});
