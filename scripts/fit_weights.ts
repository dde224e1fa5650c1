/**
 * `deno run -A scripts/fit_weights.ts CLONES WORK`: fits the ranker and writes its table of weights.
 * CLONES holds a clone of each repository in bench/ranking/repositories.ts; WORK keeps checkouts between runs.
 */
import { basename, join } from "node:path";
import { openReplay, type Question, questionOf, recallAtTen, type Replay } from "../bench/ranking/replay.ts";
import { REPOSITORIES } from "../bench/ranking/repositories.ts";
import { fit, type Sample, scoreRows } from "../bench/ranking/softmax_fit.ts";
import { mean, printTable } from "../bench/support/measure.ts";
import { DEFINITION_SIGNALS, SET_DEFINITION_WEIGHTS } from "../lib/analysis/rank/definition_ranker.ts";
import {
  FILE_SIGNALS,
  SCENARIOS,
  SET_WEIGHTS,
  signalsOf,
  type Weights,
} from "../lib/analysis/rank/file_ranker.ts";
import { topIndexes } from "../lib/model/collections.ts";

/** The rest of a repository's files are too unlikely to affect the fit or the top ten. */
const RIVALS = 250;
/** Leave-one-out figures use as many cases as the published ones. */
const SCORED_CASES = 60;

function toSample(
  columns: Readonly<Record<string, ArrayLike<number>>>,
  set: Weights,
  rows: readonly number[],
  wanted: readonly number[],
  weight: number,
): Sample {
  const fitted = Object.keys(columns).filter((name) => !(name in set)).map((name) => columns[name]);
  const offsetOf = (row: number) =>
    Object.entries(set).reduce((sum, [name, each]) => sum + each * (columns[name]?.[row] ?? 0), 0);
  return {
    rows: Float32Array.from(rows.flatMap((row) => fitted.map((values) => values[row]))),
    offsets: Float32Array.from(rows, offsetOf),
    wanted: wanted.map((row) => rows.indexOf(row)),
    weight,
  };
}

function fileSample({ clues, candidates, wanted }: Question, names: readonly string[]): Sample {
  const columns = Object.fromEntries(names.map((name) => [name, clues.of(FILE_SIGNALS[name])]));
  const promising = names.filter((name) => !name.startsWith("is")).map((name) => columns[name]);
  const promise = candidates.map((file) => promising.reduce((sum, values) => sum + values[file], 1));
  const rows = new Set([...topIndexes(promise, RIVALS).map((i) => candidates[i]), ...wanted]);
  return toSample(columns, SET_WEIGHTS, [...rows].sort((a, b) => a - b), wanted, 1);
}

function definitionSamples(
  replay: Replay,
  { clues, wanted }: Question,
  edited: Replay["cases"][number]["edited"],
): Sample[] {
  return wanted.flatMap((file) => {
    const { path, role, facts: { definitions } } = replay.state.files[file];
    const { names } = edited.find((each) => each.path === path)!;
    const touched = [...definitions.keys()].filter((i) =>
      names.includes(definitions[i].name) && definitions[i].kind !== "extension"
    );
    if (role === "test" || touched.length === 0) return [];
    const columns = Object.fromEntries(
      Object.entries(DEFINITION_SIGNALS).map(([name, signal]) => [name, signal(clues, file)]),
    );
    return [toSample(columns, SET_DEFINITION_WEIGHTS, [...definitions.keys()], touched, 1 / wanted.length)];
  });
}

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

const tables = new Map<string, string>();
const heldOut = MODELS.map((model) => {
  const names = model === "definitions"
    ? Object.keys(DEFINITION_SIGNALS).filter((name) => !(name in SET_DEFINITION_WEIGHTS))
    : signalsOf(model).filter((name) => !(name in SET_WEIGHTS));
  const byRepository = samples.get(model)!;
  const weights = fit(byRepository.flat(), new Float64Array(names.length));
  tables.set(
    model,
    `{\n${names.map((name, i) => `${name}: ${Number(weights[i].toFixed(2))},`).join("\n")}\n}`,
  );
  return byRepository.map((own, left) => {
    const others = fit(byRepository.filter((_, i) => i !== left).flat(), weights);
    const scored = model === "definitions" ? own : own.slice(0, SCORED_CASES);
    return mean(
      scored.map((sample) =>
        recallAtTen(scoreRows(sample, others), [...sample.offsets.keys()], sample.wanted)
      ),
    );
  });
});

console.log("Recall among the first ten, with weights fitted on the other repositories:\n");
const row = (
  label: string,
  pick: (values: number[]) => number,
) => [label, ...heldOut.map((values) => pick(values).toFixed(3))];
printTable(["Repository", ...MODELS], [
  ...REPOSITORIES.map(({ name }, i) => row(name, (values) => values[i])),
  row("Mean of the first six", (values) => mean(values.slice(0, 6))),
  row("Mean of all", mean),
]);

const path = new URL("../lib/analysis/rank/weights.ts", import.meta.url);
Deno.writeTextFileSync(
  path,
  `/** Written by scripts/fit_weights.ts. Each weight is what a signal at full strength adds to the log of the odds. */

export const FILE_WEIGHTS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
${SCENARIOS.map((scenario) => `${scenario}: ${tables.get(scenario)},`).join("\n")}
};

export const DEFINITION_WEIGHTS: Readonly<Record<string, number>> = ${tables.get("definitions")};
`,
);
await new Deno.Command(Deno.execPath(), { args: ["fmt", "--quiet", path.pathname] }).output();
