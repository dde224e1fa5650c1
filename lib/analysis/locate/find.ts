import type { RoutesSettingsTables } from "../../application/entities.ts";
import { showRoute } from "../../application/routes/find_route.ts";
import { largest, memoizeByKey, topIndexes } from "../../base/collections.ts";
import { oneLine } from "../../base/wording.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import type { Graph } from "../../graph/graph.ts";
import { isQuestion, type ParsedQuery } from "../rank/query.ts";
import { isCode } from "../../index/indexed_file.ts";
import { kindOf, Ranking, weightsFor } from "../rank/ranker.ts";
import { definesName, named as isNamed, nearestCommits, text } from "../rank/signals/words.ts";
import { wordsInPath } from "../rank/subject_match.ts";
import type { Kind } from "../rank/weights.ts";
import { evidenceFor } from "../rank/other_files.ts";
import { isEnglish, isTranslation } from "../../model/file_role.ts";
import {
  definitionsSpelt,
  filesSpelt,
  HAS_THAT_NAME,
  messagesSpelt,
  type Place,
} from "../search/verbatim.ts";
import { labelsIn } from "./labels.ts";
import { isCopy } from "../rank/copies.ts";
import { readLines, type TextReader } from "../rank/evidence.ts";
import { bestLineOf, type Passage, passagesOf } from "./excerpt.ts";
import { keyOfUnit, type Unit, unitsByLine } from "../rank/units.ts";
import { type Located, reasonForFile, tellingTermsOf, withReasons, wordsHeldBy } from "./why.ts";

export interface Findings {
  /** `line` is that of its name, or for a span the one that matches best. */
  readonly results: readonly (Located & { readonly line: number })[];
  readonly lines: ReadonlyMap<number, readonly string[]>;
  /** The most worth first. */
  readonly passages: readonly Passage[];
  readonly confidence: "high" | "medium" | "low";
}

const UNITS_WEIGHED = 400;
const RESULTS = { least: 10, most: 20 };
const CONFIDENT_FROM = { unit: { high: 0.6, medium: 0.1 }, file: { high: 0.85, medium: 0.25 } };
/** A result with less than this share of the first one's chance is given by its signature. */
const LEAST_SHARE = { high: 0.12, medium: 0.03, low: 0.1 };
const QUESTION_SHARE = 0.3;
const MOST_QUESTION_LINES = 36;
/** What is left of a unit's chance when its file has a better one. */
const SECOND_IN_FILE = 0.15;
const MOST_WITH_CODE: Partial<Record<Kind, number>> = { question: 3, line: 5 };
const MOST_PLACES = 3;
/** What is left of a result's chance when a name or a question's words are elsewhere. */
const UNMATCHED_SHARE = 0.05;
/** A page or a config file leads when it has this many times as much of a question as the best code's file. */
const LEADING_COVERAGE = 1.5;
/** A manual has the words of every question, so it leads only when no code has this share of them. */
const SILENT_CODE = 0.2;
const OTHER_FILES = 3;
const ASKS_FOR_DOCS = /\b(docs|documentation|readme|manual|guide)\b/i;
const ASKS_FOR_OTHER =
  /\b(config\w*|settings?|templates?|doc(s|ument\w*)|readme|schema|ya?ml|toml|json|docker\w*|ci|workflow|css|html|sql)\b/i;

const byChance = (a: Located, b: Located) => b.chance - a.chance;

/**
 * The code, config and docs that best answer a query; within `files` when any are given.
 * With `isWork`, even a few words are taken to ask for an edit.
 */
export async function findCode(
  parsedQuery: ParsedQuery,
  read: TextReader,
  { files, entities = {}, isWork }: {
    files?: ReadonlySet<number>;
    entities?: RoutesSettingsTables;
    isWork?: boolean;
  } = {},
): Promise<Findings> {
  const { task, graph } = parsedQuery, isAllowed = (file: number) => files?.has(file) ?? true;
  const asksForTests = task.body === "" && /\btests?\b|\btest_|_test\b/i.test(task.title);
  const competes = (file: number) =>
    isCode(graph.files[file]) && (files?.has(file) ?? (asksForTests || graph.files[file].role !== "test"));
  const model = isQuestion(parsedQuery) && !isWork ? "question" : kindOf(parsedQuery);
  const ranking = await new Ranking(parsedQuery, weightsFor(model), competes).read(read),
    fileChances = ranking.chances();

  const exact = definitionsSpelt(parsedQuery, isAllowed);
  const oddsOf = (id: Unit) => fileChances[id.file] / (1 + exact.indexOf(id));
  const named = exact.toSorted((a, b) => oddsOf(b) - oddsOf(a)).map((id, i): Located => ({
    ...id,
    chance: 1 / (1 + i),
    why: () => HAS_THAT_NAME,
  }));
  const sunk = (each: Located) => ({ ...each, chance: each.chance * UNMATCHED_SHARE });
  const isOffTopic = (unit: Unit) => isQuestion(parsedQuery) && !wordsHeldBy(parsedQuery, unit);
  const worded = ranking.units().slice(0, UNITS_WEIGHED).filter(({ file }) => hasEvidence(parsedQuery, file))
    .map((each) => withReasons(ranking, each))
    .map((each) => isOffTopic(each) ? sunk(each) : each).sort(byChance);
  const units = model === "question" ? spreadOverFiles(worded, fileChances) : worded;
  const ranked = [...units, ...otherFiles(ranking, units, isAllowed)].sort(byChance);
  const labels = await labelsIn(parsedQuery, read);
  const placed = (places: readonly Place[]) => unitsAt(graph, places.filter(({ file }) => isAllowed(file)));
  const shown = labels.map((each) => ({ ...each, why: `shows ${JSON.stringify(oneLine(each.text, 60))}` }));
  const places = [...placesOf(entities), ...shown.filter(({ isSure }) => isSure)];
  // A question asks for them. A report only passes through them, and its fault may lie deeper.
  const isAsked = isQuestion(parsedQuery) || task.title.split(/\s+/).length <= 2;
  const spelt = [...filesSpelt(parsedQuery), ...await messagesSpelt(parsedQuery, read)];
  const leads = [...named, ...placed([...isAsked ? places : [], ...spelt])];
  const beside = placed([...places, ...shown]).map((each) => ({
    ...each,
    chance: each.chance * (ranked[0]?.chance ?? 1) / 2,
  }));
  const rest = [...ranked, ...beside].sort(byChance);
  const all = [...leads, ...leads.length > 0 ? rest.map(sunk) : rest];
  const distinct = [...Map.groupBy(all, keyOfUnit).values()].map(([first]) => first);

  const best = distinct[0]?.chance ?? 0, bars = CONFIDENT_FROM[model === "question" ? "file" : "unit"];
  const confidence = best >= bars.high ? "high" : best >= bars.medium ? "medium" : "low";
  // A short query is quick to ask again, so a guess gets only its line.
  const isLikely = ({ chance, file }: Located, place: number) =>
    chance >= best * (model === "question" ? QUESTION_SHARE : LEAST_SHARE[confidence]) &&
    (place === 0 || !isCopy(graph, file)) && place < (MOST_WITH_CODE[model] ?? RESULTS.most) &&
    (confidence !== "low" || model === "report");
  const results = distinct.slice(0, RESULTS.most).filter((each, place) =>
    place < RESULTS.least || isLikely(each, place)
  );
  const lines = await readLines([...new Set(results.map(({ file }) => file))], read);
  const passages = results.flatMap((each, place) =>
    isLikely(each, place) ? passagesOf(parsedQuery, each, place, lines.get(each.file) ?? []) : []
  ).sort((a, b) => b.worth - a.worth);
  const lineOf = (unit: Located) =>
    graph.files[unit.file].parsed.definitions[unit.definition]?.line ?? unit.citedLine ??
      bestLineOf(parsedQuery, unit, lines.get(unit.file) ?? []);
  return {
    results: results.map((each) => ({ ...each, line: lineOf(each) })),
    lines,
    passages: model === "question" ? fewOf(passages) : passages,
    confidence,
  };
}

/** A file that is likely only by its size or its neighbours would pad the answer to a line. */
const hasEvidence = memoizeByKey((parsedQuery: ParsedQuery, file: number) =>
  parsedQuery.task.body !== "" || [text, nearestCommits, isNamed].some((each) =>
    parsedQuery.of(each)[file] > 0
  ) ||
  wordsInPath(parsedQuery, file) > 0
);

/** A question is answered by a file: its best unit takes the chance of them all, and the others stand back. */
function spreadOverFiles(units: readonly Located[], fileChances: Float64Array): Located[] {
  return [...Map.groupBy(units, ({ file }) => file)].flatMap(([file, [best, ...others]]) => [
    { ...best, chance: fileChances[file] },
    ...others.map((each, i) => ({ ...each, chance: each.chance * SECOND_IN_FILE / (1 + i) })),
  ]).sort(byChance);
}

/** The first result's best passage, and then the others while there is room. */
function fewOf(passages: readonly Passage[]): Passage[] {
  const lead = passages.find(({ result }) => result === 0), kept = lead ? [lead] : [];
  let room = MOST_QUESTION_LINES - (lead?.lines.length ?? 0);
  for (const passage of passages) {
    if (passage === lead || passage.lines.length > room) continue;
    kept.push(passage);
    room -= passage.lines.length;
  }
  return kept;
}

/** What handles the routes, reads the variables and defines the tables that a query mentions. */
function placesOf({ routes = [], settings = [], tables = [] }: RoutesSettingsTables): Place[] {
  return [
    ...routes.map((route) => ({
      ...route.handler ?? route,
      why: `${route.handler ? "handles" : "declares"} ${showRoute(route)}`,
    })),
    ...settings.flatMap(({ name, reads }) => reads.map((each) => ({ ...each, why: `reads ${name}` }))),
    ...tables.flatMap(({ name, defined }) =>
      defined.slice(0, 2).map((each) => ({ ...each, why: `defines the table ${name}` }))
    ),
  ];
}

function unitsAt({ files }: Graph, places: readonly Place[]): Located[] {
  return places.slice(0, MOST_PLACES).map(({ file, line, why }, i) => ({
    file,
    definition: unitsByLine(files[file].parsed)[line] ?? -1,
    citedLine: line,
    chance: 1 / (1 + i),
    why: () => why,
  }));
}

/** The share of the task's words, by their rarity, that a file or its path has. */
function coverageOf(parsedQuery: ParsedQuery, file: number): number {
  const { parsed, path } = parsedQuery.files[file], inPath = new Set(termsOfText(path).map(hashName));
  let held = 0, all = 0;
  for (const { hash, rarity } of tellingTermsOf(parsedQuery)) {
    all += rarity;
    if (parsed.terms.has(hash) || inPath.has(hash)) held += rarity;
  }
  return held / (all || 1);
}

/** Few fixes are to config, templates or docs, so no weights are fitted for them. Each gets a chance beside the code's. */
function otherFiles(
  { evidence }: Ranking,
  code: readonly Located[],
  isAllowed: (file: number) => boolean,
): Located[] {
  const { parsedQuery } = evidence,
    { files, task } = parsedQuery,
    named = new Set(parsedQuery.mentions().map(({ file }) => file));
  const isAsked = kindOf(parsedQuery) === "line" && ASKS_FOR_OTHER.test(task.title) &&
    !/\w\.\w+$/.test(task.title);
  const strengths = files.map((file, i) => {
    const isOther = !isCode(file) && isAllowed(i) &&
      !["lock", "changelog", "generated", "vendored", "test"].includes(file.role) &&
      // One language stands for all.
      (!isTranslation(file.path) || isEnglish(file.path) || named.has(i));
    const isProse = file.role === "doc" && !ASKS_FOR_DOCS.test(task.title);
    return isOther ? (evidenceFor(parsedQuery, i) + +named.has(i)) * (isProse ? 0.7 : 1) : 0;
  });
  const count = code.length > 0 ? OTHER_FILES : RESULTS.least;
  // A query that spells a name of the code is about the code.
  const byCode = code.some(({ file }) => parsedQuery.of(definesName)[file] > 0)
    ? 1
    : largest(code.slice(0, RESULTS.least).map(({ file }) => coverageOf(parsedQuery, file)));
  const best = topIndexes(strengths, RESULTS.most).map((file) => {
    if (!isQuestion(parsedQuery)) return { file, strength: strengths[file], leads: false };
    const coverage = coverageOf(parsedQuery, file),
      leads = coverage > LEADING_COVERAGE * byCode && (files[file].role !== "doc" || byCode < SILENT_CODE);
    return { file, strength: Math.max(+leads, strengths[file]) * (0.4 + 0.8 * coverage), leads };
  }).sort((a, b) => b.strength - a.strength).slice(0, count);
  return best.flatMap(({ file, strength, leads }, place) => {
    const [definition = -1] = [...evidence.wordsOf(file)].sort((a, b) => b[1].all - a[1].all)[0] ?? [];
    if (code.length > 0 && !leads && strength < (isAsked ? 0.5 : 0.7)) return [];
    const rival = kindOf(parsedQuery) === "report"
      ? (named.has(file) ? 4 : RESULTS.least - 1)
      : leads || (isAsked && files[file].role === "doc" && ASKS_FOR_DOCS.test(task.title))
      ? 0
      : (isAsked || strength >= 1.2) && files[file].role !== "doc"
      ? +isQuestion(parsedQuery)
      : 3;
    const chance = Math.max(+leads / 2, code[Math.min(rival, code.length - 1)]?.chance ?? 0.3) *
      Math.min(rival === 0 ? 1.2 : 0.99, strength) / (1 + place);
    return [{
      file,
      definition,
      chance,
      why: () =>
        named.has(file)
          ? "named in the query"
          : wordsHeldBy(parsedQuery, { file, definition }) ?? reasonForFile(parsedQuery, file),
    }];
  });
}
