/** Traces that begin or end at routes. */

import type { Application } from "../../application/application.ts";
import type { Route } from "../../application/entities.ts";
import { showRoute } from "../../application/routes/find_route.ts";
import { type DefinitionId, keyOfDefinition } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { pathPlace } from "../entities.ts";
import { placeOf } from "./places.ts";
import { type Step, type Trace, traceCalls, type TraceRequest } from "./trace.ts";

/** A route's step leads to its handler, or to what its inline handler calls. */
export async function traceFromRoutes(
  application: Application,
  routes: readonly Route[],
  request: Omit<TraceRequest, "from">,
): Promise<Trace> {
  const { graph } = application, goals = new Set(request.to.map((id) => keyOfDefinition(graph, id)));
  const traces: Trace[] = [];
  for (const route of routes) {
    const { handler } = route, first = stepOf(graph, route);
    const starts: readonly { id: DefinitionId; line?: number }[] = handler?.id
      ? [{ id: handler.id }]
      : (handler && await application.calleesIn(handler, request.signal))?.known ?? [];
    for (const [{ id, line }] of Map.groupBy(starts, ({ id }) => keyOfDefinition(graph, id)).values()) {
      const second = { ...placeOf(graph, id), called_at: line },
        isGoal = goals.has(keyOfDefinition(graph, id));
      const trace = await traceCalls(application, {
        ...request,
        from: [id],
        depth: isGoal ? 0 : request.depth,
      });
      const paths = trace.paths.length === 0 && (isGoal || goals.size === 0) ? [[second]] : trace.paths;
      traces.push({ ...trace, paths: paths.map(([, ...rest]) => [first, second, ...rest]) });
    }
  }
  const paths = traces.flatMap(({ paths }) => paths),
    sum = (key: "visited" | "beyond") => traces.reduce((total, each) => total + each[key], 0);
  return {
    paths: goals.size > 0 ? paths.sort((a, b) => a.length - b.length) : paths,
    visited: sum("visited"),
    beyond: goals.size > 0 && paths.length > 0 ? 0 : sum("beyond"),
    unresolved: traces.flatMap(({ unresolved }) => unresolved),
  };
}

/** Puts first a way from each route whose handler is on one of the ways in, or is the end itself. */
export async function withWaysFromRoutes(
  application: Application,
  trace: Trace,
  ends: readonly DefinitionId[],
): Promise<Trace> {
  const { graph } = application, served = new Map<Route, readonly Step[]>(), others: (readonly Step[])[] = [];
  for (const path of [...ends.map((id): Step[] => [placeOf(graph, id)]), ...trace.paths]) {
    let isRoutesOwn = path.length === 1;
    for (const [i, step] of path.entries()) {
      const file = indexOfPath(graph.files, step.path), next = path.at(i + 1);
      const routes = await application.routesAround({ file, line: next?.called_at ?? step.line });
      for (const route of routes.filter(({ handler }) => handler!.id || next)) {
        const { called_at: _at, by: _by, route: _route, via: _via, ...handler } = step;
        if (!served.has(route)) {
          served.set(route, [
            stepOf(graph, route),
            ...route.handler!.id ? [handler] : [],
            ...path.slice(i + 1),
          ]);
        }
        // The line that declares a route is no caller of its handler.
        isRoutesOwn ||= i === 0 || (i === 1 && step.by === "reference");
      }
    }
    if (!isRoutesOwn) others.push(path);
  }
  return { ...trace, paths: [...served.values(), ...others] };
}

/** An inline handler's lines are its route's. */
function stepOf(graph: Graph, route: Route): Step {
  return {
    name: showRoute(route),
    ...pathPlace(graph, route.handler && !route.handler.id ? route.handler : route),
  };
}
