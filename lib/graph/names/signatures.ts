/** How arguments line up with a function's parameters. */

import {
  type Declaration,
  type Expression,
  isScope,
  isUse,
  type Parameter,
  type Scope,
} from "../../model/syntax.ts";

/** The score of an argument that cannot be of its parameter's type. */
export const MISFIT = -10;

export function takesCount({ parameters = [] }: Scope, count: number): boolean {
  const needed = parameters.filter(isNeeded).length;
  return count >= needed && (count <= parameters.length || parameters.some(({ isRest }) => isRest));
}

/** By their number, and by their labels where parameters have those. */
export function accepts(callee: Scope, given: readonly Expression[]): boolean {
  return takesCount(callee, given.length) &&
    (callee.parameters?.[0]?.label === undefined || placesByLabel(callee.parameters, given) !== undefined);
}

/** The position of the parameter that an argument goes to; -1 for a name that none has. */
export function placeOf({ parameters = [] }: Scope, given: readonly Expression[], index: number): number {
  const argument = given[index], name = labelOf(argument);
  if (parameters[0]?.label !== undefined) return placesByLabel(parameters, given)?.[index] ?? -1;
  if (name !== undefined) return parameters.findIndex((each) => each.name === name);
  return isTrailing(argument) ? Math.max(index, parameters.length - 1) : index;
}

function placesByLabel(parameters: readonly Parameter[], given: readonly Expression[]): number[] | undefined {
  const places: number[] = [];
  let at = 0;
  for (const argument of given) {
    const label = labelOf(argument) ?? "_", isClosure = isTrailing(argument);
    if (label === "_" && !isClosure && parameters[at - 1]?.isRest) at--;
    else {
      const fits = (each: Parameter) =>
        isClosure ? isNeeded(each) || isScope(each.type) : each.label === label;
      while (at < parameters.length && !fits(parameters[at])) {
        if (isNeeded(parameters[at++])) return undefined;
      }
      // The closure's type may have a name.
      if (at === parameters.length && (!isClosure || places.at(-1) === --at)) return undefined;
    }
    places.push(at++);
  }
  const left = parameters.slice(at).filter(isNeeded);
  return left.length === 0 || (isTrailing(given.at(-1)) && left.length === 1 && isScope(left[0].type))
    ? places
    : undefined;
}

/** What tells overloads apart where callers write labels; else "". */
export function labelsOf(callee: Expression | undefined): string {
  return isScope(callee)
    ? callee.parameters?.map(({ label }) => label ? `${label}:` : "").join("") ?? ""
    : "";
}

/** The overloads that take the arguments, with their bodies. All of them, if none does. */
export function taking(
  all: readonly Declaration[],
  given: readonly Expression[] | undefined,
): readonly Declaration[] {
  const fit = all.filter(({ role, value }) =>
    given && (role !== "function" || accepts(value as Scope, given))
  );
  return fit.length === 0
    ? all
    : all.filter((each) => fit.some((other) => other === each || isBodyOf(each, other)));
}

export function isBodyOf(body: Declaration, prototype: Declaration): boolean {
  return !!prototype.isPrototype && !body.isPrototype && body.role === prototype.role &&
    (body.role !== "function" || haveSameParameters(body.value as Scope, prototype.value as Scope));
}

/** Whether the parameters' types are written alike. `isOpen` names those of `b` that may be any. */
export function haveSameParameters(a: Scope, b: Scope, isOpen = (_: Expression) => false): boolean {
  const [own, other] = [a.parameters ?? [], b.parameters ?? []];
  return own.length === other.length &&
    other.every(({ type, label }, i) =>
      label === own[i].label && (nameOfType(type) === nameOfType(own[i].type) || (!!type && isOpen(type)))
    );
}

export function nameOfType(type: Expression | undefined): string | undefined {
  while (type && "of" in type) type = type.of;
  return isUse(type) ? type.name : undefined;
}

function labelOf(argument: Expression | undefined): string | undefined {
  const label = argument?.kind === "pair" && argument.key.kind === "text" ? argument.key.parts[0] : undefined;
  return typeof label === "string" ? label : undefined;
}

function isTrailing(argument: Expression | undefined): boolean {
  return isScope(argument) && !!argument.isTrailing;
}

function isNeeded({ isOptional, isRest }: Parameter): boolean {
  return !isOptional && !isRest;
}
