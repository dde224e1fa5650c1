/**
 * Scores the uses that `find_symbol` lists against a compiler's verdicts, which a program in judges/ prints.
 * Usage: deno run -A bench/callers/accuracy.ts [--misses] [--every] [--codegraph] VERDICTS REPO
 */

import { temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { sample } from "../support/random.ts";
import { codegraphCallers } from "./codegraph.ts";
import type { Place, Verdict } from "./verdicts.ts";

const SAMPLE_SIZE = 300;
const LINES_SHOWN = 3;

/** A function with its overloads. Lines are `path:line`. */
interface Case {
  readonly name: string;
  readonly declared: readonly Place[];
  readonly callers: ReadonlySet<string>;
  /** Lines that call its name and are sure to mean something else. */
  readonly namesakes: ReadonlySet<string>;
}

type Uses = { path: string; uses: { line: number }[] }[];

const linesAt = (places: readonly Place[]) => new Set(places.map(({ path, line }) => `${path}:${line}`));
const linesIn = (files: Uses = []) =>
  linesAt(files.flatMap(({ path, uses }) => uses.map(({ line }) => ({ path, line }))));
const mean = (shares: readonly number[]) =>
  shares.length === 0 ? "–" : (shares.reduce((a, b) => a + b) / shares.length).toFixed(3);

function casesOf(verdicts: readonly Verdict[]): Case[] {
  const calls = verdicts.filter((verdict) => "call" in verdict);
  const callsTo = Map.groupBy(calls, ({ to }) => to), callsNamed = Map.groupBy(calls, ({ call }) => call);
  const declared = verdicts.filter((verdict) => "def" in verdict);
  return Array.from(Map.groupBy(declared, ({ path, name }) => `${path}:${name}`), ([name, overloads]) => {
    const callers = linesAt(overloads.flatMap(({ def }) => callsTo.get(def) ?? []));
    const alike = callsNamed.get(overloads[0].name.split(".").at(-1)!) ?? [];
    const open = linesAt(alike.filter(({ to, virtual }) => !to || virtual));
    const namesakes = linesAt(alike).difference(callers).difference(open);
    return { name, declared: overloads, callers, namesakes };
  }).filter(({ callers }) => callers.size > 0);
}

const [verdictsPath, repo] = Deno.args.filter((argument) => !argument.startsWith("--"));
if (repo === undefined) {
  console.error(
    "Usage: deno run -A bench/callers/accuracy.ts [--misses] [--every] [--codegraph] VERDICTS REPO",
  );
  Deno.exit(2);
}
const cases = casesOf(Deno.readTextFileSync(verdictsPath).trim().split("\n").map((line) => JSON.parse(line)));

using cache = temporaryFolder();
await using tools = openTools(Deno.realPathSync(repo), cache.path);
const peer = Deno.args.includes("--codegraph") ? codegraphCallers(repo) : undefined;
if (!peer) await tools.call("refresh_cache");

async function ask(
  { name, declared }: Case,
): Promise<{ listed: Set<string>; dispatched?: Set<string>; possible: Set<string> }> {
  const possible = new Set<string>();
  if (peer) {
    return { listed: linesAt(declared.flatMap((at) => peer(name.split(/[.:]/).at(-1)!, at))), possible };
  }
  try {
    const answer = JSON.parse(
      await tools.call("find_symbol", { name, format: "json", token_budget: 1_000_000 }),
    );
    return {
      listed: linesIn(answer.references),
      dispatched: linesIn(answer.dispatched_references),
      possible: linesIn([...answer.dispatched_references ?? [], ...answer.name_only_references ?? []]),
    };
  } catch (error) {
    if (!String(error).includes("not_found")) throw error;
    // A function that is not found has lost all its callers.
    return { listed: new Set(), possible };
  }
}

console.log(
  "| Names | Functions | Precision | Recall | With dispatch | Kept | Calls shown | Text search's precision |",
);
console.log("|---|--:|--:|--:|--:|--:|--:|--:|");
const groups = { shared: cases.filter(({ namesakes }) => namesakes.size > 0), all: cases };
for (const [title, group] of Object.entries(groups)) {
  const drawn = Deno.args.includes("--every") ? group : sample(group, SAMPLE_SIZE, ({ name }) => name);
  const withDispatch: number[] = [];
  let calls = 0, lostCalls = 0;
  const precision: number[] = [], recall: number[] = [], kept: number[] = [], byText: number[] = [];
  for (const each of drawn) {
    const { name, callers, namesakes } = each, { listed, dispatched = new Set(), possible } = await ask(each);
    const found = listed.intersection(callers).size, wrong = listed.intersection(namesakes);
    const missed = callers.difference(listed), lost = missed.difference(possible);
    if (found + wrong.size > 0) precision.push(found / (found + wrong.size));
    recall.push(found / callers.size);
    withDispatch.push(1 - missed.difference(dispatched).size / callers.size);
    kept.push(1 - lost.size / callers.size);
    calls += callers.size;
    lostCalls += lost.size;
    byText.push(callers.size / (callers.size + namesakes.size));

    if (!Deno.args.includes("--misses")) continue;
    for (
      const [fault, lines] of Object.entries({
        false: wrong,
        lost,
        possible: missed.difference(lost).difference(dispatched),
      })
    ) {
      if (lines.size === 0) continue;
      console.error(`  ${name}: ${lines.size} ${fault}: ${[...lines].slice(0, LINES_SHOWN).join(" ")}`);
    }
  }
  const shown = `${calls - lostCalls} of ${calls}`;
  console.log(
    `| ${
      [title, drawn.length, ...[precision, recall, withDispatch, kept].map(mean), shown, mean(byText)].join(
        " | ",
      )
    } |`,
  );
}
