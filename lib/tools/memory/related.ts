/** Memory as other tools bring it into their answers. */
import { byRelevance, type Entry, mentions } from "../../analysis/recall.ts";
import { relativeInside } from "../../base/confine.ts";
import type { CheckedFact, Decision, Gotcha } from "../../model/memory.ts";
import { isWithin } from "../../base/paths.ts";
import { factAsJson, QUOTED_NOTICE, showDecision, showFact, showGotcha } from "../../render/memory.ts";
import type { Section } from "../../render/report.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { OpenMemory } from "./open_memory.ts";

export interface Related {
  /** `current.file` is relative to the workspace that was asked about. */
  readonly facts: readonly CheckedFact[];
  readonly decisions: readonly Decision[];
  readonly gotchas: readonly Gotcha[];
}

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

export const NOTHING_RELATED: Related = { facts: [], decisions: [], gotchas: [] };

/** The entries on a topic, most relevant first. An empty topic gives the newest. */
export async function relatedMemory(
  workspace: Workspace,
  context: ToolContext,
  topic: Topic = {},
): Promise<Related> {
  const { localRoot } = workspace.source;
  if (localRoot === undefined) return NOTHING_RELATED;
  const memory = await OpenMemory.at(localRoot, context);
  if (!memory.folder.exists()) return NOTHING_RELATED;
  const { facts, decisions, gotchas, problems } = memory.folder.read();
  context.report(problems);

  const { text, keeps = () => true, limit = 20, ranksOnly = false } = topic;
  const folder = relativeInside(memory.folder.root, localRoot) ?? "";
  const paths = topic.paths?.map((path) => [folder, path].filter(Boolean).join("/"));
  const rank = <T extends Entry>(
    entries: readonly T[],
    wordsOf: (entry: T) => string,
    cites = (_: T) => false,
  ) => {
    const kept = entries.filter((entry) =>
      !paths || cites(entry) || paths.some((path) => mentions(wordsOf(entry), path))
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

const DECISION_EXCERPT = 300;

/** Empty, and so left out of a report, when nothing is related. */
export function memorySection(
  { facts, decisions, gotchas }: Related,
  heading = "From memory",
  limit = 8,
): Section {
  const lists = [
    facts.map(showFact),
    gotchas.map(showGotcha),
    decisions.map((each) => showDecision(each, DECISION_EXCERPT)),
  ];
  // In turns, so that a cut leaves some of each kind.
  const items = lists.flatMap((list) => list.map((text, place) => ({ text, place }))).sort((a, b) =>
    a.place - b.place
  );
  return {
    heading,
    intro: items.length > 0 ? QUOTED_NOTICE : undefined,
    items: items.map(({ text }) => text),
    limit,
    more: "get_repo_memory",
  };
}

/** For an answer's data: the same entries, with the facts as `list_facts` gives them. */
export function relatedAsJson({ facts, decisions, gotchas }: Related): object {
  return { facts: facts.map(factAsJson), decisions, gotchas };
}
