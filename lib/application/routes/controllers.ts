/** What the frameworks share whose routes are annotations on a class and its methods. */

import { type Call, isScope, type Scope } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import { annotationsOn, positionalsOf } from "../expressions.ts";

/** For each method that a class has or inherits: the one that runs, and then those that it overrides. */
export function methodsOfType(code: Code, type: Scope): Scope[][] {
  const methods = code.lineageOf(type).flatMap((each) => code.resolver.hierarchy.partsOf(each))
    .flatMap(({ members }) => [...members?.values() ?? []].flat())
    .flatMap(({ role, name, value }) =>
      role === "function" && name !== "constructor" && isScope(value) ? value : []
    );
  return [
    ...Map.groupBy(methods, ({ declaration, parameters }) => `${declaration!.name} ${parameters?.length}`)
      .values(),
  ]
    // Two of one class are overloads.
    .flatMap((all) => {
      const own = all.filter(({ parent }) => parent === all[0].parent);
      return own.length > 1 ? own.map((each) => [each]) : [all];
    });
}

/** Those of the first scope that has any. */
export function nearestAnnotations(scopes: readonly Scope[], names: RegExp): Call[] {
  return scopes.values().map((each) => annotationsOn(each, names)).find(({ length }) => length > 0) ?? [];
}

export function isConcrete(code: Code, type: Scope): boolean {
  return type.kind === "class" && !/\babstract\b/.test(code.signatureOf(type));
}

/** An annotation that has no path has the empty one. */
export function annotatedPaths(code: Code, call: Call | undefined, ...options: string[]): string[] {
  const [first] = call ? positionalsOf(call) : [];
  const paths = call
    ? code.stringsOf(code.optionOf(call, ...options) ?? (isScope(first) ? undefined : first))
    : [];
  return paths.length > 0 ? paths : [""];
}
