/** Where SQL, a migration or a schema names a table. */

import { lineFinder } from "../../base/text.ts";
import { type Call, type FileSyntax, isUse } from "../../model/syntax.ts";
import { type Code, literalOf, positionalsOf, receiverOf, verbOf } from "../code.ts";
import type { Place } from "../entities.ts";
import { djangoTable } from "./models.ts";

export interface Statement extends Place {
  readonly table: string;
  /** Only what creates a table shows that there is one. */
  readonly does: "create" | "change" | "query";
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
  sql("change", String.raw`\b(?:alter|drop)\s+table\s+(?:if\s+exists\s+|only\s+)*${NAME}`),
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

export const isMigration = (path: string): boolean =>
  /(^|\/)(migrat\w+|alembic|changelog|flyway)\//i.test(path);

function statementsInSql(written: string, { file, line }: Place): Statement[] {
  const text = written.replace(
    /--.*|\/\*[^]*?(?:\*\/|$)|'[^'\n]*'|\\[nt]/g,
    (each) => each.replace(/./g, " "),
  );
  const found = SQL.flatMap(({ does, pattern }) =>
    Array.from(text.matchAll(pattern), (match) => ({ does, match }))
  );
  const lineOf = found.length > 0 ? lineFinder(text) : undefined;
  return found.map(({ does, match }) => ({
    does,
    table: match[1],
    file,
    line: line - 1 + lineOf!(match.indices![1]![0]),
  }));
}

/** SQL's and Prisma's files, which have no grammar here. */
export function statementsInSchema(text: string, path: string, file: number): Statement[] {
  if (path.endsWith(".sql")) return statementsInSql(text, { file, line: 1 });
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
  return [
    ...texts.flatMap((text) => statementsInSql(literalOf(text), { file, line: text.line })),
    ...calls.flatMap((call) => statementOf(code, call) ?? []),
    ...sets,
    ...macros.map(({ name, line }) => ({ does: "create" as const, table: name, file, line })),
  ];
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
  const owned = isMigration(path) ? code.optionOf(call, "table", "table_name", "model_name") : undefined;
  const does = verb === "Table" && isUse(second) && /metadata$/i.test(second.name)
    ? "create"
    : CALLS.find(([, verbs]) => verbs.test(`${isUse(receiver) ? receiver.name : ""}.${verb}`))?.[0] ??
      (owned && "change");
  const name = does && (owned ?? code.optionOf(call, "name") ?? first),
    written = does && literalOf(first?.kind === "text" && !owned ? first : name);
  if (!does || !written || !/^[\w.]+$/.test(written) || (does === "change" && !isMigration(path))) {
    return undefined;
  }
  const isDjango = path.endsWith(".py") && /^[A-Z]/.test(verb) && verb !== "Table";
  const place = { ...code.placeOf(call), ...name && "line" in name && { line: name.line } };
  return isDjango
    ? { does, table: djangoTable(path, written), model: written, ...place }
    : { does, table: written, ...place };
}
