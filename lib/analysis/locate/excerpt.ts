import { memoize } from "../../base/collections.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import type { Clues } from "../rank/clues.ts";
import type { Located } from "./locate.ts";
import { linesOfUnits } from "./units.ts";

/** Lines of one result that are shown together or not at all. */
export interface Passage {
  /** The result's place. */
  readonly result: number;
  readonly lines: readonly number[];
  /** The chance that the work touches them, for each character. */
  readonly worth: number;
}

const LONGEST_WHOLE = 30;
const PASSAGE_LINES = 6;
/** Comments and doc strings match the task's words best, and are edited least. */
const PROSE_WEIGHT = 0.12;
const MATCH_WEIGHT = 1.5;
const NEIGHBOUR_SHARE = 0.4;
const LINE_COST = 12;
const LONGEST_COSTED = 240;

const codeLinesOf = memoize((parsed: ParsedFile) =>
  new Set(Iterator.from(parsed.uses.keys()).flatMap((name) => parsed.uses.linesOf(name)))
);

/** A short unit as one passage; a long one in parts, each worth more where it matches. */
export function passagesOf(
  clues: Clues,
  { file, definition, chance }: Located,
  result: number,
  text: readonly string[],
): Passage[] {
  const { parsed, role } = clues.files[file],
    code = codeLinesOf(parsed),
    own = parsed.definitions[definition];
  const isShort = own && own.endLine - own.startLine < LONGEST_WHOLE;
  const lines = isShort
    ? Array.from({ length: own.endLine - own.startLine + 1 }, (_, i) => own.startLine + i)
    : linesOfUnits(parsed).get(definition) ?? [];
  const parts = isShort
    ? [lines]
    : [...Map.groupBy(lines, (line) => Math.floor((line - lines[0]) / PASSAGE_LINES)).values()];

  const rarities = new Map(clues.text().terms.map(({ hash, rarity }) => [hash, rarity]));
  const cited = clues.mentions().flatMap((each) => each.file === file && each.line || []);
  const matches = parts.map((part) => {
    const terms = new Set(
      part.flatMap((line) => termsOfText((text[line - 1] ?? "").slice(0, LONGEST_COSTED))),
    );
    return terms.values().reduce((sum, term) => sum + (rarities.get(hashName(term)) ?? 0), 0) ** 2;
  });
  const best = matches.reduce((a, b) => Math.max(a, b), 0) || 1, isCode = code.size > 0 && role !== "config";
  const weights = parts.map((part, i) => {
    const match = (matches[i] + NEIGHBOUR_SHARE * ((matches[i - 1] ?? 0) + (matches[i + 1] ?? 0))) / best +
      +cited.some((line) => part.includes(line));
    // Of a config file or a page, only what matches is of any use.
    if (!isCode && !isShort) return match ** 2;
    return part.reduce((sum, line) => sum + (code.has(line) ? 1 : PROSE_WEIGHT), 0) *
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
