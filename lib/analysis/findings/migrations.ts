/** A model, its migrations and the dump of its schema, where the change left them out of step. */

import { fileNameOf, folderOf } from "../../base/paths.ts";
import { showPath } from "../../base/wording.ts";
import { isMigration } from "../../model/file_role.ts";
import type { Change } from "./change.ts";
import { type Found, quote } from "./finding.ts";

const COLUMN =
  /^\s+(\w+)(?::[^=]+)? = (?:\w+\.)?(?:Column|mapped_column|(?<=models\.)(?:\w+Field|ForeignKey))\(/;
const SCHEMA_DUMP = /(^|\/)db\/(schema\.rb|structure\.sql)$/;
const ALTERS_SCHEMA =
  /\b(create|add|remove|rename|change|drop)_(table|column|index|reference|timestamps|foreign_key)/;

export async function migrationsOutOfStep(change: Change): Promise<Found[]> {
  const { files, edits } = change, found: Found[] = [];
  const all = files.filter(({ path }) => isMigration(path)),
    touched = edits.filter(({ path }) => isMigration(path));
  if (all.length === 0) return [];
  for (const { path, runs, isNew, file } of touched) {
    const later = all.filter((each) =>
      folderOf(each.path) === folderOf(path) && each.path > path && !change.editOf(each.path)
    );
    const edited = runs.find(({ removed, added }) =>
      [...removed, ...added].some(({ text }) => /^\s*(?!import|from|use )\w/.test(text))
    );
    // Many at once are a sweep, as by a formatter.
    if (
      !isNew && file >= 0 && edited && later.length > 0 && /^V?\d/.test(fileNameOf(path)) &&
      touched.length === 1
    ) {
      const message = `${
        showPath(later[0].path)
      } follows this migration, so a database that has run it will not get this edit.`;
      found.push({ level: "likely", path, line: edited.at, message });
    }
    const dump = files.find((each) =>
      SCHEMA_DUMP.test(each.path) && path.startsWith(`${folderOf(each.path)}/migrate/`)
    );
    if (
      isNew && dump && !change.editOf(dump.path) &&
      runs[0]?.added.some(({ text }) => ALTERS_SCHEMA.test(text))
    ) {
      found.push({
        level: "likely",
        path: dump.path,
        line: 1,
        message: `It does not have the new migration ${showPath(path)} yet.`,
      });
    }
  }
  for (const { path, runs, role } of edits.filter(({ path }) => !isMigration(path))) {
    for (const { line, text } of role === "source" ? runs.flatMap(({ added }) => added) : []) {
      const name = COLUMN.exec(text)?.[1];
      if (!name || runs.some(({ removed }) => removed.some((each) => COLUMN.exec(each.text)?.[1] === name))) {
        continue;
      }
      const isMigrated = (await change.linesWith(name)).some((each) => isMigration(files[each.file].path));
      if (!isMigrated || touched.length === 0 && !edits.some((each) => each.isNew && each.path === path)) {
        found.push({
          level: "likely",
          path,
          line,
          message: `The column ${quote(name)} is new, and no migration adds it.`,
        });
      }
    }
  }
  return found;
}
