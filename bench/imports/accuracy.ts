/**
 * Of the imports that point inside a repository, the share that resolve to a file.
 * Usage: deno run -A bench/imports/accuracy.ts [--misses] [LANGUAGE:]REPO…
 */

import { basename } from "node:path";
import { languageById } from "../../lib/languages/mod.ts";
import { createJudge } from "./judge.ts";
import { resolveRepository } from "./repository.ts";

const REQUIRED_SHARE = 0.95;
const MISSES_SHOWN = 15;

const subjects = Deno.args.filter((argument) => argument !== "--misses");
if (subjects.length === 0) {
  console.error("Usage: deno run -A bench/imports/accuracy.ts [--misses] [LANGUAGE:]REPO…");
  Deno.exit(2);
}

console.log("| Repository | Imports | Inside | Resolved | Share | Resolved, judged outside | Time |");
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const subject of subjects) {
  const only = subject.includes(":") ? languageById(subject.split(":", 1)[0]) : undefined;
  const root = only === undefined ? subject : subject.slice(`${only.id}:`.length);
  const repository = await resolveRepository(root);
  const isInside = createJudge(repository);
  const imports = repository.imports.filter(({ language }) => only === undefined || language === only);
  const { inside = [], outside = [] } = Object.groupBy(
    imports,
    (resolved) => isInside(resolved) ? "inside" : "outside",
  );
  const misses = inside.filter(({ files }) => files.length === 0);
  const extras = outside.filter(({ files }) => files.length > 0);
  const resolved = inside.length - misses.length;
  const share = inside.length === 0 ? 1 : resolved / inside.length;
  const cells = [
    only === undefined ? basename(root) : `${basename(root)} (${only.name})`,
    imports.length,
    inside.length,
    resolved,
    `${(100 * share).toFixed(1)}%`,
    extras.length,
    `${repository.resolveMs.toFixed(0)} ms`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
  if (share < REQUIRED_SHARE) Deno.exitCode = 1;

  if (!Deno.args.includes("--misses")) continue;
  const groups = [...Map.groupBy([...misses, ...extras], ({ imported }) => imported.specifier)];
  for (const [specifier, group] of groups.sort((a, b) => b[1].length - a[1].length).slice(0, MISSES_SHOWN)) {
    console.error(`  ${group.length} × ${specifier} in ${group[0].from} → ${group[0].files[0] ?? "nothing"}`);
  }
}
