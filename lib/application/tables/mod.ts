import { hashName } from "../../base/words.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isTypeKind } from "../../model/tags.ts";
import { type Code, isOwnCode } from "../code.ts";
import type { Table } from "../entities.ts";
import { isScanned, scanner } from "../scan.ts";
import { djangoTable, modelsIn } from "./models.ts";
import { isMigration, statementsIn } from "./statements.ts";

const scanModels = scanner(modelsIn), scanStatements = scanner(statementsIn);

const isSchema = ({ path }: IndexedFile) => /\.(sql|prisma)$/.test(path);

/** Whether a schema or a migration creates it. That is cheap to know, so a question about something else can ask. */
export async function isCreated(code: Code, table: string): Promise<boolean> {
  const files = code.filesWhere((file) =>
    file.role !== "test" && isScanned(file) && (isSchema(file) || isMigration(file.path))
  );
  return (await scanStatements(code, files)).some((each) =>
    each.does === "create" && each.table.toLowerCase() === table.toLowerCase()
  );
}

export async function mayDefineTables(code: Code, file: number): Promise<boolean> {
  return isSchema(code.graph.files[file]) || (await scanModels(code, [file])).length > 0;
}

/** By name. Letter case does not tell tables apart. */
export async function tablesOf(code: Code): Promise<Table[]> {
  const { files } = code.graph;
  const scanned = code.filesWhere((file) => isScanned(file) && (!!file.languageId || isSchema(file)));
  const models = await scanModels(code, scanned.filter((file) => isOwnCode(files[file])));
  const statements = await scanStatements(code, scanned);
  const creations = statements.filter(({ does, file }) => does === "create" && files[file].role !== "test");
  // A migration or a client may know a table by its model's name.
  const renamed = new Map([
    ...creations.filter(({ file, model }) => model && !isMigration(files[file].path)).map((
      { model, table },
    ) => [model!, table]),
    ...models.map((
      { file, definition, table },
    ) => [djangoTable(files[file].path, files[file].parsed.definitions[definition].name), table]),
  ].map((names) => names.map((name) => name.toLowerCase()) as [string, string]));
  const keyOf = ({ table }: { table: string }) =>
    renamed.get(table.toLowerCase()) ?? table.toLowerCase().replace(/^.*\./, "");
  const [modelsOf, statementsOf] = [Map.groupBy(models, keyOf), Map.groupBy(statements, keyOf)];
  const names = new Map([...creations, ...models].map((each) => [keyOf(each), each.table]));
  return [...names].sort(([a], [b]) => a < b ? -1 : 1).map(([key, name]): Table => {
    const own = modelsOf.get(key) ?? [];
    const said = [
      ...new Map(statementsOf.get(key)?.toReversed().map((each) => [`${each.file} ${each.line}`, each]))
        .values(),
    ]
      .sort((a, b) => a.file - b.file || a.line - b.line);
    const isUse = ({ does, file }: (typeof said)[number]) =>
      (does === "query" && !isMigration(files[file].path)) || files[file].role === "test";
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
          by: isMigration(files[file].path) ? "migration" as const : "schema" as const,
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
