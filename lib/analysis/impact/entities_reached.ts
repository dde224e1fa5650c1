import type { Application } from "../../application/application.ts";
import type { Route, Table } from "../../application/entities.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { type ChangedFile, INDEX, WORK_TREE } from "../../model/change.ts";
import { type Entities, entityRows } from "../entities.ts";
import type { Impact } from "./impact.ts";
import type { SubjectFile, Subjects } from "./subject.ts";

/** Quoted, after `env.`, or set at the start of a line. */
const VARIABLE = /(?<=["']|env\.|^[+-])[A-Z][A-Z\d]*_[A-Z\d_]+/g;
const MOST_VARIABLES = 10;

/** The routes whose handlers are changed, then those whose handlers call what is. */
async function routesReached(
  application: Application,
  subjects: readonly SubjectFile[],
  { direct, indirect }: Impact,
): Promise<Route[]> {
  const { files } = application.graph, all = await application.routes();
  const routes: Route[] = subjects.filter(({ isWhole }) => isWhole).flatMap(({ file }) =>
    all.filter(({ handler }) => handler?.file === file)
  );
  for (const { id } of subjects.flatMap(({ definitions }) => definitions)) {
    routes.push(...id ? await application.routesTo(id) : []);
  }
  for (const { path, uses } of [...direct, ...indirect]) {
    for (const { line } of uses.filter(({ confidence }) => confidence !== "low")) {
      routes.push(...await application.routesAround({ file: indexOfPath(files, path), line }));
    }
  }
  return routes;
}

/** A schema's line is of the table that is defined last above it. */
function changedAmong(tables: readonly Table[], file: number, change?: ChangedFile): readonly Table[] {
  if (!change) return tables;
  const starts = tables.flatMap((table) =>
    table.defined.filter((each) => each.file === file).map(({ line }) => ({ table, line }))
  )
    .sort((a, b) => a.line - b.line);
  // The lines of a table that is gone were no other's.
  const hunks = change.hunks.filter(({ newLines }) =>
    newLines > 0 || !/^-(model|create table) /im.test(change.patch)
  );
  return starts.filter(({ line }, i) =>
    hunks.some(({ newStart, newLines }) =>
      line < newStart + Math.max(1, newLines) && newStart < (starts[i + 1]?.line ?? Infinity)
    )
  ).map(({ table }) => table);
}

/** The routes that reach a change, and the tables and variables in it, after any that were `asked` about. */
export async function entitiesReached(
  application: Application,
  { subjects, asked = {}, changes }: Subjects,
  impact: Impact,
): Promise<Entities> {
  const tables = [...asked.tables ?? []];
  for (const { path, file, isWhole, definitions } of subjects.filter(({ file }) => file >= 0)) {
    // Only an uncommitted change has today's line numbers, and a model is found by its definitions.
    const isByLine = [INDEX, WORK_TREE].includes(changes?.target ?? "") &&
      !application.graph.files[file].languageId;
    const change = isByLine ? changes!.files.find((each) => each.path === path) : undefined;
    if (isWhole) tables.push(...changedAmong(await application.tablesOf(file), file, change));
    for (const { id } of isWhole ? [] : definitions) {
      tables.push(...id ? await application.tablesOf(file, id.definition) : []);
    }
  }
  const written = subjects.flatMap(({ patch = "" }) => patch.match(/^[+-].*/gm) ?? [])
    .flatMap((line) => line.match(VARIABLE) ?? []);
  const settings = [...asked.settings ?? []];
  for (const name of [...new Set(written)].slice(0, MOST_VARIABLES)) {
    settings.push(...await application.settingsNamed(name));
  }
  return entityRows(application, {
    ...asked,
    settings,
    routes: await routesReached(application, subjects, impact),
    tables,
  });
}
