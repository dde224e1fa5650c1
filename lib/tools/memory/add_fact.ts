import { advise } from "../../base/advice.ts";
import { nearDuplicate } from "../../analysis/recall.ts";
import { RepoloreError } from "../../base/errors.ts";
import { below } from "../../base/paths.ts";
import { isoTime, oneLine, showPath } from "../../base/wording.ts";
import { newFactId, updateOf } from "../../memory/fact_record.ts";
import { JoinedMemory } from "../../memory/joined_memory.ts";
import { LIMITS } from "../../model/limits.ts";
import { MEMORY_FOLDER, MEMORY_FORMAT } from "../../model/memory.ts";
import { withCitedLines } from "../frame/find_path.ts";
import { defineTool } from "../frame/tool.ts";
import { checkedText } from "./checked_text.ts";
import { cite } from "./cite.ts";
import { findFact } from "./find_fact.ts";
import { OpenMemory, ROOT_PARAM } from "./open_memory.ts";

export const WHOLE_FILE_CAUTION = "It cites the whole file, so any edit there puts it in doubt.";

export const addFact = defineTool({
  name: "add_fact",
  group: "memory",
  description:
    "Record what took effort to verify, for the next agent. Cited lines are checked on every read.",
  command: { name: "add-fact", positionals: ["claim"] },
  params: {
    claim: { type: "string", required: true },
    file: { type: "string", refersTo: "file" },
    lines: { type: "string", description: "42 or 42-50" },
    tool: { type: "string", description: "What verified it" },
    command: { type: "string", description: "Stored, never run" },
    tags: { type: "list", flag: "tag" },
    supersedes: { type: "string", description: "Id of an older fact" },
    added_by: { type: "string", flag: "by" },
    path: ROOT_PARAM,
  },
  defaultFormat: "markdown",
  budget: "none",
  writes: true,
  normalize({ evidence, ...given }) {
    if (evidence === undefined || evidence === null) return withCitedLines(given, "file");
    const { verified_at: _, ...nested } = evidenceObject(evidence);
    const flat = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
    return withCitedLines({ ...nested, ...flat }, "file");
  },
  async run(args, context) {
    const short = (name: string, text?: string) =>
      text && checkedText(name, text, LIMITS.labelChars, { mayBeEmpty: true }) || undefined;
    const claim = checkedText("claim", args.claim, LIMITS.claimChars);
    const command =
      args.command && checkedText("command", args.command, LIMITS.claimChars, { mayBeEmpty: true }) ||
      undefined;
    const tags = [...new Set(args.tags.flatMap((tag) => short("A tag", tag) ?? []))];
    if (tags.length > LIMITS.tags) {
      throw new RepoloreError("too_large", `A fact takes at most ${LIMITS.tags} tags.`);
    }
    if (args.lines && !args.file) {
      throw new RepoloreError("invalid_argument", "lines needs a file. Nothing was written.");
    }

    const memory = await OpenMemory.at(args.path, context), { workspace } = memory;
    const cited = args.file === undefined
      ? undefined
      : await cite(workspace, args.file, args.lines, context.signal);
    // Finding the other stores runs git, which a fact for the tree's own can do without.
    const stores = args.supersedes || cited?.member?.folder
      ? await memory.joined()
      : new JoinedMemory(memory.folder, []);
    const before = stores.facts();
    const replaced = args.supersedes ? findFact(before, args.supersedes) : undefined,
      supersedes = replaced?.id;
    const repository = (cited ? cited.member?.folder : replaced?.repository) || undefined;
    const similar = nearDuplicate(before.active.filter(({ id }) => id !== supersedes), claim);
    const [id, ts, tool] = [newFactId(), isoTime(Date.now()), short("tool", args.tool)];
    const author = short("added_by", args.added_by) ??
      context.session.options.clientName?.()?.slice(0, LIMITS.labelChars) ?? null;
    stores.append(repository, {
      id,
      ts,
      claim,
      evidence: cited || tool || command
        ? { file: cited?.file, lines: cited?.lines, tool, command, verified_at: ts }
        : {},
      tags,
      added_by: author,
      v: MEMORY_FORMAT,
      anchor: cited?.anchor,
      supersedes,
    });
    // Each store has to be right when it is read alone.
    if (replaced && replaced.repository !== repository) {
      stores.append(replaced.repository, updateOf(replaced, "retract", `superseded by ${id}`, author));
    }
    context.report(before.problems);
    return {
      fact_id: id,
      total: stores.facts().active.length,
      repository,
      anchored: cited?.anchor ? { file: cited.file, lines: cited.lines ?? null } : null,
      similar: similar ? { id: similar.id, claim: similar.claim } : null,
    };
  },
  markdown: ({ fact_id, total, repository, anchored, similar }) =>
    [
      `fact_id=${fact_id}; ${total} total facts`,
      repository && `Stored in ${showPath(below(repository, MEMORY_FOLDER))}/: commit it in that repository.`,
      anchored && !anchored.lines && `${WHOLE_FILE_CAUTION} Pass lines to narrow it.`,
      similar &&
      `Near-duplicate of fact ${similar.id}: ${
        JSON.stringify(oneLine(similar.claim, 200))
      }. If one replaces the other, ${advise("retract it with update_fact.")}`,
    ].filter(Boolean).join("\n"),
});

function evidenceObject(evidence: unknown): Record<string, unknown> {
  let value = evidence;
  try {
    if (typeof evidence === "string") value = JSON.parse(evidence);
  } catch {
    // Refused below, like any other string.
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return { ...value };
  throw new RepoloreError(
    "invalid_argument",
    "evidence must be an object with file, lines, tool or command.",
  );
}
