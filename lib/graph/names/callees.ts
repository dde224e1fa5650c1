import { hashName } from "../../base/words.ts";
import type { Use } from "../../model/syntax.ts";
import { isCallableKind } from "../../model/tags.ts";
import type { DefinitionId } from "../definition_id.ts";
import type { Callees } from "../reference.ts";
import type { Definitions } from "./definitions.ts";
import { isUnexplained } from "./libraries.ts";
import { isCalled, meaningsOf, verdictOn } from "./verdict.ts";

export interface Lines {
  readonly file: number;
  readonly line: number;
  readonly endLine: number;
}

/** Undefined when the resolver cannot see the file. */
export async function calleesOf(
  definitions: Definitions,
  caller: Lines,
  overridesOf: (member: DefinitionId) => Promise<readonly DefinitionId[]>,
  signal?: AbortSignal,
): Promise<Callees | undefined> {
  const { resolver } = definitions, { files, symbols } = resolver.graph;
  const [syntax] = await resolver.map([caller.file], (file) => resolver.syntaxOf(file));
  if (!syntax) return undefined;
  const inside = syntax.uses.filter(({ line }) => caller.line <= line && line <= caller.endLine);
  const areCalled = await resolver.map(inside, (use) => isCalled(resolver, use), signal);
  const isFunction = ({ file, definition }: DefinitionId) =>
    isCallableKind(files[file].parsed.kindOf(definition));
  const passed = new Set(inside.filter(({ name, isType }, i) =>
    !areCalled[i] && !isType &&
    symbols.named(hashName(name)).some((each) =>
      isFunction({ file: symbols.file[each], definition: symbols.definition[each] })
    )
  ));
  const calls = inside.filter((use, i) => areCalled[i] || passed.has(use));

  /** The definition that is called; "unknown" for a call that may lead to one. */
  const targetOf = (use: Use): DefinitionId | "unknown" | undefined => {
    const chain = meaningsOf(resolver, resolver.lookup.meaningOf(use)), last = chain.at(-1)!;
    const [id] = chain.toReversed().flatMap((each) => {
      if (each.is !== "declared") return [];
      const called = resolver.calls.overloadFor(each, use.arguments);
      return definitions.definitionOf(called) ?? [];
    });
    if (id) return files[id.file].parsed.kindOf(id.definition) === "field" ? "unknown" : id;
    if (last.is === "declared") return last.declarations[0].role === "type" ? undefined : "unknown";
    const isUnknown = last.is === "several" || isUnexplained(resolver, use, last);
    return isUnknown && symbols.has(hashName(use.name)) ? "unknown" : undefined;
  };
  const targets = await resolver.map(calls, targetOf, signal);

  const known: Callees["known"][number][] = [], unknown: Callees["unknown"][number][] = [];
  for (const [i, use] of calls.entries()) {
    const id = targets[i], { name, line } = use;
    if (passed.has(use)) {
      const isOther = typeof id === "object" && isFunction(id) &&
        !(id.file === caller.file && files[id.file].parsed.definitions[id.definition].line === line);
      if (isOther) known.push({ id, line, isDispatched: false, isPassed: true });
      continue;
    }
    if (id === "unknown") unknown.push({ name, line });
    if (typeof id !== "object") continue;
    const variants = id.file === caller.file ? [] : definitions.variantsOf(id);
    for (const each of [id, ...variants]) known.push({ id: each, line, isDispatched: false });
    const overrides = files[id.file].parsed.kindOf(id.definition) === "method" ? await overridesOf(id) : [];
    const verdicts = await resolver.map(
      overrides,
      (each) => verdictOn(resolver, use, definitions.declarationsOf(each)),
      signal,
    );
    overrides.forEach((id, at) =>
      verdicts[at] === "dispatched" && known.push({ id, line, isDispatched: true })
    );
  }
  return { known, unknown };
}
