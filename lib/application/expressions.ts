/** What can be told of an expression without resolving a name. */

import { countLeading, memoize } from "../base/collections.ts";
import {
  type Call,
  type Declaration,
  type Expression,
  type FileSyntax,
  isScope,
  isUse,
  outward,
  type Scope,
  type Use,
} from "../model/syntax.ts";

export const UNKNOWN_PART = "…";

/** A string as it is written, with `UNKNOWN_PART` for each interpolation. */
export function literalOf(expression: Expression | undefined): string {
  return expression?.kind === "text"
    ? expression.parts.map((part) => typeof part === "string" ? part : UNKNOWN_PART).join("")
    : "";
}

export function isList(
  expression: Expression | undefined,
): expression is Expression & { items: readonly Expression[] } {
  return expression?.kind === "list" || expression?.kind === "tuple";
}

export function withoutTypeArguments(expression: Expression | undefined): Expression | undefined {
  return expression?.kind === "generic" ? expression.of : expression;
}

/** The name that is called. */
export function calleeOf({ callee }: Call): Use | undefined {
  const called = withoutTypeArguments(callee);
  return isUse(called) ? called : undefined;
}

export function verbOf(call: Call): string {
  return calleeOf(call)?.name ?? "";
}

/** What is before the dot. */
export function receiverOf(call: Call): Expression | undefined {
  const callee = calleeOf(call);
  return callee?.kind === "member" ? callee.object : undefined;
}

export function positionalsOf(call: Call): Expression[] {
  return call.arguments.filter(({ kind }) => kind !== "pair");
}

/** The calls whose closures a call is written in, the outermost first. */
export function enclosingCalls({ scope }: Call): Call[] {
  return outward(scope).flatMap(({ context }) => context && "call" in context ? [context.call] : []).toArray()
    .reverse();
}

/** The function or type that a decorator or an annotation stands on. */
export function decoratedBy(call: Call): Scope | undefined {
  const { line } = calleeOf(call) ?? { line: 0 }, named = namedScopesOf(call.scope.file);
  let at = countLeading(named.length, (i) => named[i].declaration!.line < line);
  while (named[at]?.end <= call.end) at++;
  return named[at];
}

const annotationsIn = memoize(({ calls }: FileSyntax) =>
  Map.groupBy(calls.filter(({ isAnnotation }) => isAnnotation), decoratedBy)
);

export function annotationsOn(scope: Scope, names: RegExp): Call[] {
  return (annotationsIn(scope.file).get(scope) ?? []).filter((call) => names.test(verbOf(call)));
}

const namedScopesOf = memoize(({ declarations }: FileSyntax) =>
  declarations.filter(({ role }) => role === "function" || role === "type").map(({ value }) => value).filter(
    isScope,
  )
    .sort((a, b) => a.declaration!.line - b.declaration!.line)
);

export function declarationOfScope({ declaration, context }: Scope): Declaration | undefined {
  return declaration ?? (context && "declaration" in context ? context.declaration : undefined);
}

/** The name of a constant, as `GET` in `Method.GET`, or a string as it is written. */
export function wordOf(expression: Expression | undefined): string {
  return isUse(expression) ? expression.name : literalOf(expression);
}

export function callsWithin({ file, start, end }: Scope): Call[] {
  return file.calls.filter((call) => start <= call.start && call.end <= end);
}

/** A function's parameter by its position, where `self` has none. */
export function parameterOf(scope: Scope | undefined, index: number): Declaration | undefined {
  return scope?.names?.values().flatMap((all) => all).find((each) =>
    each.name !== "self" && positionOf(each) === index
  );
}

export function positionOf({ role, value }: Declaration): number | undefined {
  const passed = value?.kind === "either" ? value.items[0] : value;
  return role === "parameter" && passed?.kind === "argument" ? passed.index : undefined;
}

/** The string that all are. Of ones that differ, only a final slash may be known. */
export function agreedString(values: readonly string[]): string {
  if (new Set(values).size === 1) return values[0];
  return values.length > 0 && values.every((each) => each === "" || each.endsWith("/"))
    ? `${UNKNOWN_PART}/`
    : UNKNOWN_PART;
}

export interface Loop {
  readonly over: Expression;
  readonly item: Declaration;
  /** As in PHP's `$key => $item`. */
  readonly key?: Declaration;
}

const MOST_NESTED_LOOPS = 2;

const loopsIn = memoize((scope: Scope): Loop[] => {
  const over = scope.context && "call" in scope.context &&
    /^(each|forEach)$/.test(verbOf(scope.context.call)) && receiverOf(scope.context.call);
  const item = over && parameterOf(scope, 0);
  if (over && item) return [{ over, item }];
  const variables = [...scope.names?.values() ?? []].flat().filter(({ value }) => value?.kind === "element")
    .sort((a, b) => a.from - b.from);
  return Array.from(
    Map.groupBy(variables, ({ value }) => (value as { of: Expression }).of),
    ([over, [first, second]]) => (
      { over, item: second ?? first, key: second && first }
    ),
  );
});

/** The outermost first. Where a loop's variable outlives it, only the last loop before the call counts. */
export function loopsAround({ scope, start }: Call): Loop[] {
  return outward(scope).map((each) => loopsIn(each).findLast(({ item }) => item.from <= start)).filter((
    each,
  ) => each !== undefined)
    .take(MOST_NESTED_LOOPS).toArray().reverse();
}
