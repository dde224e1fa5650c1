import { hashName } from "../../base/words.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isTypeKind } from "../../model/tags.ts";
import type { Code } from "../code.ts";
import type { Table } from "../entities.ts";
import { importsAny, isHandWritten, isOwnCode, mayMention } from "../files.ts";
import { playMigrations } from "./migrations.ts";
import { djangoTable, MODEL_SIGNS, modelOf } from "./models.ts";
import {
  isInMigrations,
  type Statement,
  STATEMENT_SIGNS,
  statementsInCode,
  statementsInSchema,
} from "./statements.ts";

const isSchema = ({ path }: IndexedFile) => /\.(sql|prisma)$/.test(path);

async function statementsIn(code: Code, wanted: (file: IndexedFile) => boolean): Promise<Statement[]> {
  const { files } = code.graph, all = code.filesWhere((file) => isHandWritten(file) && wanted(file));
  const saying = new Set(
    await code.filesSaying(STATEMENT_SIGNS, all.filter((file) => files[file].languageId)),
  );
  const sources = await code.syntaxOf(
    all.filter((file) => saying.has(file) || isInMigrations(files[file].path)),
  );
  const found = [await code.flatMap(sources, (syntax) => statementsInCode(code, syntax))];
  for (const file of all.filter((file) => isSchema(files[file]))) {
    found.push(statementsInSchema(await code.textOf(file) ?? "", files[file].path, file));
  }
  return found.flat();
}

/** Whether a schema or a migration creates it. That is cheap to know, so a question about something else can ask. */
export async function isCreated(code: Code, table: string): Promise<boolean> {
  const statements = await statementsIn(
    code,
    (file) =>
      file.role !== "test" && (isSchema(file) || isInMigrations(file.path)) && mayMention(file, table),
  );
  return statements.some((each) =>
    (each.to ?? (each.does === "create" ? each.table : "")).toLowerCase() === table.toLowerCase()
  );
}

/** By the index alone, so that a misspelt name parses nothing. Django puts an app's name before a model's. */
export function mayBeTable({ graph }: Code, table: string): boolean {
  const model = table.slice(table.lastIndexOf("_") + 1);
  return graph.files.some((file) =>
    mayMention(file, table) ||
    (file.family === "python" && importsAny(file, /^django\.db\b/) && mayMention(file, model))
  );
}

export async function mayDefineTables(code: Code, file: number): Promise<boolean> {
  const types = (await code.syntaxOf([file])).flatMap(({ types }) =>
    types.filter((each) => each.declaration)
  );
  return isSchema(code.graph.files[file]) ||
    (await code.flatMap(types, (type) => [modelOf(code, type)])).some(Boolean);
}

/** By name. Letter case does not tell tables apart. */
export async function tablesOf(code: Code): Promise<Table[]> {
  const { files } = code.graph, statements = await statementsIn(code, () => true);
  const homes = await code.filesSaying(
    MODEL_SIGNS,
    code.filesWhere((file) => isOwnCode(file) && !!file.languageId),
  );
  const types = await code.typesFrom(homes, (type) => !!modelOf(code, type));
  const all = await code.flatMap(types, (type) => [{ type, model: modelOf(code, type)! }]);
  const bases = new Set(await code.flatMap(types, (type) => code.lineageOf(type).slice(1)));
  // A migration or a client may know a table by its model's name.
  const byModel = new Map([
    ...statements.filter(({ does, file, model }) =>
      does === "create" && model && !isInMigrations(files[file].path)
    ).map(({ model, table }) => [model!, table]),
    ...all.flatMap(({ type, model: { table } }) =>
      table ? [[djangoTable(type.file.path, type.declaration!.name), table]] : []
    ),
  ].map((names) => names.map((name) => name.toLowerCase()) as [string, string]));
  const keyOf = (table: string) =>
    (byModel.get(table.toLowerCase()) ?? table.toLowerCase()).replace(/^.*\./, "");
  const { tables, renamed } = await playMigrations(code, statements, keyOf);
  // A base that names no table has one only if that is seen to be created.
  const models = all.flatMap(({ type, model }) =>
    model.table && (!model.mayBeBase || !bases.has(type) || tables.has(keyOf(model.table)))
      ? { ...model, table: model.table }
      : []
  );
  const modelsOf = Map.groupBy(models, ({ table }) => keyOf(table));
  const statementsOf = Map.groupBy(
    statements,
    ({ table, file }) => (isInMigrations(files[file].path) && renamed.get(keyOf(table))) || keyOf(table),
  );
  const names = new Map([...tables, ...models.map(({ table }) => [keyOf(table), table] as const)]);
  return [...names].sort(([a], [b]) => a < b ? -1 : 1).map(([key, name]): Table => {
    const own = modelsOf.get(key) ?? [];
    const said = [
      ...new Map(statementsOf.get(key)?.toReversed().map((each) => [`${each.file} ${each.line}`, each]))
        .values(),
    ]
      .sort((a, b) => a.file - b.file || a.line - b.line);
    const isUse = ({ does, file }: (typeof said)[number]) =>
      (does === "query" && !isInMigrations(files[file].path)) || files[file].role === "test";
    const named = said.flatMap(({ file, model }) =>
      model && files[file].languageId === "csharp" ? typeNamed(code, model) : []
    );
    return {
      name,
      defined: [
        ...own.map(({ file, line }) => ({ file, line, by: "model" as const })),
        ...said.filter((each) => !isUse(each)).map(({ file, line }) => ({
          file,
          line,
          by: isInMigrations(files[file].path) ? "migration" as const : "schema" as const,
        })),
      ],
      queries: said.filter(isUse).map(({ file, line }) => ({ file, line })),
      models: own.length > 0 ? own.map(({ file, definition }) => ({ file, definition })) : named,
    };
  });
}

/** Empty unless just one type has the name. */
function typeNamed({ graph: { symbols, files } }: Code, name: string): DefinitionId[] {
  const types = symbols.named(hashName(name)).map((symbol) => ({
    file: symbols.file[symbol],
    definition: symbols.definition[symbol],
  }))
    .filter(({ file, definition }) => isTypeKind(files[file].parsed.kindOf(definition)));
  return types.length === 1 ? types : [];
}
