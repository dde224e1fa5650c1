import { LIMITS } from "../../model/limits.ts";
import { defineTool } from "../frame/tool.ts";
import { checkedText } from "./checked_text.ts";
import { OpenMemory, ROOT_PARAM } from "./open_memory.ts";

export const addGotcha = defineTool({
  name: "add_gotcha",
  group: "memory",
  description: "Record a trap that the code does not show.",
  command: { name: "add-gotcha", positionals: ["note"] },
  params: { note: { type: "string", required: true }, path: ROOT_PARAM },
  defaultFormat: "markdown",
  budget: "none",
  writes: true,
  async run(args, context) {
    const note = checkedText("note", args.note, LIMITS.claimChars);
    return (await OpenMemory.at(args.path, context)).folder.addGotcha(note);
  },
  markdown: () => "appended",
});
