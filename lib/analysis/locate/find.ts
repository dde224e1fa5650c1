import { topIndexes } from "../../base/collections.ts";
import type { Clues } from "../rank/clues.ts";
import { isCode } from "../rank/file_ranker.ts";
import { evidenceFor } from "../rank/other_files.ts";
import { findDefinitions } from "../search/symbols.ts";
import { isProduct } from "./evidence.ts";
import { type Passage, passagesOf } from "./excerpt.ts";
import { locate, type Located, modelOf, type Ranking, readLines, type TextReader } from "./locate.ts";
import type { FileLines } from "./texts.ts";
import { keyOfUnit } from "./units.ts";
import { wordsHeldBy } from "./why.ts";

export interface Findings {
  readonly results: readonly Located[];
  readonly lines: FileLines;
  /** The most worth first. */
  readonly passages: readonly Passage[];
  readonly confidence: "high" | "medium" | "low";
}

const RESULTS = { least: 10, most: 20 };
const CONFIDENT_FROM = { high: 0.6, medium: 0.1 };
/** A result with less than this share of the first one's chance is given by its signature. */
const LEAST_SHARE = { high: 0.12, medium: 0.03, low: 0.1 };
/** A short query is quick to ask again, so it gets the code of fewer results. */
const MOST_WITH_CODE = { line: 5, report: RESULTS.most };
const OTHER_FILES = 3;
const IDENTIFIER = /^[\w$#.:]+(\(\))?$/;
const ASKS_FOR_OTHER =
  /\b(config\w*|settings?|templates?|doc(s|ument\w*)|readme|schema|ya?ml|toml|json|docker\w*|ci|workflow|css|html|sql)\b/i;

/** The code, config and docs that best answer a query; within `files` when any are given. */
export async function findCode(
  clues: Clues,
  read: TextReader,
  files?: ReadonlySet<number>,
): Promise<Findings> {
  const { task, graph } = clues, isAllowed = (file: number) => files?.has(file) ?? true;
  const asksForTests = task.body === "" && /\btests?\b|\btest_|_test\b/i.test(task.title);
  const competes = (file: number) =>
    files
      ? files.has(file) && isCode(graph.files[file])
      : isProduct(clues, file) || (asksForTests && isCode(graph.files[file]));
  const ranking = await locate(clues, read, competes);

  const exact = task.body === "" && IDENTIFIER.test(task.title)
    ? findDefinitions(graph, task.title).filter(({ file }) => isAllowed(file))
    : [];
  const named = exact.map((id, i): Located => ({
    ...id,
    chance: 1 / (1 + i),
    why: () => "it has that name",
  }));
  const ranked = named.length > 0
    ? ranking.units.map((each) => ({ ...each, chance: each.chance / 20 }))
    : ranking.units;
  const all = [
    ...named,
    ...[...ranked, ...otherFiles(ranking, ranked, isAllowed)].sort((a, b) => b.chance - a.chance),
  ];
  const distinct = [...Map.groupBy(all, keyOfUnit).values()].map(([first]) => first);

  const best = distinct[0]?.chance ?? 0;
  const confidence = best >= CONFIDENT_FROM.high ? "high" : best >= CONFIDENT_FROM.medium ? "medium" : "low";
  const isLikely = ({ chance }: Located, place: number) =>
    chance >= best * LEAST_SHARE[confidence] && place < MOST_WITH_CODE[modelOf(clues)];
  const results = distinct.slice(0, RESULTS.most).filter((each, place) =>
    place < RESULTS.least || isLikely(each, place)
  );
  const unread = [...new Set(results.map(({ file }) => file))].filter((file) => !ranking.lines.has(file));
  const lines = new Map([...ranking.lines, ...await readLines(unread, read)]);
  const passages = results.flatMap((each, place) =>
    isLikely(each, place) ? passagesOf(clues, each, place, lines.get(each.file) ?? []) : []
  );
  return { results, lines, passages: passages.sort((a, b) => b.worth - a.worth), confidence };
}

/** Few fixes are to config, templates or docs, so no weights are fitted for them. Each gets a chance beside the code's. */
function otherFiles(
  { evidence }: Ranking,
  code: readonly Located[],
  isAllowed: (file: number) => boolean,
): Located[] {
  const { clues } = evidence,
    { files, task } = clues,
    named = new Set(clues.mentions().map(({ file }) => file));
  const isAsked = modelOf(clues) === "line" && ASKS_FOR_OTHER.test(task.title);
  const strengths = files.map((file, i) => {
    const isOther = !isCode(file) && isAllowed(i) &&
      !["lock", "changelog", "generated", "vendored", "test"].includes(file.role);
    // A manual has the words of every question.
    const isProse = file.role === "doc" && !/\b(doc|readme)/i.test(task.title);
    return isOther ? (evidenceFor(clues, i) + +named.has(i)) * (isProse ? 0.7 : 1) : 0;
  });
  return topIndexes(strengths, code.length > 0 ? OTHER_FILES : RESULTS.least).flatMap((file, place) => {
    const [definition = -1] = [...evidence.wordsOf(file)].sort((a, b) => b[1].all - a[1].all)[0] ?? [];
    const strength = strengths[file], why = wordsHeldBy(clues, { file, definition });
    if (code.length > 0 && strength < (isAsked ? 0.5 : 0.7)) return [];
    const rival = modelOf(clues) === "report"
      ? (named.has(file) ? 4 : RESULTS.least - 1)
      : isAsked || strength >= 1.2
      ? 0
      : 3;
    const chance = (code[Math.min(rival, code.length - 1)]?.chance ?? 0.3) *
      Math.min(rival === 0 ? 1.2 : 0.99, strength) / (1 + place);
    return [{
      file,
      definition,
      chance,
      why: () => named.has(file) ? "named in the query" : why ?? "its path matches",
    }];
  });
}
