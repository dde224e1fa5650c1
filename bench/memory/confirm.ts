/**
 * `deno run -A bench/memory/confirm.ts CLONE [SEED]`: cites 200 spans, edits and shifts each, and confirms it without lines.
 * The benchmark makes the edits, so it knows where every cited line went.
 */
import { join } from "node:path";
import { citedFile } from "../../lib/memory/anchor.ts";
import { showLineSpan } from "../../lib/model/line_span.ts";
import { isCallableKind } from "../../lib/model/tags.ts";
import { checkOut, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { sample } from "../support/random.ts";

const SPANS = 200;

/** A line, and whether it belongs to the cited span. */
type Row = { text: string; isCited: boolean };
type Edit = (cited: Row[], comment: string) => Row[];

const cite = (text: string): Row => ({ text, isCited: true });
const other = (text: string): Row => ({ text, isCited: false });
const indentOf = ({ text }: Row) => /^\s*/.exec(text)![0];
const tweak = ({ text }: Row) => cite(text.replace(/\w+(?=\W*$)/, "$&_2"));

const EDITS: Record<string, Edit> = {
  "edit the first line, with a comment above": (
    [first, ...rest],
    comment,
  ) => [other(`${indentOf(first)}${comment} Changed on request`), tweak(first), ...rest],
  "edit the last line, with a statement below": (
    rows,
  ) => [...rows.slice(0, -1), tweak(rows.at(-1)!), other(`${indentOf(rows.at(-1)!)}trace_step(1)`)],
  "edit every line": (rows) => rows.map(tweak),
  "keep the old line as a comment": (
    [first, ...rest],
    comment,
  ) => [other(`${indentOf(first)}${comment} ${first.text.trim()}`), tweak(first), ...rest],
  "edit, and insert inside": (
    [first, ...rest],
  ) => [tweak(first), ...rest.length > 0 ? [cite(`${indentOf(rest[0])}trace_step(1)`), ...rest] : []],
  "replace with other code": ([first]) => [other(`${indentOf(first)}raise_unsupported(17)`)],
  "delete": () => [],
};

const [clone, seed] = Deno.args;
using scratch = temporaryFolder();
const root = checkOut(clone, "HEAD", join(scratch.path, "repo"));
await using tools = openTools(root, join(scratch.path, "cache"));
const { state } = await (await tools.session.open()).refresh();
const spans = state.files.filter(({ role }) => role === "source").flatMap(({ path, parsed }) => {
  const lines = parsed.definitionCount > 0 ? Deno.readTextFileSync(join(root, path)).split("\n") : [];
  return parsed.definitions.filter(({ kind }) => isCallableKind(kind)).flatMap(({ line, endLine }) =>
    Array.from(
      { length: endLine - line },
      (_, i) => ({
        path,
        lines,
        start: line + 1 + i,
        end: Math.min(endLine, line + 1 + i + [0, 0, 2, 6][i % 4]),
      }),
    )
  ).filter(({ start, end }) => /\w/.test(lines[start - 1]) && /\w/.test(lines[end - 1]));
});

const keyOf = ({ path, start }: (typeof spans)[number]) => `${path}:${start}`;
const distinct = [...new Map(spans.map((span) => [keyOf(span), span])).values()];
const tally = { followed: 0, asked: 0, "asked, with the code removed": 0, wrong: 0 };
for (
  const [i, { path, lines, start, end }] of sample(distinct, SPANS, keyOf, seed)
    .entries()
) {
  const fact = { claim: `Fact ${i}`, file: path, lines: `${start}-${end}`, format: "json" };
  const id = JSON.parse(await tools.call("add_fact", fact)).fact_id;
  const [name, edit] = Object.entries(EDITS)[i % Object.keys(EDITS).length];
  const comment = path.endsWith(".py") ? "#" : "//";
  const rows = [
    ...Array.from({ length: 1 + i % 9 }, () => other(`${comment} shifted`)),
    ...lines.slice(0, start - 1).map(other),
    ...edit(lines.slice(start - 1, end).map(cite), comment),
    ...lines.slice(end).map(other),
  ];
  Deno.writeTextFileSync(join(root, path), rows.map(({ text }) => text).join("\n"));
  const [first, last] = [
    rows.findIndex(({ isCited }) => isCited) + 1,
    rows.findLastIndex(({ isCited }) => isCited) + 1,
  ];
  const right = first === 0 ? undefined : `${path}:${showLineSpan({ start: first, end: last })}`;
  const seen = citedFile(path, Deno.readTextFileSync(join(root, path)), []).version;
  const got = await tools.call("update_fact", { id, action: "confirm", seen }).then(
    (text) => / at (\S+)/.exec(text)![1],
    (error) => {
      if (!/Confirm again with lines|cannot be confirmed/.test(error.message)) throw error;
    },
  );
  tally[
    got === undefined
      ? right ? "asked" : "asked, with the code removed"
      : got === right
      ? "followed"
      : "wrong"
  ]++;
  if (got !== undefined && got !== right) {
    console.log(`${path}:${fact.lines} (${name}) went to ${got}, not ${right}`);
  }
  Deno.writeTextFileSync(join(root, path), lines.join("\n"));
}
console.log(tally);
