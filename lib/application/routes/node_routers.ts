import { type Call, isScope } from "../../model/syntax.ts";
import { type Code, receiverOf, UNKNOWN_PART, verbOf } from "../code.ts";
import type { RouterApi, Wiring } from "./router_api.ts";
import { methodNamed } from "./url.ts";

/** `get(path, …middleware, handler)`. After `route(path)`, and in a chain of Hono's, the path is left out. */
function endpointOf(verb: string, call: Call, code: Code): Wiring | undefined {
  const method = methodNamed(verb), last = call.arguments.at(-1);
  if (!method || !last) return undefined;
  const handler = isScope(last) && last.kind === "object" ? code.optionOf(call, "handler") : last;
  const paths = pathsOf(call, code);
  // `app.get("port")` reads a setting.
  if (paths && call.arguments.length < 2) return undefined;
  return { paths: paths ?? chainedPaths(call, code), endpoints: [{ method, handler: handler ?? last }] };
}

function chainedPaths(call: Call, code: Code): string[] {
  const before = receiverOf(call);
  if (before?.kind !== "call") {
    return code.handlerIn(call.arguments[0]) || call.arguments.length < 2 ? [""] : [UNKNOWN_PART];
  }
  return methodNamed(verbOf(before)) ? pathsOf(before, code) ?? chainedPaths(before, code) : [""];
}

/** Undefined when the first argument is no string. */
function pathsOf({ arguments: [first] }: Call, code: Code): string[] | undefined {
  const paths = code.stringsOf(first);
  return first?.kind === "text" || paths.some((each) => each !== UNKNOWN_PART) ? paths : undefined;
}

export const EXPRESS: RouterApi = {
  modules: /^express$/,
  apps: ["express", "Express", "Application"],
  parts: ["Router"],
  read(verb, call, code) {
    if (verb === "route") return { paths: code.stringsOf(call.arguments[0]), isGroup: true };
    if (verb !== "use") return endpointOf(verb, call, code);
    // `use(config.base, router)` has a prefix, and `use(guard, router)` has none.
    const [first, second] = call.arguments;
    const isValue = second && first.kind === "member" && !code.handlerIn(first);
    return {
      paths: pathsOf(call, code) ?? [isValue ? UNKNOWN_PART : ""],
      mounts: call.arguments.flatMap((each) => code.itemsOf(each)),
    };
  },
};

export const HONO: RouterApi = {
  modules: /^(jsr:|npm:)?(@hono\/(hono|zod-openapi)|hono)\b/,
  apps: ["Hono", "OpenAPIHono"],
  parts: [],
  read(verb, call, code) {
    const [first, second] = call.arguments;
    if (verb === "basePath") return { paths: [code.stringOf(first)], isGroup: true };
    if (verb === "route") return { paths: [code.stringOf(first)], mounts: [second] };
    if (verb !== "on") return endpointOf(verb, call, code);
    const handler = call.arguments.at(-1);
    return {
      paths: code.stringsOf(second),
      endpoints: code.stringsOf(first).map((method) => ({ method: method.toUpperCase(), handler })),
    };
  },
};

export const FASTIFY: RouterApi = {
  modules: /^(fastify|fastify-plugin|@fastify\/type-provider-.*)$/,
  apps: ["fastify", "Fastify"],
  parts: ["FastifyInstance"],
  read(verb, call, code) {
    if (verb === "register") {
      const prefix = code.optionOf(call, "prefix");
      return { paths: [prefix ? code.stringOf(prefix) : ""], mounts: call.arguments.slice(0, 1) };
    }
    if (verb !== "route") return endpointOf(verb, call, code);
    const handler = code.optionOf(call, "handler") ?? call.arguments[0];
    return {
      paths: [code.stringOf(code.optionOf(call, "url", "path"))],
      endpoints: code.stringsOf(code.optionOf(call, "method")).map((method) => ({
        method: method.toUpperCase(),
        handler,
      })),
    };
  },
};
