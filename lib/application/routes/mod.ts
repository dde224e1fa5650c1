import type { Code } from "../code.ts";
import type { Route } from "../entities.ts";
import type { Framework } from "../frameworks/framework.ts";
import { FRAMEWORKS } from "../frameworks/mod.ts";

/** Its framework says how its names are used. */
export type FrameworkRoute = Route & { readonly framework: Framework };

/** In order of declaration. */
export async function routesOf(code: Code): Promise<FrameworkRoute[]> {
  const routes = new Map<string, FrameworkRoute>(), claimed = new Set<string>();
  const keyOf = ({ file, line }: Route) => `${file} ${line}`;
  for (const framework of FRAMEWORKS) {
    for (const route of (await framework.routes?.(code) ?? []).filter((each) => !claimed.has(keyOf(each)))) {
      claimed.add(keyOf(route));
      routes.set(`${keyOf(route)} ${route.method} ${route.route}`, { ...route, framework });
    }
  }
  return [...routes.values()].sort((a, b) => a.file - b.file || a.line - b.line);
}
