/** Where SQL, a migration or a schema names a table. */

import type { IndexedFile } from "../../index/indexed_file.ts";
import { hitsIn } from "../scan.ts";
import { djangoTable } from "./models.ts";

export interface Statement {
  readonly table: string;
  readonly line: number;
  /** Only what creates a table shows that there is one. */
  readonly does: "create" | "change" | "query";
  /** The model's name, where that differs from the table's. */
  readonly model?: string;
}

const SQL_NAME = String.raw`(?:\\?["\x60[]?\w+\\?["\x60\]]?\.)?\\?["\x60[]?(?<name>\w+)`;
const QUOTED = String.raw`["':](?<name>\w+)`;
const MIGRATION = /(^|\/)(migrat\w+|alembic|changelog|flyway)\//i;

const PATTERNS: readonly { does: Statement["does"]; pattern: RegExp; files?: RegExp }[] = ([
  [
    "create",
    String
      .raw`\bcreate\s+(?:\w+\s+)?table\s+(?:if\s+not\s+exists\s+)?${SQL_NAME}(?=\S*\s*(?:\(|as\b|using\b))`,
    "i",
  ],
  ["change", String.raw`\b(?:alter|drop)\s+table\s+(?:if\s+exists\s+|only\s+)*${SQL_NAME}`, "i"],
  ["query", String.raw`\b(?:FROM|JOIN|INTO|UPDATE)\s+${SQL_NAME}`],
  [
    "query",
    String
      .raw`(?:\b(?:select|delete)\b[^\n;]{0,300}?\bfrom|\binsert\s+into|\bupdate(?=\s+\S+\s+set\b))\s+${SQL_NAME}`,
  ],
  ["query", String.raw`\b(?:DB::table|knex|selectFrom|insertInto|updateTable|deleteFrom)\(${QUOTED}`],
  [
    "create",
    String
      .raw`\b(?:create_table|createTable|CreateTable|Schema::create|(?:pg|mysql|sqlite)Table|ToTable)[( ]\s*(?:name: )?${QUOTED}`,
  ],
  ["create", String.raw`\bTable\(\s*${QUOTED}["'],\s*[\w.]*metadata`],
  ["create", String.raw`\btable! \{\s*(?<name>\w+)`],
  ["create", String.raw`\bDbSet<(?<model>\w+)>\s+(?<name>\w+)\s*(?:=>|\{)`],
  [
    "change",
    String
      .raw`\b(?:(?:add|remove|drop|alter|change|rename|batch_alter)_?(?:[cC]olumn\w*|[tT]able|index|reference|foreign_key|timestamps)|Schema::(?:table|drop\w*))[( ]\s*${QUOTED}`,
    "",
    MIGRATION,
  ],
  ["change", String.raw`\btable(?:_name=|: )${QUOTED}`, "", MIGRATION],
] as const).map(([does, source, flags = "", files]) => ({
  does,
  pattern: new RegExp(source, `dg${flags}`),
  files,
}));

const DJANGO_OPERATION =
  /\b(?:(?<creates>CreateModel)\(\s*name|\w+(?:Model\w*|Together)\(\s*name|model_name)=["'](?<name>\w+)/dg;
const PRISMA_MODEL = /^model (?<name>\w+) \{(?<body>[^]*?)^\}/dgm;
const PRISMA_QUERY =
  /\.(?<name>\w+)\s*\.(?:find(?:Many|First|Unique)\w*|(?:create|update|delete)(?:Many)?|upsert|count|aggregate|groupBy)\((?<=(?:prisma|db|tx|client)\w*\s*\.\w+\s*\.\w+\()/dgi;

export function isMigration(path: string): boolean {
  return MIGRATION.test(path);
}

export function statementsIn(text: string, { path, family }: IndexedFile): Statement[] {
  const hits = (pattern: RegExp) => [...hitsIn(text, pattern)];
  if (path.endsWith(".prisma")) {
    return hits(PRISMA_MODEL).map(({ line, groups: { name, body } }) => ({
      table: /@@map\((?:name: )?"(\w+)/.exec(body)?.[1] ?? name,
      line,
      does: "create",
      model: name,
    }));
  }
  return [
    ...PATTERNS.filter(({ files }) => files?.test(path) ?? true).flatMap(({ does, pattern }) =>
      hits(pattern).map(({ line, groups: { name, model } }) => ({ table: name, line, does, model }))
    ),
    ...(path.endsWith(".py") && isMigration(path) ? hits(DJANGO_OPERATION) : []).map((
      { line, groups },
    ): Statement => ({
      table: djangoTable(path, groups.name),
      line,
      does: groups.creates ? "create" : "change",
      model: groups.name,
    })),
    ...(family === "ecmascript" ? hits(PRISMA_QUERY) : []).map(({ line, groups }): Statement => ({
      table: groups.name,
      line,
      does: "query",
    })),
  ];
}
