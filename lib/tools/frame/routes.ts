import type { Application } from "../../application/application.ts";
import type { Route } from "../../application/entities.ts";
import { findRoutes, looksLikeRoute, showRoute } from "../../application/routes/find_route.ts";
import { RepoloreError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { clip } from "../../base/text.ts";
import { listSome, oneLine, plural } from "../../base/wording.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";

/** The routes that a name means; undefined when it is not written as a route. Throws on a miss. */
export async function routesNamed(application: Application, written: string): Promise<Route[] | undefined> {
  // `/src/cart.py:total` names a definition by its file.
  if (!looksLikeRoute(written) || /\.\w+(:|#)/.test(written)) return undefined;
  const routes = await application.routes(), found = findRoutes(routes, written);
  if (found.length > 0) return found;
  const path = written.trim().replace(/^\w+\s+/, ""), otherMethods = findRoutes(routes, path);
  const near = otherMethods.length > 0 ? otherMethods : nearest(path, routes, ({ route }) => route);
  throw new RepoloreError(
    "not_found",
    [
      `None of the ${plural(routes.length, "route")} found here fits ${JSON.stringify(clip(written, 100))}.`,
      near.length > 0 && `Nearest: ${listSome(near.map((each) => oneLine(showRoute(each), 100)), 5)}.`,
      routes.length > 0 ? "get_snapshot lists them as section routes." : "project_search finds any text.",
    ].filter(Boolean).join(" "),
  );
}

/** Throws when none of them is a definition here. */
export function handlersOf(routes: readonly Route[]): DefinitionId[] {
  const ids = routes.flatMap(({ handler }) => handler?.id ?? []);
  if (ids.length > 0) return ids;
  throw new RepoloreError(
    "not_found",
    `${
      oneLine(showRoute(routes[0]), 100)
    } has no named handler. find_symbol gives its place and its clients.`,
  );
}
