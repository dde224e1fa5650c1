import type { Application } from "../../application/application.ts";
import type { Route } from "../../application/entities.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { type RouteRow, routeRows } from "../entities.ts";
import type { Impact } from "./impact.ts";
import type { SubjectFile } from "./subject.ts";

/** The routes whose handlers are changed, then those whose handlers call what is. */
export async function routesReached(
  application: Application,
  subjects: readonly SubjectFile[],
  { direct, indirect }: Impact,
): Promise<RouteRow[]> {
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
  return routeRows(application, [...new Set(routes)]);
}
