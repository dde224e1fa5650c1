/**
 * `deno run -A scripts/fit_unit_weights.ts CLONES CASES…`: fits the ranker of definitions, writes its weights, and
 * prints its scores with each repository left out of the fit. CASES are files of reports or of questions: see
 * reports.ts and questions.ts in bench/ranking/. A table for which no case is given stays as it is.
 */

import { fileURLToPath } from "node:url";
import { type Question, questionSamples } from "../bench/ranking/questions.ts";
import { replayReports, type Report } from "../bench/ranking/reports.ts";
import {
  fitQuestions,
  fitUnits,
  heldOutScores,
  sampleOf,
  type UnitSample,
  weightsModule,
  weightsOf,
} from "../bench/ranking/unit_samples.ts";
import { Evidence } from "../lib/analysis/locate/evidence.ts";
import { readLines } from "../lib/analysis/locate/locate.ts";
import { fieldOf, filesToRead } from "../lib/analysis/locate/texts.ts";
import { UNIT_WEIGHTS } from "../lib/analysis/locate/weights.ts";
import { ParsedQuery } from "../lib/analysis/rank/query.ts";
import { textsOf } from "../lib/workspace/file_texts.ts";

const [clones, ...paths] = Deno.args;
const cases: (Report | Question)[] = paths.flatMap((path) => Deno.readTextFileSync(path).trim().split("\n"))
  .map((line) => JSON.parse(line));
const questions = await Array.fromAsync(questionSamples(cases.filter((each) => "query" in each), clones));
const samples = { line: [] as UnitSample[], report: [] as UnitSample[] };
for await (
  const { report, tools, state, history } of replayReports(cases.filter((each) => "task" in each), clones)
) {
  const texts = textsOf(await tools.session.open());
  // A report's title alone stands for a task of one line.
  for (
    const [model, task] of [["line", report.task.trim().split("\n")[0]], ["report", report.task]] as const
  ) {
    const evidence = new Evidence(new ParsedQuery(state.graph, history, task));
    const lines = await readLines(
      filesToRead(evidence),
      async (file) => (await texts.read(state.files[file])).text,
    );
    samples[model].push(sampleOf(report, evidence, fieldOf(evidence, lines)));
  }
}

const path = fileURLToPath(new URL("../lib/analysis/locate/weights.ts", import.meta.url));
const [line, report] = (["line", "report"] as const).map((model) =>
  samples[model].length > 0 ? fitUnits(samples[model]) : weightsOf(UNIT_WEIGHTS[model])
);
const question = questions.length > 0 ? fitQuestions(questions, line) : weightsOf(UNIT_WEIGHTS.question);
Deno.writeTextFileSync(path, weightsModule({ question, line, report }));
await new Deno.Command(Deno.execPath(), { args: ["fmt", "--quiet", path] }).output();
for (
  const [model, own] of Object.entries({ question: questions, ...samples }).filter(([, own]) =>
    own.length > 0
  )
) {
  console.log(model);
  console.table(heldOutScores(own, model === "question" ? (rest) => fitQuestions(rest, line) : fitUnits));
}
