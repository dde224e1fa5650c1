import { RepoloreError } from "../../base/errors.ts";
import { clip } from "../../base/text.ts";
import { fenced } from "../../base/wording.ts";
import { updateOf } from "../../memory/fact_record.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Fact } from "../../model/memory.ts";
import { showPlace } from "../../render/memory.ts";
import { defineTool } from "../frame/tool.ts";
import { checkedText } from "./checked_text.ts";
import { cite, type Cited } from "./cite.ts";
import { findFact } from "./find_fact.ts";
import { OpenMemory, ROOT_PARAM } from "./open_memory.ts";

const LONGEST_QUOTE = 2000;

export const updateFact = defineTool({
  name: "update_fact",
  group: "memory",
  description:
    "Confirm a fact that you have checked again, which anchors it to today's code, or retract one that is wrong.",
  command: { name: "update-fact", positionals: ["id", "action"] },
  params: {
    id: { type: "string", required: true },
    action: { type: "string", values: ["confirm", "retract"], required: true },
    reason: { type: "string" },
    lines: { type: "string", description: "With confirm: where the code is now" },
    path: ROOT_PARAM,
  },
  defaultFormat: "markdown",
  budget: "none",
  writes: true,
  async run({ id, action, reason = "", lines, path }, context) {
    const why = checkedText("reason", reason, LIMITS.claimChars, { mayBeEmpty: true });
    const memory = await OpenMemory.at(path, context);
    const stores = await memory.joined(), fact = findFact(stores.facts(), id);
    const cited = action === "confirm" ? await citeAgain(memory, fact, lines) : undefined;
    const author = context.session.options.clientName?.()?.slice(0, LIMITS.labelChars) ?? null;
    const update = updateOf(fact, action, why, author);
    const evidence = { ...fact.evidence, file: cited?.file, lines: cited?.lines, verified_at: update.ts };
    stores.append(
      fact.repository,
      action === "confirm" ? { ...update, evidence, anchor: cited?.anchor } : update,
    );
    return {
      fact_id: fact.id,
      action,
      current: cited ? { file: cited.file, lines: cited.lines ?? null } : null,
      text: cited?.text && clip(cited.text, LONGEST_QUOTE),
    };
  },
  markdown: ({ fact_id, action, current, text }) =>
    `${action}ed ${fact_id}${current ? ` at ${showPlace(current)}` : ""}${text ? `\n${fenced(text)}` : ""}`,
});

async function citeAgain(
  memory: OpenMemory,
  fact: Fact,
  lines: string | undefined,
): Promise<Cited | undefined> {
  if (fact.evidence.file === undefined) return undefined;
  const [{ status, current, reason, isEstimate }] = await memory.explain(await memory.check([fact]));
  if (isEstimate && lines === undefined) {
    throw new RepoloreError(
      "invalid_argument",
      `The code of fact ${fact.id} has changed, and where it went is not clear; perhaps ${
        showPlace(current!)
      }. Confirm again with lines. Nothing was written.`,
    );
  }
  if (status === "gone" && lines === undefined) {
    throw new RepoloreError(
      "invalid_argument",
      `Fact ${fact.id} cannot be confirmed: ${reason}. Retract it, or add a fact with the new place and supersedes=${fact.id}.`,
    );
  }
  return await cite(
    memory.workspace,
    current?.file ?? fact.evidence.file,
    lines ?? current?.lines ?? undefined,
  );
}
