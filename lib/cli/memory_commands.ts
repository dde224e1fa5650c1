import { addAgentBlock } from "../memory/agent_block.ts";
import { FACT_STATUSES, isDoubtful, MEMORY_FOLDER } from "../model/memory.ts";
import { factAsJson, showDecisionTitle, showFact } from "../render/memory.ts";
import { plural } from "../render/text.ts";
import { ToolContext } from "../tools/frame/context.ts";
import { Session } from "../tools/frame/session.ts";
import { OpenMemory, ROOT_PARAM } from "../tools/memory/open_memory.ts";
import { type CommandContext, defineCommand, EXIT, JSON_PARAM } from "./command.ts";
import { ProgressBar, writeData } from "./output.ts";

async function withMemory(
  root: string | undefined,
  { workspaces, signal }: CommandContext,
  work: (memory: OpenMemory, context: ToolContext) => Promise<number> | number,
): Promise<number> {
  using bar = new ProgressBar();
  const context = new ToolContext(new Session(workspaces, { fromShell: true }), {
    signal,
    onProgress: bar.update,
  });
  const code = await work(await OpenMemory.at(root, context), context);
  for (const warning of context.warnings) console.error(`Warning: ${warning}`);
  return code;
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
    withMemory(root, command, ({ folder }, context) => {
      const { decisions, problems } = folder.read();
      context.report(problems);
      writeData(
        json ? JSON.stringify(decisions) : decisions.map(showDecisionTitle).join("\n") || "No decisions.",
      );
      return EXIT.ok.code;
    }),
});

const verifyFacts = defineCommand({
  name: "verify-facts",
  description: "Check every fact against the code, for CI. It exits with 1 when any is changed or gone.",
  params: { root: ROOT_PARAM, json: JSON_PARAM },
  run: ({ root, json }, command) =>
    withMemory(root, command, async (memory, context) => {
      const { active, problems } = memory.folder.facts();
      context.report(problems);
      const checked = await memory.check(active);
      const doubtful = await memory.explain(checked.filter(isDoubtful), Infinity);
      const counts = FACT_STATUSES.map((status) =>
        [status, checked.filter((each) => each.status === status).length] as const
      );
      const ok = doubtful.length === 0;
      const summary = `${plural(checked.length, "fact")}: ${
        counts.map(([status, count]) => `${count} ${status}`).join(", ")
      }.`;
      writeData(
        json
          ? JSON.stringify({
            ok,
            counts: Object.fromEntries(counts),
            facts: doubtful.map(factAsJson),
            warnings: context.warnings,
          })
          : [...doubtful.map(showFact), summary].join("\n"),
      );
      return (ok ? EXIT.ok : EXIT.failed).code;
    }),
});

export const MEMORY_COMMANDS = [init, listDecisions, verifyFacts];
