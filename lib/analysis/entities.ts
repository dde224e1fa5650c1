/** An application's routes, settings and tables, with paths in place of positions. */

import type { Application } from "../application/application.ts";
import type { Place, Route, RoutesSettingsTables, Setting, Table } from "../application/entities.ts";
import { findRoutes } from "../application/routes/find_route.ts";
import type { Graph } from "../graph/graph.ts";
import type { NamedPlace } from "./calls/places.ts";

export interface PathPlace {
  readonly path: string;
  readonly line: number;
}

/** `path` and `line` are where it is declared. */
export interface RouteRow extends PathPlace {
  readonly method: string;
  readonly route: string;
  readonly handler: NamedPlace | null;
  readonly clients: readonly (PathPlace & { readonly guess?: true })[];
}

export function pathPlace({ files }: Graph, { file, line }: Place): PathPlace {
  return { path: files[file].path, line };
}

/** Sure clients come before guesses, and product code before tests. */
export async function routeRow(application: Application, declared: Route): Promise<RouteRow> {
  const { graph } = application, { method, route, handler } = declared;
  const isTest = ({ file }: Place) => +(graph.files[file].role === "test");
  const clients = (await application.clientsOf(declared)).toSorted((a, b) =>
    +a.isGuess - +b.isGuess || isTest(a) - isTest(b)
  );
  return {
    method,
    route,
    ...pathPlace(graph, declared),
    handler: handler ? { name: handler.name, ...pathPlace(graph, handler) } : null,
    clients: clients.map((each) => ({ ...pathPlace(graph, each), ...each.isGuess && { guess: true } })),
  };
}

/** Those that a URL leads to, then those with every word in their method, path or handler. */
export function routesMatching(routes: readonly Route[], query: string): Route[] {
  const words = query.toLowerCase().split(/\s+/);
  const byWords = routes.filter(({ method, route, handler }) =>
    words.every((word) => `${method} ${route} ${handler?.name ?? ""}`.toLowerCase().includes(word))
  );
  return [...new Set([...findRoutes(routes, query), ...byWords])];
}

export function routeRows(application: Application, routes: readonly Route[]): Promise<RouteRow[]> {
  return Promise.all(routes.map((route) => routeRow(application, route)));
}

export interface SettingRow {
  readonly name: string;
  /** With a `key`, it is the config key that holds its value that is read there. */
  readonly reads: readonly (PathPlace & { readonly key?: string })[];
  readonly set_in: readonly PathPlace[];
}

export function settingRow(graph: Graph, { name, reads, setIn }: Setting): SettingRow {
  return {
    name,
    reads: reads.map((each) => ({ ...pathPlace(graph, each), ...each.key && { key: each.key } })),
    set_in: setIn.map((each) => pathPlace(graph, each)),
  };
}

export interface TableRow {
  readonly name: string;
  readonly defined: readonly (PathPlace & Pick<Table["defined"][number], "by">)[];
  readonly uses: readonly PathPlace[];
}

/** Its uses are its queries alone. */
export function tableRow(graph: Graph, { name, defined, queries }: Table): TableRow {
  return {
    name,
    defined: defined.map((each) => ({ ...pathPlace(graph, each), by: each.by })),
    uses: queries.map((each) => pathPlace(graph, each)),
  };
}

/** With the uses of its models too, product code first. */
export async function wholeTableRow(
  application: Application,
  table: Table,
  signal?: AbortSignal,
): Promise<TableRow> {
  const { graph } = application, uses = [...table.queries];
  for (const model of table.models) {
    uses.push(
      ...(await application.to(model, signal)).filter(({ verdict, isImport }) =>
        verdict === "bound" && !isImport
      ),
    );
  }
  const isSource = ({ file }: Place) => +(graph.files[file].role === "source");
  return tableRow(graph, { ...table, queries: uses.sort((a, b) => isSource(b) - isSource(a)) });
}

/** What an answer says of the wiring. A kind of which there is none is absent. */
export interface Entities {
  readonly routes?: readonly RouteRow[];
  readonly settings?: readonly SettingRow[];
  readonly tables?: readonly TableRow[];
}

export async function entityRows(
  application: Application,
  { routes = [], settings = [], tables = [] }: RoutesSettingsTables,
): Promise<Entities> {
  const { graph } = application;
  return {
    ...routes.length > 0 && { routes: await routeRows(application, [...new Set(routes)]) },
    ...settings.length > 0 && { settings: [...new Set(settings)].map((each) => settingRow(graph, each)) },
    ...tables.length > 0 && { tables: [...new Set(tables)].map((each) => tableRow(graph, each)) },
  };
}
