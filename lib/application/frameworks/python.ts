import { withoutExtension } from "../../base/paths.ts";
import { type Call, type Expression, isScope, type Scope } from "../../model/syntax.ts";
import { type Code, DEEPEST } from "../code.ts";
import { annotationsOn, literalOf, positionalsOf, receiverOf, verbOf } from "../expressions.ts";
import { usesAny } from "../files.ts";
import type { Wiring } from "../routes/router_api.ts";
import { routerFramework } from "../routes/routers.ts";
import { methodIn, methodNamed } from "../routes/url.ts";
import type { Framework } from "./framework.ts";

const VIEW_METHODS = ["get", "post", "put", "patch", "delete"];

/** The methods of a class-based view that are named after a method of HTTP. */
export function viewMethodsOf(
  code: Code,
  view: Scope | undefined,
): { method: string; handler: Expression }[] {
  return VIEW_METHODS.flatMap((name) => {
    const handler = code.memberOf(view, name);
    return handler ? { method: name.toUpperCase(), handler } : [];
  });
}

/** The `View.as_view(…)` that an expression is or wraps. */
export function asViewIn(code: Code, expression: Expression | undefined, depth = 0): Call | undefined {
  const value = code.valueOf(expression);
  if (value?.kind !== "call" || depth > DEEPEST) return undefined;
  return verbOf(value) === "as_view" ? value : asViewIn(code, value.arguments[0], depth + 1);
}

function endpointsOf(verb: string, call: Call, code: Code, handlerAt?: number): Wiring {
  const given = positionalsOf(call), paths = [code.stringOf(given[0] ?? code.optionOf(call, "path", "rule"))];
  const handler = handlerAt
    ? code.optionOf(call, "view_func") ?? given[handlerAt] ?? code.optionOf(call, "endpoint") ??
      { kind: "unknown" as const }
    : undefined;
  const made = asViewIn(code, handler),
    view = made && code.typeOf(receiverOf(made)),
    own = viewMethodsOf(code, view);
  const listed = code.stringsOf(code.optionOf(call, "methods") ?? code.memberOf(view, "methods")).map(
    methodIn,
  );
  if (listed.length === 0 && own.length > 0) return { paths, endpoints: own };
  const methods = methodNamed(verb)
    ? [verb.toUpperCase()]
    : /websocket/.test(verb)
    ? ["WS"]
    : listed.length > 0
    ? listed
    : ["GET"];
  const handlerFor = (method: string) =>
    own.find((each) => each.method === method)?.handler ?? code.memberOf(view, "dispatch_request") ?? handler;
  return { paths, endpoints: methods.map((method) => ({ method, handler: handlerFor(method) })) };
}

const URL_FOR = /\b(?<verb>url_(?:path_)?for)\(\s*["'](?<name>[\w.]+)["']/g;

export const FASTAPI: Framework = {
  ...routerFramework("FastAPI", {
    modules: /^(fastapi|starlette)\b/,
    apps: ["FastAPI", "Starlette"],
    parts: ["APIRouter"],
    prefixOption: "prefix",
    keepsFinalSlash: true,
    read(verb, call, code) {
      const [first, second] = positionalsOf(call);
      if (methodNamed(verb) || /^((api_)?route|websocket(_route)?)$/.test(verb)) {
        return endpointsOf(verb, call, code);
      }
      if (/^add_(api_)?(websocket_)?route$/.test(verb)) return endpointsOf(verb, call, code, 1);
      if (verb === "mount") {
        return { paths: [code.stringOf(first)], mounts: [second ?? code.optionOf(call, "app")] };
      }
      if (verb !== "include_router") return undefined;
      return { paths: [code.stringOption(call, "prefix")], mounts: [first ?? code.optionOf(call, "router")] };
    },
    nameOf: (call, handler, _, code) => code.stringOption(call, "name") || handler?.name.split(".").at(-1),
  }),
  namedUrl: URL_FOR,
};

export const FLASK: Framework = {
  ...routerFramework("Flask", {
    modules: /^(flask|quart)$/,
    apps: ["Flask", "Quart"],
    parts: ["Blueprint"],
    prefixOption: "url_prefix",
    keepsFinalSlash: true,
    read(verb, call, code) {
      if (methodNamed(verb) || verb === "route") return endpointsOf(verb, call, code);
      if (verb === "add_url_rule") return endpointsOf(verb, call, code, 2);
      if (verb !== "register_blueprint") return undefined;
      return {
        paths: [code.stringOption(call, "url_prefix")],
        mounts: positionalsOf(call),
        replacesPrefix: !!code.optionOf(call, "url_prefix"),
      };
    },
    nameOf(call, handler, made, code) {
      const [, second, third] = positionalsOf(call),
        view = asViewIn(code, code.optionOf(call, "view_func") ?? third);
      const own = literalOf(code.optionOf(call, "endpoint") ?? second ?? view?.arguments[0]) ||
        handler?.name.split(".").at(-1);
      // An app's first argument is `__name__`, and a blueprint's is its name.
      return [literalOf(made?.arguments[0]), own].filter(Boolean).join(".");
    },
  }),
  namedUrl: URL_FOR,
};

const TASK_DECORATORS = ["task", "shared_task"];

export const CELERY: Framework = {
  name: "Celery",
  messages: {
    kind: "task",
    paths: /\.py$/,
    verbs: ["delay", "delay_on_commit", "apply_async", "apply_async_on_commit", "s", "si", "send_task"],
    mayHandle: (file) => usesAny(file, TASK_DECORATORS),
    handlersOf(call, code) {
      if (verbOf(call) !== "send_task") {
        const task = code.valueOf(receiverOf(call));
        return isScope(task) && task.kind === "function" ? [task] : [];
      }
      // A task is named by its decorator, or else after its module.
      const wanted = code.stringOf(call.arguments[0]);
      return code.resolver.syntaxOfAll(code.filesUsing(/\.py$/, TASK_DECORATORS)).flatMap(({ path, root }) =>
        [...root.names ?? []].flatMap(([name, [{ value }]]) => {
          if (!isScope(value)) return [];
          const given = annotationsOn(value, /^(shared_)?task$/).map((each) =>
            code.stringOption(each, "name")
          ).find(Boolean);
          return (given ? given === wanted : wanted.includes(".") &&
              `.${withoutExtension(path).replaceAll("/", ".")}.${name}`.endsWith(`.${wanted}`))
            ? value
            : [];
        })
      );
    },
  },
};
