import { calleePlacesOf, distinctTargets, onlyPossible, placesOf } from "../../analysis/calls/places.ts";
import { entityRows } from "../../analysis/entities.ts";
import type { RoutesSettingsTables } from "../../application/entities.ts";
import { findDefinitions } from "../../analysis/search/symbols.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import type { Reference } from "../../graph/reference.ts";
import { Paged } from "../../render/json.ts";
import { renderReport } from "../../render/report.ts";
import {
  type FoundDefinition,
  MOST_BODIES,
  type SymbolAnswer,
  symbolReport,
  type Target,
} from "../../render/symbol.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { ToolContext } from "../frame/context.ts";
import { entitiesNamed } from "../frame/entities.ts";
import { PLACE_PARAMS } from "../frame/place.ts";
import type { Repository } from "../frame/repository.ts";
import { allDefinitions } from "../frame/symbols.ts";
import { defineTool } from "../frame/tool.ts";
import { quoteUses } from "./symbol_uses.ts";

/** Uses are looked up for this many definitions of a name. Overloads count as one. */
const MOST_TARGETS = 5;

interface SymbolQuestion {
  readonly ids: readonly DefinitionId[];
  /** The routes, settings and tables that the name means. */
  readonly named?: RoutesSettingsTables;
  readonly body?: boolean;
  readonly references?: boolean;
  readonly callees?: boolean;
}

export async function gatherSymbol(
  { workspace, state }: Omit<Repository, "history">,
  { ids, named, body, references: withReferences, callees: withCallees }: SymbolQuestion,
  context: ToolContext,
): Promise<SymbolAnswer> {
  const application = await context.application(workspace, state);
  const definitions = ids.map((id) => describe(state, id));
  const bodies = body ? [...ids.keys()].slice(context.offset, context.offset + MOST_BODIES) : [];
  for (const i of bodies) {
    const { start_line, end_line } = definitions[i],
      text = await context.textReader(workspace, state)(ids[i].file);
    definitions[i] = {
      ...definitions[i],
      body: text?.split("\n", end_line).slice(start_line - 1).join("\n"),
    };
  }
  if (!withReferences && !withCallees) {
    return { ...await entityRows(application, named ?? {}), definitions, targets: [] };
  }

  const distinct = distinctTargets(state.graph, ids);
  if (distinct.length > MOST_TARGETS) {
    context.warn(
      `Uses are those of the first ${MOST_TARGETS} of ${distinct.length} definitions. For another, qualify the name by its class or file.`,
    );
  }
  const references = await context.references(workspace, state), { signal } = context;
  const quote = (uses: readonly Reference[]) => quoteUses(uses, state, workspace, context);
  const targets: Target[] = [], all: Reference[] = [];
  for (const id of distinct.slice(0, MOST_TARGETS)) {
    const { name, path } = describe(state, id);
    let target: Target = { of: distinct.length > 1 ? `${name} in ${path}` : undefined };
    if (withReferences) {
      const uses = await references.to(id, signal);
      const { bound = [], dispatched = [] } = Object.groupBy(uses, ({ verdict }) => verdict);
      const implementations = placesOf(state.graph, await references.implementationsOf(id, signal));
      target = {
        ...target,
        implementations,
        bound: await quote(bound),
        dispatched: await quote(dispatched),
      };
      for (const use of uses) all.push(use);
    }
    if (withCallees) target = { ...target, ...await calleePlacesOf(references, id, signal) };
    targets.push(target);
  }
  const routes = [...named?.routes ?? []], tables = [...named?.tables ?? []];
  for (const id of routes.length > 0 ? [] : distinct.slice(0, MOST_TARGETS)) {
    routes.push(...await application.routesTo(id));
    tables.push(...await application.tablesOf(id.file, id.definition));
  }
  return {
    ...await entityRows(application, { ...named, routes, tables }),
    definitions,
    targets,
    possible: withReferences ? await quote(onlyPossible(all)) : undefined,
  };
}

export const findSymbol = defineTool({
  name: "find_symbol",
  group: "map",
  description:
    "Find where a function, class or method is defined, used and implemented. Uses are resolved by scope and type, so namesakes are left out.",
  command: { name: "symbol", positionals: ["name", "path"] },
  params: {
    name: {
      type: "string",
      required: true,
      description: "Plain, Class.method, a route (POST /users), an environment variable or a table",
    },
    include_body: { type: "boolean", flag: "body" },
    include_references: { type: "boolean", default: true, flag: "references" },
    include_callees: { type: "boolean", flag: "callees" },
    ...PLACE_PARAMS,
  },
  defaultFormat: "markdown",
  paged: true,
  usesNetwork: true,
  async run(
    { name, include_body, include_references, include_callees, ...place },
    context,
  ): Promise<SymbolAnswer> {
    const workspace = await context.session.open(place);
    const { state } = await context.refresh(workspace);
    const named = await entitiesNamed(await context.application(workspace, state), name);
    const own = !named
      ? allDefinitions(state, name)
      : named.routes?.length
      ? []
      : findDefinitions(state.graph, name);
    const ids = [
      ...new Map([...own, ...named?.ids ?? []].map((id) => [`${id.file} ${id.definition}`, id])).values(),
    ];
    return await gatherSymbol(
      { workspace, state },
      { ids, named, body: include_body, references: include_references, callees: include_callees },
      context,
    );
  },

  markdown: (answer, view) => renderReport(symbolReport(answer, view), view),

  json({ routes, settings, tables, definitions, targets, possible }) {
    const joined = <T extends object>(listOf: (target: Target) => readonly T[] | undefined) =>
      targets.some(listOf)
        ? Paged.list(targets.flatMap((target) => listOf(target)!.map((each) => ({ ...each, of: target.of }))))
        : undefined;
    return {
      definitions: Paged.list(definitions),
      routes: routes && Paged.list(routes),
      settings,
      tables,
      implementations: joined(({ implementations }) => implementations),
      callees: joined(({ callees }) => callees),
      unresolved_calls: joined(({ unresolvedCalls }) => unresolvedCalls),
      references: joined(({ bound }) => bound),
      dispatched_references: joined(({ dispatched }) => dispatched),
      name_only_references: possible && Paged.list(possible),
    };
  },
});

function describe({ graph, files }: RepoState, id: DefinitionId): FoundDefinition {
  const { path, parsed } = files[id.file];
  const { kind, line, startLine, endLine, signature, doc } = parsed.definitions[id.definition];
  return {
    name: nameOf(graph, id),
    kind,
    path,
    line,
    start_line: startLine,
    end_line: endLine,
    signature,
    doc,
  };
}
