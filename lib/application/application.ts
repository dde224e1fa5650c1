import { lazy } from "../base/collections.ts";
import { type DefinitionId, keyOfDefinition } from "../graph/definition_id.ts";
import type { Graph } from "../graph/graph.ts";
import type { Callees, CallGraph, Reference, References } from "../graph/references.ts";
import type { Code } from "./code.ts";
import type { Client, Place, Route } from "./entities.ts";
import { clientsOf } from "./routes/clients.ts";
import { showRoute } from "./routes/find_route.ts";
import { routesOf } from "./routes/mod.ts";

/** The call graph with what strings add to it: a client of a route calls its handler. Each part is read on first use. */
export class Application implements CallGraph {
  readonly graph: Graph;
  readonly routes = lazy(() => routesOf(this.code));
  readonly #clients = lazy(async () => clientsOf(this.code, await this.routes()));

  constructor(private readonly code: Code, private readonly references: References) {
    this.graph = code.graph;
  }

  async clientsOf(route: Route): Promise<readonly Client[]> {
    return (await this.#clients()).get(route) ?? [];
  }

  async routesTo(id: DefinitionId): Promise<Route[]> {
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
    return uses.sort((a, b) => a.file - b.file || a.line - b.line);
  }

  async calleesOf(caller: DefinitionId, signal?: AbortSignal): Promise<Callees> {
    const { known, unknown } = await this.references.calleesOf(caller, signal);
    const { line: first, endLine } = this.graph.files[caller.file].parsed.definitions[caller.definition];
    const requests = [...await this.#clients()].flatMap(([route, clients]) =>
      clients.filter(({ file, line, isGuess }) =>
        file === caller.file && first <= line && line <= endLine && !isGuess
      )
        .flatMap(({ line }) =>
          route.handler?.id
            ? { id: route.handler.id, line, isDispatched: false, route: showRoute(route) }
            : []
        )
    );
    return { known: [...known, ...requests].sort((a, b) => a.line - b.line), unknown };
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
