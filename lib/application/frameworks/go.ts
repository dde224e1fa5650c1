import type { Call, Expression } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import { verbOf, wordOf } from "../expressions.ts";
import type { RouterApi, Wiring } from "../routes/router_api.ts";
import { routerFramework } from "../routes/routers.ts";
import { ANY_METHOD, methodIn, methodNamed } from "../routes/url.ts";

function endpointOf(methods: readonly string[], path: string, handler: Expression | undefined): Wiring {
  return { paths: [path], endpoints: methods.map((method) => ({ method, handler })) };
}

/** `Handle("GET", path, …)` and `Match([]string{…}, path, …)` */
function listedEndpoint(
  { arguments: [methods, path] }: Call,
  handler: Expression | undefined,
  code: Code,
): Wiring {
  return endpointOf(
    code.itemsOf(methods).map((each) => methodIn(wordOf(code.valueOf(each)))),
    code.stringOf(path),
    handler,
  );
}

/** A pattern may begin with a method. A router that is passed sees the whole path, unless a prefix is stripped. */
function handled({ arguments: [pattern, handler] }: Call, code: Code): Wiring {
  const [, method = ANY_METHOD, path] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(code.stringOf(pattern))!;
  if (handler.kind !== "call" || verbOf(handler) !== "StripPrefix") {
    return endpointOf([method], path, handler);
  }
  const [prefix, inner] = handler.arguments,
    isFiles = inner?.kind === "call" && verbOf(inner).startsWith("FileServer");
  return isFiles ? endpointOf([method], path, inner) : { paths: [code.stringOf(prefix)], mounts: [inner] };
}

export const NET_HTTP = routerFramework("net/http", {
  modules: /^net\/http$/,
  apps: ["NewServeMux", "ServeMux"],
  parts: [],
  defaultRouter: "http",
  verbs: ["Handle", "HandleFunc"],
  keepsFinalSlash: true,
  nestsApps: true,
  read: (verb, call, code) =>
    /^Handle(Func)?$/.test(verb) && call.arguments.length === 2 ? handled(call, code) : undefined,
});

/** gin takes a route's middleware before its handler, and Echo after it. */
function readGroups(handlerOf: (rest: readonly Expression[]) => Expression | undefined): RouterApi["read"] {
  return (verb, call, code) => {
    const [first, ...rest] = call.arguments, method = methodNamed(verb);
    if (verb === "Group") return { paths: [code.stringOf(first)], isGroup: true };
    if (/^(Handle|Add|Match)$/.test(verb) && rest.length > 1) {
      return listedEndpoint(call, handlerOf(rest.slice(1)), code);
    }
    return method && rest.length > 0
      ? endpointOf([method], code.stringOf(first), handlerOf(rest))
      : undefined;
  };
}

export const GIN = routerFramework("gin", {
  modules: /^github\.com\/gin-gonic\/gin$/,
  apps: ["New", "Default", "Engine"],
  parts: ["RouterGroup", "IRouter", "IRoutes"],
  keepsFinalSlash: true,
  read: readGroups((rest) => rest.at(-1)),
});

export const ECHO = routerFramework("Echo", {
  modules: /^github\.com\/labstack\/echo(\/v\d+)?$/,
  apps: ["New", "Echo"],
  parts: ["Group"],
  keepsFinalSlash: true,
  read: readGroups((rest) => rest[0]),
});

export const CHI = routerFramework("chi", {
  modules: /^github\.com\/go-chi\/chi(\/v\d+)?$/,
  apps: ["NewRouter", "NewMux", "Mux"],
  parts: ["Router"],
  nestsApps: true,
  read(verb, call, code) {
    const [first, second, third] = call.arguments, method = methodNamed(verb);
    if (verb === "Group") return { paths: [""], mounts: [first] };
    if (!second) return undefined;
    if (verb === "Route" || verb === "Mount") {
      return { paths: [code.stringOf(first)], mounts: [second], isGroup: true };
    }
    if (/^Method(Func)?$/.test(verb)) return listedEndpoint(call, third, code);
    if (/^Handle(Func)?$/.test(verb)) return handled(call, code);
    return method ? endpointOf([method], code.stringOf(first), second) : undefined;
  },
});
