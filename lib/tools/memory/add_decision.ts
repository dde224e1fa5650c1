import { LIMITS } from "../../model/limits.ts";
import { oneLine } from "../../base/wording.ts";
import { defineTool } from "../frame/tool.ts";
import { checkedText } from "./checked_text.ts";
import { OpenMemory, ROOT_PARAM } from "./open_memory.ts";

export const addDecision = defineTool({
  name: "add_decision",
  group: "memory",
  description: "Record a design choice and its reasons, when one is made.",
  command: { name: "add-decision", positionals: ["title"] },
  params: { title: { type: "string", required: true }, body: { type: "string" }, path: ROOT_PARAM },
  defaultFormat: "markdown",
  budget: "none",
  writes: true,
  async run(args, context) {
    const title = oneLine(checkedText("title", args.title, LIMITS.labelChars));
    const body = checkedText("body", args.body ?? "", LIMITS.decisionChars, { mayBeEmpty: true });
    return { path: (await OpenMemory.at(args.path, context)).folder.addDecision(title, body).path };
  },
  markdown: ({ path }) => `wrote ${path}`,
});
