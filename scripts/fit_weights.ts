/**
 * `deno run -A scripts/fit_weights.ts CLONES WORK [--leave-one-out]`: fits the ranker and writes its table of weights.
 * CLONES holds a clone of each repository in bench/ranking/repositories.ts; WORK keeps checkouts between runs.
 */
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  calibrate,
  fit,
  likelihood,
  type Loss,
  missedTopTen,
  type Sample,
  scoreRows,
} from "../bench/ranking/fit.ts";
import { openReplay, type Question, questionOf, recallAtTen, type Replay } from "../bench/ranking/replay.ts";
import { REPOSITORIES } from "../bench/ranking/repositories.ts";
import { mean, printTable } from "../bench/support/measure.ts";
import { DEFINITION_SIGNALS, SET_DEFINITION_WEIGHTS } from "../lib/analysis/rank/definition_ranker.ts";
import { SCENARIOS, SET_WEIGHTS, signalsOf, type Weights } from "../lib/analysis/rank/file_ranker.ts";
import { FILE_SIGNALS } from "../lib/analysis/rank/signals/mod.ts";
import { topIndexes } from "../lib/base/collections.ts";

/** The likeliest files are kept one by one, and an even sample stands for the rest. */
const RIVALS = 150;
const BACKGROUND_ROWS = 30;
/** These describe a file rather than speak for it. */
const EITHER_WAY = /^(is[A-Z]|size|fanOut|centrality)/;
/** Leave-one-out figures use as many cases as the published ones. */
const SCORED_CASES = 60;

function toSample(
  columns: Readonly<Record<string, ArrayLike<number>>>,
  set: Weights,
  rows: readonly number[],
  wanted: readonly number[],
  weight: number,
  countOf = (_row: number) => 1,
): Sample {
  const fitted = Object.keys(columns).filter((name) => !(name in set)).map((name) => columns[name]);
  const offsetOf = (row: number) =>
    Object.entries(set).reduce((sum, [name, each]) => sum + each * (columns[name]?.[row] ?? 0), 0);
  return {
    rows: Float32Array.from(rows.flatMap((row) => fitted.map((values) => values[row]))),
    offsets: Float32Array.from(rows, offsetOf),
    counts: Float32Array.from(rows, countOf),
    wanted: wanted.map((row) => rows.indexOf(row)),
    weight,
  };
}

function fileSample({ parsedQuery, candidates, wanted }: Question, names: readonly string[]): Sample {
  const columns = Object.fromEntries(names.map((name) => [name, parsedQuery.of(FILE_SIGNALS[name].signal)]));
  const promising = names.filter((name) => !name.startsWith("is")).map((name) => columns[name]);
  const firstScore = candidates.map((file) => promising.reduce((sum, values) => sum + values[file], 1));
  const rows = new Set([...topIndexes(firstScore, RIVALS).map((i) => candidates[i]), ...wanted]);
  const rest = candidates.filter((file) => !rows.has(file));
  const step = Math.ceil(rest.length / BACKGROUND_ROWS);
  const all = [...rows, ...rest.filter((_, i) => i % step === 0)].sort((a, b) => a - b);
  return toSample(columns, SET_WEIGHTS, all, wanted, 1, (file) => rows.has(file) ? 1 : step);
}

function definitionSamples(
  replay: Replay,
  { parsedQuery, wanted }: Question,
  edited: Replay["cases"][number]["edited"],
): Sample[] {
  return wanted.flatMap((file) => {
    const { path, role, parsed: { definitions } } = replay.state.files[file];
    const { names } = edited.find((each) => each.path === path)!;
    const touched = [...definitions.keys()].filter((i) =>
      names.includes(definitions[i].name) && definitions[i].kind !== "extension"
    );
    if (role === "test" || touched.length === 0) return [];
    const columns = Object.fromEntries(
      Object.entries(DEFINITION_SIGNALS).map(([name, signal]) => [name, signal(parsedQuery, file)]),
    );
    return [toSample(columns, SET_DEFINITION_WEIGHTS, [...definitions.keys()], touched, 1 / wanted.length)];
  });
}

const leavesOneOut = Deno.args[2] === "--leave-one-out";
const MODELS = [...SCENARIOS, "definitions"] as const;
const samples = new Map(MODELS.map((model) => [model, [] as Sample[][]]));
for (const { name, base, tip } of REPOSITORIES) {
  await using replay = await openReplay(join(Deno.args[0], basename(name)), base, tip, Deno.args[1]);
  console.error(`${name}: ${replay.cases.length} cases`);
  const ofDefinitions: Sample[] = [];
  for (const scenario of SCENARIOS) {
    samples.get(scenario)!.push(replay.cases.flatMap((each) => {
      const question = questionOf(replay, each, scenario);
      if (scenario !== "focus") ofDefinitions.push(...definitionSamples(replay, question, each.edited));
      return question.wanted.length > 0 ? [fileSample(question, signalsOf(scenario))] : [];
    }));
  }
  samples.get("definitions")!.push(ofDefinitions);
}

type Model = (typeof MODELS)[number];

/** With two losses, the weights are the mean of both fits. These did best on repositories that were held out. */
const LOSSES: Record<Model, Loss[]> = {
  task: [likelihood, missedTopTen],
  focus: [missedTopTen],
  both: [missedTopTen],
  definitions: [likelihood],
};

function namesOf(model: Model): string[] {
  return model === "definitions"
    ? Object.keys(DEFINITION_SIGNALS).filter((name) => !(name in SET_DEFINITION_WEIGHTS))
    : signalsOf(model).filter((name) => !(name in SET_WEIGHTS));
}

function fitModel(model: Model, leftOut = -1): Float64Array {
  const chosen = samples.get(model)!.filter((_, i) => i !== leftOut).flat();
  const mayBeNegative = namesOf(model).map((name) => EITHER_WAY.test(name));
  const fits = LOSSES[model].map((loss) => calibrate(chosen, fit(chosen, loss, mayBeNegative)));
  return fits[0].map((_, i) => mean(fits.map((weights) => weights[i])));
}

function tableOf(model: Model): string {
  const weights = fitModel(model);
  return `{\n${namesOf(model).map((name, i) => `${name}: ${Number(weights[i].toFixed(2))},`).join("\n")}\n}`;
}

const path = fileURLToPath(new URL("../lib/analysis/rank/weights.ts", import.meta.url));
Deno.writeTextFileSync(
  path,
  `/** Written by scripts/fit_weights.ts. Each weight is what a signal at full strength adds to the log of the odds. */

export const FILE_WEIGHTS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
${SCENARIOS.map((scenario) => `${scenario}: ${tableOf(scenario)},`).join("\n")}
};

export const DEFINITION_WEIGHTS: Readonly<Record<string, number>> = ${tableOf("definitions")};
`,
);
await new Deno.Command(Deno.execPath(), { args: ["fmt", "--quiet", path] }).output();
console.error(`Wrote ${path}`);

if (leavesOneOut) {
  console.log(
    "The share of edited files among the first ten, with weights fitted on the other repositories:\n",
  );
  printTable(["Repository", ...SCENARIOS], []);
  REPOSITORIES.forEach(({ name }, left) => {
    const recalls = SCENARIOS.map((scenario) => {
      const weights = fitModel(scenario, left);
      const own = samples.get(scenario)![left].slice(0, SCORED_CASES);
      return mean(
        own.map((sample) =>
          recallAtTen(scoreRows(sample, weights), [...sample.offsets.keys()], sample.wanted)
        ),
      );
    });
    console.log(`| ${name} | ${recalls.map((recall) => recall.toFixed(3)).join(" | ")} |`);
  });
}
