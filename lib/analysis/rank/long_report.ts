/** Shortens a report that is too long to search whole. Its tracebacks are kept, wherever they stand. */
import { plural } from "../../base/wording.ts";

const LONGEST_TASK = 20_000;
const LONGEST_TRACEBACKS = 200_000;
/** Of a line around a frame. A log may hold a whole traceback on one line. */
const LONGEST_LINE = 500;
/** An error's message stands just before its frames, or after the last one's source. */
const LINES = { before: 5, after: 5 };

/** A line of Python, of the JVM, JavaScript, .NET or Rust, of PHP, and of Go or Ruby. */
const FRAME =
  /\bFile \\?"[^"\n]{1,300}", line \d+|\bat [^\n]{0,300}?\.\w{1,10}:(?:line )?\d+|#\d+ \S{1,300}\(\d+\)|^\t\S{1,300}\.go:\d+|\.\w{1,10}:\d+: ?in /gm;

/** From its time to the end of its line. */
const ROUTINE_RECORD =
  /(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d[^\n]{0,60}?\b(?:INFO|DEBUG|TRACE)\b[^\n]*/g;
/** A few were chosen by the report's author. More were pasted, and their words would outvote a traceback. */
const MOST_ROUTINE_RECORDS = 10;

/** The text to search by, and what to say of the parts that it lacks. */
export function shortened(written: string): { text: string; notice?: string } {
  const whole = written.trim().replaceAll("\r\n", "\n"), hasFrame = (text: string) => text.search(FRAME) >= 0;
  let records = 0;
  const quiet = whole.replace(ROUTINE_RECORD, (record) => {
    if (hasFrame(record)) return record;
    records++;
    return "";
  });
  const isNoisy = records > MOST_ROUTINE_RECORDS && hasFrame(whole);
  const { text, leftOut } = withoutMiddle(isNoisy ? quiet.replace(/\n{3,}/g, "\n\n") : whole);
  const cuts = [
    isNoisy && `${plural(records, "routine log line")} beside the traceback`,
    leftOut > 0 &&
    `${
      plural(leftOut, "character")
    } in the middle of the text, where only distinct stack frames are read, up to ${
      plural(LONGEST_TRACEBACKS, "character")
    }`,
  ].filter(Boolean);
  return { text, notice: cuts.length > 0 ? `Not searched for: ${cuts.join("; ")}.` : undefined };
}

/** Its title, tracebacks, start and end in this order, and how many characters that leaves out. */
function withoutMiddle(report: string): { text: string; leftOut: number } {
  if (report.length <= LONGEST_TASK) return { text: report, leftOut: 0 };
  const isKept = new Uint8Array(report.length), seen = new Set<string>();
  let room = LONGEST_TRACEBACKS;
  const take = (start: number, end: number) => {
    let taken = "";
    for (let i = start; i < end; i++) if (!isKept[i]) taken += report[i];
    isKept.fill(1, start, end);
    return taken;
  };
  const title = take(0, report.slice(0, LONGEST_TASK / 2).split("\n", 1)[0].length);
  let tracebacks = "", last = 0;
  for (const { index } of report.matchAll(FRAME)) {
    const [start, end] = linesAround(report, index);
    // A log repeats one failure at other times.
    const failure = report.slice(index, end).replace(/\d+(?::\d+){2}\S*/g, "");
    if (seen.has(failure) || room <= 0) continue;
    seen.add(failure);
    const taken = take(start, end);
    tracebacks += start > last ? `\n${taken}` : taken;
    room -= taken.length;
    last = end;
  }
  const ends = [take(0, LONGEST_TASK / 2), take(report.length - LONGEST_TASK / 2, report.length)];
  return {
    // Names, paths and messages are taken from the top, so the tracebacks go before the logs.
    text: [title, tracebacks, ...ends].join("\n"),
    leftOut: isKept.reduce((count, kept) => count + 1 - kept, 0),
  };
}

function linesAround(text: string, index: number): [start: number, end: number] {
  const lengthOf = (lines: string[]) => lines.join("\n").length;
  const before = text.slice(Math.max(0, index - LINES.before * LONGEST_LINE), index).split("\n");
  const after = text.slice(index, index + LINES.after * LONGEST_LINE).split("\n");
  return [
    index - lengthOf(before.slice(-LINES.before - 1)),
    index + lengthOf(after.slice(0, LINES.after + 1)),
  ];
}
