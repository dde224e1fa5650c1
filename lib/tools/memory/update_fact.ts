import { RepoloreError } from "../../base/errors.ts";
import { clip } from "../../base/text.ts";
import { fenced } from "../../base/wording.ts";
import { updateOf } from "../../memory/fact_record.ts";
import { LIMITS } from "../../model/limits.ts";
import { type Fact, isIntact } from "../../model/memory.ts";
import { showPlace } from "../../render/memory.ts";
import { defineTool } from "../frame/tool.ts";
import { checkedText } from "./checked_text.ts";
import { cite, type Cited } from "./cite.ts";
import { findFact } from "./find_fact.ts";
import { OpenMemory, ROOT_PARAM } from "./open_memory.ts";

const LONGEST_QUOTE = 2000;

/** A confirmation that does not name the code as it is now. */
export class UnseenCode extends RepoloreError {
  constructor({ id }: Fact, { file, lines, text, version }: Cited, seen: string | undefined) {
    super(
      "invalid_argument",
      `Fact ${id} was not confirmed: ${
        seen === undefined
          ? "this is not the code that it was verified on"
          : "its file has changed since you saw it"
      }. Check it against ${showPlace({ file, lines: lines ?? null })}, then confirm with seen=${version}.${
        text ? `\n${fenced(clip(text, LONGEST_QUOTE))}` : ""
      }`,
    );
  }
}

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
    seen: { type: "string", description: "With confirm: the value shown with a changed fact" },
    path: ROOT_PARAM,
  },
  defaultFormat: "markdown",
  budget: "none",
  writes: true,
  async run({ id, action, reason = "", lines, seen, path }, context) {
    const why = checkedText("reason", reason, LIMITS.claimChars, { mayBeEmpty: true });
    const memory = await OpenMemory.at(path, context);
    const stores = await memory.joined(), fact = findFact(stores.facts(), id);
    const cited = action === "confirm" ? await citeAgain(memory, fact, lines, seen) : undefined;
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
  seen: string | undefined,
): Promise<Cited | undefined> {
  if (fact.evidence.file === undefined) return undefined;
  const [checked] = await memory.explain(await memory.check([fact]));
  const { status, current, reason, isEstimate, version } = checked;
  if (isEstimate && lines === undefined) {
    throw new RepoloreError(
      "invalid_argument",
      `The code of fact ${fact.id} has changed, and where it went is not clear; perhaps ${
        showPlace(current!)
      }. Confirm again with lines and seen=${version}. Nothing was written.`,
    );
  }
  if (status === "gone" && lines === undefined) {
    throw new RepoloreError(
      "invalid_argument",
      `Fact ${fact.id} cannot be confirmed: ${reason}. Retract it, or add a fact with the new place and supersedes=${fact.id}.`,
    );
  }
  const cited = await cite(
    memory.workspace,
    current?.file ?? fact.evidence.file,
    lines ?? current?.lines ?? undefined,
  );
  // Code that is as it was verified has been seen already.
  const isAsVerified = isIntact(checked) && cited.lines === (current!.lines ?? undefined);
  if (cited.anchor && cited.version !== (seen ?? (isAsVerified ? version : undefined))) {
    throw new UnseenCode(fact, cited, seen);
  }
  return cited;
}
