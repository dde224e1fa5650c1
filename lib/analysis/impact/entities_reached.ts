import type { Application } from "../../application/application.ts";
import type { Route } from "../../application/entities.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { type Entities, entityRows } from "../entities.ts";
import type { Impact } from "./impact.ts";
import type { SubjectFile, Subjects } from "./subject.ts";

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

/** The routes that reach a change and the tables of the models in it, after any that were `asked` about. */
export async function entitiesReached(
  application: Application,
  { subjects, asked = {} }: Subjects,
  impact: Impact,
): Promise<Entities> {
  const tables = [...asked.tables ?? []];
  for (const { file, isWhole, definitions } of subjects.filter(({ file }) => file >= 0)) {
    if (isWhole) tables.push(...await application.tablesOf(file));
    for (const { id } of isWhole ? [] : definitions) {
      tables.push(...id ? await application.tablesOf(file, id.definition) : []);
    }
  }
  return entityRows(application, {
    ...asked,
    routes: await routesReached(application, subjects, impact),
    tables,
  });
}
