import { defineFileTool } from "./file_tool.ts";
import { preparePack } from "./pack.ts";

export const projectOverview = defineFileTool({
  name: "project_overview",
  description:
    "Pack the tree and the files into one text. Use it to read a small project or folder at once; past the budget, lesser files shrink to signatures or names.",
  command: { name: "pack", positionals: ["path"] },
  params: {
    include: { type: "list", description: "Globs or paths" },
    exclude: { type: "list" },
  },
  async run({ include, exclude, ...place }, context) {
    return await preparePack(
      await context.session.open(place),
      { include, exclude, budget: context.budget },
      context,
    );
  },
});
