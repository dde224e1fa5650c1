/** What a change forgot. One rule makes each kind, and docs/review.md has the precision of each. */

import { unfitArguments } from "./arguments.ts";
import type { Change } from "./change.ts";
import { absentCompanions } from "./companions.ts";
import { debuggingLeftIn } from "./debugging.ts";
import { dependenciesOutOfStep } from "./dependencies.ts";
import { type Finding, type Found, LEVELS } from "./finding.ts";
import { incompleteImplementers } from "./implementers.ts";
import { unresolvedImports } from "./imports.ts";
import { undefinedKeys } from "./keys.ts";
import { migrationsOutOfStep } from "./migrations.ts";
import { removedNames } from "./removed_names.ts";
import { repeatedEdits } from "./repeated_edits.ts";
import { missingSiblings } from "./siblings.ts";
import { undefinedNames } from "./undefined_names.ts";
import { orphans, unusedAdditions } from "./unused.ts";

type Rules = Readonly<Record<string, (change: Change) => Found[] | Promise<Found[]>>>;

/** By kind, the surest first. */
const MAY_BREAK: Rules = {
  import: unresolvedImports,
  removed_name: removedNames,
  arguments: unfitArguments,
  undefined_name: undefinedNames,
  undefined_key: undefinedKeys,
  implementer: incompleteImplementers,
  dependency: dependenciesOutOfStep,
};
const NEVER_BREAK: Rules = {
  debugging: debuggingLeftIn,
  migration: migrationsOutOfStep,
  repeated_edit: repeatedEdits,
  unused: unusedAdditions,
  orphan: orphans,
  sibling: missingSiblings,
  companion: absentCompanions,
};

/** The surest first. */
export async function findingsOf(change: Change, { onlyBroken = false } = {}): Promise<Finding[]> {
  const all: Finding[] = [];
  for (const [kind, rule] of Object.entries({ ...MAY_BREAK, ...onlyBroken ? {} : NEVER_BREAK })) {
    change.texts.signal?.throwIfAborted();
    for (const { level, ...rest } of await rule(change)) all.push({ level, kind, ...rest });
  }
  all.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  return all.filter((finding, i) =>
    (finding.level === "broken" || !onlyBroken) && !all.slice(0, i).some((surer) => isRepeat(finding, surer))
  );
}

/** Two rules may see one mistake: on the same line, or about the same name in one file. */
function isRepeat(a: Finding, b: Finding): boolean {
  if (a.path !== b.path) return false;
  if (a.kind === b.kind) return a.line === b.line && a.message === b.message;
  return a.line === b.line || !!a.message.match(/`[^`]+`/g)?.some((name) => b.message.includes(name));
}
