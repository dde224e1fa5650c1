/** `deno run -A bench/ranking/accuracy.ts CLONE BASE [TIP] [WORK]`: replays a repository's commits against the ranker. */
import { SCENARIOS, scoreFiles, type Weights, weightsFor } from "../../lib/analysis/rank/file_ranker.ts";
import { openReplay, questionOf, recallAtTen, type Replay } from "./replay.ts";
import { temporaryFolder } from "../support/checkout.ts";
import { mean, printTable } from "../support/measure.ts";

const CASES = 60;
const BUDGET = 2000;

/** The share of the edited definitions that a task's real map shows under their file. */
async function definitionsShown({ tools, cases }: Replay): Promise<number> {
  const shares: number[] = [];
  for (const { task, edited } of cases.slice(0, CASES)) {
    const map = await tools.call("get_repo_map", {
      task,
      token_budget: BUDGET,
      role: "implementer",
      format: "markdown",
    });
    const blocks = map.split("\n\n");
    const shown = edited.filter(({ isTest }) => !isTest).flatMap(({ path, names }) => {
      const words = blocks.find((block) => block.startsWith(`${path}:`))?.replace(/^ *#.*$/gm, "").split(
        /[^\w$#~]+/,
      );
      return names.map((name) => +(words?.includes(name) ?? false));
    });
    if (shown.length > 0) shares.push(mean(shown));
  }
  return mean(shares);
}

const [clone, base, tip = "HEAD", work] = Deno.args;
if (base === undefined) {
  console.error("Usage: deno run -A bench/ranking/accuracy.ts CLONE BASE [TIP] [WORK]");
  Deno.exit(2);
}
using scratch = temporaryFolder();
await using replay = await openReplay(clone, base, tip, work ?? scratch.path);

const recalls = new Map<string, number[][]>();
SCENARIOS.forEach((scenario, column) => {
  const weights = weightsFor(scenario);
  const rankers: [string, Weights][] = [
    ["repolore", weights],
    ["BM25 alone", scenario === "focus" ? {} : { text: 1 }],
    ["PageRank alone", scenario === "task" ? { centrality: 1 } : { reachedFromFocus: 1 }],
    ...Object.keys(weights).map((name): [string, Weights] => [`without ${name}`, { ...weights, [name]: 0 }]),
  ];
  for (const each of replay.cases.slice(0, CASES)) {
    const { parsedQuery, candidates, wanted } = questionOf(replay, each, scenario);
    for (const [label, ranker] of rankers) {
      if (!recalls.has(label)) recalls.set(label, SCENARIOS.map(() => []));
      if (wanted.length > 0 && Object.keys(ranker).length > 0) {
        recalls.get(label)![column].push(recallAtTen(scoreFiles(parsedQuery, ranker), candidates, wanted));
      }
    }
  }
});

console.log(
  `${
    Math.min(CASES, replay.cases.length)
  } cases. The share of the edited files that are among the first ten:\n`,
);
printTable(
  ["Ranker", ...SCENARIOS],
  [...recalls].map((
    [label, columns],
  ) => [label, ...columns.map((values) => values.length > 0 ? mean(values).toFixed(3) : "")]),
);
console.log(
  `\nEdited definitions shown in a ${BUDGET}-token map for the task: ${
    (await definitionsShown(replay)).toFixed(3)
  }`,
);
