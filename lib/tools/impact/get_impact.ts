import type { Coverage } from "../../analysis/coverage/coverage.ts";
import { type ImpactAnswer, impactReport } from "../../render/impact.ts";
import { pagedJson } from "../../render/json.ts";
import { relatedAsJson } from "../../render/memory.ts";
import { renderReport } from "../../render/report.ts";
import type { ToolContext } from "../frame/context.ts";
import { coverageOf, openRepository, PATH_PARAM, type Repository } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { factsAtStake } from "../memory/facts_at_stake.ts";
import type { ImpactQuestion } from "./find_subjects.ts";
export async function gatherImpact(
  repository: Repository,
  question: ImpactQuestion,
  context: ToolContext,
): Promise<ImpactAnswer> {
  // These need the languages, which a start does without.
  const [{ findSubjects }, { impactOf }, { reviewOf }, { entitiesReached }] = await Promise.all([
    import("./find_subjects.ts"),
    import("../../analysis/impact/impact.ts"),
    import("../../analysis/impact/review.ts"),
    import("../../analysis/impact/entities_reached.ts"),
  ]);
  const change = await findSubjects(repository, question, context);
  const judged = { ...repository, ...change.tree };
  const application = await context.application(judged.workspace, judged.state);
  const impact = await impactOf(application, repository.history, change.subjects, context.signal);
  const { _citation, ...review } = reviewOf(
    judged,
    change,
    impact,
    await coverageAt(judged, repository, context),
  );
  const memory = await factsAtStake(repository.workspace, context, change.subjects, review.isDiff);
  return {
    ...review,
    ...await entitiesReached(application, change, impact),
    memory,
    linesAt: change.tree && change.changes?.target,
    _citation,
  };
}

/** A report is of today's lines, so it is stale for a file that was different in the judged tree. */
async function coverageAt(judged: Repository, today: Repository, context: ToolContext): Promise<Coverage> {
  const coverage = await coverageOf(today, context);
  const keyOf = ({ state }: Repository, path: string) => state.files[state.indexOf(path)]?.contentKey;
  const files = Array.from(
    coverage.byPath,
    ([path, measured]) =>
      [path, keyOf(judged, path) === keyOf(today, path) ? measured : { ...measured, isStale: true }] as const,
  );
  return { ...coverage, byPath: new Map(files) };
}

export const getImpact = defineTool({
  name: "get_impact",
  group: "history",
  description:
    "See what a change affects: callers, files that usually change too, tests to run and reviewers. With no arguments, the uncommitted change.",
  command: { name: "impact", positionals: ["files"] },
  params: {
    files: { type: "list", refersTo: "file" },
    symbol: { type: "string", description: "As find_symbol's name" },
    commit: { type: "string", description: "A commit, a..b or main...HEAD" },
    path: PATH_PARAM,
  },
  defaultFormat: "markdown",
  paged: true,
  run: async ({ path, ...question }, context) =>
    await gatherImpact(await openRepository(path, context), question, context),
  markdown: (answer, view) => renderReport(impactReport(answer), view),
  json: (result, view) => pagedJson({ ...result, memory: relatedAsJson(result.memory) }, view),
});
