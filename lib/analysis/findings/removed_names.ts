/** A name that the change took away, and that code or a template still uses. */

import { showPath } from "../../base/wording.ts";
import { leftoverUses } from "../impact/leftovers.ts";
import type { Change } from "./change.ts";
import { alsoAt, type Found, quote } from "./finding.ts";

export async function removedNames(change: Change): Promise<Found[]> {
  const found: Found[] = [];
  for (const edit of change.edits) {
    for (const { name, kind, change: how } of edit.definitions) {
      if (how !== "removed" || kind === "test" || kind === "heading" || kind === "module") continue;
      const uses = await leftoverUses(change.references, edit, name, change.texts.signal);
      // A name that the change itself goes on using has found another home, or is a library's.
      const isAlive = uses.some((use) => !use.isLacking && change.isAdded(use));
      const left = uses.filter((use) => use.confidence !== "low" && (use.isLacking || !isAlive));
      for (const [file, own] of Map.groupBy(left, ({ file }) => file)) {
        found.push({
          level: own.some(({ confidence }) => confidence === "high") ? "broken" : "likely",
          path: change.files[file].path,
          line: own[0].line,
          message: `${quote(name)} is gone from ${showPath(edit.path)}, and is still used here.${
            alsoAt(own)
          }`,
        });
      }
    }
  }
  return found;
}
