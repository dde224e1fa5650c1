import { groupBy } from "../../base/collections.ts";
import { isTemplateLanguage } from "../../model/tags.ts";
import type { Code } from "../code.ts";
import type { Client, Route } from "../entities.ts";
import { namesWrittenIn } from "../written_names.ts";
import { hasManyHandlers } from "./find_route.ts";
import type { FrameworkRoute } from "./mod.ts";
import { ANY_METHOD } from "./url.ts";
import { methodAt } from "./written_urls.ts";

/** Where code or a template goes by a route's name, as in `reverse("login")`. */
export async function clientsByName(
  code: Code,
  routes: readonly FrameworkRoute[],
  files: readonly number[],
): Promise<(Client & { route: Route })[]> {
  const found: (Client & { route: Route })[] = [];
  for (const [{ namedUrl }, own] of Map.groupBy(routes, ({ framework }) => framework)) {
    if (!namedUrl) continue;
    const byName = groupBy(own, ({ names = [] }) => names, (route) => route),
      home = code.graph.files[own[0].file];
    for (const file of files) {
      const { family, languageId } = code.graph.files[file];
      const written = family === home.family || isTemplateLanguage(languageId)
        ? await namesWrittenIn(code, file, namedUrl)
        : [];
      const lines = written.length > 0 ? (await code.textOf(file) ?? "").split("\n") : [];
      for (const { name, line, column } of written) {
        // Flask's `.index` is of the caller's own blueprint.
        const all = byName.get(name) ??
          (name[0] === "." ? own.filter(({ names }) => names?.some((each) => each.endsWith(name))) : []);
        const named = narrowed(all, (route) => route.file === file),
          method = methodAt(lines, line - 1, column);
        const meant = narrowed(named, (route) => [method ?? "GET", ANY_METHOD].includes(route.method));
        for (const route of meant) {
          found.push({ route, file, line, isGuess: hasManyHandlers(method ? meant : named) });
        }
      }
    }
  }
  return found;
}

/** Those that pass, if any do. */
function narrowed(routes: readonly Route[], test: (route: Route) => boolean): readonly Route[] {
  return routes.some(test) ? routes.filter(test) : routes;
}
