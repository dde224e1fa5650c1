/** The sections of `get_history` that are about files. */
import { churnOf } from "../../analysis/history/churn.ts";
import { couplingOf, MIN_SUPPORT, strongestPairsOf } from "../../analysis/history/coupling.ts";
import { citeHashes } from "../../analysis/history/evidence.ts";
import { type FragileReason, fragilityOf } from "../../analysis/history/fragility.ts";
import {
  authorsOfFile,
  highChurnFilesIn,
  hotPathsIn,
  recentlyFragileIn,
  stableCoreIn,
  TOP,
} from "../../analysis/history/insights.ts";
import { ageInDays } from "../../analysis/history/recency.ts";
import { BULK_FILES } from "../../model/history.ts";
import { companionRow } from "../../analysis/impact/companion_row.ts";
import { listSome, plural, showPath } from "../../base/wording.ts";
import { citeCompanion } from "../../render/citations.ts";
import { Paged } from "../../render/json.ts";
import { bullets } from "../../render/report.ts";
import { lineTotalsOf } from "../../workspace/line_totals.ts";
import { defineSection } from "./history_scope.ts";
const AUTHORS_NAMED = 3;
const DAYS_NOTE = "Days count back from the newest commit.";

const ADVICE: Record<FragileReason, string> = {
  "frequent-fixes": "Read the cited fixes before editing, and add a test for each new case.",
  "yo-yo-changes": "Read the cited reverts first: a change here was undone before.",
  "high-churn": "Keep changes small; others are likely to be editing it too.",
  "many-authors": "Ask a recent author to review; no one person has seen every change.",
  "recent-rewrites": "Its design is still moving; read the cited refactorings first.",
};
export const showPaths = (paths: readonly string[]) => listSome(paths.map(showPath), TOP);

export const churnSection = defineSection({
  needsIndex: true,
  async gather(scope) {
    const { workspace, history, commits, has, signal } = scope;
    const state = await scope.state();
    const { byPath, note } = await lineTotalsOf(workspace, history, commits, has, signal);
    const rows = churnOf(history, state.files).filter(({ path }) => has(path)).map((churn) =>
      [churn.path, {
        totalCommits: churn.commits,
        churnScore: churn.score,
        authors: authorsOfFile(history, churn.path).slice(0, AUTHORS_NAMED),
        authorCount: authorsOfFile(history, churn.path).length,
        commitsLast30Days: churn.last30Days,
        commitsLast90Days: churn.last90Days,
        daysSinceLastChange: Math.floor(ageInDays(history, churn.latest!)),
        totalInsertions: byPath.added.get(churn.path) ?? 0,
        totalDeletions: byPath.removed.get(churn.path) ?? 0,
      }] as const
    );
    return {
      highChurnFiles: highChurnFilesIn(scope, state),
      fileChurn: Paged.table(rows),
      _note:
        `Commits follow renames and leave out merges; the score favours recent ones. highChurnFiles has source files only, and authors the top ${AUTHORS_NAMED}. ${DAYS_NOTE} ${note}`,
    };
  },
  sections: ({ fileChurn: { keys = [], items } }) => [{
    heading: "Most changed files",
    whenEmpty: "None.",
    items: items.map((row, i) =>
      `- ${showPath(keys[i])}: score ${row.churnScore}, ${
        plural(row.totalCommits, "commit")
      } (${row.commitsLast90Days} in 90 days), ${
        plural(row.authorCount, "author")
      }, +${row.totalInsertions} -${row.totalDeletions}`
    ),
  }],
});

export const fragileSection = defineSection({
  needsIndex: true,
  async gather(scope) {
    const state = await scope.state();
    const fragile = fragilityOf(scope.history, state.files).fragile.filter(({ path }) => scope.has(path));
    return {
      recentlyFragile: recentlyFragileIn(scope, state),
      fragileFiles: Paged.list(fragile.map(({ path, score, reasons, evidence }) => ({
        path,
        fragileScore: score,
        reasons,
        evidence: evidence.map(({ type, detail, severity, commits }) => ({
          type,
          detail: `${detail} (${citeHashes(commits)})`,
          severity,
        })),
        recommendation: ADVICE[reasons[0]],
      }))),
      _note:
        `Source files only, scored from 0 to 100 within this repository by recent fixes, changes and size. Severity runs from 1 to 10. recentlyFragile had a fix within 90 days. ${DAYS_NOTE}`,
    };
  },
  sections: ({ fragileFiles }) => [{
    heading: "Fragile files",
    whenEmpty: "No source file stands out.",
    items: bullets(
      fragileFiles.items,
      ({ path, fragileScore, evidence }) =>
        `${showPath(path)}: score ${fragileScore}; ${evidence.map(({ detail }) => detail).join("; ")}`,
    ),
  }],
});

export const hotPathsSection = defineSection({
  needsIndex: true,
  async gather(scope) {
    const state = await scope.state();
    return {
      hotPaths: Paged.list(hotPathsIn(scope, state)),
      stableCore: stableCoreIn(scope, state),
      _note:
        `Source files only. riskLevel follows fragility; recentCommits is for 90 days. The stable core is the ${TOP} most used files with no change for a year, but for bots and formatting. ${DAYS_NOTE}`,
    };
  },
  sections: ({ hotPaths, stableCore }) => [{
    heading: "Hot paths",
    whenEmpty: "No source file changed often in the last year.",
    items: bullets(
      hotPaths.items,
      ({ path, reason, riskLevel }) => `${showPath(path)}: ${riskLevel} risk; ${reason}`,
    ),
  }, { heading: "Stable core", items: bullets(stableCore, showPath), more: "raise token_budget" }],
});

export const couplingSection = defineSection({
  needsIndex: true,
  async gather({ history, path, has, state }) {
    const now = await state();
    const pairs = now.indexOf(path) >= 0
      ? couplingOf(history, path).filter((companion) => now.indexOf(companion.path) >= 0)
      : strongestPairsOf(history, now.files).filter((pair) => has(pair.seed) || has(pair.path));
    return {
      coupling: Paged.list(pairs.map(companionRow)),
      _note:
        `A pair needs ${MIN_SUPPORT} shared commits and a tenth of the first file's. Commits of over ${BULK_FILES} files and formatting are counted, but make no pair and no confidence. Deleted files are left out. Without one file as file_path, only the most changed source files are paired.`,
    };
  },
  sections: ({ coupling }) => [{
    heading: "Files that change together",
    whenEmpty: "None often enough to tell.",
    items: bullets(coupling.items, citeCompanion),
  }],
});
