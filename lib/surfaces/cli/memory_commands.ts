import { addAgentBlock } from "../../memory/agent_block.ts";
import { FACT_STATUSES, isDoubtful, MEMORY_FOLDER } from "../../model/memory.ts";
import { factAsJson, showDecisionTitle, showFact } from "../../render/memory.ts";
import { plural } from "../../base/wording.ts";
import type { ToolContext } from "../../tools/frame/context.ts";
import { OpenMemory, ROOT_PARAM } from "../../tools/memory/open_memory.ts";
import { type CommandContext, defineCommand, EXIT, JSON_PARAM } from "../command.ts";
import { writeAnswer, writeData } from "../output.ts";
import { withToolContext } from "./tool_command.ts";

function withMemory(
  root: string | undefined,
  command: CommandContext,
  work: (memory: OpenMemory, context: ToolContext) => Promise<number> | number,
): Promise<number> {
  return withToolContext(command, async (context) => await work(await OpenMemory.at(root, context), context));
}

const init = defineCommand({
  name: "init",
  description:
    "Create the memory folder, and tell agents about it in CLAUDE.md or AGENTS.md. Run again, it changes nothing.",
  params: {
    root: ROOT_PARAM,
    claude_md: { type: "boolean", default: true, description: "Leave CLAUDE.md and AGENTS.md alone" },
  },
  run: ({ root, claude_md }, command) =>
    withMemory(root, command, ({ folder }) => {
      folder.create({ withEmptyFiles: true });
      writeData(`${MEMORY_FOLDER}/ is ready in ${folder.root}.`);
      const block = claude_md ? addAgentBlock(folder.root) : undefined;
      if (block) {
        writeData(
          block.isNew
            ? `Added the memory block to ${block.path}.`
            : `${block.path} already has the memory block.`,
        );
      }
      return EXIT.ok.code;
    }),
});

const listDecisions = defineCommand({
  name: "list-decisions",
  description: "List the recorded decisions, oldest first.",
  params: { root: ROOT_PARAM, json: JSON_PARAM },
  run: ({ root, json }, command) =>
    withMemory(root, command, async (memory, context) => {
      const { decisions, problems } = (await memory.joined()).read();
      context.report(problems);
      writeAnswer(
        json ? decisions : decisions.map(showDecisionTitle).join("\n") || "No decisions.",
      );
      return EXIT.ok.code;
    }),
});

const verifyFacts = defineCommand({
  name: "verify-facts",
  description:
    "Check every fact against the code, for CI. It exits with 1 when any is changed or gone, or when none can be read.",
  params: { root: ROOT_PARAM, json: JSON_PARAM },
  run: ({ root, json }, command) =>
    withMemory(root, command, async (memory, context) => {
      const { active, ended, problems } = (await memory.joined()).facts();
      context.report(problems);
      const checked = await memory.check(active);
      const doubtful = await memory.explain(checked.filter(isDoubtful), Infinity);
      for (
        const { fact, reason } of checked.filter(({ status, reason }) => status === "unanchored" && reason)
      ) {
        context.warn(`Fact ${fact.id} was not checked: ${reason}`);
      }
      const counts = FACT_STATUSES.map((status) =>
        [status, checked.filter((each) => each.status === status).length] as const
      );
      const isUnreadable = active.length + ended.size === 0 && problems.length > 0;
      const ok = doubtful.length === 0 && !isUnreadable;
      const summary = `${plural(checked.length, "fact")}: ${
        counts.map(([status, count]) => `${count} ${status}`).join(", ")
      }.${problems.length > 0 ? ` ${plural(problems.length, "line")} could not be read.` : ""}`;
      writeAnswer(
        json
          ? {
            ok,
            counts: Object.fromEntries(counts),
            facts: doubtful.map(factAsJson),
            warnings: context.warnings,
          }
          : [...doubtful.map(showFact), summary].join("\n"),
      );
      return (ok ? EXIT.ok : EXIT.failed).code;
    }),
});

export const MEMORY_COMMANDS = [init, listDecisions, verifyFacts];
