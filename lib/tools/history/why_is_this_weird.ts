import { renderReport, type Report, type Section } from "../../render/report.ts";
import { listSome, oneLine, plural, showPath } from "../../base/wording.ts";
import { withCitedLines } from "../frame/find_path.ts";
import { defineTool } from "../frame/tool.ts";
import { memorySection, relatedAsJson } from "../memory/related.ts";
import { bullets, citeCompanion, citePerson, citeRow, pagedJson } from "../../render/citations.ts";
import { openRepository, PATH_PARAM } from "../frame/repository.ts";
import { gatherStory, type Story, type ToldCommit } from "./why_story.ts";

const COMMITS_SHOWN = 6;
const ROWS_SHOWN = 5;

function tell({ quote, issues, reverts, ...commit }: ToldCommit): string {
  const links = [reverts && `reverts ${reverts}`, issues && listSome(issues, 3)].filter(Boolean).join("; ");
  return `${citeRow(commit)}${links && ` [${links}]`}${quote ? `\n  > ${quote}` : ""}`;
}

export function storySections(story: Story): Section[] {
  const told = (heading: string, commits: readonly ToldCommit[], limit = COMMITS_SHOWN): Section => ({
    heading: `${heading} (${commits.length})`,
    items: bullets(commits, tell),
    limit,
  });
  return [
    {
      heading: story.isOriginCertain ? "Origin" : "Oldest commit in this shallow clone",
      more: "raise token_budget",
      items: [
        ...bullets(story.origin ? [story.origin] : [], tell),
        ...story.formerNames.length > 0 ? [`- Formerly ${listSome(story.formerNames.map(showPath), 5)}`] : [],
      ],
    },
    memorySection(story.memory),
    {
      heading: "Fragility",
      limit: ROWS_SHOWN,
      items: bullets(
        story.fragile,
        ({ path, score, rank, of, detail }) =>
          `${showPath(path)}: score ${score}, rank ${rank} of ${of}; ${detail}`,
      ),
    },
    {
      heading: "Warning comments",
      limit: 2 * ROWS_SHOWN,
      items: bullets(story.comments, ({ path, line, text }) => `${showPath(path)}:${line} ${oneLine(text)}`),
    },
    told("Reverts", story.reverts),
    told("Fixes", story.fixes),
    told("Rewrites", story.rewrites, ROWS_SHOWN),
    told(story.lines ? "Other changes" : "Other changes that their authors explained", story.otherChanges),
    { heading: "Changes with", limit: ROWS_SHOWN, items: bullets(story.companions, citeCompanion) },
    { heading: "Who knows it", items: bullets(story.people, citePerson), more: "raise token_budget" },
  ];
}

export function storyReport(story: Story): Report {
  const place = `${showPath(story.path || ".")}${story.isFolder ? "/" : ""}${
    story.lines ? `:${story.lines}` : ""
  }`;
  const scope = story.isFolder ? ` to today's ${plural(story.files, "file")}` : "";
  const isQuiet =
    story.reverts.length + story.fixes.length + story.rewrites.length + story.comments.length === 0;
  return {
    title: story.symbol ? `History of ${oneLine(story.symbol)} (${place})` : `History of ${place}`,
    intro: story.commits === 0 ? "No known commit has changed this." : [
      `${plural(story.commits, "commit")}${scope} by ${plural(story.authors, "author")}.`,
      isQuiet && "No later commit calls itself a fix, a revert or a rewrite, and no comment warns.",
      story.latest && `Latest: ${citeRow(story.latest)}`,
    ].filter(Boolean).join(" "),
    sections: storySections(story),
    footer: story._citation.startsWith("No history")
      ? story._citation
      : `From ${story._citation}. Quotes are the authors' own words; kinds are read from subjects. ${
        story._note ?? ""
      }`.trim(),
  };
}

export const whyIsThisWeird = defineTool({
  name: "why_is_this_weird",
  group: "history",
  description:
    "Learn why code is as it is, before you change it. Cites its origin, fixes, reverts and what its authors wrote.",
  command: { name: "why", positionals: ["file_path"] },
  params: {
    file_path: { type: "string", description: "File or folder", flag: "file" },
    lines: { type: "string", description: "42 or 42-50" },
    symbol: { type: "string", description: "Name or Class.method" },
    path: PATH_PARAM,
  },
  defaultFormat: "markdown",
  paged: true,
  normalize: (given) => withCitedLines(given, "file_path"),
  async run({ path, file_path: filePath, lines, symbol }, context) {
    return await gatherStory(await openRepository(path, context), { filePath, lines, symbol }, context);
  },
  markdown: (story, view) => renderReport(storyReport(story), view),
  json: (result, view) => pagedJson({ ...result, memory: relatedAsJson(result.memory) }, view),
});
