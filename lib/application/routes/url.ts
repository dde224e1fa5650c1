/** Joins the parts of routes, and compares them with URLs. */

import { UNKNOWN_PART } from "../expressions.ts";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
export const ANY_METHOD = "ANY";

/** `get` and `Get` are GET, and `all` is any. */
export function methodNamed(word: string): string | undefined {
  const method = word.toUpperCase();
  return METHODS.includes(method) ? method : method === "ALL" || method === "ANY" ? ANY_METHOD : undefined;
}

/** A method that is given as `"get"`, `Method.GET` or `http.MethodGet`. */
export function methodIn(word: string): string {
  return methodNamed(word.replace(/^Method/, "")) ??
    (/^[a-z]+$/i.test(word) ? word.toUpperCase() : ANY_METHOD);
}

/** With one slash between the parts. A final slash stays only where the framework tells it apart. */
export function joinRoute(parts: readonly string[], { keepsFinalSlash = false } = {}): string {
  const joined = parts.filter(Boolean).join("/").replace(/\/{2,}/g, "/").replace(
    /^\/?…(\/…)*(?=\/)/,
    UNKNOWN_PART,
  );
  const route = joined.startsWith(UNKNOWN_PART) || joined.startsWith("/") ? joined : `/${joined}`;
  return keepsFinalSlash || /^…?\/$/.test(route) ? route : route.replace(/\/$/, "");
}

/** A segment of a route that takes any one segment, and one that takes all the rest. */
export const PARAMETER = "\0";
const REST = "\u0001";
const WRITTEN_REST = /\{[^}]*(\.\.\.|:path)\}|\{\*[^}]*\}|<path:[^>]*>|\[+\.\.\.[^\]]*\]+|\*+\w*/g;
const WRITTEN_PARAMETER = /\{(?:[^{}]|\{[^{}]*\})*\}|<[^>]*>|\[+[^\]]*\]+|:\w+(?:\{[^}]*\}|\([^)]*\))?\??/g;

/** A route's segments, however its framework writes parameters. Optional parts are taken as given. */
export function segmentsOf(route: string): string[] {
  return route.replace(/\(\.:format\)/, "").replace(WRITTEN_REST, REST).replace(WRITTEN_PARAMETER, PARAMETER)
    .replace(/[()?]/g, "").toLowerCase().split("/").filter(Boolean);
}

/** The segment that a URL must have at this place, where 1 is the last. Undefined where any may fit. */
export function wordAt(route: readonly string[], fromEnd: number): string | undefined {
  const segment = route.at(-1) === REST ? undefined : route.at(-fromEnd);
  return segment === UNKNOWN_PART || segment === REST || segment?.includes(PARAMETER) ? undefined : segment;
}

export interface Fit {
  /** How many segments agree word for word, and then how many are parameters on both sides. */
  readonly closeness: number;
  /** How many of the route's first segments the URL lacks. */
  readonly lacking: number;
}

/** How the end of a route fits a URL, whose `PARAMETER`s are values that are not known. */
export function fitOf(route: readonly string[], url: readonly string[]): Fit | undefined {
  const hasRest = route.at(-1) === REST;
  const known = route[0] === UNKNOWN_PART ? route.slice(1) : route;
  const given = known !== route ? url.slice(-known.length) : hasRest ? url.slice(0, route.length) : url;
  const lacking = known.length - given.length;
  if (lacking < 0 || (hasRest && lacking > 0)) return undefined;
  let [words, values] = [0, 0];
  for (const [i, segment] of given.entries()) {
    const wanted = known[lacking + i];
    if (wanted === segment) wanted === PARAMETER ? values++ : words++;
    else if (wanted !== REST && !isFilledAs(wanted, segment)) return undefined;
  }
  // A base URL holds no values.
  if (words === 0 || known.slice(0, lacking).some((each) => each.includes(PARAMETER))) return undefined;
  return { closeness: words * 100 + values - +hasRest, lacking };
}

function isFilledAs(wanted: string, segment: string): boolean {
  if (!wanted.includes(PARAMETER)) return false;
  return segment.startsWith(wanted.split(PARAMETER)[0]) && segment.endsWith(wanted.split(PARAMETER).at(-1)!);
}
