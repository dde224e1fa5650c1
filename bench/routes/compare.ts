import type { RouteRow } from "../../lib/analysis/entities.ts";
import { IGNORE_FINAL_SLASH } from "./applications.ts";

export interface Comparison {
  /** How many routes the application's own code declares. */
  readonly declared: number;
  readonly missing: readonly string[];
  /** Printed without `…`, and not in the framework's list. */
  readonly untrue: readonly string[];
  /** Printed with `…`. One counts as found only if that stands first, and the rest is a whole route. */
  readonly partial: readonly string[];
  /** Found, but with another function than the framework names. */
  readonly misled: readonly string[];
}

const PARAMETER = /\{(?:[^{}]|\{[^{}]*\})*\}|<[^>]*>/g;

/** `listed` is what a judge printed. `ANY` on either side fits every method, and parameters' names do not count. */
export function compare(framework: string, listed: string, printed: readonly RouteRow[]): Comparison {
  const keyOf = (path: string) => {
    const plain = path.replace(PARAMETER, "{}").replace("(.:format)", "");
    return IGNORE_FINAL_SLASH.includes(framework) ? plain.replace(/\/$/, "") : plain;
  };
  const rows = new Map(
    listed.split("\n").filter(Boolean).map((line) => {
      const [method, route, handler] = line.split("\t");
      return [`${method} ${route}`, { method, route, handler }];
    }),
  ).values().toArray();
  type Either = { method: string; route: string };
  const isSame = (a: Either, b: Either) =>
    (a.method === b.method || [a.method, b.method].includes("ANY")) && keyOf(a.route) === keyOf(b.route);
  const show = ({ method, route }: Either) => `${method} ${route}`;
  const own = rows.filter(({ handler }) => handler !== "(library)");
  const { partial = [], whole = [] } = Object.groupBy(
    printed,
    ({ route }) => route.includes("…") ? "partial" : "whole",
  );
  const rooted = partial.map((each) => ({ ...each, route: each.route.replace(/^…/, "") }));
  return {
    declared: own.length,
    missing: own.filter((row) => ![...whole, ...rooted].some((each) => isSame(row, each))).map(show),
    untrue: whole.filter((each) => !rows.some((row) => isSame(row, each))).map(show),
    partial: partial.map(show),
    misled: own.flatMap((row) => {
      // A class stands for an action that it inherits or that has no method, and an inline handler has no name to compare.
      const names = whole.filter((each) => isSame(row, each)).map(({ handler }) =>
        handler?.name.split(".").at(-1)
      );
      const isOther = (name?: string) =>
        name && name !== row.handler && !/[ /]|(Controller|View|ViewSet)$/.test(name);
      return row.handler && names.length > 0 && names.every(isOther)
        ? `${show(row)}: ${row.handler}, not ${names}`
        : [];
    }),
  };
}
