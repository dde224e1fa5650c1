import { advise } from "../../base/advice.ts";
import { byRelevance } from "../../analysis/recall.ts";
import { RepoloreError } from "../../base/errors.ts";
import { didYouMean } from "../../base/nearest.ts";
import { clip } from "../../base/text.ts";
import { oneLine } from "../../base/wording.ts";
import { type CheckedFact, FACT_STATUSES } from "../../model/memory.ts";
import { describeProblem } from "../../model/problem.ts";
import { factAsJson, showFact } from "../../render/memory.ts";
import { renderReport } from "../../render/report.ts";
import { type AnswerView, largestPassing } from "../../render/view.ts";
import { toRepositoryPath } from "../frame/find_path.ts";
import { defineTool } from "../frame/tool.ts";
import { OpenMemory, ROOT_PARAM } from "./open_memory.ts";

export const listFacts = defineTool({
  name: "list_facts",
  group: "memory",
  description:
    "List recorded facts, each with its status against today's code. Use it to filter, or to find an id.",
  command: { name: "list-facts", defaults: { limit: 0, token_budget: 1_000_000_000 } },
  params: {
    tag: { type: "string" },
    source_file: { type: "string", refersTo: "file" },
    since: { type: "string", description: "Date or timestamp" },
    query: { type: "string" },
    status: { type: "string", values: FACT_STATUSES },
    limit: { type: "integer", min: 0, default: 20, description: "The last N; 0 for all" },
    path: ROOT_PARAM,
  },
  defaultFormat: "json",
  paged: true,
  async run({ tag, source_file, since, query, status, limit, path }, context) {
    const memory = await OpenMemory.at(path, context);
    const { active, problems, ended } = (await memory.joined()).facts();
    if (active.length + ended.size === 0 && problems.length > 0) {
      throw new RepoloreError("unreadable", `No fact could be read. ${describeProblem(problems[0])}.`);
    }
    context.report(problems);
    const from = since === undefined ? undefined : parseMoment(since);
    const matching = query === undefined
      ? undefined
      : new Set(byRelevance(active, { task: query }, { onlyRelevant: true }));
    const facts = active.filter((fact) =>
      (tag === undefined || fact.tags.some((each) => each.toLowerCase() === tag.toLowerCase())) &&
      (from === undefined || Date.parse(fact.ts) >= from) &&
      (query === undefined || matching?.has(fact) || fact.claim.toLowerCase().includes(query.toLowerCase()))
    );
    const file = source_file && toRepositoryPath(source_file, memory.folder.root);
    const isInFile = ({ fact, current }: CheckedFact) =>
      [fact.evidence.file, current?.file].some((each) => each && `/${each}/`.includes(`/${file}/`));
    // Only a filter on what the check finds needs every fact checked.
    const checked = await memory.check(status || file ? facts : facts.slice(-limit));
    const kept = checked.filter((each) => (!status || each.status === status) && (!file || isInFile(each)))
      .slice(-limit);
    return {
      facts: (await memory.explain(kept.toReversed())).reverse(),
      whenEmpty: kept.length > 0 ? "" : missAdvice(active, tag),
    };
  },
  markdown: ({ facts, whenEmpty }, view) =>
    renderReport({ sections: [{ items: facts.map(showFact), whenEmpty }] }, view),
  json: ({ facts }, view) => factsAsJson(facts, view),
});

function missAdvice(active: readonly { tags: readonly string[] }[], tag?: string): string {
  if (active.length === 0) return advise("No facts. add_fact records one.");
  const tags = new Set(active.flatMap((fact) => fact.tags.map((each) => oneLine(each.toLowerCase(), 60))));
  const meant = tag === undefined || tags.has(tag.toLowerCase()) ? "" : didYouMean(tag, tags, "the tag ");
  return `No facts fit, of ${active.length}.${meant || " Leave out a filter."}`;
}

function parseMoment(text: string): number {
  const match = /^(\d{4}-\d\d(?:-\d\d)?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i.exec(
    text.trim(),
  );
  const moment = match ? Date.parse(match[2] ? `${match[1]}T${match[2]}${match[3] ?? "Z"}` : match[1]) : NaN;
  if (!Number.isNaN(moment)) return moment;
  throw new RepoloreError(
    "invalid_argument",
    `since must be like 2026-01-31 or 2026-01-31T12:00:00Z; got ${JSON.stringify(clip(text, 40))}.`,
  );
}

/** The answer has to be a bare array of facts, so what it leaves out is noted on its last element. */
function factsAsJson(
  facts: readonly CheckedFact[],
  { offset, budget, tokenizer, warnings }: AnswerView,
): string {
  const rest = facts.slice(offset).map(factAsJson);
  const draw = (count: number) => {
    const notes = {
      ...count < rest.length &&
        { _omitted: `${rest.length - count} later facts: offset=${offset + count}, or raise token_budget` },
      ...warnings.length > 0 && { _warnings: warnings },
    };
    if (count === 0) return JSON.stringify(rest.length > 0 ? [notes] : []);
    return JSON.stringify([...rest.slice(0, count - 1), { ...rest[count - 1], ...notes }]);
  };
  if (tokenizer.fits(draw(rest.length), budget)) return draw(rest.length);
  const count = largestPassing(0, rest.length, (trial) => tokenizer.fits(draw(trial), budget));
  return count < 0 ? "[]" : draw(count);
}
