/** Plays migrations in their order, to learn which tables they leave. */

import { hashName } from "../../base/words.ts";
import type { Code } from "../code.ts";
import { isList, literalOf } from "../expressions.ts";
import { isInMigrations, migrationFolderOf, type Statement } from "./statements.ts";

export interface Outcome {
  /** The name of each table that exists in the end, by its key. */
  readonly tables: ReadonlyMap<string, string>;
  /** For a key that is gone, that of the table which it became. */
  readonly renamed: ReadonlyMap<string, string>;
}

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** Each folder of migrations is one database, and so is each other file. */
export async function playMigrations(
  code: Code,
  statements: readonly Statement[],
  keyOf: (table: string) => string,
): Promise<Outcome> {
  const { files } = code.graph, tables = new Map<string, string>(), renamed = new Map<string, string>();
  const steps = statements.filter(({ does, file }) =>
    does !== "query" && does !== "change" && files[file].role !== "test"
  );
  const depths = await revisionDepths(code);
  for (const own of Map.groupBy(steps, ({ file }) => migrationFolderOf(files[file].path) ?? file).values()) {
    const live = new Map<string, string>();
    own.sort((a, b) =>
      (depths.get(a.file) ?? 0) - (depths.get(b.file) ?? 0) ||
      byNumber(files[a.file].path, files[b.file].path) || a.line - b.line
    );
    for (const { does, table, to } of own) {
      if (does === "create") live.set(keyOf(table), table);
      else live.delete(keyOf(table));
      if (!to) continue;
      live.set(keyOf(to), to);
      for (const [old, now] of renamed) if (now === keyOf(table)) renamed.set(old, keyOf(to));
      renamed.set(keyOf(table), keyOf(to));
    }
    for (const [key, name] of live) tables.set(key, name);
  }
  for (const key of tables.keys()) renamed.delete(key);
  return { tables, renamed };
}

/** Alembic's files are in no order but that of the revisions which they follow. */
async function revisionDepths(code: Code): Promise<Map<number, number>> {
  const files = code.filesWhere(({ path, parsed }) =>
    path.endsWith(".py") && isInMigrations(path) && parsed.definesHash(hashName("down_revision"))
  );
  const revisions = new Map((await code.syntaxOf(files)).map(({ root }) => {
    const [own, before] = ["revision", "down_revision"].map((name) => root.names?.get(name)?.[0].value);
    return [literalOf(own), {
      file: code.resolver.fileOf(root),
      after: (isList(before) ? before.items : [before]).map(literalOf),
    }];
  }));
  const depths = new Map<number, number>();
  for (let size = -1; depths.size > size;) {
    size = depths.size;
    for (const { file, after } of revisions.values()) {
      const above = after.map((each) => revisions.has(each) ? depths.get(revisions.get(each)!.file) : 0);
      if (!depths.has(file) && above.every((depth) => depth !== undefined)) {
        depths.set(file, 1 + Math.max(0, ...above));
      }
    }
  }
  return depths;
}
