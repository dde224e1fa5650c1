import type { Expression } from "../../model/syntax.ts";
import { type Code, DEEPEST } from "../code.ts";
import { receiverOf, verbOf, wordOf } from "../expressions.ts";
import type { Wiring } from "../routes/router_api.ts";
import { routerFramework } from "../routes/routers.ts";
import { methodIn, methodNamed } from "../routes/url.ts";

/** `get(list).post(create).layer(…)` */
function endpointsIn(given: Expression | undefined, code: Code, depth = 0): NonNullable<Wiring["endpoints"]> {
  const chain = code.valueOf(given);
  if (chain?.kind !== "call" || depth > DEEPEST) return [];
  const verb = verbOf(chain).replace(/_service$/, "");
  const method = verb === "on" ? methodIn(wordOf(chain.arguments[0])) : methodNamed(verb);
  return [
    ...endpointsIn(receiverOf(chain), code, depth + 1),
    ...method ? [{ method, handler: chain.arguments.at(-1) }] : [],
  ];
}

export const AXUM = routerFramework("axum", {
  modules: /^axum\b/,
  apps: ["Router"],
  parts: [],
  keepsFinalSlash: true,
  nestsApps: true,
  read(verb, { arguments: [first, second] }, code) {
    if (verb === "merge") return { paths: [""], mounts: [first] };
    if (verb === "nest") return { paths: [code.stringOf(first)], mounts: [second] };
    // The root of a nested router is its prefix, with no slash.
    return verb === "route"
      ? { paths: [code.stringOf(first).replace(/^\/$/, "")], endpoints: endpointsIn(second, code) }
      : undefined;
  },
});
