import { advise } from "../../base/advice.ts";
import { outerDefinition } from "../../analysis/impact/changed_definitions.ts";
import { findDefinitions } from "../../analysis/search/symbols.ts";
import type { Application } from "../../application/application.ts";
import type { Route, RoutesSettingsTables } from "../../application/entities.ts";
import { findRoutes, looksLikeRoute, showRoute } from "../../application/routes/find_route.ts";
import { Miss } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { clip } from "../../base/text.ts";
import { listSome, oneLine, plural } from "../../base/wording.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import { LIMITS } from "../../model/limits.ts";
import { isSchemaLanguage } from "../../model/tags.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { ToolContext } from "./context.ts";
import { likeliestDefinitions } from "./symbols.ts";

/** The routes that a name means; undefined when it is not written as a route. Throws on a miss. */
export async function routesNamed(application: Application, written: string): Promise<Route[] | undefined> {
  // `/src/cart.py:total` names a definition by its file.
  if (!looksLikeRoute(written) || /\.\w+(:|#)/.test(written)) return undefined;
  const routes = await application.routes(), found = findRoutes(routes, written);
  if (found.length > 0) return found;
  const path = written.trim().replace(/^\w+\s+/, ""), otherMethods = findRoutes(routes, path);
  const near = otherMethods.length > 0 ? otherMethods : nearest(path, routes, ({ route }) => route);
  throw new Miss(
    [
      `None of the ${plural(routes.length, "route")} found here fits ${JSON.stringify(clip(written, 100))}.`,
      near.length > 0 && `Nearest: ${listSome(near.map((each) => oneLine(showRoute(each), 100)), 5)}.`,
      advise(
        routes.length > 0 ? "get_snapshot lists them as section routes." : "project_search finds any text.",
      ),
    ].filter(Boolean).join(" "),
  );
}

export interface Named extends RoutesSettingsTables {
  /** The handlers, holders and models. */
  readonly ids: readonly DefinitionId[];
}

/** The routes, variable or table that a name means; undefined when it means none. */
export async function entitiesNamed(application: Application, written: string): Promise<Named | undefined> {
  const name = written.trim(), routes = await routesNamed(application, name);
  if (routes) return withDefinitions({ routes });
  const isDefined = isDefinedInCode(application.graph, name);
  return withDefinitions({
    settings: await application.settingsNamed(name),
    tables: await application.tablesNamed(name, !isDefined),
  });
}

/** What a schema creates is a table first. */
function isDefinedInCode(graph: Application["graph"], name: string): boolean {
  return findDefinitions(graph, name).some(({ file }) => !isSchemaLanguage(graph.files[file].languageId));
}

const ROUTE_IN_TEXT =
  /(?<=^|[\s`"'(])(?:(?:GET|POST|PUT|PATCH|DELETE) )?\/[\w{}:<>/-]*[\w}>/](?=[\s`"'),?]|\.?$|\.\s)/g;
const TABLE_IN_TEXT = /\w+(?=[`"']? table\b)|(?<=\btable [`"']?)\w+/gi;

/** Those that a question's first line mentions. */
export async function entitiesIn(text: string, open: () => Promise<Application>): Promise<Named | undefined> {
  const [line] = text.trim().slice(0, LIMITS.questionCharacters).split("\n", 1),
    paths = line.match(ROUTE_IN_TEXT) ?? [];
  const variables = line.match(
    /\b(env\w*|variable)\b/i.test(line) ? /\b[A-Z][A-Z0-9_]+\b/g : /\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b/g,
  ) ?? [];
  const words = line.match(TABLE_IN_TEXT) ?? [];
  if (paths.length + variables.length + words.length === 0) return undefined;
  const application = await open(), routes = paths.length > 0 ? await application.routes() : [];
  return withDefinitions({
    routes: paths.flatMap((path) => findRoutes(routes, path)),
    settings: (await Promise.all(variables.map((name) => application.settingsNamed(name)))).flat(),
    tables: (await Promise.all(words.map((name) => application.tablesNamed(name.toLowerCase(), false))))
      .flat(),
  });
}

function withDefinitions(
  { routes = [], settings = [], tables = [] }: RoutesSettingsTables,
): Named | undefined {
  if (routes.length + settings.length + tables.length === 0) return undefined;
  const ids = [
    ...routes.flatMap(({ handler }) => handler?.id ?? []),
    ...settings.flatMap(({ holders }) => holders),
    ...tables.flatMap(({ models }) => models),
  ];
  return { routes, settings, tables, ids };
}

/** Where they are handled, read or queried, when no definition stands for them. Throws when that is nowhere. */
function definitionsFor({ files }: Graph, named: Named, written: string): DefinitionId[] {
  const places = [
    ...named.settings?.flatMap(({ reads }) => reads) ?? [],
    ...named.tables?.flatMap(({ queries }) => queries) ?? [],
  ];
  const around = places.map(({ file, line }) => ({
    file,
    definition: outerDefinition(files[file].parsed, files[file].parsed.definitionAt(line)),
  }));
  const ids = named.ids.length > 0 ? [...named.ids] : around.filter(({ definition }) => definition >= 0);
  if (ids.length > 0) return ids;
  throw new Miss(
    `No named definition handles or reads ${oneLine(written, 100)}. ${
      advise("find_symbol gives its places.")
    }`,
  );
}

/** The definitions that a name leads to: its own, or else those of its route, variable or table. */
export async function definitionsMeant(
  application: Application,
  state: RepoState,
  written: string,
  context: ToolContext,
  files?: readonly number[],
): Promise<{ ids: DefinitionId[]; named?: Named }> {
  const named = await entitiesNamed(application, written);
  const isDefined = !named?.routes?.length && isDefinedInCode(state.graph, written);
  return {
    named,
    ids: named && !isDefined
      ? definitionsFor(state.graph, named, written)
      : likeliestDefinitions(state, written, context, files),
  };
}
