import { calleePlacesOf, distinctTargets, placesOf } from "../../analysis/calls/places.ts";
import { entityRows } from "../../analysis/entities.ts";
import type { RoutesSettingsTables } from "../../application/entities.ts";
import { findDefinitions, wordOf } from "../../analysis/search/symbols.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import { selectorOf } from "../../graph/definition_id.ts";
import type { Reference } from "../../graph/reference.ts";
import { Miss } from "../../base/errors.ts";
import type { DefinitionKind } from "../../model/tags.ts";
import { showSum, type Tally } from "../../render/symbol_text.ts";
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
import { explainMiss } from "../frame/symbols.ts";
import { defineTool } from "../frame/tool.ts";
import { commitAdding, otherSpellings, restOfLines } from "./symbol_text.ts";
import { quoteUses } from "./symbol_uses.ts";

/** Uses are looked up for this many definitions of a name. Overloads count as one. */
const MOST_TARGETS = 5;
/** What other layers spell in their own way. */
const DATA_KINDS: readonly DefinitionKind[] = ["field", "constant"];

interface SymbolQuestion {
  readonly ids: readonly DefinitionId[];
  /** The word whose lines are accounted for. By default it is the first definition's name. */
  readonly word?: string;
  /** The routes, settings and tables that the name means. */
  readonly named?: RoutesSettingsTables;
  readonly body?: boolean;
  readonly references?: boolean;
  readonly callees?: boolean;
}

export async function gatherSymbol(
  { workspace, state }: Omit<Repository, "history">,
  { ids, word = definedName(state, ids), named, body, references: withReferences, callees: withCallees }:
    SymbolQuestion,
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
  const { graph, files } = state, texts = context.texts(workspace, state);
  const asked = distinct.slice(0, MOST_TARGETS), targets: Target[] = [], guesses: Reference[][] = [];
  for (const id of asked) {
    const { name, path, line } = describe(state, id);
    const selector = selectorOf(files[id.file], id.definition);
    let target: Target = {
      of: distinct.length > 1 ? `${name}${selector && `(${selector})`} in ${path}` : undefined,
      place: { name, path, line },
    };
    if (withReferences) {
      const uses = await references.to(id, signal);
      const { bound = [], dispatched = [], possible = [] } = Object.groupBy(uses, ({ verdict }) => verdict);
      const implementations = placesOf(state.graph, await references.implementationsOf(id, signal));
      target = {
        ...target,
        implementations,
        bound: await quoteUses(bound, graph, texts),
        dispatched: await quoteUses(dispatched, graph, texts),
      };
      guesses.push(possible);
    }
    if (withCallees) target = { ...target, ...await calleePlacesOf(references, id, signal) };
    targets.push(target);
  }
  const routes = [...named?.routes ?? []], tables = [...named?.tables ?? []];
  for (const id of routes.length > 0 ? [] : asked) {
    routes.push(...await application.routesTo(id));
    tables.push(...await application.tablesOf(id.file, id.definition));
  }
  const answer = { ...await entityRows(application, { ...named, routes, tables }), definitions, targets };
  if (!withReferences) return answer;

  const listed = linesListedIn(answer),
    isNew = ({ file, line }: Reference) => {
      const key = `${files[file].path}:${line}`;
      return !listed.has(key) && listed.set(key, "possible");
    };
  const unresolved = guesses.flat().filter(isNew);
  const rest = word === undefined ? undefined : await restOfLines(references, texts, word, asked, listed);
  const possible = await quoteUses([...unresolved, ...rest?.possible ?? []], graph, texts, asked);
  const data = asked.find(({ file, definition }) =>
    DATA_KINDS.includes(files[file].parsed.kindOf(definition))
  );
  const spellings = word !== undefined && (data || named?.settings?.length)
    ? await otherSpellings(graph, texts, word)
    : undefined;
  const isField = data && spellings && files[data.file].parsed.kindOf(data.definition) === "field";
  const addedIn = isField ? await commitAdding(workspace, files[data.file].path, word!, context) : undefined;
  return { ...answer, possible, text: rest?.text, spellings, addedIn };
}

function definedName({ files }: RepoState, [id]: readonly DefinitionId[]): string | undefined {
  return id && files[id.file].parsed.definitions[id.definition].name;
}

function linesListedIn(
  { definitions, targets, settings = [], tables = [] }: SymbolAnswer,
): Map<string, keyof Tally> {
  const quoted = targets.flatMap(({ bound = [], dispatched = [] }) => [...bound, ...dispatched]);
  const used = [
    ...quoted.flatMap(({ path, uses }) => uses.map(({ line }) => ({ path, line }))),
    ...settings.flatMap(({ reads, set_in }) => [...reads, ...set_in]),
    ...tables.flatMap(({ uses }) => uses),
  ];
  const defined = [
    ...definitions,
    ...targets.flatMap(({ implementations = [] }) => implementations),
    ...tables.flatMap(({ defined }) => defined),
  ];
  return new Map([
    ...used.map(({ path, line }) => [`${path}:${line}`, "used"] as const),
    ...defined.map(({ path, line }) => [`${path}:${line}`, "defined"] as const),
  ]);
}

export const findSymbol = defineTool({
  name: "find_symbol",
  group: "map",
  description:
    "Find where a name is defined, used and implemented. Covers every line that grep -w finds, sorted by meaning.",
  command: { name: "symbol", positionals: ["name", "path"] },
  params: {
    name: {
      type: "string",
      required: true,
      description: "Plain, Class.method, POST /users, environment variable or table",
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
    const { state } = await context.refresh(workspace, { ifShown: true });
    const named = await entitiesNamed(await context.application(workspace, state), name);
    const isRoute = !!named?.routes?.length, own = isRoute ? [] : findDefinitions(state.graph, name);
    const ids = [
      ...new Map([...own, ...named?.ids ?? []].map((id) => [`${id.file} ${id.definition}`, id])).values(),
    ];
    const isMiss = !named && own.length === 0;
    const word = definedName(state, isRoute ? ids : own) ??
      (isRoute ? undefined : isMiss ? wordOf(name) : name.trim());
    const answer = await gatherSymbol(
      { workspace, state },
      {
        ids,
        word,
        named,
        body: include_body,
        references: include_references || isMiss,
        callees: include_callees,
      },
      context,
    );
    if (!isMiss) return answer;
    const miss = explainMiss(state, name);
    if (answer.text?.matches) return { ...answer, miss };
    throw new Miss(`${miss}${answer.text ? ` ${showSum(answer.text)}` : ""}`);
  },

  markdown: (answer, view) => renderReport(symbolReport(answer, view), view),

  json({ routes, settings, tables, definitions, targets, possible, text, spellings, addedIn, miss }) {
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
      mentions: text && Paged.list(text.mentions),
      other_meanings: text?.otherMeanings,
      text_matches: text?.matches,
      not_searched: text?.unsearched.length ? text.unsearched : undefined,
      spellings,
      added_in: addedIn,
      note: miss,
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
