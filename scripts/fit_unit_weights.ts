/**
 * `deno run -A scripts/fit_unit_weights.ts CLONES CASES…`: fits the ranker of definitions, writes its weights, and
 * prints its scores with each repository left out of the fit. CASES are files of reports: see bench/ranking/reports.ts.
 */

import { fileURLToPath } from "node:url";
import { readReports, replayReports } from "../bench/ranking/reports.ts";
import {
  fitUnits,
  heldOutScores,
  sampleOf,
  type UnitSample,
  weightsModule,
} from "../bench/ranking/unit_samples.ts";
import { Evidence } from "../lib/analysis/locate/evidence.ts";
import { readLines } from "../lib/analysis/locate/locate.ts";
import { fieldOf, filesToRead } from "../lib/analysis/locate/texts.ts";
import { ParsedQuery } from "../lib/analysis/rank/query.ts";
import { textsOf } from "../lib/workspace/file_texts.ts";

const [clones, ...cases] = Deno.args;
const samples = { line: [] as UnitSample[], report: [] as UnitSample[] };
for await (const { report, tools, state, history } of replayReports(readReports(cases), clones)) {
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
Deno.writeTextFileSync(
  path,
  weightsModule({ line: fitUnits(samples.line), report: fitUnits(samples.report) }),
);
await new Deno.Command(Deno.execPath(), { args: ["fmt", "--quiet", path] }).output();
for (const [model, own] of Object.entries(samples)) {
  console.log(model);
  console.table(heldOutScores(own));
}
