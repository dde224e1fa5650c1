import { advise } from "../base/advice.ts";
import { clipToBudget, largestPassing, type View } from "./view.ts";

export interface Section {
  readonly heading?: string;
  /** Shown whenever the section is. */
  readonly intro?: string;
  /** Markdown, the most important first. Each is shown whole or not at all. */
  readonly items: readonly string[];
  /** The most items worth showing, whatever the budget. */
  readonly limit?: number;
  /** Whether it keeps its items while the others shrink, as long as each of those can show one. */
  readonly comesFirst?: boolean;
  /** Shown in place of no items. Without it and `intro`, an empty section is left out. */
  readonly whenEmpty?: string;
  /** How to get the items left out. Without it, `offset` pages through them. */
  readonly more?: string;
  /** Sums up the items from a position on, when they are left out. */
  describeRest?(from: number): string;
}

export interface Report {
  readonly title?: string;
  readonly intro?: string;
  readonly sections: readonly Section[];
  readonly footer?: string;
}

/** Markdown within the budget. Sections shrink evenly, and each says what it left out. */
export function renderReport(report: Report, view: View): string {
  const { sections } = report;
  const starts = sections.map(({ more }) => more === undefined ? view.offset : 0);
  const wanted = sections.map(({ items, limit = Infinity }, i) =>
    Math.max(0, Math.min(items.length - starts[i], limit))
  );
  const draw = (counts: readonly number[]) =>
    [
      report.title && `# ${report.title}`,
      report.intro,
      ...sections.map((section, i) => drawSection(section, starts[i], counts[i])),
      report.footer,
    ].filter(Boolean).join("\n\n");
  const fits = (counts: readonly number[]) => view.tokenizer.fits(draw(counts), view.budget);
  if (fits(wanted)) return draw(wanted);

  const sparing = (cap: number) =>
    wanted.map((count, i) => sections[i].comesFirst ? count : Math.min(count, cap));
  const capped = fits(sparing(1)) ? sparing : (cap: number) => wanted.map((count) => Math.min(count, cap));
  const cap = largestPassing(0, Math.max(0, ...wanted), (trial) => fits(capped(trial)));
  if (cap < 0) return clipToBudget(draw(capped(1)), view);
  const counts = capped(cap);
  for (const i of counts.keys()) {
    counts[i] = largestPassing(counts[i] + 1, wanted[i], (trial) => fits(counts.with(i, trial)));
  }
  return draw(counts);
}

function drawSection(
  { heading, intro, items, whenEmpty, more, describeRest }: Section,
  start: number,
  count: number,
): string {
  if (items.length === 0 && !whenEmpty && !intro) return "";
  const left = Math.max(0, items.length - start - count);
  const skipped = Math.min(start, items.length);
  const way = more ?? (count > 0 ? `offset=${start + count}` : "raise token_budget");
  return [
    heading && `## ${heading}`,
    intro,
    items.length === 0 && whenEmpty,
    skipped > 0 && `(${skipped} skipped by offset)`,
    items.slice(start, start + count).join("\n"),
    left > 0 &&
    `(${left} more${describeRest ? `, with ${describeRest(start + count)}` : ""}: ${advise(way)})`,
  ].filter(Boolean).join("\n");
}

export function bullets<T>(items: readonly T[], show: (item: T) => string): string[] {
  return items.map((item) => `- ${show(item)}`);
}
