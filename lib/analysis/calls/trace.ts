import { append } from "../../base/collections.ts";
import { constructedBy, type DefinitionId, keyOfDefinition } from "../../graph/definition_id.ts";
import type { CallGraph } from "../../graph/references.ts";
import { isCallableKind, isTypeKind } from "../../model/tags.ts";
import { outerDefinition } from "../impact/changed_definitions.ts";
import { definesMain } from "../rank/importance.ts";
import { type NamedPlace, placeOf } from "./places.ts";

export interface Step extends NamedPlace {
  /** The line of the step before at which this one is reached. */
  readonly called_at?: number;
  /** Set when that is no plain call. */
  readonly by?: "dispatch" | "reference" | "request" | "task" | "event";
  /** The route that a request goes through. */
  readonly route?: string;
  /** The call that queues a task or sends an event, as in "Celery's delay". */
  readonly via?: string;
}

export interface Trace {
  readonly paths: readonly (readonly Step[])[];
  /** How many definitions were visited, and how many more lay past the depth or the limit. */
  readonly visited: number;
  readonly beyond: number;
  /** The calls on the way that could not be resolved, the likeliest to matter first. */
  readonly unresolved: readonly NamedPlace[];
}

/** A definition of -1 is a file's top-level code. */
interface Edge extends Pick<Step, "by" | "route" | "via"> {
  readonly caller: DefinitionId;
  readonly callee: DefinitionId;
  readonly line: number;
}

/** Finding callers reads every file that has the name, so fewer are followed. */
const MOST_VISITED = { forward: 1500, backward: 150 };
const MOST_SHORTEST_PATHS = 5;

/** A breadth-first search along calls, or against them. */
class Search {
  /** For each definition that was reached, the edges of its shortest ways. */
  readonly ways = new Map<string, Edge[]>();
  /** Those that were visited and lead nowhere. */
  readonly ends: DefinitionId[] = [];
  readonly unresolved: NamedPlace[] = [];
  frontier: DefinitionId[];
  visited = 0;

  constructor(
    private readonly references: CallGraph,
    private readonly direction: keyof typeof MOST_VISITED,
    starts: readonly DefinitionId[],
    private readonly signal?: AbortSignal,
  ) {
    this.frontier = [...starts];
    for (const start of starts) this.ways.set(this.keyOf(start), []);
  }

  keyOf(id: DefinitionId): string {
    return id.definition < 0 ? String(id.file) : keyOfDefinition(this.references.graph, id);
  }

  get isSpent(): boolean {
    return this.visited >= MOST_VISITED[this.direction];
  }

  async run(depth: number, goals: readonly DefinitionId[] = []): Promise<void> {
    const isFound = () => goals.some((goal) => this.ways.get(this.keyOf(goal))?.length);
    for (let level = 0; level < depth && this.frontier.length > 0 && !this.isSpent && !isFound(); level++) {
      const reached = new Map<string, Edge[]>(), waiting = this.frontier.splice(0);
      for (const id of waiting) {
        if (this.isSpent) {
          this.frontier.push(id);
          continue;
        }
        this.visited++;
        const edges = this.direction === "forward" ? await this.#callsFrom(id) : await this.#callsTo(id);
        if (edges.length === 0) this.ends.push(id);
        for (const edge of edges) {
          const key = this.keyOf(this.#farEnd(edge));
          if (
            this.ways.has(key) ||
            reached.get(key)?.some((each) => this.keyOf(this.#nearEnd(each)) === this.keyOf(id))
          ) continue;
          if (!reached.has(key)) this.frontier.push(this.#farEnd(edge));
          append(reached, key, edge);
        }
      }
      // A plain call is surer than one by dispatch.
      for (const [key, edges] of reached) this.ways.set(key, edges.sort((a, b) => +!!a.by - +!!b.by));
    }
  }

  /** The shortest ways between a start and this definition, each in the order of its calls. */
  *waysTo(id: DefinitionId): Generator<Edge[]> {
    const edges = this.ways.get(this.keyOf(id));
    if (edges?.length === 0) yield [];
    for (const edge of edges ?? []) {
      for (const rest of this.waysTo(this.#nearEnd(edge))) {
        yield this.direction === "forward" ? [...rest, edge] : [edge, ...rest];
      }
    }
  }

  #farEnd({ caller, callee }: Edge): DefinitionId {
    return this.direction === "forward" ? callee : caller;
  }

  #nearEnd({ caller, callee }: Edge): DefinitionId {
    return this.direction === "forward" ? caller : callee;
  }

  async #callsFrom(start: DefinitionId): Promise<Edge[]> {
    const { graph } = this.references, { path, parsed } = graph.files[start.file], edges: Edge[] = [];
    if (isTypeKind(parsed.kindOf(start.definition)) && this.ways.get(this.keyOf(start))!.length > 0) {
      return edges;
    }
    // Overloads are one step, since they mostly call each other.
    const overloads = parsed.definitions.map((_, definition) => ({ file: start.file, definition }))
      .filter((id) =>
        parsed.keyOf(id.definition) === parsed.keyOf(start.definition) && this.keyOf(id) === this.keyOf(start)
      );
    for (const caller of overloads) {
      const { known, unknown } = await this.references.calleesOf(caller, this.signal);
      for (const { name, line } of unknown) this.unresolved.push({ name, path, line });
      for (const { id, line, isDispatched, isPassed, route, message } of known) {
        edges.push({
          caller: start,
          callee: this.#constructorOf(id) ?? id,
          line,
          by: isDispatched ? "dispatch" : route ? "request" : isPassed ? "reference" : message?.kind,
          route,
          via: message?.via,
        });
      }
    }
    return edges;
  }

  #constructorOf({ file, definition: type }: DefinitionId): DefinitionId | undefined {
    const { graph } = this.references, { parsed } = graph.files[file];
    if (!isTypeKind(parsed.kindOf(type))) return undefined;
    return parsed.definitions.map((_, definition) => ({ file, definition }))
      .find((id) => constructedBy(graph, id)?.definition === type);
  }

  async #callsTo(callee: DefinitionId): Promise<Edge[]> {
    const { files } = this.references.graph, { parsed } = files[callee.file];
    if (callee.definition < 0 || parsed.kindOf(callee.definition) === "test") return [];
    const isFunction = isCallableKind(parsed.kindOf(callee.definition));
    const uses = (await this.references.to(callee, this.signal))
      .filter(({ isCall, isImport, evidence }) =>
        !isImport && evidence !== "declaration" &&
        (isCall || isFunction || !isTypeKind(parsed.kindOf(callee.definition)))
      );
    return uses.flatMap(({ file, line, within, verdict, isCall, spelling, evidence }): Edge[] => {
      if (verdict === "possible") {
        if (isCall) this.unresolved.push({ name: spelling, path: files[file].path, line });
        return [];
      }
      const caller = { file, definition: outerDefinition(files[file].parsed, within) };
      if (evidence === "route") return [{ caller, callee, line, by: "request", route: spelling }];
      if (evidence === "task" || evidence === "event") {
        return [{ caller, callee, line, by: evidence, via: spelling }];
      }
      const by = verdict === "dispatched" ? "dispatch" : isCall ? undefined : "reference";
      return this.keyOf(caller) === this.keyOf(callee) ? [] : [{ caller, callee, line, by }];
    }).sort((a, b) => +(files[a.caller.file].role === "test") - +(files[b.caller.file].role === "test"));
  }
}

export interface TraceRequest {
  readonly from: readonly DefinitionId[];
  readonly to: readonly DefinitionId[];
  readonly depth: number;
  readonly signal?: AbortSignal;
}

/** With both ends, the shortest paths; with `from`, the tree of calls; with `to`, the ways in. */
export async function traceCalls(
  references: CallGraph,
  { from, to, depth, signal }: TraceRequest,
): Promise<Trace> {
  const { graph } = references;
  let search = from.length > 0
    ? new Search(references, "forward", from, signal)
    : new Search(references, "backward", to, signal);
  let goals = from.length > 0 ? to : [];
  await search.run(depth, goals);
  const shortest = () =>
    goals.values().flatMap((goal) => search.waysTo(goal)).filter(({ length }) => length > 0).take(
      MOST_SHORTEST_PATHS,
    ).toArray();

  let ways: Edge[][];
  if (goals.length > 0) {
    ways = shortest();
    if (ways.length === 0) {
      // The way back may be narrower, and it sees a function that is passed rather than called.
      const forward = search;
      [search, goals] = [new Search(references, "backward", to, signal), from];
      await search.run(depth, goals);
      ways = shortest();
      if (ways.length === 0) search = forward;
    }
  } else {
    const firstWay = (key: string) => {
      const [edge] = search.ways.get(key)!;
      return edge ? search.waysTo(from.length > 0 ? edge.callee : edge.caller).take(1).toArray() : [];
    };
    const inner = new Set(
      [...search.ways.values()].flatMap(([edge]) =>
        edge ? search.keyOf(from.length > 0 ? edge.caller : edge.callee) : []
      ),
    );
    const ends = new Set(search.ends.map((id) => search.keyOf(id)));
    const rankOf = ([{ caller }]: Edge[]) => {
      const file = graph.files[caller.file];
      return file.role !== "source" ? 3 : definesMain(file) ? 0 : ends.has(search.keyOf(caller)) ? 1 : 2;
    };
    ways = [...search.ways.keys()].filter((key) => !inner.has(key)).flatMap(firstWay);
    ways.sort(from.length > 0 ? inSourceOrder : (a, b) => rankOf(a) - rankOf(b) || a.length - b.length);
  }

  const stepAt = (id: DefinitionId): Step =>
    id.definition < 0
      ? { name: "(top level)", path: graph.files[id.file].path, line: 1 }
      : placeOf(graph, id);
  const wanted = new Set(
    to.map(({ file, definition }) => graph.files[file].parsed.definitions[definition].name),
  );
  return {
    paths: ways.map((edges) => [
      { ...stepAt(edges[0].caller), ...edges[0].caller.definition < 0 && { line: edges[0].line } },
      ...edges.map(({ callee, line, by, route, via }) => ({
        ...stepAt(callee),
        called_at: line,
        by,
        route,
        via,
      })),
    ]),
    visited: search.visited,
    beyond: goals.length > 0 && ways.length > 0 ? 0 : search.frontier.length,
    unresolved: search.unresolved.sort((a, b) => +wanted.has(b.name) - +wanted.has(a.name)),
  };
}

function inSourceOrder(a: readonly Edge[], b: readonly Edge[]): number {
  const order = (x: Edge, y?: Edge) =>
    y
      ? x.caller.file - y.caller.file || x.caller.definition - y.caller.definition || x.line - y.line ||
        +!!x.by - +!!y.by || x.callee.file - y.callee.file || x.callee.definition - y.callee.definition
      : 1;
  return a.map((edge, i) => order(edge, b[i])).find(Boolean) ?? a.length - b.length;
}
