/** `deno run -A bench/memory/speed.ts CLONE`: how recall and checking grow with the number of facts. */
import { join } from "node:path";
import { isoTime } from "../../lib/base/wording.ts";
import { makeAnchor } from "../../lib/memory/anchor.ts";
import { formatRecord, newFactId } from "../../lib/memory/fact_record.ts";
import { showLineSpan } from "../../lib/model/line_span.ts";
import { parseCited } from "../../lib/workspace/memory/cited_files.ts";
import { checkOut, temporaryFolder } from "../support/checkout.ts";
import { parsedFiles } from "../support/floors.ts";
import { openTools } from "../support/in_process.ts";
import { printTable, showMs, sideBySide, timed } from "../support/measure.ts";
import { sample } from "../support/random.ts";

using scratch = temporaryFolder();
const root = checkOut(Deno.args[0], "HEAD", join(scratch.path, "repo"));
const cache = join(scratch.path, "cache");

const drafts = [];
for (const { path: absolute } of parsedFiles(root)) {
  const path = absolute.slice(root.length + 1);
  const { file, text } = (await parseCited(
    { configuredLanguages: () => Promise.resolve([]) },
    path,
    Deno.readFileSync(absolute),
  ))!;
  for (const { line, endLine, signature } of file.definitions) {
    const span = { start: line, end: Math.min(endLine, line + 20) };
    const evidence = { file: path, lines: showLineSpan(span) };
    drafts.push({
      claim: `${signature} behaves as documented`,
      evidence,
      anchor: makeAnchor(file, text, span),
    });
  }
}
const shuffled = sample(drafts, Infinity, ({ evidence }) => JSON.stringify(evidence));

const rows: string[][] = [];
for (const count of [1000, 2500, 5000, 10_000]) {
  const record = (i: number) =>
    formatRecord({
      id: newFactId(),
      ts: isoTime(Date.now()),
      tags: [],
      added_by: null,
      ...shuffled[i % shuffled.length],
    });
  Deno.mkdirSync(join(root, ".ai-memory"), { recursive: true });
  Deno.writeTextFileSync(
    join(root, ".ai-memory/facts.jsonl"),
    Array.from({ length: count }, (_, i) => record(i)).join(""),
  );
  await using tools = openTools(root, cache);
  await tools.call("get_repo_map");
  const tasks = [
    "parse the request body",
    "set a cookie header",
    "match a route",
    "render a stream",
    "verify a token",
  ];
  const recall = (run: number) => tools.call("get_repo_memory", { task: tasks[run % tasks.length] });
  const first = await timed(() => recall(0));
  const { ours, floor } = await sideBySide(15, recall, () => tools.call("get_repo_map"));
  const checkAll = await timed(() => tools.call("list_facts", { status: "changed" }));
  const add = await timed(() => tools.call("add_fact", { claim: "One more" }));
  rows.push([String(count), ...[first, checkAll, add, ours, floor].map(showMs), (ours / floor).toFixed(2)]);
}
printTable(
  ["Facts", "First recall", "Check all", "First add", "Next recall", "Next map", "Recall ÷ map"],
  rows,
);
