import { type Call, type Expression, isUse } from "../../model/syntax.ts";
import { type Code, verbOf } from "../code.ts";
import type { RouterApi, Wiring } from "./router_api.ts";
import { ANY_METHOD, methodNamed } from "./url.ts";

function endpointOf(method: string, path: string, call: Call): Wiring {
  return { paths: [path], endpoints: [{ method, handler: call.arguments.at(-1) }] };
}

/** `"GET"` or `http.MethodGet`. */
function methodIn(expression: Expression, code: Code): string {
  return methodNamed(
    isUse(expression) ? expression.name.replace(/^Method/, "") : code.stringOf(expression),
  ) ?? ANY_METHOD;
}

/** A pattern may begin with a method. A router that is passed sees the whole path, unless a prefix is stripped. */
function handled(call: Call, code: Code): Wiring {
  const [pattern, handler] = call.arguments;
  const [, method = ANY_METHOD, path] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(code.stringOf(pattern))!;
  const isStripped = handler.kind === "call" && verbOf(handler) === "StripPrefix";
  return isStripped
    ? { paths: [code.stringOf(handler.arguments[0])], mounts: handler.arguments.slice(1) }
    : endpointOf(method, path, call);
}

export const NET_HTTP: RouterApi = {
  modules: /^net\/http$/,
  apps: ["NewServeMux", "ServeMux"],
  parts: [],
  defaultRouter: "http",
  verbs: ["Handle", "HandleFunc"],
  keepsFinalSlash: true,
  read: (verb, call, code) =>
    /^Handle(Func)?$/.test(verb) && call.arguments.length === 2 ? handled(call, code) : undefined,
};

export const GIN: RouterApi = {
  modules: /^github\.com\/gin-gonic\/gin$/,
  apps: ["New", "Default", "Engine"],
  parts: ["RouterGroup", "IRouter", "IRoutes"],
  keepsFinalSlash: true,
  read(verb, call, code) {
    const [first, second] = call.arguments, method = methodNamed(verb);
    if (verb === "Group") return { paths: [code.stringOf(first)], isGroup: true };
    if (verb === "Handle") return endpointOf(methodIn(first, code), code.stringOf(second), call);
    return method && second ? endpointOf(method, code.stringOf(first), call) : undefined;
  },
};

export const CHI: RouterApi = {
  modules: /^github\.com\/go-chi\/chi(\/v\d+)?$/,
  apps: ["NewRouter", "NewMux", "Mux"],
  parts: ["Router"],
  read(verb, call, code) {
    const [first, second] = call.arguments, method = methodNamed(verb);
    if (verb === "Group") return { paths: [""], mounts: [first] };
    if (!second) return undefined;
    if (verb === "Route" || verb === "Mount") {
      return { paths: [code.stringOf(first)], mounts: [second], isGroup: true };
    }
    if (/^Method(Func)?$/.test(verb)) return endpointOf(methodIn(first, code), code.stringOf(second), call);
    if (/^Handle(Func)?$/.test(verb)) return handled(call, code);
    return method ? endpointOf(method, code.stringOf(first), call) : undefined;
  },
};
