/**
 * Prints cases for the fit, from the newest fixes whose commit bodies describe a symptom.
 * Usage: deno run -A bench/ranking/symptom_cases.ts CLONE [COUNT]
 */

import { basename, resolve } from "node:path";
import { readChanges } from "../../lib/git/changes.ts";
import { findRepository, GitRepository } from "../../lib/git/repository.ts";
import { isCodePath } from "../../lib/languages/mod.ts";
import { roleOfPath } from "../../lib/model/file_role.ts";
import { git } from "../support/checkout.ts";
import type { Report } from "./reports.ts";

const SYMPTOM =
  /\b(crash|panic|fail|error|wrong|incorrect|broke|hang|leak|regress|instead of|unexpected|bug)/i;
const TRAILER = /^[\w-]+-by:.*$/gim;
const SHORTEST_BODY = 120;
const MOST_FILES = 3;

const clone = resolve(Deno.args[0]), repository = await findRepository(clone);
if (!(repository instanceof GitRepository)) throw new Error(repository.unavailable);
let wanted = Number(Deno.args[1] ?? 40);
for (
  const entry of git(clone, "log", "-3000", "--no-merges", "--format=%x00%H %P%n%B").split("\0").slice(1)
) {
  const [head, subject, ...rest] = entry.split("\n"), [id, base] = head.split(" ");
  const body = rest.join("\n").replace(TRAILER, "").trim();
  if (!base || !/\bfix/i.test(subject + body) || body.length < SHORTEST_BODY || !SYMPTOM.test(body)) continue;
  const changes = await readChanges(repository, { commit: id }).catch((error) =>
    console.error(`${id}: ${error.message}`)
  );
  const edited = changes?.files.filter(({ path }) => isCodePath(path) && roleOfPath(path) === "source") ?? [];
  if (
    edited.length === 0 || edited.length > MOST_FILES || edited.some(({ status }) => status !== "modified")
  ) continue;
  const files = Object.fromEntries(edited.map(({ path, hunks }) => [
    path,
    hunks.flatMap(({ oldStart, oldLines }) =>
      Array.from({ length: oldLines || 1 }, (_, i) => Math.max(1, oldStart + i))
    ),
  ]));
  console.log(
    JSON.stringify({ id, repo: basename(clone), base, task: `${subject}\n${body}`, files } satisfies Report),
  );
  if (--wanted === 0) break;
}
