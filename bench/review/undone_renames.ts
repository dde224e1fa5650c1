/**
 * Whether `get_impact` finds the one line of a real rename that is put back to the old name.
 * Each row of CASES is `{repo, base, commit, name, new, code: [[path, line]…]}`, with the lines as they are at `base`.
 * Usage: deno run -A bench/review/undone_renames.ts CASES CLONES [NAME…], where CLONES has a folder for each repository
 */

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../../lib/analysis/findings/finding.ts";
import { checkOut, git, moveTo, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { sample } from "../support/random.ts";

interface Rename {
  readonly repo: string;
  readonly base: string;
  readonly commit: string;
  readonly name: string;
  readonly new: string;
  readonly code: readonly [string, number][];
}

/** Leaves the commit as uncommitted work, without one of its edits. */
function undoOneLine(tree: string, { base, commit, name, new: renamed, code }: Rename) {
  const word = new RegExp(`\\b${renamed}\\b`, "g");
  moveTo(tree, git(tree, "rev-parse", commit).trim());
  git(tree, "reset", "-q", "--soft", base);
  for (const [path, line] of sample(code, code.length, String)) {
    if (!existsSync(join(tree, path))) continue;
    const old = git(tree, "show", `${base}:${path}`).split("\n")[line - 1];
    const lines = Deno.readTextFileSync(join(tree, path)).split("\n");
    const at = lines.findIndex((text) => text !== old && text.replace(word, name) === old);
    if (at < 0) continue;
    Deno.writeTextFileSync(join(tree, path), lines.with(at, old).join("\n"));
    return { path, line: at + 1, text: old.trim() };
  }
}

const [cases, clones, ...only] = Deno.args;
const renames: Rename[] = Deno.readTextFileSync(cases).trim().split("\n").map((row) => JSON.parse(row));
let asked = 0, found = 0;
for (const [folder, own] of Map.groupBy(renames, ({ repo }) => repo.split("/")[1])) {
  if (only.length > 0 && !only.includes(folder)) continue;
  using scratch = temporaryFolder();
  const tree = checkOut(join(clones, folder), own[0].base, join(scratch.path, "tree"));
  await using tools = openTools(tree, join(scratch.path, "cache"));
  for (const rename of own) {
    const undone = undoOneLine(tree, rename);
    if (!undone) continue;
    const { findings }: { findings: Finding[] } = JSON.parse(
      await tools.call("get_impact", { check: true, format: "json", token_budget: 1_000_000 }),
    );
    const names = new RegExp(`\\b(${rename.name}|${rename.new})\\b`);
    const isFound = findings.some(({ path, line, message }) =>
      path === undone.path && (line === undone.line || names.test(message))
    );
    asked++;
    found += +isFound;
    if (!isFound) {
      console.log(
        `${folder} ${rename.commit} ${rename.name} → ${rename.new}, ${undone.path}:${undone.line}: ${undone.text}`,
      );
    }
  }
}
console.log(`Found ${found} of ${asked}. In the other renames, no line changed in the name alone.`);
