/**
 * Checks `find_symbol` against source whose trailing comments say what each line is:
 *
 *     cart.total();      // bound: Cart.total
 *     sink.put();        // bound: Sink.put; dispatched: Disk.put, Tape.put
 *     thing.total();     // possible: Cart.total
 *     class Disk {       // implements: Sink
 *     function pay() {}  // callee: checkout
 *
 * A line without a mark must be in no list. Imports may be listed as uses or not.
 */
import assert from "node:assert/strict";
import { Harness } from "./harness.ts";
import { Scratch } from "./scratch.ts";

export type Sources = Record<string, string>;

export interface Mark {
  readonly path: string;
  readonly line: number;
  readonly label: string;
  readonly symbol: string;
}

const USES = { bound: "references", dispatched: "dispatched_references", possible: "name_only_references" };
const DEFINITIONS = { implements: "implementations", callee: "callees" };
const IMPORT = /^\s*(import|from|(pub )?use|using|export [{*]|export default \w+;|module\.exports)|require\(/;

export function marksIn(files: Sources): Mark[] {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((row, i) =>
      (/ (?:\/\/|#) (\w+: .*)/.exec(row)?.[1].split("; ") ?? []).flatMap((part) => {
        const [label, symbols] = part.split(": ");
        assert.ok(label in USES || label in DEFINITIONS, `Unknown mark in ${path}: ${row}`);
        return symbols.split(", ").map((symbol) => ({ path, line: i + 1, label, symbol }));
      })
    )
  );
}

/** What the tool says of each marked symbol: all its uses if one is marked, and so for the other lists. */
export async function answersFor(files: Sources): Promise<Mark[]> {
  using repo = new Scratch(files);
  await using tools = new Harness(repo);
  const answers: Mark[] = [];
  for (const [symbol, marks] of Map.groupBy(marksIn(files), ({ symbol }) => symbol)) {
    const found = await tools.json("find_symbol", {
      name: symbol,
      include_callees: true,
      token_budget: 20_000,
    });
    assert.equal(found.definitions.length, 1, `${symbol} must name one definition`);
    assert.equal(found._omitted, undefined);
    for (const [label, key] of marks.some(({ label }) => label in USES) ? Object.entries(USES) : []) {
      for (const { path, uses } of found[key]) {
        const rows = files[path].split("\n");
        for (const { line } of uses) {
          if (!IMPORT.test(rows[line - 1])) answers.push({ path, line, label, symbol });
        }
      }
    }
    for (const [label, key] of Object.entries(DEFINITIONS)) {
      if (!marks.some((mark) => mark.label === label)) continue;
      for (const { path, line } of found[key]) answers.push({ path, line, label, symbol });
    }
  }
  return answers;
}

/** The answers within `files` are their marks, no more and no fewer. */
export function assertMarked(files: Sources, answers: readonly Mark[]) {
  const show = (marks: readonly Mark[]) =>
    marks.filter(({ path }) => path in files).map(({ path, line, label, symbol }) =>
      `${path}:${line} ${
        files[path].split("\n")[line - 1].split(/ \/\/| #/)[0].trim()
      } => ${label}: ${symbol}`
    );
  const marked = show(marksIn(files)), answered = show(answers);
  assert.deepEqual({
    missing: marked.filter((each) => !answered.includes(each)),
    unexpected: answered.filter((each, i) => !marked.includes(each) || answered.indexOf(each) < i),
  }, { missing: [], unexpected: [] });
}
