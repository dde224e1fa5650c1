import type { Coverage } from "../../analysis/coverage/coverage.ts";
import { RepoloreError } from "../../base/errors.ts";
import { type CheckAnswer, checkReport } from "../../render/findings.ts";
import { type ImpactAnswer, impactReport } from "../../render/impact.ts";
import { pagedJson } from "../../render/json.ts";
import { relatedAsJson } from "../../render/memory.ts";
import { renderReport } from "../../render/report.ts";
import type { ToolContext } from "../frame/context.ts";
import { coverageOf, openRepository, PATH_PARAM, type Repository } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { factsAtStake } from "../memory/facts_at_stake.ts";
import type { ImpactQuestion } from "./find_subjects.ts";

/** What both the check and the whole answer start from. */
async function judge(
  repository: Repository,
  question: ImpactQuestion,
  context: ToolContext,
  isCheck = false,
) {
  // These need the languages, which a start does without.
  const [{ findSubjects }, { impactOf }, { gatherFindings }] = await Promise.all([
    import("./find_subjects.ts"),
    import("../../analysis/impact/impact.ts"),
    import("./findings.ts"),
  ]);
  const change = await findSubjects(repository, question, context), { subjects, changes } = change;
  const judged = { ...repository, ...change.tree };
  const application = await context.application(judged.workspace, judged.state);
  const impact = await impactOf(application, repository.history, subjects, context.signal, isCheck);
  const findings = changes && !change.isLaterTree ? await gatherFindings(judged, subjects, context) : [];
  const unread = changes?.files.filter(({ binary, filter }) => binary || filter).length ?? 0;
  const checked = {
    files: subjects.length,
    definitions: impact.definitions.length,
    unread: unread || undefined,
  };
  return { change, judged, application, impact, findings, checked };
}

async function gatherCheck(
  repository: Repository,
  question: ImpactQuestion,
  context: ToolContext,
): Promise<CheckAnswer> {
  if (question.symbol !== undefined || question.files?.length) {
    throw new RepoloreError(
      "invalid_argument",
      "check is for a change that is made. Leave out files and symbol, or give commit.",
    );
  }
  const { change, findings, checked, impact: { tests, testCommands } } = await judge(
    repository,
    question,
    context,
    true,
  );
  if (change.isLaterTree) {
    throw new RepoloreError(
      "too_large",
      "That commit is too far from today's files to be checked. Check it out first.",
    );
  }
  return { subject: change.title, findings, checked, tests, testCommands };
}

export async function gatherImpact(
  repository: Repository,
  question: ImpactQuestion,
  context: ToolContext,
): Promise<ImpactAnswer> {
  const [{ change, judged, application, impact, findings, checked }, { reviewOf }, { entitiesReached }] =
    await Promise.all([
      judge(repository, question, context),
      import("../../analysis/impact/review.ts"),
      import("../../analysis/impact/entities_reached.ts"),
    ]);
  const { _citation, ...review } = reviewOf(
    judged,
    change,
    impact,
    await coverageAt(judged, repository, context),
  );
  const memory = await factsAtStake(repository.workspace, context, change.subjects, review.isDiff);
  return {
    findings,
    checked: review.isDiff && !change.isLaterTree ? checked : undefined,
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
    "Find what a change forgot or broke, and the tests to run. By default the uncommitted change; with files or symbol, a planned one.",
  command: { name: "impact", positionals: ["files"] },
  params: {
    files: { type: "list", refersTo: "file" },
    symbol: { type: "string", description: "As find_symbol's name" },
    commit: { type: "string", description: "A commit, a..b or main...HEAD" },
    check: { type: "boolean", description: "Only findings and tests" },
    full: { type: "boolean", description: "All callers, files and reviewers" },
    path: PATH_PARAM,
  },
  defaultFormat: "markdown",
  paged: true,
  async run(
    { path, check, full, ...question },
    context,
  ): Promise<CheckAnswer | (ImpactAnswer & { full?: boolean })> {
    const repository = await openRepository(path, context, {
      ifShown: question.symbol === undefined && question.files.length === 0,
    });
    return check
      ? await gatherCheck(repository, question, context)
      : { ...await gatherImpact(repository, question, context), full };
  },
  fails: (answer) => !("memory" in answer) && answer.findings.some(({ level }) => level === "broken"),
  markdown: (answer, view) =>
    renderReport("memory" in answer ? impactReport(answer, answer.full) : checkReport(answer), view),
  json: (result, view) =>
    pagedJson(
      "memory" in result ? { ...result, full: undefined, memory: relatedAsJson(result.memory) } : result,
      view,
    ),
});
