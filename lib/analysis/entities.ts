/** An application's routes, settings and tables, with paths in place of positions. */

import type { Application } from "../application/application.ts";
import type { Place, Route } from "../application/entities.ts";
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

export function routeRows(application: Application, routes: readonly Route[]): Promise<RouteRow[]> {
  return Promise.all(routes.map((route) => routeRow(application, route)));
}
