/** How the treemap colours a file, or a folder too small to be drawn file by file. */
import type { FileMeasures } from "../data.ts";
import { GROUP_COLOURS, groupColour } from "./parts.tsx";

export const MEASURES = ["churn", "risk", "owner", "coverage"] as const;
export type Measure = (typeof MEASURES)[number];

export interface Colouring {
  readonly note: string;
  readonly legend: readonly (readonly [label: string, colour: string])[];
  of(files: readonly FileMeasures[]): { colour: string; label: string };
}

const UNKNOWN = { colour: "var(--unknown)", label: "not known" };
const STEPS = [0, 25, 50, 75, 100];
const CHURN_STEPS = [0, 3, 10, 30, 100];
const NOTES = {
  churn: "Recent change, from 0 to 100. A folder takes its highest.",
  risk: "Fragility of source files, from 0 to 100. A folder takes its highest.",
  owner: "Who made most of a file's commits. A folder takes the owner of most lines.",
  coverage: "The percentage of lines that tests ran.",
};

const mix = (high: string, low: string, percent: number) =>
  `color-mix(in oklab, var(--${high}) ${Math.round(percent)}%, var(--${low}))`;
const linesOf = (files: readonly FileMeasures[]) => files.reduce((sum, { lines }) => sum + lines, 0);

function ownersOf(files: readonly FileMeasures[]): string[] {
  return Array.from(
    Map.groupBy(files, ({ owner }) => owner!),
    ([owner, own]) => ({ owner, lines: linesOf(own) }),
  )
    .sort((a, b) => b.lines - a.lines).map(({ owner }) => owner);
}

export function colouringOf(measure: Measure, all: readonly FileMeasures[]): Colouring {
  const known = (files: readonly FileMeasures[]) => files.filter((file) => file[measure] !== undefined);
  if (known(all).length === 0) {
    const note = measure === "coverage"
      ? "No coverage report was read. Run your tests with coverage, then reload."
      : "Not known: there is no history to judge these files by.";
    return { note, legend: [], of: () => UNKNOWN };
  }
  const colouring = (legend: Colouring["legend"], of: Colouring["of"]): Colouring => ({
    note: NOTES[measure],
    legend: known(all).length < all.length ? [...legend, [UNKNOWN.label, UNKNOWN.colour]] : legend,
    of: (files) => known(files).length > 0 ? of(known(files)) : UNKNOWN,
  });
  if (measure === "owner") {
    const owners = ownersOf(known(all));
    const legend = owners.slice(0, GROUP_COLOURS + 1)
      .map((owner, rank) => [rank < GROUP_COLOURS ? owner : "others", groupColour(rank)] as const);
    return colouring(legend, (files) => {
      const [label] = ownersOf(files);
      return { colour: groupColour(owners.indexOf(label)), label };
    });
  }
  // Churn is so skewed that, without the logarithm, all but a few files would look alike.
  const colourOf = (value: number) =>
    measure === "coverage"
      ? mix("covered", "hot", value)
      : mix("hot", "cold", measure === "churn" ? 100 * Math.log1p(value) / Math.log1p(100) : value);
  return colouring(
    (measure === "churn" ? CHURN_STEPS : STEPS).map((step) => [String(step), colourOf(step)]),
    (files) => {
      const value = measure === "coverage"
        ? Math.round(files.reduce((sum, file) => sum + file.coverage! * file.lines, 0) / linesOf(files))
        : files.reduce((most, file) => Math.max(most, file[measure]!), 0);
      return { colour: colourOf(value), label: String(value) };
    },
  );
}
