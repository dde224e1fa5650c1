import type { NamedPlace } from "../analysis/calls/places.ts";
import type { Step, Trace } from "../analysis/calls/trace.ts";
import { listSome, oneLine, plural, showPath } from "../base/wording.ts";
import type { Report, Section } from "./report.ts";

export interface TraceAnswer extends Trace {
  readonly from?: string;
  readonly to?: string;
  readonly depth: number;
}

const UNRESOLVED_SHOWN = 6;
const WAYS_SHOWN = 15;

const showPlace = ({ name, path, line }: NamedPlace) => `${oneLine(name, 100)} ${showPath(path)}:${line}`;

/** A call's line is in the file of the step above it. */
function showStep(step: Step, level: number): string {
  const how = step.by === "dispatch"
    ? " (by dispatch)"
    : step.route
    ? ` (by ${oneLine(step.route, 100)})`
    : step.via
    ? ` (as ${step.by === "task" ? "a task" : "an event"}, by ${step.via})`
    : step.by
    ? " (passed or stored, not called there)"
    : "";
  return `${"  ".repeat(level)}${step.called_at ? `${step.called_at}: ` : ""}${showPlace(step)}${how}`;
}

/** Each path without the steps that it shares with the one before. */
function treeLines(paths: Trace["paths"]): string[] {
  return paths.flatMap((path, i) => {
    const lines = path.map(showStep), before = paths[i - 1]?.map(showStep) ?? [];
    return lines.slice(lines.findIndex((line, level) => line !== before[level]));
  });
}

export function traceReport({ from, to, depth, paths, visited, beyond, unresolved }: TraceAnswer): Report {
  const [start, end] = [from, to].map((name) => name && oneLine(name, 100));
  const main: Section = start && !end
    ? { items: treeLines(paths), whenEmpty: "It calls nothing in this repository." }
    : {
      items: paths.map((path) => path.map(showStep).join("\n")),
      limit: WAYS_SHOWN,
      whenEmpty: start
        ? `No path was found within ${plural(depth, "call")}, among ${plural(visited, "definition")}. ` +
          "Swap from and to, or give to alone for what does reach it."
        : "Nothing is known to call it.",
    };
  const isWhole = start && end && paths.length > 0;
  return {
    title: start && end ? `Calls from ${start} to ${end}` : start ? `Calls from ${start}` : `Ways to ${end}`,
    sections: [main],
    footer: [
      paths.length > 0 && "A number before a name is the line of its call in the step above.",
      beyond > 0 && `Not followed further: ${plural(beyond, "definition")}. Raise depth, or start nearer.`,
      !isWhole && unresolved.length > 0 &&
      `Not followed: ${plural(unresolved.length, "call")} could not be resolved: ${
        listSome(unresolved.map(showPlace), UNRESOLVED_SHOWN)
      }.`,
    ].filter(Boolean).join(" "),
  };
}
