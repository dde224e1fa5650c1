import { constructedBy, type DefinitionId, keyOfDefinition, nameOf } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import { isPrototypeOf } from "../../graph/redeclarations.ts";
import type { References } from "../../graph/references.ts";

export interface NamedPlace {
  readonly name: string;
  readonly path: string;
  readonly line: number;
}

export function placeOf(graph: Graph, id: DefinitionId): NamedPlace {
  const { path, parsed } = graph.files[id.file];
  return { name: nameOf(graph, id), path, line: parsed.definitions[id.definition].line };
}

/** Product code first, and otherwise in the order given. */
export function placesOf(graph: Graph, ids: readonly DefinitionId[]): NamedPlace[] {
  const isSource = ({ file }: DefinitionId) => +(graph.files[file].role === "source");
  return ids.toSorted((a, b) => isSource(b) - isSource(a)).map((id) => placeOf(graph, id));
}

/** One of each set of overloads. A class stands for its constructors, and a body for its prototype. */
export function distinctTargets(graph: Graph, ids: readonly DefinitionId[]): DefinitionId[] {
  const keys = new Set(ids.map((id) => keyOfDefinition(graph, id)));
  const own = ids.filter((id) => !ids.some((body) => isPrototypeOf(graph, id, body)));
  return [...Map.groupBy(own, (id) => keyOfDefinition(graph, id)).values()].map(([first]) => first).filter(
    (id) => {
      const type = constructedBy(graph, id);
      return !type || !keys.has(keyOfDefinition(graph, type));
    },
  );
}

/** Each callee once, at its first call. */
export async function calleePlacesOf(references: References, caller: DefinitionId, signal?: AbortSignal) {
  const { graph } = references, { known, unknown } = await references.calleesOf(caller, signal);
  const firsts = [...Map.groupBy(known, ({ id }) => keyOfDefinition(graph, id)).values()]
    .map((calls) => calls.find(({ isDispatched, isPassed }) => !isDispatched && !isPassed) ?? calls[0]);
  return {
    callees: firsts.map(({ id, line, isDispatched, isPassed }) => ({
      ...placeOf(graph, id),
      called_at: line,
      dispatched: isDispatched,
      ...isPassed && { passed: true as const },
    })),
    unresolvedCalls: [...Map.groupBy(unknown, ({ name }) => name).values()].map(([first]) => first),
  };
}
