import { wordAdvice } from "../../base/advice.ts";
import { overMcp } from "../advice_wording.ts";
import { defineCommand, EXIT } from "../command.ts";
import { HOOK_CLIENTS, type HookClientName } from "../hook_clients.ts";
import { CORE_TOOLS } from "../tool_choice.ts";

export const hookCommand = defineCommand({
  name: "hook",
  description:
    "Read a client's hook event on stdin, and answer with context. `install --hooks` registers it.",
  params: {
    client: { type: "string", values: Object.keys(HOOK_CLIENTS) as HookClientName[], required: true },
    index: { type: "string", description: "Read no event, and index this repository for the next" },
  },
  positionals: ["client"],
  // To a client, 2 means "block".
  usageCode: EXIT.failed.code,
  async run({ client, index }, context) {
    // A hook cannot know which tools are served, and takes them to be those of a plain install.
    wordAdvice(overMcp(CORE_TOOLS));
    const { answerHook, indexForHooks } = await import("./hook.ts");
    await (index === undefined ? answerHook(client, context) : indexForHooks(index, context));
    return EXIT.ok.code;
  },
});
