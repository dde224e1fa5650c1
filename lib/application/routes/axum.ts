import type { Expression } from "../../model/syntax.ts";
import { receiverOf, verbOf } from "../code.ts";
import type { RouterApi, Wiring } from "./router_api.ts";
import { methodNamed } from "./url.ts";

/** `get(list).post(create).layer(…)` */
function endpointsIn(chain: Expression | undefined): NonNullable<Wiring["endpoints"]> {
  if (chain?.kind !== "call") return [];
  const method = methodNamed(verbOf(chain).replace(/_service$/, ""));
  return [...endpointsIn(receiverOf(chain)), ...method ? [{ method, handler: chain.arguments[0] }] : []];
}

export const AXUM: RouterApi = {
  modules: /^axum\b/,
  apps: ["Router"],
  parts: [],
  keepsFinalSlash: false,
  read(verb, { arguments: [first, second] }, code) {
    if (verb === "merge") return { paths: [""], mounts: [first] };
    if (verb === "nest") return { paths: [code.stringOf(first)], mounts: [second] };
    return verb === "route" ? { paths: [code.stringOf(first)], endpoints: endpointsIn(second) } : undefined;
  },
};
