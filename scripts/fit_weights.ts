/**
 * `deno run -A scripts/fit_weights.ts CLONES CASES… [--without NAME,…]`: fits the ranker and writes its weights.
 * CLONES holds a clone of each repository, under its name. CASES are files of reports and questions, as in
 * bench/ranking/scenes.ts. The commits of bench/ranking/repositories.ts join them.
 * The repositories after `--without` are left out of the fit, for a referee to score.
 */
import { parseArgs } from "node:util";
import { fileURLToPath } from "node:url";
import { REPOSITORIES } from "../bench/ranking/repositories.ts";
import { fitWeights, rankingOf, type Samples, samplesOf } from "../bench/ranking/samples.ts";
import { type Case, scenesOf } from "../bench/ranking/scenes.ts";
import { weightsFor } from "../lib/analysis/rank/ranker.ts";

const { positionals: [clones, ...paths], values: { without = "" } } = parseArgs({
  allowPositionals: true,
  options: { without: { type: "string" } },
});
const given: Case[] = paths.flatMap((path) => Deno.readTextFileSync(path).trim().split("\n")).map((line) =>
  JSON.parse(line)
);
const cases = [...given, ...REPOSITORIES].filter(({ repo }) =>
  !without.split(",").includes(repo.split("/")[1])
);

const samples: Samples[] = [];
for await (const scene of scenesOf(cases, clones)) {
  for (const request of scene.requests) {
    samples.push(samplesOf(await rankingOf(scene, request, weightsFor(request.kind)), request));
  }
}

const path = fileURLToPath(new URL("../lib/analysis/rank/weights.ts", import.meta.url));
const rows = Object.entries(fitWeights(samples)).filter(([, row]) => row.some(Boolean)).map(([name, row]) =>
  `  "${name}": [${row.join(", ")}],\n`
);
Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(/(?<= = \{\n)[^]*(?=\};)/, rows.join("")));
console.error(`Fitted ${samples.length} requests, and wrote ${path}`);
