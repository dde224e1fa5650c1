/**
 * Ranks fragility as of a base commit, and reports the share of later fixes that touch the top 10% of source files.
 * Usage: deno run -A bench/history/fragility.ts CLONE BASE TIP [CLONE BASE TIP]…
 */

import { basename, join } from "node:path";
import { fragilityOf, isProductCode } from "../../lib/analysis/history/fragility.ts";
import { BULK_FILES } from "../../lib/model/history.ts";
import { BlobStore } from "../../lib/cache/mod.ts";
import { HistoryReader } from "../../lib/git/history_reader.ts";
import { findRepository } from "../../lib/git/repository.ts";
import type { IndexedFile } from "../../lib/index/indexed_file.ts";
import { Workspaces } from "../../lib/workspace/workspaces.ts";

const TOP_SHARE = 0.1;
/** Not the product's own `isFix`, so that the ranking is not judged by its own labels. */
const SAYS_FIX = /\b(fix(e[sd]|ing)?|bug(fix)?)\b/i;

if (Deno.args.length === 0 || Deno.args.length % 3 !== 0) {
  console.error("Usage: deno run -A bench/history/fragility.ts CLONE BASE TIP [CLONE BASE TIP]…");
  Deno.exit(2);
}

function git(cwd: string, ...args: string[]): string {
  const { success, stdout, stderr } = new Deno.Command("git", { args, cwd }).outputSync();
  if (!success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout).trim();
}

/** The rankings see only a checkout of the base: its files, and the commits that lead up to it. */
async function backtest(clone: string, base: string, tip: string, scratch: string) {
  const [baseHash, tipHash] = [base, tip].map((name) => git(clone, "rev-parse", `${name}^{commit}`));
  const root = join(scratch, "tree");
  git(scratch, "clone", "-q", "--shared", "--no-checkout", Deno.realPathSync(clone), root);
  git(root, "update-ref", "--no-deref", "HEAD", baseHash);
  git(root, "read-tree", "HEAD");
  // This fails for each file whose content the clone lacks, and writes the rest.
  new Deno.Command("git", { args: ["checkout-index", "-a"], cwd: root }).outputSync();

  const workspaces = new Workspaces(join(scratch, "cache"));
  const workspace = await workspaces.local(root);
  const [{ state }, past] = await Promise.all([workspace.refresh(), workspace.history()]);
  await workspaces.close();
  const sources = state.files.filter(isProductCode);
  const by = (measure: (file: IndexedFile) => number) =>
    sources.map((file) => ({ path: file.path, value: measure(file) })).sort((a, b) => b.value - a.value);
  const rankings = [
    fragilityOf(past, state.files).ranked,
    by(({ path }) => past.commitsOf(path).length),
    by(({ parsed }) => parsed.lines),
  ];

  git(root, "update-ref", "--no-deref", "HEAD", tipHash);
  const future = await new HistoryReader(await findRepository(root), new BlobStore()).read();
  const namesOf = (files: readonly { path: string }[]) =>
    new Set(files.map(({ path }) => future.currentNameOf(path) ?? path));
  const known = namesOf(sources);
  const fixes = future.commits
    .filter((commit) =>
      !past.commit(commit.hash) && SAYS_FIX.test(commit.subject) && future.sizeOf(commit) <= BULK_FILES
    )
    .map((commit) => new Set(future.filesOf(commit).map(({ path }) => path)))
    .filter((paths) => !paths.isDisjointFrom(known));
  if (fixes.length === 0) {
    throw new Error(`No fix between ${base} and ${tip} touches a source file of ${clone}.`);
  }
  const shares = rankings.map((ranking) => {
    const top = namesOf(ranking.slice(0, Math.ceil(sources.length * TOP_SHARE)));
    return fixes.filter((paths) => !paths.isDisjointFrom(top)).length / fixes.length;
  });
  return { sources: sources.length, fixes: fixes.length, shares };
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const all: number[][] = [];
console.log("| Repository | Source files | Later fixes | Fragility | Commit count | File size |");
console.log("|---|--:|--:|--:|--:|--:|");
for (let at = 0; at < Deno.args.length; at += 3) {
  const [clone, base, tip] = Deno.args.slice(at);
  const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "repolore-backtest-" }));
  try {
    const { sources, fixes, shares } = await backtest(clone, base, tip, scratch);
    all.push(shares);
    console.log(`| ${[basename(clone), sources, fixes, ...shares.map(percent)].join(" | ")} |`);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
const means = all[0].map((_, i) => all.reduce((sum, shares) => sum + shares[i], 0) / all.length);
console.log(`| mean | | | ${means.map(percent).join(" | ")} |`);
if (means[0] < Math.max(...means)) Deno.exitCode = 1;
