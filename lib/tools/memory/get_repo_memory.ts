import { advise } from "../../base/advice.ts";
import { byRelevance } from "../../analysis/recall.ts";
import { RepoloreError } from "../../base/errors.ts";
import { plural } from "../../base/wording.ts";
import { type Decision, isDoubtful } from "../../model/memory.ts";
import { Paged } from "../../render/json.ts";
import {
  factAsJson,
  QUOTED_NOTICE,
  showDecision,
  showDecisionTitle,
  showFact,
  showGotcha,
} from "../../render/memory.ts";
import { renderReport, type Section } from "../../render/report.ts";
import { largestPassing, type View } from "../../render/view.ts";
import { findPath, toRepositoryPath } from "../frame/find_path.ts";
import { defineTool } from "../frame/tool.ts";
import { OpenMemory, ROOT_PARAM } from "./open_memory.ts";

/** Decisions are long, so past this share of the budget they are listed by title. */
const DECISIONS_SHARE = 0.35;

export const getRepoMemory = defineTool({
  name: "get_repo_memory",
  group: "memory",
  description: "Recall recorded facts, decisions and gotchas before a task. Outdated facts are marked.",
  command: { name: "show" },
  params: {
    task: { type: "string", description: "Ranks the entries" },
    files: { type: "list", refersTo: "file", flag: "file" },
    fact_limit: { type: "integer", min: 0, default: 50, flag: "limit" },
    path: ROOT_PARAM,
  },
  defaultFormat: "markdown",
  paged: true,
  async run({ task, files, fact_limit, path }, context) {
    const memory = await OpenMemory.at(path, context);
    const { facts, decisions, gotchas, problems } = (await memory.joined()).read();
    context.report(problems);
    const listed = files.length > 0
      ? (await context.refresh(memory.workspace, { quietly: true })).state.files
      : [];
    const interest = { task, paths: files.map((file) => pathMeant(listed, file, memory.folder.root)) };
    // Code that has moved is looked for under today's name.
    const today = new Map(
      files.length > 0 ? (await memory.check(facts)).map(({ fact, current }) => [fact, current?.file]) : [],
    );
    const fileOf = (fact: (typeof facts)[number]) => today.get(fact) ?? fact.evidence.file;
    const ranked = byRelevance(facts, interest, { fileOf });
    const isRanked = task !== undefined || files.length > 0;
    const only = { onlyRelevant: true };
    const isMiss = isRanked && [
      byRelevance(facts, interest, { ...only, fileOf }),
      byRelevance(decisions, interest, only),
      byRelevance(gotchas, interest, only),
    ].every(({ length }) => length === 0);
    return {
      totalFacts: facts.length,
      hint: isMiss
        ? advise(
          "Nothing recorded bears on this. find_code searches the code, and add_fact keeps what you learn.",
        )
        : undefined,
      isRanked: isRanked && !isMiss,
      facts: await memory.explain(await memory.check(ranked.slice(0, fact_limit || Infinity))),
      decisions: byRelevance(decisions, interest),
      gotchas: byRelevance(gotchas, interest),
    };
  },
  markdown({ totalFacts, hint, isRanked, facts, decisions, gotchas }, view) {
    if (totalFacts + decisions.length + gotchas.length === 0) {
      return `No memory ${view.warnings.length > 0 ? "could be read" : "is recorded yet"}. ${
        advise("add_fact, add_decision and add_gotcha add to it.")
      }`;
    }
    const doubtful = facts.filter(isDoubtful).length;
    const remarks = [
      facts.length < totalFacts && advise(`${facts.length} of ${totalFacts}; raise fact_limit for more.`),
      doubtful > 0 &&
      `${plural(doubtful, "fact")} in doubt: check each, ${
        advise("then confirm or retract it with update_fact.")
      }`,
    ];
    return renderReport({
      title: "Repository memory",
      intro: `${hint ? `${hint} ` : ""}${isRanked ? "Most relevant" : "Newest"} first. ${QUOTED_NOTICE}`,
      sections: [
        { heading: "Facts", intro: remarks.filter(Boolean).join(" "), items: facts.map(showFact) },
        ...decisionSections(decisions, view),
        { heading: "Gotchas", items: gotchas.map(showGotcha) },
      ],
    }, view);
  },
  json: ({ totalFacts, hint, facts, decisions, gotchas }, { warnings }) => ({
    hint,
    total_facts: totalFacts,
    facts: Paged.list(facts.map(factAsJson)),
    decisions: Paged.list(decisions),
    gotchas: Paged.list(gotchas),
    warnings,
  }),
});

/** Memory may speak of a file that no longer exists, so a miss is taken as written. */
function pathMeant(files: readonly { path: string }[], written: string, root: string): string {
  try {
    return findPath(files, written, root).path;
  } catch (error) {
    if (error instanceof RepoloreError && error.code === "not_found") return toRepositoryPath(written, root);
    throw error;
  }
}

function decisionSections(all: readonly Decision[], { budget, offset, tokenizer }: View): Section[] {
  const decisions = all.slice(offset);
  const first = (count: number) => decisions.slice(0, count).map(showDecision);
  const fits = (count: number) => tokenizer.fits(first(count).join("\n"), budget * DECISIONS_SHARE);
  const whole = first(largestPassing(1, decisions.length, fits));
  const more = "raise token_budget, or run repolore list-decisions";
  return [
    { heading: "Decisions", items: whole, more },
    { heading: "Decisions by title", items: decisions.slice(whole.length).map(showDecisionTitle), more },
  ];
}
