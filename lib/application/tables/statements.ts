/** Where SQL, a migration or a schema names a table. */

import { lineAt, lineFinder } from "../../base/text.ts";
import { type Call, type FileSyntax, isScope, isUse } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Place } from "../entities.ts";
import { literalOf, positionalsOf, receiverOf, verbOf } from "../expressions.ts";
import { djangoTable } from "./models.ts";

export interface Statement extends Place {
  readonly table: string;
  /** Only what creates a table shows that there is one. */
  readonly does: "create" | "change" | "drop" | "rename" | "query";
  /** The new name. */
  readonly to?: string;
  /** The model's name, where that differs from the table's. */
  readonly model?: string;
}

const NAME = String.raw`(?:\\?["\x60[]?\w+\\?["\x60\]]?\.)?\\?["\x60[]?(\w+)`;
const sql = (does: Statement["does"], source: string, flags = "i") => ({
  does,
  pattern: new RegExp(source, `dg${flags}`),
});
const SQL = [
  sql(
    "create",
    String.raw`\bcreate\s+(?:\w+\s+)?table\s+(?:if\s+not\s+exists\s+)?${NAME}(?=\S*\s*(?:\(|as\b|using\b))`,
  ),
  sql("change", String.raw`\balter\s+table\s+(?:if\s+exists\s+|only\s+)*${NAME}`),
  sql("drop", String.raw`\bdrop\s+table\s+(?:if\s+exists\s+)?${NAME}`),
  sql(
    "drop",
    String.raw`,(?<=\bdrop\s+table\s+(?:if\s+exists\s+)?(?:[^\s,;]+\s*,\s*){0,50}[^\s,;]+\s*,)\s*${NAME}`,
  ),
  sql(
    "rename",
    String.raw`\b(?:alter|rename)\s+table\s+(?:if\s+exists\s+)?${NAME}\S*\s+(?:rename\s+)?to\s+${NAME}`,
  ),
  sql("query", String.raw`\b(?:FROM|JOIN|INTO|UPDATE)\s+${NAME}`, ""),
  sql(
    "query",
    String
      .raw`(?:\b(?:select|delete)\b[^;]{0,300}?\bfrom|\binsert\s+into|\bupdate(?=\s+\S+\s+set\b))\s+${NAME}`,
    "",
  ),
];
/** The calls that are given a table's name, each after its receiver. */
const CALLS = [
  ["create", /\.(create_?table|(pg|mysql|sqlite)Table|ToTable|CreateModel)$|^Schema\.create$/i],
  ["drop", /\.(drop_?table(IfExists)?|DeleteModel)$|^Schema\.drop(IfExists)?$/i],
  ["rename", /\.rename_?(table|Model)$|^Schema\.rename$/i],
  [
    "change",
    /\.(add|remove|drop|alter|change|rename|batch_alter)_?(column\w*|table|index|reference|foreign_key|timestamps)$|^Schema\.(table|drop\w*)$|(Model\w*|Together)$/i,
  ],
  ["query", /^DB\.table$|\.(knex|selectFrom|insertInto|updateTable|deleteFrom)$/],
] as const;
const PRISMA_QUERY =
  /^(find(Many|First|Unique)\w*|(create|update|delete)(Many)?|upsert|count|aggregate|groupBy)$/;

/** A file without any of these names no table, unless it is a migration. */
export const STATEMENT_SIGNS =
  /\b(FROM|JOIN|INTO|UPDATE|select\b[^;]{0,300}?\bfrom|delete from|insert into|update \S+ set|DbSet|knex)\b|\b(prisma|db|tx|client)\w*\s*\.[a-z]\w*\s*\.(find|create|up|delete|count|aggregate|groupBy)|(\b|[a-z_])(table|Table|TABLE)[ (!]|(select|delete)From|insertInto/;

export function migrationFolderOf(path: string): string | undefined {
  return /^(.*\/)?(\w*migrat\w+|alembic|changelog|flyway)\//i.exec(path)?.[0];
}

export const isInMigrations = (path: string): boolean => migrationFolderOf(path) !== undefined;

function statementsInSql(written: string, { file, line }: Place): Statement[] {
  const text = written.replace(
    /--.*|\/\*[^]*?(?:\*\/|$)|'[^'\n]*'|\\[nt]/g,
    (each) => each.replace(/./g, " "),
  );
  const found = SQL.flatMap(({ does, pattern }) =>
    Array.from(text.matchAll(pattern), (match) => ({ does, match }))
  );
  found.sort((a, b) => a.match.index - b.match.index);
  const lineOf = found.length > 0 ? lineFinder(text) : undefined;
  return found.map(({ does, match }) => ({
    does,
    table: match[1],
    to: match[2],
    file,
    line: line - 1 + lineOf!(match.indices![1]![0]),
  }));
}

/** SQL's and Prisma's files, which have no grammar here. */
export function statementsInSchema(text: string, path: string, file: number): Statement[] {
  if (path.endsWith(".sql")) {
    // What follows such a comment undoes the migration.
    const end = text.search(/^--\s*(\+goose |\+migrate |migrate:|# --- !)downs?\b/im),
      last = end < 0 ? Infinity : lineAt(text, end);
    const isUndoing = /(^|[/._])(down|rollback|undo)\.sql$|\/U\d[^/]*__/.test(path);
    return statementsInSql(text, { file, line: 1 }).map((each) =>
      isUndoing || each.line > last ? mentionOf(each) : each
    );
  }
  const bare = text.replace(/\/\/.*/g, ""), lineOf = lineFinder(bare);
  return Array.from(bare.matchAll(/^model (\w+) \{([^]*?)^\}/gm), ({ 1: model, 2: body, index }) => (
    {
      does: "create",
      table: /@@map\((?:name: )?"(\w+)/.exec(body)?.[1] ?? model,
      model,
      file,
      line: lineOf(index),
    }
  ));
}

export function statementsInCode(code: Code, syntax: FileSyntax): Statement[] {
  const { root, path, texts, calls, uses, byName } = syntax, file = code.resolver.fileOf(root);
  const sets = (byName.has("DbSet") ? syntax.declarations : []).flatMap(({ name, line, type }): Statement[] =>
    type?.kind === "generic" && isUse(type.of) && type.of.name === "DbSet" && isUse(type.items[0])
      ? [{ does: "create", table: name, model: type.items[0].name, file, line }]
      : []
  );
  // Diesel's `table! { users (id) … }`
  const macros = (path.endsWith("schema.rs") ? uses : []).filter((_, i) => uses[i - 1]?.name === "table");
  const { definitions } = code.graph.files[file].parsed;
  const undoings = [
    ...definitions.filter(({ name }) => /^(down(grade)?|backwards?|reverse\w*)$/i.test(name)),
    ...calls.filter((call) => verbOf(call) === "down").flatMap((call) => call.arguments.filter(isScope)),
  ];
  return [
    ...texts.flatMap((text) => statementsInSql(literalOf(text), { file, line: text.line })),
    ...calls.flatMap((call) => statementOf(code, call) ?? []),
    ...sets,
    ...macros.map(({ name, line }) => ({ does: "create" as const, table: name, file, line })),
  ].map((each) =>
    undoings.some(({ line, endLine }) => line <= each.line && each.line <= endLine) ? mentionOf(each) : each
  );
}

function mentionOf(statement: Statement): Statement {
  return statement.does === "query" ? statement : { ...statement, does: "change" };
}

/** Drizzle's `schema.table("a")`, and a call of what `pgTableCreator` has made. */
function drizzleTableOf(code: Code, call: Call): string | undefined {
  const [name, columns] = call.arguments;
  if (name?.kind !== "text" || !isScope(columns) || !/table$/i.test(verbOf(call))) return undefined;
  const maker = code.valueOf(receiverOf(call) ?? call.callee),
    [given] = maker?.kind === "call" ? maker.arguments : [];
  if (maker?.kind !== "call") return undefined;
  if (/^(pg|mysql)Schema$/.test(verbOf(maker))) return `${code.stringOf(given)}.${code.stringOf(name)}`;
  return /TableCreator$/.test(verbOf(maker)) && isScope(given)
    ? code.stringOf(given.results?.[0], { call, callee: given })
    : undefined;
}

function statementOf(code: Code, call: Call): Statement | undefined {
  const receiver = receiverOf(call),
    verb = verbOf(call),
    { path } = call.scope.file,
    [first, second] = positionalsOf(call);
  if (
    receiver?.kind === "member" && /\.[cm]?[jt]sx?$/.test(path) && PRISMA_QUERY.test(verb) &&
    isUse(receiver.object) &&
    /^(prisma|db|tx|client)/i.test(receiver.object.name)
  ) {
    return { does: "query", table: receiver.name, ...code.placeOf(call) };
  }
  const drizzled = drizzleTableOf(code, call);
  if (drizzled) return { does: "create", table: drizzled, ...code.placeOf(call) };
  const owned = isInMigrations(path) ? code.optionOf(call, "table", "table_name", "model_name") : undefined;
  const does = verb === "Table" && isUse(second) && /metadata$/i.test(second.name)
    ? "create"
    : CALLS.find(([, verbs]) => verbs.test(`${isUse(receiver) ? receiver.name : ""}.${verb}`))?.[0] ??
      (owned && "change");
  if (!does || (does !== "create" && does !== "query" && !isInMigrations(path))) return undefined;
  const name = owned ?? (first?.kind === "text" ? first : code.optionOf(call, "name", "old_name") ?? first);
  const written = code.stringOf(name),
    isDjango = path.endsWith(".py") && /^[A-Z]/.test(verb) && verb !== "Table";
  if (!/^[\w.]+$/.test(written)) return undefined;
  const tableOf = (given: string) => isDjango ? djangoTable(path, given) : given;
  // A snapshot of Entity Framework's models is no step, and Django's proxy has no table.
  const isMention = (verb === "ToTable" && isInMigrations(path)) ||
    (isDjango &&
      call.scope.file.texts.some((text) =>
        call.start < text.at && text.at < call.end && literalOf(text) === "proxy"
      ));
  return {
    does: isMention ? "change" : does,
    table: tableOf(written),
    to: does === "rename"
      ? tableOf(literalOf(code.optionOf(call, "newName", "new_name") ?? second) || written)
      : undefined,
    model: isDjango ? written : undefined,
    ...code.placeOf(call),
    ...name && "line" in name && { line: name.line },
  };
}
