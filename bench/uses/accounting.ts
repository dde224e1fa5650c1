/**
 * Whether the lists and counts of `find_symbol` add up to the lines of `git grep -wI`, for 300 defined names.
 * Usage: deno run -A bench/uses/accounting.ts REPO…
 */

import { basename } from "node:path";
import { git, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { sample } from "../support/random.ts";
import { faultsOf } from "./sum.ts";

const NAMES = 300;

for (const repo of Deno.args.map((path) => Deno.realPathSync(path))) {
  using cache = temporaryFolder();
  await using tools = openTools(repo, cache.path);
  await tools.call("refresh_cache");
  const { files } = (await (await tools.session.open()).refresh()).state;
  const defined = files.flatMap(({ parsed }) => parsed.definitions)
    .filter(({ name, kind }) =>
      /^\w+$/.test(name) && kind !== "heading" && kind !== "test" && kind !== "component"
    );
  let wrong = 0, lines = 0;
  const names = sample([...new Set(defined.map(({ name }) => name))], NAMES, String);
  for (const name of names) {
    const answer = JSON.parse(
      await tools.call("find_symbol", { name, format: "json", token_budget: 1_000_000 }),
    );
    const faults = faultsOf(answer, git(repo, "grep", "-nwIzF", "-e", name));
    if (faults.length > 0) console.log(`  ${name}: ${faults.slice(0, 3).join("; ")}`);
    wrong += +(faults.length > 0);
    lines += answer.text_matches;
  }
  console.log(
    `${basename(repo)}: ${names.length - wrong} of ${names.length} names add up, on ${lines} lines`,
  );
}
