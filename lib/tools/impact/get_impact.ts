import { commitsOfAll } from "../../analysis/history/commits_of.ts";
import { fragilityOf } from "../../analysis/history/fragility.ts";
import { ownershipAmong, whoToAsk } from "../../analysis/history/ownership.ts";
import type { Dependent, Use } from "../../analysis/impact/dependents.ts";
import type { ImpactedDefinition } from "../../analysis/impact/impact.ts";
import type { Confidence } from "../../analysis/impact/subject.ts";
import { renderReport, type Report, type Section } from "../../render/report.ts";
import { listSome, oneLine, plural, showPath } from "../../base/wording.ts";
import type { ToolContext } from "../frame/context.ts";
import { defineTool } from "../frame/tool.ts";
import { factsAtStake } from "../memory/facts_at_stake.ts";
import { memorySection, relatedAsJson } from "../memory/related.ts";
import {
  bullets,
  citeCompanion,
  citeFragility,
  citeHistory,
  citePerson,
  pagedJson,
  personRow,
} from "../../render/citations.ts";
import { gatherUncoveredChanges, uncoveredChangesSection } from "../../render/coverage.ts";
import type { ImpactQuestion } from "./find_subjects.ts";
import { openRepository, PATH_PARAM, type Repository } from "../frame/repository.ts";

const SHOWN = { definitions: 15, direct: 30, indirect: 10, companions: 6, tests: 15, files: 15, fragile: 5 };
const REVIEWERS = 3;
const NAMES_A_FILE = 3;
const LINES_A_NAME = 4;

export type ImpactAnswer = Awaited<ReturnType<typeof gatherImpact>>;

export async function gatherImpact(repository: Repository, question: ImpactQuestion, context: ToolContext) {
  // These need the languages, which a start does without.
  const [{ findSubjects }, { impactOf, nameInHistory }, { isCodePath }] = await Promise.all([
    import("./find_subjects.ts"),
    import("../../analysis/impact/impact.ts"),
    import("../../languages/mod.ts"),
  ]);
  const { state, history } = repository;
  const { title, subjects, changes, commits } = await findSubjects(repository, question, context);
  const impact = impactOf(state.graph, history, subjects);

  const inChange = new Set(commits);
  const isCode = ({ file }: { file: number }) => state.files[file]?.role === "source";
  const reviewed = subjects.some(isCode) ? subjects.filter(isCode) : subjects;
  const { own = [], past = [] } = Object.groupBy(
    commitsOfAll(history, reviewed.map((each) => nameInHistory(history, each))),
    (commit) => inChange.has(commit) ? "own" : "past",
  );
  const authors = new Set(own.map(({ author }) => author));
  const reviewers = whoToAsk(ownershipAmong(history, past)).filter(({ author }) => !authors.has(author));
  const { byPath } = fragilityOf(history, state.files);
  const importers = impact.direct.filter(({ imports }) => imports?.line !== undefined);
  const tests = (dependents: readonly Dependent[]) => dependents.filter(({ isTest }) => isTest).length;
  return {
    subject: title,
    isDiff: changes !== undefined,
    counts: {
      direct: impact.direct.length,
      directTests: tests(impact.direct),
      importers: importers.length,
      importingTests: tests(importers),
      indirect: impact.indirect.length,
    },
    changedFiles: (changes?.files ?? []).map(({ path, oldPath, status, additions, deletions }) => (
      { path, oldPath, status, additions, deletions }
    )),
    ...impact,
    unparsedFiles: subjects.filter(({ path }) => !isCodePath(path)).length,
    fragile: subjects.flatMap(({ path }) => byPath.get(path) ?? []).filter(({ reasons }) =>
      reasons.length > 0
    )
      .sort((a, b) => a.rank - b.rank).map((file) => ({
        path: file.path,
        score: file.score,
        detail: citeFragility(file),
      })),
    reviewers: reviewers.filter(({ commits }, i) => i === 0 || commits > 1).slice(0, REVIEWERS).map(
      (person) => {
        const confidence: Confidence = person.commits >= 5 && person.percent >= 20
          ? "high"
          : person.commits >= 3
          ? "medium"
          : "low";
        return { ...personRow(person), confidence };
      },
    ),
    uncovered: await gatherUncoveredChanges(repository, { subjects, changes }, context),
    memory: await factsAtStake(repository.workspace, context, subjects, changes !== undefined),
    _citation: citeHistory(history),
  };
}

function showDefinition({ path, line, name, change, uses, possibleUses }: ImpactedDefinition): string {
  const notes = [
    change,
    line === undefined && change !== "removed" && "no longer there",
    line !== undefined && change === "removed" && "since restored",
    uses ? plural(uses, "use") : uses === 0 && !possibleUses && "no use found",
    possibleUses && `${plural(possibleUses, "possible use")} by name`,
  ];
  return `${showPath(path)}${line ? `:${line}` : ""} ${oneLine(name, 100)}: ${
    notes.filter(Boolean).join(", ") || "not followed"
  }`;
}

/** `Cart.total at 12 in check_out, 40` */
function showUses(uses: readonly Use[], confidence: Confidence): string {
  const groups = [...Map.groupBy(uses, (use) => `${use.name} ${use.confidence}`).values()];
  const shown = groups.slice(0, NAMES_A_FILE).map((group) => {
    const [{ name, evidence, confidence: own }] = group;
    const places = group.map(({ line, within }, i) =>
      within && i === 0 ? `${line} (in ${oneLine(within, 60)})` : String(line)
    );
    return `${evidence === "removed name" ? "REMOVED " : ""}${oneLine(name, 100)} at ${
      listSome(places, LINES_A_NAME)
    }${own === confidence ? "" : ` [${own}]`}`;
  });
  return shown.join("; ") +
    (groups.length > shown.length ? `; ${plural(groups.length - shown.length, "more name")}` : "");
}

/** Beside firm evidence, a common method name adds only noise. */
function firmUses({ uses, confidence }: Dependent): readonly Use[] {
  return confidence === "low" ? uses : uses.filter((use) => use.confidence !== "low");
}

function showDependent(dependent: Dependent, isAlone: boolean): string {
  const { path, imports, uses, confidence, depth } = dependent, firm = firmUses(dependent);
  const what = imports && (depth > 1 || imports.isBroken || !isAlone) ? ` ${showPath(imports.path)}` : "";
  const parts = [
    imports?.line !== undefined &&
    `${imports.isBroken ? "BROKEN import of" : "imports"}${what} at ${imports.line}`,
    imports && imports.line === undefined && firm.length === 0 && `uses${what || " it"}`,
    firm.length > 0 && showUses(firm, confidence),
  ];
  const basis = imports?.line === undefined && uses.length > 0 && depth === 1 ? `: ${uses[0].evidence}` : "";
  return `${showPath(path)} [${confidence}${basis}] ${parts.filter(Boolean).join("; ")}`;
}

export function impactSections(answer: ImpactAnswer): Section[] {
  const { isDiff } = answer;
  const isAlone = new Set(answer.direct.flatMap(({ imports }) => imports?.path ?? [])).size === 1 && !isDiff;
  const listedAsTests = new Set(answer.tests.map(({ path }) => path));
  const isBroken = ({ imports, uses }: Dependent) =>
    imports?.isBroken || uses.some(({ evidence }) => evidence === "removed name");
  const callers = (all: readonly Dependent[], touched?: boolean) =>
    bullets(
      all.filter((each) => !(each.isTest && listedAsTests.has(each.path)) || isBroken(each))
        .map((each): Dependent => {
          const uses = each.uses.filter((use) => touched === undefined || use.touched === touched);
          // The firm evidence may all be in the other section.
          const isWeak = !each.imports && uses.every((use) => use.confidence === "low");
          return { ...each, uses, confidence: isWeak ? "low" : each.confidence };
        })
        .filter((each) => firmUses(each).length > 0 || (each.imports && !touched)),
      (each) => showDependent(each, isAlone),
    );
  return [
    {
      heading: "Changed files",
      limit: SHOWN.files,
      items: bullets(
        answer.changedFiles,
        ({ path, oldPath, status, additions, deletions }) =>
          `${showPath(path)}: ${status}${
            oldPath ? ` from ${showPath(oldPath)}` : ""
          }, +${additions} -${deletions}`,
      ),
    },
    {
      heading: isDiff ? "Definitions changed" : "Definitions",
      limit: SHOWN.definitions,
      items: bullets(answer.definitions, showDefinition),
    },
    memorySection(
      answer.memory,
      isDiff ? "Facts that the change puts in doubt" : "Facts that a change would put in doubt",
    ),
    {
      heading: isDiff ? "Direct callers that the change left untouched" : "Direct callers",
      limit: SHOWN.direct,
      whenEmpty: "None found outside tests.",
      items: callers(answer.direct, false),
    },
    {
      heading: "Direct callers that it also edits",
      limit: SHOWN.indirect,
      items: callers(answer.direct, true),
    },
    { heading: "Indirect callers", limit: SHOWN.indirect, items: callers(answer.indirect) },
    {
      heading: isDiff ? "Usually change too, but did not" : "Usually change too",
      limit: SHOWN.companions,
      items: bullets(answer.companions, citeCompanion),
    },
    uncoveredChangesSection(answer.uncovered, isDiff),
    {
      heading: "Tests to run",
      limit: SHOWN.tests,
      whenEmpty: "None found.",
      items: bullets(
        answer.tests,
        ({ path, evidence, confidence }) => `${showPath(path)} [${confidence}] ${oneLine(evidence)}`,
      ),
    },
    {
      heading: "Fragile",
      limit: SHOWN.fragile,
      items: bullets(
        answer.fragile,
        ({ path, score, detail }) => `${showPath(path)}: score ${score}; ${detail}`,
      ),
    },
    {
      heading: "Who should review",
      more: "raise token_budget",
      items: bullets(answer.reviewers, (person) => `${citePerson(person)} [${person.confidence}]`),
    },
  ];
}

export function impactReport(answer: ImpactAnswer): Report {
  const { counts, notFollowed } = answer, title = `Impact of ${answer.subject}`;
  if (answer.isDiff && answer.changedFiles.length === 0) {
    return {
      title,
      intro: "Nothing is changed. Pass files, symbol or commit (HEAD is the last one).",
      sections: [],
    };
  }
  const importers = counts.importers > 0
    ? ` ${plural(counts.importers, "importer")} (${plural(counts.importingTests, "test")}) among them.`
    : "";
  return {
    title,
    intro: `Used directly by ${plural(counts.direct, "file")} (${
      plural(counts.directTests, "test")
    }).${importers} Indirectly by ${plural(counts.indirect, "file")}.`,
    sections: impactSections(answer),
    footer: [
      "Lines are today's. [high], [medium] and [low] are confidence. Types are not inferred, so dynamic calls can be missed.",
      answer.unparsedFiles > 0 &&
      `Callers are unknown for ${plural(answer.unparsedFiles, "file")} in no parsed language.`,
      notFollowed.definitions > 0 &&
      `${plural(notFollowed.definitions, "definition")} not followed: ask about fewer.`,
      notFollowed.callers > 0 && `${plural(notFollowed.callers, "caller")} not followed further.`,
      answer._citation.replace(/\.?$/, "."),
    ].filter(Boolean).join(" "),
  };
}

export const getImpact = defineTool({
  name: "get_impact",
  group: "history",
  description:
    "See what a change affects: callers, files that usually change too, tests to run and reviewers. With no arguments, the uncommitted change.",
  command: { name: "impact", positionals: ["files"] },
  params: {
    files: { type: "list" },
    symbol: { type: "string", description: "Name or Class.method" },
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
