import { largest, topIndexes } from "../../base/collections.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import { isCallableKind } from "../../model/tags.ts";
import { isQuestion, type ParsedQuery } from "../rank/query.ts";
import { kindOf } from "../rank/ranker.ts";
import type { Located } from "./why.ts";
import { codeLinesOf, linesOf, type Unit } from "../rank/units.ts";

/** Lines of one result that are shown together or not at all. */
export interface Passage {
  /** The result's place. */
  readonly result: number;
  readonly lines: readonly number[];
  /** The chance that the work touches them, for each character. */
  readonly worth: number;
}

const LONGEST_WHOLE = 30;
/** Without a report, only what matches is shown of a unit longer than this. */
const LONGEST_READ_THROUGH = 200;
const PASSAGE_LINES = 6;
/** Of the best passage's match, where only what matches is shown. */
const LEAST_MATCH = 0.25;
const MOST_MATCHES = 6;
/** Comments and doc strings match the task's words best, and are edited least. */
const PROSE_WEIGHT = 0.12;
const MATCH_WEIGHT = 3;
const CITED_MATCH = 2;
const NEIGHBOUR_SHARE = 0.4;
const LINE_COST = 12;
const LONGEST_COSTED = 240;

/** Gives the rarity of the task's terms that some lines hold. */
function matcherOf(parsedQuery: ParsedQuery, text: readonly string[]): (lines: readonly number[]) => number {
  const rarities = new Map(parsedQuery.text().terms.map(({ hash, rarity }) => [hash, rarity]));
  return (lines) =>
    new Set(lines.flatMap((line) => termsOfText((text[line - 1] ?? "").slice(0, LONGEST_COSTED))))
      .values().reduce((sum, term) => sum + (rarities.get(hashName(term)) ?? 0), 0);
}

/** The line that stands for a unit with no name: the one that matches best, or else the first with any text. */
export function bestLineOf(
  parsedQuery: ParsedQuery,
  { file, definition }: Unit,
  text: readonly string[],
): number {
  const lines = linesOf(parsedQuery.files[file].parsed, definition).filter((line) => text[line - 1]?.trim());
  const matchOf = matcherOf(parsedQuery, text), matches = lines.map((line) => matchOf([line]));
  return lines[matches.indexOf(largest(matches))] ?? 1;
}

/** A short unit as one passage; a long one in parts, each worth more where it matches. */
export function passagesOf(
  parsedQuery: ParsedQuery,
  { file, definition, chance, citedLine }: Located,
  result: number,
  text: readonly string[],
): Passage[] {
  const { parsed, role } = parsedQuery.files[file],
    code = codeLinesOf(parsed),
    own = parsed.definitions[definition];
  const isShort = own && own.endLine - own.startLine < LONGEST_WHOLE;
  // A function's answer to a question may lie in the functions that it holds.
  const lines = isShort || (own && isCallableKind(own.kind) && isQuestion(parsedQuery))
    ? Array.from({ length: own.endLine - own.startLine + 1 }, (_, i) => own.startLine + i)
    : linesOf(parsed, definition);
  const parts = isShort
    ? [lines]
    : [...Map.groupBy(lines, (line) => Math.floor((line - lines[0]) / PASSAGE_LINES)).values()];

  const cited = citedLine
    ? [citedLine]
    : parsedQuery.mentions().flatMap((each) => each.file === file && each.line || []);
  const isCited = (part: readonly number[]) => cited.some((line) => part.includes(line));
  const matchOf = matcherOf(parsedQuery, text), matches = parts.map((part) => matchOf(part) ** 2);
  // A fix is often some way from a report's words, while a question is answered where its words are.
  const isReadThrough = kindOf(parsedQuery) === "report" ||
    (lines.length <= LONGEST_READ_THROUGH && (result === 0 || !isQuestion(parsedQuery)));
  const strongest = new Set(topIndexes(matches, MOST_MATCHES));
  const best = matches.reduce((a, b) => Math.max(a, b), 0) || 1,
    isCode = code.some(Boolean) && role !== "config";
  const weights = parts.map((part, i) => {
    const match = (matches[i] + NEIGHBOUR_SHARE * ((matches[i - 1] ?? 0) + (matches[i + 1] ?? 0))) / best +
      CITED_MATCH * +isCited(part);
    const isWanted = match >= LEAST_MATCH && (strongest.has(i) || isCited(part) || !isQuestion(parsedQuery));
    if (!isShort && !(isCode && isReadThrough) && !isWanted) return 0;
    if (!isCode && !isShort) return match ** 2;
    return part.reduce((sum, line) => sum + (code[line] ? 1 : PROSE_WEIGHT), 0) *
      (1 + MATCH_WEIGHT * match);
  });
  const total = weights.reduce((a, b) => a + b, 0) || 1;
  return parts.flatMap((part, i) => {
    const cost = part.reduce(
      (sum, line) => sum + LINE_COST + Math.min(LONGEST_COSTED, text[line - 1]?.trim().length ?? 0),
      0,
    );
    const isBlank = part.every((line) => !text[line - 1]?.trim());
    return weights[i] > 0 && !isBlank
      ? [{ result, lines: part, worth: chance * weights[i] / total / cost }]
      : [];
  });
}
