import { advise } from "../base/advice.ts";
import type { Findings } from "../analysis/locate/find.ts";
import { clip } from "../base/text.ts";
import { fenced, oneLine, showPath } from "../base/wording.ts";
import { showLineSpan } from "../model/line_span.ts";
import { renderJson } from "./json.ts";
import { largestPassing, type View } from "./view.ts";

export interface FoundResult {
  readonly path: string;
  readonly name: string;
  readonly kind: string;
  readonly line: number;
  readonly start_line: number;
  readonly end_line: number;
  readonly why: string;
  /** A line each on its callers, its tests, an earlier fix and what is remembered. */
  readonly notes?: readonly string[];
  readonly signature: string;
  /** Every line of its file, the first at index 0. */
  readonly source: readonly string[];
}

export interface FoundCode extends Pick<Findings, "passages" | "confidence"> {
  readonly results: readonly FoundResult[];
}

export interface ShownResult extends FoundResult {
  /** Ascending. Empty for one that is given by its signature. */
  readonly lines: readonly number[];
}

/** A later result is worth its room only with its code. */
const MOST_LISTED = 10;
const LONGEST_LINE = 400;
const LONGEST_SIGNATURE = 120;
const MOST_SIGNATURE_LINES = 12;
/** Marking a gap this short saves nothing. */
const LONGEST_FILLED_GAP = 2;
const NOTHING_MATCHES = "Nothing matches. Try the code's own terms, or project_search.";
const NOTHING_STANDS_OUT =
  "No result stands out: these are guesses. Add an error message, a name or the code's own words.";

const textAt = ({ source }: FoundResult, line: number) => clip(source[line - 1] ?? "", LONGEST_LINE);

function runsOf(lines: readonly number[]): [first: number, last: number][] {
  const starts = lines.filter((line, i) => lines[i - 1] !== line - 1),
    ends = lines.filter((line, i) => lines[i + 1] !== line + 1);
  return starts.map((start, i) => [start, ends[i]]);
}

const linesFrom = (first: number, last: number) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);

/** From the line of its name to the one that closes its parameters. */
function signatureLinesOf({ source, line, kind }: FoundResult): number[] {
  if (kind === "span") return [];
  let depth = 0;
  const end = source.slice(line - 1, line - 1 + MOST_SIGNATURE_LINES).findIndex((text) =>
    (depth += text.split("(").length - text.split(")").length) <= 0
  );
  return linesFrom(line, line + Math.max(0, end));
}

/** The lines to show for the chosen ones. None when the results `above` show them all. */
function linesToShow(
  result: FoundResult,
  chosen: readonly number[],
  above: readonly ShownResult[],
): number[] {
  const seen = new Set(above.flatMap(({ path, lines }) => path === result.path ? lines : []));
  const fresh = chosen.filter((line) => !seen.has(line));
  if (fresh.length === 0) return [];
  const lines = [...new Set([...fresh, ...signatureLinesOf(result)])].sort((a, b) => a - b);
  const ends = result.kind === "span" ? lines : [...lines, result.end_line + 1];
  return lines.flatMap((line, i) =>
    ends[i + 1] - line - 1 <= LONGEST_FILLED_GAP ? linesFrom(line, Math.max(line, ends[i + 1] - 1)) : [line]
  );
}

/** As many passages as fit; failing that, as many results by their signatures. */
function fit(
  { results, passages }: FoundCode,
  view: View,
  draw: (shown: readonly ShownResult[]) => string,
): ShownResult[] {
  const withPassages = (count: number, most = results.length) => {
    const chosen = Map.groupBy(passages.slice(0, count), ({ result }) => result);
    const shown: ShownResult[] = [];
    for (const [place, result] of results.slice(0, most).entries()) {
      const lines = linesToShow(result, chosen.get(place)?.flatMap(({ lines }) => lines) ?? [], shown);
      if (place >= MOST_LISTED && lines.length === 0) continue;
      shown.push({ ...result, lines, notes: chosen.has(place) ? result.notes : undefined });
    }
    return shown;
  };
  // The trials share most of their lines, which `count` remembers.
  const fits = (shown: readonly ShownResult[], budget = view.budget) =>
    view.tokenizer.count(draw(shown)) <= budget;
  // Under a small budget, the best result's code is worth more than the tenth's name.
  const most = largestPassing(
    1,
    results.length,
    (trial) => fits(withPassages(0, trial), view.budget / (trial > 1 ? 2 : 1)),
  );
  return withPassages(
    Math.max(0, largestPassing(0, passages.length, (count) => fits(withPassages(count, most)))),
    Math.max(0, most),
  );
}

export function foundCodeAsMarkdown(found: FoundCode, view: View): string {
  return fitFoundCode(found, view).markdown;
}

export function fitFoundCode(found: FoundCode, view: View): { shown: ShownResult[]; markdown: string } {
  const draw = (shown: readonly ShownResult[]) => {
    const blocks = shown.map((result, place) => {
      const { path, name, kind, line, start_line: start, end_line: end, why, notes = [], lines } = result;
      if (lines.length === 0) {
        const signature = oneLine(result.signature || textAt(result, line), LONGEST_SIGNATURE);
        return [`${place + 1}. ${showPath(path)}:${line} ${signature}`, ...notes].join("\n");
      }
      const runs = runsOf(lines),
        gap = (first: number, last: number) =>
          first <= last ? [`… ${showLineSpan({ start: first, end: last })}`] : [];
      const rows = runs.flatMap(([first, last], i) => [
        ...gap(i > 0 ? runs[i - 1][1] + 1 : kind === "span" ? first : start, first - 1),
        ...lines.filter((each) => first <= each && each <= last).map((each) =>
          `${each}\t${textAt(result, each)}`.trimEnd()
        ),
      ]);
      return [
        `${place + 1}. ${showPath(path)}${
          kind === "span" ? "" : `:${showLineSpan({ start, end })} ${oneLine(name, 100)}`
        } (${why})`,
        fenced([...rows, ...kind === "span" ? [] : gap(lines.at(-1)! + 1, end)].join("\n")),
        ...notes,
      ].join("\n") + "\n";
    });
    const left = found.results.length - shown.length;
    return [
      ...found.confidence === "low" && found.results.length > 0 ? [NOTHING_STANDS_OUT] : [],
      ...found.results.length === 0 ? [advise(NOTHING_MATCHES)] : blocks,
      ...left > 0 ? [advise(`(${left} more: raise token_budget)`)] : [],
    ].join("\n").trimEnd();
  };
  const shown = fit(found, view, draw);
  return { shown, markdown: draw(shown) };
}

export function foundCodeAsJson(
  found: FoundCode,
  view: View & { readonly warnings: readonly string[] },
): string {
  const draw = (shown: readonly ShownResult[]) =>
    JSON.stringify({
      results: shown.map((result) => {
        const { signature: _, source: __, lines: chosen, ...described } = result,
          lines = chosen.length > 0 ? chosen : [result.line];
        const runs = runsOf(lines);
        const text = runs.map(([first, last]) =>
          lines.filter((each) => first <= each && each <= last).map((each) => textAt(result, each)).join("\n")
        );
        return { ...described, shown: runs, text: text.join("\n…\n") };
      }),
      confidence: found.confidence,
      hint: found.results.length === 0 ? advise(NOTHING_MATCHES) : undefined,
      left_out: found.results.length - shown.length || undefined,
      warnings: view.warnings.length > 0 ? view.warnings : undefined,
    });
  const json = draw(fit(found, view, draw));
  return view.tokenizer.fits(json, view.budget) ? json : renderJson(JSON.parse(json), view);
}
