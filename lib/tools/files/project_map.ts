import { advise } from "../../base/advice.ts";
import { plural } from "../../base/wording.ts";
import { FileTree } from "../../render/tree.ts";
import { defineFileTool } from "./file_tool.ts";

export const projectMap = defineFileTool({
  name: "project_map",
  description: "Draw the folder tree, with large folders folded into counts. Use it to see the layout.",
  command: { name: "tree", positionals: ["path"] },
  params: { depth: { type: "integer", min: 1 } },
  async run({ depth, ...place }, context) {
    const { source } = await context.session.open(place);
    const { files, problems } = await source.list(context.signal);
    context.report(problems);
    const tree = new FileTree(source.name, files.map(({ path }) => path), depth);
    return {
      label: source.label,
      most: tree.mostLines,
      tokensPerUnit: 10,
      draft(lines) {
        const { text, files: named } = tree.draw(lines), folded = files.length - named.length;
        const limit = lines < tree.mostLines ? "token_budget" : "depth";
        return {
          data: { tree: text, files: named },
          markdown: () => text,
          files: files.length,
          characters: text.length,
          note: folded === 0
            ? undefined
            : `${folded.toLocaleString("en-US")} of ${plural(files.length, "file")} folded into counts: ` +
              advise(`raise ${limit}, or use project_list_files with a folder as glob`),
        };
      },
    };
  },
});
