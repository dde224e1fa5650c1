/** Memory as other tools bring it into their answers. */
import { byRelevance, type MemoryEntry, mentions } from "../../analysis/recall.ts";
import { relativeInside } from "../../base/confine.ts";
import { isWithin } from "../../base/paths.ts";
import { type CheckedFact, NOTHING_RELATED, type Related } from "../../model/memory.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { OpenMemory } from "./open_memory.ts";

export interface Topic {
  /** Keeps what cites or names one of these files or folders. */
  readonly paths?: readonly string[];
  /** Keeps what shares words with this text. */
  readonly text?: string;
  /** Narrows the facts further, before the limit. */
  readonly keeps?: (fact: CheckedFact) => boolean;
  readonly limit?: number;
  /** `text` then orders the entries without leaving any out. */
  readonly ranksOnly?: boolean;
}

/** The entries on a topic, most relevant first. An empty topic gives the newest. */
export async function relatedMemory(
  workspace: Workspace,
  context: ToolContext,
  topic: Topic = {},
): Promise<Related> {
  const { localRoot } = workspace.source;
  if (localRoot === undefined) return NOTHING_RELATED;
  const memory = await OpenMemory.at(localRoot, context);
  const stores = await memory.joined(workspace);
  if (!stores.exists()) return NOTHING_RELATED;
  const { facts, decisions, gotchas, problems } = stores.read();
  context.report(problems);

  const { text, keeps = () => true, limit = 20, ranksOnly = false } = topic;
  const folder = relativeInside(memory.folder.root, localRoot) ?? "";
  const paths = topic.paths?.map((path) => [folder, path].filter(Boolean).join("/"));
  const rank = <T extends MemoryEntry>(
    entries: readonly T[],
    wordsOf: (entry: T) => string,
    cites = (_: T) => false,
  ) => {
    // An entry of one repository does not speak of another's file of the same name.
    const kept = entries.filter((entry) =>
      !paths || cites(entry) ||
      paths.some((path) => isWithin(path, entry.repository ?? "") && mentions(wordsOf(entry), path))
    );
    return byRelevance(kept, { task: text, paths }, {
      onlyRelevant: text !== undefined && !paths && !ranksOnly,
    });
  };
  const checked = new Map(
    (await memory.check(paths ? facts : rank(facts, () => "").slice(0, 5 * limit))).map((
      each,
    ) => [each.fact, each]),
  );
  const ranked = !paths
    ? [...checked.keys()]
    : rank(facts, (fact) =>
      fact.evidence.file ? "" : fact.claim, (fact) =>
      [fact.evidence.file, checked.get(fact)!.current?.file].some((file) =>
        file && paths.some((path) =>
          isWithin(file, path)
        )
      ));
  const localise = (each: CheckedFact): CheckedFact =>
    folder && each.current && isWithin(each.current.file, folder)
      ? { ...each, current: { ...each.current, file: each.current.file.slice(folder.length + 1) } }
      : each;
  const chosen = ranked.map((fact) => checked.get(fact)!).filter((each) => keeps(localise(each))).slice(
    0,
    limit,
  );
  return {
    facts: (await memory.explain(chosen)).map(localise),
    decisions: rank(decisions, ({ title, body }) => `${title} ${body}`).slice(0, limit),
    gotchas: rank(gotchas, ({ note }) => note).slice(0, limit),
  };
}
