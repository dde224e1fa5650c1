/**
 * Whether the first test file that `get_impact` names for a function runs it, by what a program in runs/ recorded.
 * Usage: deno run -A bench/review/tests_to_run.ts [--misses] [--seed=WORD] RUNS REPO
 */

import { outerDefinition } from "../../lib/analysis/impact/changed_definitions.ts";
import { isCallableKind, qualifiedName } from "../../lib/model/tags.ts";
import { temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { sample } from "../support/random.ts";

const FUNCTIONS = 100;

const [runs, repo] = Deno.args.filter((argument) => !argument.startsWith("--"));
using cache = temporaryFolder();
await using tools = openTools(Deno.realPathSync(repo), cache.path);
const { state } = await (await tools.session.open()).refresh();

const testsOf = new Map<string, Set<string>>();
for (
  const [test, path, line] of Deno.readTextFileSync(runs).trim().split("\n").map((row) => row.split("\t"))
) {
  const { role, parsed } = state.files[state.indexOf(path)] ?? {};
  const definition = role === "source" ? outerDefinition(parsed, parsed.definitionAt(Number(line))) : -1;
  if (definition < 0 || !isCallableKind(parsed.kindOf(definition))) continue;
  const symbol = `${path}:${qualifiedName(parsed.definitions, definition)}`;
  testsOf.set(symbol, (testsOf.get(symbol) ?? new Set<string>()).add(test));
}

let first = 0, amongThree = 0;
const asked = sample(
  [...testsOf.keys()],
  FUNCTIONS,
  String,
  Deno.args.find((each) => each.startsWith("--seed=")),
);
for (const symbol of asked) {
  const { tests } = JSON.parse(
    await tools.call("get_impact", { symbol, format: "json", token_budget: 1_000_000 }),
  );
  const place = (tests as { path: string }[]).findIndex(({ path }) => testsOf.get(symbol)!.has(path));
  first += +(place === 0);
  amongThree += +(place >= 0 && place < 3);
  if (place !== 0 && Deno.args.includes("--misses")) {
    console.log(
      `${symbol}: ${tests[0]?.path} (${tests[0]?.evidence}), not ${[...testsOf.get(symbol)!].slice(0, 2)}`,
    );
  }
}
console.log(
  `Of ${asked.length} functions that a test runs, the first file named runs ${first}, and one of three ${amongThree}.`,
);
