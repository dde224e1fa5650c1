import { citeFragility } from "../../analysis/history/evidence.ts";
import { fragilityOf } from "../../analysis/history/fragility.ts";
import {
  authorsIn,
  highChurnFilesIn,
  hotPathsIn,
  multiAuthorFilesIn,
  paceIn,
  recentlyFragileIn,
  stableCoreIn,
  TOP,
} from "../../analysis/history/insights.ts";
import { plural, showPath } from "../../base/wording.ts";
import { showAuthor } from "../../render/citations.ts";
import { bullets, type Section } from "../../render/report.ts";
import { showPaths } from "./file_sections.ts";
import { defineSection } from "./history_scope.ts";
import { describePace } from "./people_sections.ts";

export const overviewSection = defineSection({
  needsIndex: true,
  async gather(scope) {
    const state = await scope.state();
    const authors = authorsIn(scope);
    const fragile = fragilityOf(scope.history, state.files).fragile.filter(({ path }) => scope.has(path));
    return {
      summary: { totalCommits: scope.commits.length, totalAuthors: authors.length, ...paceIn(scope) },
      insights: {
        highChurnFiles: highChurnFilesIn(scope, state),
        multiAuthorFiles: multiAuthorFilesIn(scope, state),
        recentlyFragile: recentlyFragileIn(scope, state),
        stableCore: stableCoreIn(scope, state),
      },
      hotPaths: hotPathsIn(scope, state).slice(0, TOP).map(({ path, reason, riskLevel }) => ({
        path,
        reason,
        riskLevel,
      })),
      fragileFiles: fragile.slice(0, TOP).map((file) => ({
        path: file.path,
        reasons: file.reasons,
        fragileScore: file.score,
        detail: citeFragility(file),
      })),
      topAuthors: authors.filter(({ isBot }) => !isBot).slice(0, TOP)
        .map(({ name, commits, files }) => ({ name, commits: commits.length, filesContributed: files })),
      _note:
        `Each list is its top ${TOP}, of source files or of people; a section gives the rest. Scores run from 0 to 100 within this repository. Days count back from the newest commit.`,
    };
  },
  sections: ({ summary, insights, hotPaths, fragileFiles, topAuthors }): Section[] => [
    { intro: `${plural(summary.totalAuthors, "author")}. ${describePace(summary)}`, items: [] },
    {
      heading: "Fragile files",
      more: "section=fragile",
      items: bullets(
        fragileFiles,
        (file) => `${showPath(file.path)}: score ${file.fragileScore}; ${file.detail}`,
      ),
    },
    {
      heading: "Hot paths",
      more: "section=hotPaths",
      items: bullets(hotPaths, (hot) => `${showPath(hot.path)}: ${hot.riskLevel} risk; ${hot.reason}`),
    },
    {
      heading: "Top authors",
      more: "section=authors",
      items: bullets(
        topAuthors,
        (each) =>
          `${showAuthor(each.name)}: ${plural(each.commits, "commit")}, ${
            plural(each.filesContributed, "file")
          }`,
      ),
    },
    {
      heading: "Stable core",
      more: "section=hotPaths",
      items: insights.stableCore.length > 0 ? [showPaths(insights.stableCore)] : [],
    },
  ],
});
