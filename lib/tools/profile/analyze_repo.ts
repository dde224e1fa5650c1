import { authorsOf } from "../../analysis/history/authors.ts";
import { citeHistory, describeFragile } from "../../analysis/history/evidence.ts";
import { fragilityOf, recentlyFragileOf } from "../../analysis/history/fragility.ts";
import { hotPathsOf } from "../../analysis/history/hot_paths.ts";
import { commitPatternOf } from "../../analysis/history/timeline.ts";
import { plural, showPath } from "../../base/wording.ts";
import { fearSection } from "../../render/areas.ts";
import { describeSize, entryPointsSection, phrase, stackSection } from "../../render/profile.ts";
import { renderReport } from "../../render/report.ts";
import { PATH_PARAM } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { openProfiled, type ProfiledRepository } from "./open_profile.ts";
import { directoriesOf, overviewOf, SNAPSHOT_VERSION } from "./snapshot_data.ts";

const LISTED = 10;

function historyData({ history, state: { files } }: ProfiledRepository) {
  if (history.head === undefined) return null;
  return {
    totalCommits: history.commits.length,
    totalAuthors: authorsOf(history).length,
    commitPattern: commitPatternOf(history).type,
    highChurnFiles: hotPathsOf(history, files).slice(0, LISTED).map(({ path }) => path),
    fragileFiles: fragilityOf(history, files).fragile.slice(0, LISTED)
      .map((file) => ({ ...describeFragile(file), reasons: file.reasons })),
    recentlyFragile: recentlyFragileOf(history, files).slice(0, LISTED).map(({ path }) => path),
  };
}

export const analyzeRepo = defineTool({
  name: "analyze_repo",
  group: "history",
  description:
    "Index a repository and its history, and get the main figures. Optional: it makes `path` the default of the history tools.",
  command: { name: "analyze", positionals: ["path"] },
  params: { path: PATH_PARAM },
  defaultFormat: "json",
  async run({ path }, context) {
    const repository = await openProfiled(path, context);
    const { workspace: { source }, profile } = repository;
    // The default repository is not pinned, so that the history tools follow the client into a worktree.
    const isDefault = path === undefined ||
      source.localRoot === await context.session.locate().catch(() => null);
    context.session.lastAnalysed = isDefault ? undefined : source.localRoot ?? path;
    const summary = `${describeSize(profile)}. ${citeHistory(repository.history).replace(/\.?$/, ".")}`;
    return { source, profile, summary, history: historyData(repository) };
  },
  markdown: ({ source, profile, summary, history }, view) =>
    renderReport({
      title: phrase(source.name),
      intro: summary +
        (history ? ` ${plural(history.totalAuthors, "author")}; ${history.commitPattern}.` : ""),
      sections: [
        stackSection(profile),
        { ...entryPointsSection(overviewOf(profile).entryPoints), limit: LISTED },
        {
          heading: "Most changed lately",
          items: history?.highChurnFiles.map((path) => `- ${showPath(path)}`) ?? [],
        },
        fearSection(history?.fragileFiles ?? []),
      ].map((section) => ({ ...section, more: "get_snapshot, get_history" })),
    }, view),
  json({ source, profile, summary, history }) {
    const { totals: { totalFiles, totalLines }, configs } = profile;
    const { folders, ...overview } = overviewOf(profile);
    return {
      success: true,
      message: `Analysed ${source.label}`,
      summary,
      snapshot: {
        snapshotVersion: SNAPSHOT_VERSION,
        totalFiles,
        totalLines,
        ...overview,
        directories: directoriesOf(folders),
        configs: {
          hasPackageJson: configs.packageJson !== null,
          hasTsConfig: configs.tsConfig !== null,
          hasDockerfile: configs.dockerfile !== null,
          ciPlatforms: [...new Set(configs.ci.map(({ platform }) => platform))],
        },
      },
      history,
    };
  },
});
