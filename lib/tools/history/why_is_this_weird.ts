import { pagedJson } from "../../render/json.ts";
import { relatedAsJson } from "../../render/memory.ts";
import { renderReport } from "../../render/report.ts";
import { storyReport } from "../../render/story.ts";
import { withCitedLines } from "../frame/find_path.ts";
import { openRepository, PATH_PARAM } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { gatherStory } from "./why_story.ts";

export const whyIsThisWeird = defineTool({
  name: "why_is_this_weird",
  group: "history",
  description:
    "Learn why code is as it is, before you change it. Cites its origin, fixes, reverts and authors' words.",
  command: { name: "why", positionals: ["file_path"] },
  params: {
    file_path: { type: "string", refersTo: "file", description: "File or folder", flag: "file" },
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
