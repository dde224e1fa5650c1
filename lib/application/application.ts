import { memoize, memoizeByKey } from "../base/collections.ts";
import { type DefinitionId, keyOfDefinition } from "../graph/definition_id.ts";
import type { Graph } from "../graph/graph.ts";
import type { Callees, Reference } from "../graph/reference.ts";
import type { CallGraph, References } from "../graph/references.ts";
import { isTypeKind } from "../model/tags.ts";
import type { Code } from "./code.ts";
import type { Client, Place, Route, Setting, Table } from "./entities.ts";
import { mayHoldHandlers } from "./frameworks/mod.ts";
import { messagesIn, messagesTo } from "./messages.ts";
import { clientsOf } from "./routes/clients.ts";
import { showRoute } from "./routes/find_route.ts";
import { routesOf } from "./routes/mod.ts";
import { settingsOf } from "./settings/mod.ts";
import { isCreated, mayBeTable, mayDefineTables, tablesOf } from "./tables/mod.ts";

const routesIn = memoize(routesOf), settingsIn = memoizeByKey(settingsOf), tablesIn = memoize(tablesOf);
const clientsIn = memoize(async (code: Code) => clientsOf(code, await routesIn(code)));

/** The call graph with what strings add to it: a route's client, and what sends a task or an event, calls its handler. Each part is read on first use. */
export class Application implements CallGraph {
  readonly graph: Graph;

  constructor(private readonly code: Code, private readonly references: References) {
    this.graph = code.graph;
  }

  routes(): Promise<Route[]> {
    return routesIn(this.code);
  }

  settings(): Promise<Setting[]> {
    return settingsIn(this.code, "");
  }

  tables(): Promise<Table[]> {
    return tablesIn(this.code);
  }

  async clientsOf(route: Route): Promise<readonly Client[]> {
    return (await clientsIn(this.code)).get(route) ?? [];
  }

  async settingsNamed(name: string): Promise<Setting[]> {
    const bare = /^\$?\{?([A-Z][A-Z0-9_]+)\}?$/.exec(name)?.[1];
    return bare ? await settingsIn(this.code, bare) : [];
  }

  /** With `isLikely`, it is looked for even when no schema or migration creates it. */
  async tablesNamed(name: string, isLikely: boolean): Promise<Table[]> {
    if (!/^\w+$/.test(name) || !(isLikely ? mayBeTable(this.code, name) : await isCreated(this.code, name))) {
      return [];
    }
    return (await this.tables()).filter((each) =>
      [each.name, each.name.toLowerCase()].includes(isLikely ? name.toLowerCase() : name)
    );
  }

  /** The tables of a model, of its members and of its subclasses; without a definition, all that the file defines. */
  async tablesOf(file: number, definition?: number): Promise<Table[]> {
    if (!await mayDefineTables(this.code, file)) return [];
    const tables = await this.tables(), { parsed } = this.graph.files[file];
    if (definition === undefined) {
      return tables.filter(({ defined }) => defined.some((each) => each.file === file));
    }
    const type = {
      file,
      definition: parsed.kindOf(definition) === "field" ? parsed.parentOf(definition) : definition,
    };
    if (type.definition < 0 || !isTypeKind(parsed.kindOf(type.definition))) return [];
    const types = [type, ...await this.implementationsOf(type)];
    return tables.filter(({ models }) =>
      models.some((model) =>
        types.some((each) => each.file === model.file && each.definition === model.definition)
      )
    );
  }

  async routesTo(id: DefinitionId): Promise<Route[]> {
    const file = this.graph.files[id.file];
    // There a handler's own file has annotations, so the others need no routes read.
    if (file.languageId === "java" && !mayHoldHandlers(file)) return [];
    const key = keyOfDefinition(this.graph, id);
    return (await this.routes()).filter(({ handler }) =>
      handler?.id && keyOfDefinition(this.graph, handler.id) === key
    );
  }

  /** The routes whose handler has this line. Of a class and its method, only the method counts. */
  async routesAround({ file, line }: Place): Promise<Route[]> {
    const around = (await this.routes()).filter(({ handler }) =>
      handler?.file === file && handler.line <= line && line <= handler.endLine
    );
    const innermost = Math.max(...around.map(({ handler }) => handler!.line));
    return around.filter(({ handler }) => handler!.line === innermost);
  }

  async to(target: DefinitionId, signal?: AbortSignal): Promise<readonly Reference[]> {
    const uses = [...await this.references.to(target, signal)];
    for (const route of await this.routesTo(target)) {
      for (const { file, line, isGuess } of await this.clientsOf(route)) {
        if (uses.some((use) => use.file === file && use.line === line)) continue;
        const within = this.graph.files[file].parsed.definitionAt(line),
          verdict = isGuess ? "possible" : "bound";
        uses.push({
          file,
          line,
          within,
          spelling: showRoute(route),
          isCall: true,
          verdict,
          evidence: "route",
        });
      }
    }
    for (const { file, line, kind, via } of await messagesTo(this.code, target)) {
      // It takes the place of the use that names the task.
      const twin = uses.findIndex((use) => use.file === file && use.line === line),
        within = this.graph.files[file].parsed.definitionAt(line);
      uses[twin < 0 ? uses.length : twin] = {
        file,
        line,
        within,
        spelling: via,
        isCall: true,
        verdict: "bound",
        evidence: kind,
      };
    }
    return uses.sort((a, b) => a.file - b.file || a.line - b.line);
  }

  async calleesOf(caller: DefinitionId, signal?: AbortSignal): Promise<Callees> {
    const { known, unknown } = await this.references.calleesOf(caller, signal);
    const { line: first, endLine } = this.graph.files[caller.file].parsed.definitions[caller.definition];
    const requests = [...await clientsIn(this.code)].flatMap(([route, clients]) =>
      clients.filter(({ file, line, isGuess }) =>
        file === caller.file && first <= line && line <= endLine && !isGuess
      )
        .flatMap(({ line }) =>
          route.handler?.id
            ? { id: route.handler.id, line, isDispatched: false, route: showRoute(route) }
            : []
        )
    );
    const sent = (await messagesIn(this.code, caller.file)).filter(({ line }) =>
      first <= line && line <= endLine
    )
      .map(({ handler, line, kind, via }) => ({
        id: handler,
        line,
        isDispatched: false,
        message: { kind, via },
      }));
    // The name of a task that is queued is not also passed.
    const called = known.filter(({ id, line }) =>
      !sent.some((each) =>
        each.line === line && each.id.file === id.file && each.id.definition === id.definition
      )
    );
    return { known: [...called, ...requests, ...sent].sort((a, b) => a.line - b.line), unknown };
  }

  calleesIn(...given: Parameters<References["calleesIn"]>) {
    return this.references.calleesIn(...given);
  }

  implementationsOf(target: DefinitionId, signal?: AbortSignal) {
    return this.references.implementationsOf(target, signal);
  }

  dangling(name: string, files: readonly number[], signal?: AbortSignal) {
    return this.references.dangling(name, files, signal);
  }
}
