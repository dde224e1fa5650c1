import { folderOf, joinPath } from "../../base/paths.ts";
import { indexesWithin } from "../../index/indexed_file.ts";
import { type Call, type Expression, isScope } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import { receiverOf, UNKNOWN_PART, verbOf, wordOf } from "../expressions.ts";
import { isOwnCode } from "../files.ts";
import type { Wiring } from "../routes/router_api.ts";
import { routerFramework } from "../routes/routers.ts";
import { methodIn, methodNamed } from "../routes/url.ts";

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
  return code.valueOf(first)?.kind === "text" || paths.some((each) => each !== UNKNOWN_PART)
    ? paths
    : undefined;
}

export const EXPRESS = routerFramework("Express", {
  modules: /^express$/,
  apps: ["express", "Express", "Application"],
  parts: ["Router"],
  read(verb, call, code) {
    if (verb === "route") return { paths: code.stringsOf(call.arguments[0]), isGroup: true };
    if (verb !== "use") return endpointOf(verb, call, code);
    // `use(config.base, router)` has a prefix, and `use(guard, router)` has none.
    const [first, second] = call.arguments, value = code.valueOf(first);
    const isValue = second &&
      (value?.kind === "member" || value?.kind === "either" || value?.kind === "argument") &&
      !code.handlerIn(first);
    return {
      paths: pathsOf(call, code) ?? [isValue ? UNKNOWN_PART : ""],
      mounts: call.arguments.flatMap((each) => code.itemsOf(each)),
    };
  },
});

export const HONO = routerFramework("Hono", {
  modules: /^(jsr:|npm:)?(@hono\/(hono|zod-openapi)|hono)\b/,
  apps: ["Hono", "OpenAPIHono"],
  parts: [],
  nestsApps: true,
  read(verb, call, code) {
    const [first, second] = call.arguments;
    if (verb === "basePath") return { paths: [code.stringOf(first)], isGroup: true };
    if (verb === "route") return { paths: [code.stringOf(first)], mounts: [second] };
    if (verb !== "on") return endpointOf(verb, call, code);
    const handler = call.arguments.at(-1);
    return {
      paths: code.stringsOf(second),
      endpoints: code.stringsOf(first).map((each) => ({ method: methodIn(each), handler })),
    };
  },
});

export const FASTIFY = routerFramework("Fastify", {
  modules: /^(fastify|fastify-plugin|@fastify\/(autoload|type-provider-.*))$/,
  apps: ["fastify", "Fastify"],
  parts: ["FastifyInstance"],
  read(verb, call, code) {
    const [first] = call.arguments;
    if (verb === "register") {
      return isFrom(code, first, "@fastify/autoload")
        ? autoloaded(call, code)
        : pluginAt(code.stringOption(call, "prefix"), first, code);
    }
    if (verb !== "route") return endpointOf(verb, call, code);
    const handler = code.optionOf(call, "handler") ?? first;
    return {
      paths: [code.stringOf(code.optionOf(call, "url", "path"))],
      endpoints: code.stringsOf(code.optionOf(call, "method")).map((each) => ({
        method: methodIn(each),
        handler,
      })),
    };
  },
});

function isFrom(code: Code, expression: Expression | undefined, module: string): boolean {
  return [expression, code.valueOf(expression)].some((each) => code.fullNameOf(each).startsWith(module));
}

/** One that is wrapped in fastify-plugin shares its parent's scope, and takes no prefix. */
function pluginAt(prefix: string, plugin: Expression, code: Code): Wiring {
  const value = code.valueOf(plugin);
  return {
    paths: [value?.kind === "call" && isFrom(code, value.callee, "fastify-plugin") ? "" : prefix],
    mounts: [plugin],
  };
}

/** Each file of a folder is a plugin, below the names of the folders between. An index file stands for its folder. */
function autoloaded(call: Call, code: Code): Wiring[] {
  const dir = code.valueOf(code.optionOf(call, "dir")), options = code.optionOf(call, "options");
  const parts = (dir?.kind === "call" ? dir.arguments : [dir]).map((each) =>
    code.stringOf(each).replace(/^…\/?/, "")
  );
  const folder = joinPath(folderOf(call.scope.file.path), ...parts.filter(Boolean));
  if (folder === undefined || !parts.some(Boolean)) return [];
  const { files } = code.graph, isIndex = (path: string) => /(^|\/)index\.\w+$/.test(path);
  const all = indexesWithin(files, folder).filter((file) =>
    isOwnCode(files[file]) && !/auto_?hooks\.\w+$/i.test(files[file].path)
  );
  const indexed = new Set(all.map((file) => files[file].path).filter(isIndex).map(folderOf));
  const naming = code.optionOf(call, "dirNameRoutePrefix"),
    hasParameters = wordOf(code.optionOf(call, "routeParams")) === "true";
  return code.resolver.syntaxOfAll(all).flatMap(({ path, exports, root }) => {
    const exported = (name: string) => (exports.get(name) ?? root.names?.get(name))?.[0].value;
    const [plugin, own, whole] = ["default", "autoPrefix", "prefixOverride"].map(exported);
    if (!plugin || (indexed.has(folderOf(path)) && !isIndex(path))) return [];
    const between = folderOf(path).slice(folder.length).replace(/\/_/g, hasParameters ? "/:" : "/_");
    const folders = !naming || wordOf(naming) === "true"
      ? between
      : wordOf(naming) === "false"
      ? ""
      : UNKNOWN_PART;
    const prefixes = whole ? [code.stringOf(whole)] : [
      options ? code.stringOption({ arguments: [options] }, "prefix") : "",
      folders,
      own ? code.stringOf(own) : "",
    ];
    return pluginAt(prefixes.filter(Boolean).join("/"), plugin, code);
  });
}
