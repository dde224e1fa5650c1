// @ts-types="@types/pluralize"
import pluralize from "pluralize";
import { indexOfPath } from "../../index/indexed_file.ts";
import type { Call } from "../../model/syntax.ts";
import { type Code, enclosingCalls, positionalsOf, receiverOf, UNKNOWN_PART, verbOf } from "../code.ts";
import type { Handler, Route } from "../entities.ts";
import { ANY_METHOD, joinRoute, methodNamed } from "./url.ts";

const ROUTES_FILE = /^(.*?)config\/routes(\/.+)?\.rb$/;

/** Each action's methods, whether it is about one member, and what follows in its path. */
const ACTIONS = [
  ["index", ["GET"], false, ""],
  ["create", ["POST"], false, ""],
  ["new", ["GET"], false, "new"],
  ["edit", ["GET"], true, "edit"],
  ["show", ["GET"], true, ""],
  ["update", ["PATCH", "PUT"], true, ""],
  ["destroy", ["DELETE"], true, ""],
] as const;

/** What the blocks around a declaration have set. */
interface Context {
  readonly path: readonly string[];
  readonly modules: readonly string[];
  readonly controller?: string;
  readonly isShallow?: boolean;
  /** The path outside every resource, where a shallow one's members are. */
  readonly base?: readonly string[];
  /** The paths of the innermost resource. */
  readonly resource?: { readonly collection: readonly string[]; readonly member: readonly string[] };
}

interface Action {
  readonly method: string;
  readonly path: readonly string[];
  readonly controller?: string;
  readonly action?: string;
}

export async function railsRoutes(code: Code): Promise<Route[]> {
  const syntaxes = await code.syntaxOf(
    code.filesWhere(({ path, role }) => role !== "test" && role !== "vendored" && ROUTES_FILE.test(path)),
  );
  const calls = syntaxes.flatMap(({ calls }) => calls).filter((call) => !receiverOf(call)),
    dsl = new Dsl(code, calls);
  return code.flatMap(calls, (call) => {
    const [, root] = ROUTES_FILE.exec(call.scope.file.path)!;
    return dsl.contextsOf(call).flatMap((context) =>
      dsl.actionsOf(call, context).map(({ method, path, controller, action }) => ({
        ...code.placeOf(call),
        method,
        route: joinRoute(path).replace(/\/\(\/?/g, "(/"),
        handler: controller && action ? handlerOf(code, root, controller, action) : undefined,
      }))
    );
  });
}

class Dsl {
  constructor(private readonly code: Code, private readonly calls: readonly Call[]) {}

  /** One for each place that takes in the concern or the file that the call is in. */
  contextsOf(call: Call, depth = 0): Context[] {
    const blocks = enclosingCalls(call).filter((each) => !receiverOf(each));
    const concern = blocks.findLast((each) => verbOf(each) === "concern"),
      [, , drawn] = ROUTES_FILE.exec(call.scope.file.path)!;
    const takes = (each: Call) =>
      concern
        ? [...verbOf(each) === "concerns" ? this.#namesOf(each) : [], ...this.#listed(each, "concerns") ?? []]
          .includes(this.#namesOf(concern)[0])
        : !!drawn && verbOf(each) === "draw" && `/${this.#namesOf(each)[0]}` === drawn;
    const takers = depth < 4 ? this.calls.filter(takes) : [];
    const starts = concern || drawn
      ? takers.flatMap((each) =>
        this.contextsOf(each, depth + 1).map((context) => this.#within(each, context))
      )
      : [{ path: [], modules: [] }];
    return (starts.length > 0 ? starts : [{ path: [UNKNOWN_PART], modules: [] }])
      .map((start) => blocks.reduce<Context>((context, block) => this.#within(block, context), start));
  }

  actionsOf(call: Call, context: Context): Action[] {
    const verb = verbOf(call);
    if (/^resources?$/.test(verb)) {
      return this.#namesOf(call).flatMap((name) => this.#resourceActions(call, name, context));
    }
    if (!methodNamed(verb) && !/^(match|root)$/.test(verb)) return [];
    const [first] = call.arguments, [name] = this.#namesOf(call);
    const arrow = !name && verb !== "root" && first?.kind === "pair" ? first : undefined;
    const path = verb === "root" ? "" : name ?? this.code.stringOf(arrow?.key);
    const target = arrow
      ? this.code.stringOf(arrow.value)
      : this.#option(call, "to") ?? (verb === "root" ? name : undefined);
    // `get "photos/search"` names its controller and action by its path.
    const implied = /^\/?([\w/]+)\/([\w-]+)$/.exec(context.controller ? "" : path)?.slice(1) ??
      [undefined, path.replace(/^\//, "")];
    const [own, action] = target?.includes("#") ? target.split("#") : target ? [undefined, target] : implied;
    const controller = this.#option(call, "controller") ?? own;
    const on = this.#option(call, "on") as "member" | "collection" | undefined;
    const methods = verb === "match"
      ? this.#listed(call, "via") ?? ["all"]
      : [verb === "root" ? "get" : verb];
    return methods.map((method) => ({
      method: methodNamed(method) ?? ANY_METHOD,
      path: [...(on && context.resource?.[on]) ?? context.path, path],
      controller: controller ? qualified(context, controller) : context.controller,
      action: (this.#option(call, "action") ?? action)?.replaceAll("-", "_"),
    }));
  }

  #resourceActions(call: Call, name: string, context: Context): Action[] {
    const { controller, resource } = this.#withinResource(call, name, context);
    const only = this.#listed(call, "only"), except = this.#listed(call, "except") ?? [];
    return ACTIONS.filter(([action]) =>
      (only?.includes(action) ?? true) && !except.includes(action) &&
      (action !== "index" || verbOf(call) === "resources")
    ).flatMap(([action, methods, isMember, ending]) =>
      methods.map((method) => ({
        method,
        path: [...resource![isMember ? "member" : "collection"], ending],
        controller,
        action,
      }))
    );
  }

  #within(block: Call, context: Context): Context {
    const verb = verbOf(block), [name] = this.#namesOf(block);
    if (/^resources?$/.test(verb)) return this.#withinResource(block, name ?? UNKNOWN_PART, context);
    if (verb === "member" || verb === "collection") {
      return { ...context, path: context.resource?.[verb] ?? context.path };
    }
    if (verb === "controller") return { ...context, controller: qualified(context, name) };
    if (verb === "shallow") return { ...context, isShallow: true };
    if (verb !== "namespace" && verb !== "scope") return context;
    const module = this.#option(block, "module") ?? (verb === "namespace" ? name : undefined),
      controller = this.#option(block, "controller");
    const inner = {
      ...context,
      path: [...context.path, this.#option(block, "path") ?? name ?? ""],
      modules: [...context.modules, ...module ? [module] : []],
    };
    return controller ? { ...inner, controller: qualified(inner, controller) } : inner;
  }

  #withinResource(call: Call, name: string, context: Context): Context {
    const isMany = verbOf(call) === "resources",
      segment = this.#option(call, "path") ?? name,
      key = this.#option(call, "param") ?? "id";
    const isShallow = context.isShallow || !!this.code.optionOf(call, "shallow"),
      base = context.base ?? context.path;
    const collection = [...context.path, segment],
      home = isShallow && isMany ? [...base, segment] : collection;
    const module = this.#option(call, "module"), modules = [...context.modules, ...module ? [module] : []];
    return {
      path: isMany ? [...home, `:${pluralize.singular(this.#option(call, "as") ?? name)}_${key}`] : home,
      modules,
      controller: qualified(
        { modules },
        this.#option(call, "controller") ?? (isMany ? name : pluralize.plural(name)),
      ),
      isShallow,
      base,
      resource: { collection, member: isMany ? [...home, `:${key}`] : home },
    };
  }

  #namesOf(call: Call): string[] {
    return positionalsOf(call).filter(({ kind }) => kind !== "function").map((each) =>
      this.code.stringOf(each)
    );
  }

  #listed(call: Call, name: string): string[] | undefined {
    const value = this.code.optionOf(call, name);
    return value && this.code.stringsOf(value);
  }

  #option(call: Call, name: string): string | undefined {
    return this.#listed(call, name)?.[0];
  }
}

function qualified({ modules }: Pick<Context, "modules">, controller: string): string {
  return controller.startsWith("/") ? controller.slice(1) : [...modules, controller].join("/");
}

/** An action that has no method is a template, or inherited, and its controller stands for it. */
function handlerOf(code: Code, root: string, controller: string, action: string): Handler | undefined {
  const { files } = code.graph,
    file = indexOfPath(files, `${root}app/controllers/${controller}_controller.rb`);
  if (file < 0 || action.includes(UNKNOWN_PART)) return undefined;
  const { definitions } = files[file].parsed;
  const definition = [
    definitions.findIndex(({ name, kind }) => name === action && kind === "method"),
    definitions.findIndex(({ name, kind }) => kind === "class" && name.endsWith("Controller")),
  ].find((each) => each >= 0);
  return definition === undefined ? undefined : code.handlerOf({ file, definition });
}
