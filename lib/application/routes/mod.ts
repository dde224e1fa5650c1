import type { Code } from "../code.ts";
import type { Route } from "../entities.ts";
import { aspNetRoutes, nestRoutes, springRoutes } from "./annotated.ts";
import { AXUM } from "./axum.ts";
import { djangoRoutes } from "./django.ts";
import { folderRoutes } from "./folders.ts";
import { CHI, GIN, NET_HTTP } from "./go_routers.ts";
import { laravelRoutes } from "./laravel.ts";
import { minimalApiRoutes } from "./minimal_api.ts";
import { EXPRESS, FASTIFY, HONO } from "./node_routers.ts";
import { FASTAPI, FLASK } from "./python_routers.ts";
import { railsRoutes } from "./rails.ts";
import { routesOfRouters } from "./routers.ts";

const READERS: readonly ((code: Code) => Promise<Route[]>)[] = [
  ...[FASTAPI, FLASK, EXPRESS, HONO, FASTIFY, GIN, CHI, NET_HTTP, AXUM].map((api) => (code: Code) =>
    routesOfRouters(code, api)
  ),
  djangoRoutes,
  springRoutes,
  nestRoutes,
  aspNetRoutes,
  minimalApiRoutes,
  folderRoutes,
  railsRoutes,
  laravelRoutes,
];

export const FRAMEWORKS =
  "FastAPI, Flask, Django, Express, Hono, Fastify, NestJS, Next.js, SvelteKit, Spring, ASP.NET, " +
  "net/http, gin, chi, axum, Rails and Laravel";

/** In order of declaration. A declaration that two frameworks both claim is the first one's. */
export async function routesOf(code: Code): Promise<Route[]> {
  const routes = new Map<string, Route>(), claimed = new Set<string>();
  const placeOf = ({ file, line }: Route) => `${file} ${line}`;
  for (const read of READERS) {
    const found = (await read(code)).filter((route) => !claimed.has(placeOf(route)));
    for (const route of found) {
      claimed.add(placeOf(route));
      routes.set(`${placeOf(route)} ${route.method} ${route.route}`, route);
    }
  }
  return [...routes.values()].sort((a, b) => a.file - b.file || a.line - b.line);
}
