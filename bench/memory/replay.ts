/** `deno run -A bench/memory/replay.ts CLONE BASE TIP`: anchors definitions at BASE, and reads them at TIP. */
import { join } from "node:path";
import { parseLineSpan } from "../../lib/model/line_span.ts";
import type { FactPlace } from "../../lib/model/memory.ts";
import { isCallableKind, isTypeKind, qualifiedName } from "../../lib/model/tags.ts";
import { checkOut, git, temporaryFolder } from "../support/checkout.ts";
import { type InProcess, openTools } from "../support/in_process.ts";
import { sample } from "../support/random.ts";

const FACTS = 200;

interface Found {
  readonly file: string;
  readonly symbol: string;
  readonly lines: string;
  /** Without whitespace or trailing commas. It is compared as text, so the verdict owes nothing to the anchors. */
  readonly text: string;
}

function plain(lines: readonly string[]): string {
  return lines.join("").replace(/\s+/g, "").replace(/,(?=[)\]}>])/g, "");
}

function textAt(root: string, { file, lines }: FactPlace): string {
  const { start, end } = parseLineSpan(lines ?? "")!;
  return plain(Deno.readTextFileSync(join(root, file)).split("\n").slice(start - 1, end));
}

async function definitionsIn(root: string, tools: InProcess): Promise<Found[]> {
  const { state } = await (await tools.session.open()).refresh();
  return state.files.flatMap(({ path, parsed: { definitions } }) => {
    const lines = definitions.length > 0 ? Deno.readTextFileSync(join(root, path)).split("\n") : [];
    return definitions.flatMap(({ kind, line, endLine }, i) =>
      !isCallableKind(kind) && !isTypeKind(kind) ? [] : {
        file: path,
        symbol: qualifiedName(definitions, i),
        lines: line === endLine ? `${line}` : `${line}-${endLine}`,
        text: plain(lines.slice(line - 1, endLine)),
      }
    );
  });
}

const [clone, base, tip] = Deno.args;
using scratch = temporaryFolder();
const root = checkOut(clone, base, join(scratch.path, "repo"));
await using tools = openTools(root, join(scratch.path, "cache"));
const before = await definitionsIn(root, tools);
const cited = sample(before, FACTS, ({ file, lines }) => `${file}:${lines}`);
for (const { file, lines, symbol } of cited) {
  await tools.call("add_fact", { claim: `About ${symbol}`, file, lines });
}

git(root, "reset", "-q", "--hard", git(clone, "rev-parse", tip).trim());
const after = await definitionsIn(root, tools);
const answers: { status: string; current: FactPlace | null }[] = JSON.parse(
  await tools.call("list_facts", { limit: 0, token_budget: 1e9 }),
);

const tally = { intact: 0, found: 0, edited: 0, missed: 0 };
cited.forEach((was, i) => {
  const { status, current } = answers[i];
  const name = was.symbol.split(".").at(-1)!;
  const same = after.filter(({ text, symbol }) => text === was.text && symbol.endsWith(name));
  // In another file, only a copy that was not there before can be this definition.
  const isNew = ({ file }: Found) => !before.some((old) => old.file === file && old.text === was.text);
  const atHome = same.filter(({ file, symbol }) => file === was.file && symbol === was.symbol);
  const places = atHome.length > 0
    ? atHome
    : same.filter((now) => isNew(now) || now.file === was.file && same.length === 1);
  // A definition may also have grown past the cited lines, and left those as they were.
  const saysIntact = status === "fresh" || status === "moved";
  const isRight = places.length === 0
    ? !saysIntact || textAt(root, current!) === was.text
    : saysIntact && places.some(({ file, lines }) => file === current?.file && lines === current.lines);
  tally[places.length > 0 ? "intact" : "edited"]++;
  if (places.length > 0) tally.found += +isRight;
  else tally.missed += +!isRight;
  if (!isRight) {
    console.log(`${was.file}:${was.lines} ${was.symbol} is ${status} at ${current?.file}:${current?.lines}`);
  }
});
console.log(
  `${tally.found} of ${tally.intact} intact definitions found in place; ${tally.missed} of ${tally.edited} edited or deleted ones called intact`,
);
