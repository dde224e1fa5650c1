import { memoizePair } from "../../base/collections.ts";
import { RepoloreError } from "../../base/errors.ts";
import { isoDay, showPath } from "../../base/wording.ts";
import type { History } from "../../model/history.ts";
import { renderReport } from "../../render/report.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import { PATH_PARAM } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { COMMIT_KINDS, type CommitKind } from "./commit_search.ts";
import { commitsSection } from "./commits_section.ts";
import { churnSection, couplingSection, fragileSection, hotPathsSection } from "./file_sections.ts";
import { type HistoryScope, type HistorySection, openScope, ROWS_SHOWN } from "./history_scope.ts";
import { overviewSection } from "./overview_section.ts";
import { authorsSection, ownershipSection, timelineSection } from "./people_sections.ts";

const SECTIONS = {
  all: overviewSection,
  churn: churnSection,
  authors: authorsSection,
  fragile: fragileSection,
  hotPaths: hotPathsSection,
  timeline: timelineSection,
  ownership: ownershipSection,
  coupling: couplingSection,
  commits: commitsSection,
};

const lastAnswersOf = memoizePair((_history: History, _state: RepoState) =>
  new Map<HistorySection, { question: string; data: { _note: string } }>()
);

/** Paging through a table of many files builds it once. Each section keeps its last answer. */
async function gatherOnce(section: HistorySection, scope: HistoryScope) {
  if (!section.needsIndex) return await section.gather(scope);
  const answers = lastAnswersOf(scope.history, await scope.state());
  // The pace depends on the day.
  const question = `${isoDay(Date.now())} ${scope.path}`;
  if (answers.get(section)?.question === question) return answers.get(section)!.data;
  const data = await section.gather(scope);
  answers.set(section, { question, data });
  return data;
}

export const getHistory = defineTool({
  name: "get_history",
  group: "history",
  description:
    "Get what git history says: what changes most, who owns it, what is fragile, what changes together. Searches commits.",
  command: { name: "history", positionals: ["section"] },
  params: {
    path: PATH_PARAM,
    section: { type: "string", values: Object.keys(SECTIONS) as (keyof typeof SECTIONS)[], default: "all" },
    file_path: { type: "string", refersTo: "file", description: "Only this file or folder", flag: "file" },
    since: { type: "string", description: "2024-05-01, 90 days or a tag" },
    until: { type: "string" },
    query: { type: "string", description: "Words in commit messages" },
    author: { type: "string" },
    kind: { type: "string", values: Object.keys(COMMIT_KINDS) as CommitKind[] },
  },
  defaultFormat: "json",
  paged: true,
  async run({ path, section: name, file_path: filePath, since, until, query, author, kind }, context) {
    const isSearch = Boolean(query || author || kind);
    if (isSearch && name !== "all" && name !== "commits") {
      throw new RepoloreError(
        "invalid_argument",
        `query, author and kind search commits, and do not narrow ${name}. Use section commits.`,
      );
    }
    const section: HistorySection = SECTIONS[isSearch ? "commits" : name];
    const search = { words: query, author, kind };
    const workspace = await context.session.open(path);
    const scope = await openScope(workspace, {
      filePath,
      since,
      until,
      search,
      needsIndex: section.needsIndex,
    }, context);
    const data = await gatherOnce(section, scope);
    const { unavailable } = scope.history;
    return {
      section,
      name: workspace.source.name,
      data: { ...data, _citation: scope.citation, _note: unavailable ?? data._note },
      unavailable,
    };
  },
  markdown: ({ section, name, data, unavailable }, view) =>
    renderReport({
      title: `History of ${showPath(name)}`,
      intro: unavailable ? data._citation : `${data._citation}.`,
      sections: unavailable ? [] : section.sections(data).map((each) => ({ ...each, limit: ROWS_SHOWN })),
      footer: unavailable ? undefined : data._note,
    }, view),
  json: ({ data }) => data,
});
