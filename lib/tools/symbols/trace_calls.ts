import { distinctTargets } from "../../analysis/calls/places.ts";
import { RepoloreError } from "../../base/errors.ts";
import { oneLine } from "../../base/wording.ts";
import { Paged } from "../../render/json.ts";
import { renderReport } from "../../render/report.ts";
import { type TraceAnswer, traceReport } from "../../render/trace.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { definitionsMeant, routesNamed } from "../frame/entities.ts";
import { REPOSITORY_PARAM } from "../frame/place.ts";
import { defineTool } from "../frame/tool.ts";

const DEPTH = { between: 10, from: 2, to: 5 };
const MOST_STARTS = 8;
const UNRESOLVED_LISTED = 20;

export const traceCalls = defineTool({
  name: "trace_calls",
  group: "map",
  description:
    "Follow calls across files. With both ends, the shortest paths; with `from`, its callees; with `to`, the ways in.",
  command: { name: "trace", positionals: ["from", "to"] },
  params: {
    from: { type: "string", description: "As find_symbol's name" },
    to: { type: "string" },
    depth: { type: "integer", min: 1 },
    path: REPOSITORY_PARAM,
  },
  defaultFormat: "markdown",
  budget: 3000,
  paged: true,

  async run({ from, to, depth, path }, context): Promise<TraceAnswer> {
    const workspace = await context.session.open(path);
    if (from === undefined && to === undefined) {
      throw new RepoloreError("invalid_argument", "Give from, to or both: a name, or Class.method.");
    }

    const { state } = await context.refresh(workspace);
    return await gatherTrace(workspace, state, { from, to, depth }, context);
  },

  markdown: (trace, view) => renderReport(traceReport(trace), view),

  json: ({ paths, beyond, unresolved }) => ({
    paths: Paged.list(paths),
    not_followed: beyond,
    unresolved_count: unresolved.length,
    unresolved: unresolved.slice(0, UNRESOLVED_LISTED),
  }),
});

export async function gatherTrace(
  workspace: Workspace,
  state: RepoState,
  { from, to, ...args }: Partial<Pick<TraceAnswer, "from" | "to" | "depth">>,
  context: ToolContext,
): Promise<TraceAnswer> {
  const { graph } = state;
  const application = await context.application(workspace, state);
  const fromRoutes = await routesNamed(application, from ?? "");
  const endsOf = async (name: string | undefined) => {
    const found = name === undefined
      ? []
      : distinctTargets(graph, (await definitionsMeant(application, state, name, context)).ids);
    if (found.length > 1) {
      const taken = found.length > MOST_STARTS ? `the first ${MOST_STARTS} are` : "all are";
      context.warn(
        `${found.length} definitions are named ${
          oneLine(name!, 80)
        }, and ${taken} traced. Choose one as file:name.`,
      );
    }
    return found.slice(0, MOST_STARTS);
  };
  const depth = args.depth ?? (from && to ? DEPTH.between : from ? DEPTH.from : DEPTH.to);
  const request = { to: await endsOf(to), depth, signal: context.signal };
  const { traceCalls } = await import("../../analysis/calls/trace.ts");
  const { traceFromRoutes, withWaysFromRoutes } = await import("../../analysis/calls/route_trace.ts");
  const trace = fromRoutes
    ? await traceFromRoutes(application, fromRoutes.slice(0, MOST_STARTS), request)
    : await traceCalls(application, { ...request, from: await endsOf(from) });
  return { from, to, depth, ...from ? trace : await withWaysFromRoutes(application, trace, request.to) };
}
