import type { Route } from "../entities.ts";
import { ANY_METHOD, fitOf, segmentsOf } from "./url.ts";

const WRITTEN_ROUTE = /^(?:([A-Za-z]+)\s+)?(?:https?:\/\/[^/\s]+)?(…?\/[^\s?]*)(?:\?\S*)?$/;

export function looksLikeRoute(text: string): boolean {
  return WRITTEN_ROUTE.test(text.trim());
}

export function showRoute({ method, route }: Route): string {
  return `${method} ${route}`;
}

/** The routes that fit best: `POST /users/{id}` with or without its method, its prefix, or a value for a parameter. */
export function findRoutes(routes: readonly Route[], text: string): Route[] {
  const [, method, path] = WRITTEN_ROUTE.exec(text.trim()) ?? [];
  if (!path) return [];
  const offered = routes.filter((each) =>
    !method || [method.toUpperCase(), ANY_METHOD].includes(each.method)
  );
  const wanted = segmentsOf(path),
    same = offered.filter(({ route }) => segmentsOf(route).join("/") === wanted.join("/"));
  if (same.length > 0) return same;
  const fits = offered.flatMap((route) => {
    const fit = fitOf(segmentsOf(route.route), wanted);
    return fit ? { route, score: fit.closeness - +(fit.lacking > 0) / 2 } : [];
  });
  const best = Math.max(...fits.map(({ score }) => score));
  return fits.filter(({ score }) => score === best).map(({ route }) => route);
}

export function hasManyHandlers(routes: readonly Route[]): boolean {
  return new Set(routes.map(({ handler }) => `${handler?.file} ${handler?.line}`)).size > 1;
}
