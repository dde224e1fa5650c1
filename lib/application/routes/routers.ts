/** Follows router objects through variables, chains, functions and files, for any `RouterApi`. */

import { neighboursOf } from "../../graph/edges.ts";
import {
  type Call,
  type Declaration,
  type Expression,
  isScope,
  isUse,
  type Scope,
} from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Route } from "../entities.ts";
import {
  callsWithin,
  decoratedBy,
  parameterOf,
  receiverOf,
  UNKNOWN_PART,
  verbOf,
  withoutTypeArguments,
} from "../expressions.ts";
import { importsAny, isOwnCode, usesAny } from "../files.ts";
import type { Framework } from "../frameworks/framework.ts";
import { type Mount, prefixesBy } from "./mounts.ts";
import type { RouterApi, Wiring } from "./router_api.ts";
import { joinRoute } from "./url.ts";

/** The call that made it, the parameter or field that holds it, or the class that is one. */
type Router = Call | Declaration | Scope | typeof DEFAULT_ROUTER;
const DEFAULT_ROUTER = "default";

interface Found {
  readonly mounts: Mount<Router>[];
  /** The routers that mount something which could not be followed. */
  readonly lost: Router[];
  readonly routes: (Route & { readonly router: Router })[];
}

const LONGEST_CHAIN = 1000;
const MOST_WRAPPERS = 3;
/** How a parameter without a type is known to be a router. */
const ROUTER_NAME = /^(app|application|api|server|fastify|instance|bp|blueprint)$|router$/i;
/** In each letter case that a language writes them in. */
const VERBS = ("get post put patch delete all any on route use register mount nest merge group handle " +
  "include_router register_blueprint add_url_rule add_api_route websocket match add method HandleFunc api_route")
  .split(" ")
  .flatMap((verb) => [verb, verb.toUpperCase(), verb[0].toUpperCase() + verb.slice(1)]);

export function routerFramework(name: string, api: RouterApi): Framework {
  return {
    name,
    hasHandlers: (file) => importsAny(file, api.modules) && (!api.verbs || usesAny(file, api.verbs)),
    routes: (code) => routesOfRouters(code, api),
  };
}

function scopeOf(router: Exclude<Router, typeof DEFAULT_ROUTER>): Scope {
  return "owner" in router ? router.owner : "scope" in router ? router.scope : router;
}

/** Reads the calls of the files that name a router and of those beside them, then of those that use a router found so. */
async function readCalls(code: Code, api: RouterApi, routers: Routers): Promise<Map<Call, Found>> {
  const { files, dependents, dependencies } = code.graph,
    names = [...api.apps, ...api.parts, ...api.verbs ?? []];
  const homes = new Set(
    [...routers.importers].filter((file) =>
      usesAny(files[file], names) || files[file].family === "ecmascript"
    ),
  );
  const found = new Map<Call, Found>(), seen = new Set<number>();
  const beside = (home: number, edges: typeof dependents) =>
    [...neighboursOf(edges, home)].filter((file) =>
      files[file].family === files[home].family && usesAny(files[file], api.verbs ?? VERBS)
    );
  let waiting = [...homes].flatMap((
    home,
  ) => [home, ...beside(home, dependents), ...beside(home, dependencies)]);
  while (waiting.length > 0) {
    const fresh = waiting.filter((file) => isOwnCode(files[file]) && !seen.has(file) && seen.add(file));
    const calls = (await code.syntaxOf(fresh)).flatMap(({ calls }) => calls),
      read = await code.flatMap(calls, (call) => [routers.read(call)]);
    calls.forEach((call, i) => found.set(call, read[i]));
    waiting = read.flatMap((
      { routes, mounts },
    ) => [...routes.map(({ router }) => router), ...mounts.flatMap(({ parent, child }) => [parent, child])])
      .flatMap((router) => router === DEFAULT_ROUTER ? [] : code.resolver.fileOf(scopeOf(router)))
      .filter((file) => !homes.has(file) && homes.add(file)).flatMap((
        home,
      ) => [home, ...beside(home, dependents)]);
  }
  return found;
}

async function routesOfRouters(code: Code, api: RouterApi): Promise<Route[]> {
  const routers = new Routers(code, api, new Set(code.importersOf(api.modules)));
  const read = await readCalls(code, api, routers), calls = [...read.keys()], found = [...read.values()];
  const mounts = found.flatMap(({ mounts }) => mounts), routes = found.flatMap(({ routes }) => routes);
  // Following every argument is costly, and needed only where a parameter has routes and no mount yet.
  const mounted = new Set(mounts.map(({ child }) => child));
  const isLoose = (router: Router) =>
    typeof router === "object" && "role" in router && router.role === "parameter" && !mounted.has(router);
  if (routes.some(({ router }) => isLoose(router)) || mounts.some(({ parent }) => isLoose(parent))) {
    mounts.push(...await code.flatMap(calls, (call) => routers.passedBy(call)));
  }
  for (const [parent, child] of routers.wrapped) {
    mounts.push({ parent, child, path: "", replacesPrefix: true });
  }
  const all = [
    ...new Set([
      ...routes.map(({ router }) => router),
      ...mounts.flatMap(({ parent, child }) => [parent, child]),
    ]),
  ];
  const described = new Map(
    await code.flatMap(all, (router) => [[router, routers.describe(router)] as const]),
  );
  // What could not be followed may be any app but those above it.
  const above = new Set(api.nestsApps ? found.flatMap(({ lost }) => lost) : []),
    parents = Map.groupBy(mounts, ({ child }) => child);
  for (const router of above) for (const { parent } of parents.get(router) ?? []) above.add(parent);
  const prefixesOf = prefixesBy(mounts, (router) => {
    const { prefix, isServed } = described.get(router)!;
    return {
      prefix,
      isServed: isServed && (above.size === 0 || above.has(router) || router === DEFAULT_ROUTER),
    };
  });
  return routes.flatMap(({ router, ...route }) =>
    prefixesOf(router).map((prefixes) => ({ ...route, route: joinRoute([...prefixes, route.route], api) }))
  );
}

class Routers {
  /** For a call of a subclass or of a function that makes a router, what the routes inside that are declared on. */
  readonly wrapped = new Map<Call, Call | Scope>();

  constructor(
    private readonly code: Code,
    private readonly api: RouterApi,
    readonly importers: ReadonlySet<number>,
  ) {}

  read(call: Call): Found {
    const { code, api } = this,
      found: Found = { mounts: [], routes: [], lost: [] },
      wirings = this.#wiringsOf(call).length > 0 ? code.inEachTurn(call, () => this.#wiringsOf(call)) : [];
    const router = wirings.length > 0 && this.#routerOf(receiverOf(call));
    if (!router) return found;
    for (const { paths, endpoints = [], mounts = [], isGroup, replacesPrefix } of wirings) {
      const children = [...isGroup ? [call] : [], ...mounts.flatMap((each) => this.#mounted(each) ?? [])];
      if (paths.some(Boolean) && mounts.some((each) => !this.#mounted(each) && !this.#isLibraryCall(each))) {
        found.lost.push(router);
      }
      for (const path of paths) {
        for (const child of children) found.mounts.push({ parent: router, child, path, replacesPrefix });
        for (const { method, handler: given } of endpoints) {
          // A router that is given as a handler has routes of its own.
          if (this.#routerOf(given)) continue;
          const applied = given ??
            (call.isAnnotation
              ? decoratedBy(call)
              : call.scope.file.calls.find(({ callee }) => callee === call)?.arguments[0]);
          if (!applied) continue;
          const handler = code.handlerIn(applied);
          const name = api.nameOf?.(call, handler, isCall(router) ? router : undefined, code);
          found.routes.push({
            ...code.placeOf(call),
            router,
            method,
            route: path,
            handler,
            names: name ? [name] : [],
          });
        }
      }
    }
    return found;
  }

  describe(router: Router): { prefix?: string; isServed: boolean } {
    const { apps } = this.api;
    if (router === DEFAULT_ROUTER) return { isServed: true };
    if ("role" in router) {
      return { isServed: apps.includes(this.#typeNameOf(router) ?? "") || router.name === "app" };
    }
    if (!isCall(router)) return { isServed: apps.includes(this.#baseOf(router) ?? "") };
    const inner = this.wrapped.get(router);
    return {
      prefix: this.#prefixOf(router),
      isServed: apps.includes(this.#madeBy(inner?.kind === "call" ? inner : router) ?? ""),
    };
  }

  /** A subclass's constructor, or a function that makes the router, may set the prefix or pass its own on. */
  #prefixOf(call: Call): string | undefined {
    const { code, api: { prefixOption } } = this, inner = this.wrapped.get(call);
    if (!prefixOption) return undefined;
    const callee = inner?.kind === "call" ? this.#functionOf(call.callee) : code.memberOf(inner, "__init__");
    if (!isScope(callee)) return code.stringOption(call, prefixOption);
    const made = inner?.kind === "call"
      ? inner
      : callsWithin(callee).find((each) => verbOf(each) === "__init__");
    const given = made && code.optionOf(made, prefixOption);
    return given ? code.stringOf(given, { call, callee }) : code.stringOption(call, prefixOption);
  }

  #wiringsOf(call: Call): Wiring[] {
    return [(receiverOf(call) && this.api.read(verbOf(call), call, this.code)) ?? []].flat();
  }

  #isLibraryCall(expression: Expression): boolean {
    const module = expression?.kind === "call" ? receiverOf(expression) : undefined;
    return module?.kind === "name" && expression.kind === "call" && expression.arguments.length === 0 &&
      [module, expression.callee].every((each) => this.code.declarationsOf(each).length === 0);
  }

  /** `addRoutes(router)` mounts the parameter on the argument. */
  passedBy(call: Call): Mount<Router>[] {
    return call.arguments.flatMap((argument, index) => {
      const child = (isUse(argument) || argument.kind === "call") &&
        parameterOf(this.#functionOf(call.callee), index);
      const parent = child && this.#routerOf(argument);
      return parent && child ? [{ parent, child, path: "" }] : [];
    });
  }

  #mounted(expression: Expression | undefined): Router | undefined {
    const router = this.#routerOf(expression) ?? parameterOf(this.#functionOf(expression), 0);
    // A group is mounted with the prefix that it was made with.
    const isGroup = router && isCall(router) && this.#wiringsOf(router).some((each) => each.isGroup);
    return isGroup ? this.#mounted(receiverOf(router)) : router;
  }

  /** The repository's function that an expression is, or that a library's call wraps. */
  #functionOf(expression: Expression | undefined, wrappers = 0): Scope | undefined {
    const value = wrappers > MOST_WRAPPERS ? undefined : this.code.valueOf(expression);
    if (value?.kind === "call") {
      return this.#functionOf(value.callee, wrappers + 1)
        ? undefined
        : this.#functionOf(value.arguments[0], wrappers + 1);
    }
    return isScope(value) && value.kind === "function" ? value : undefined;
  }

  #routerOf(
    expression: Expression | undefined,
    seen = new Set<Expression | Declaration>(),
  ): Router | undefined {
    if (!expression || seen.has(expression) || seen.size > LONGEST_CHAIN) return undefined;
    seen.add(expression);
    const first = (all: readonly (Expression | undefined)[]) =>
      all.values().map((each) => this.#routerOf(each, seen)).find(Boolean);
    if (expression.kind === "awaited" || expression.kind === "rest") return first([expression.of]);
    if (expression.kind === "either") return first(expression.items);
    if (expression.kind === "call") {
      if (this.#madeBy(expression)) {
        const type = this.code.typeOf(expression.callee);
        if (type && this.#baseOf(type)) this.wrapped.set(expression, type);
        return expression;
      }
      const made = this.#functionOf(expression.callee);
      if (made) {
        const inner = first(made.results ?? []);
        if (!inner || !isCall(inner) || !this.#prefixOf(inner)?.includes(UNKNOWN_PART)) return inner;
        // Each call gives it another prefix.
        this.wrapped.set(expression, inner);
        return expression;
      }
      const router = first([receiverOf(expression)]);
      if (router === DEFAULT_ROUTER) return undefined;
      return router && this.#wiringsOf(expression).some(({ isGroup }) => isGroup) ? expression : router;
    }
    const declarations = this.code.declarationsOf(expression);
    if (
      declarations.length === 0 && expression.kind === "name" && expression.name === this.api.defaultRouter
    ) return DEFAULT_ROUTER;
    const held = first(declarations.map(({ role, value }) => role === "variable" ? value : undefined)) ??
      declarations.find((each) => this.#holdsRouter(each));
    const type = held ? undefined : this.code.typeOf(expression);
    return type && this.#baseOf(type) ? type : held;
  }

  #holdsRouter(declaration: Declaration): boolean {
    const { role, type, name, owner } = declaration;
    if (type) return this.#typeNameOf(declaration) !== undefined;
    // A closure's parameter is a router when its callee mounts it.
    const call = owner.context && "call" in owner.context ? owner.context.call : undefined;
    return role === "parameter" && (ROUTER_NAME.test(name) ||
      (!!call && parameterOf(owner, 0) === declaration && /^(register|Route|Group)$/.test(verbOf(call))));
  }

  #typeNameOf({ type }: Declaration): string | undefined {
    return this.#libraryNameOf(withoutTypeArguments(type));
  }

  /** The constructor that a call is: `Router()`, `gin.New()`, `Router::new()` or `require("express")()`. */
  #madeBy(call: Call): string | undefined {
    const maker = withoutTypeArguments(verbOf(call) === "new" ? receiverOf(call) : call.callee);
    const type = isUse(maker) && /^[A-Z]/.test(maker.name) ? this.code.valueOf(maker) : undefined;
    return this.#libraryNameOf(maker) ??
      (isScope(type) && type.kind === "class" ? this.#baseOf(type) : undefined);
  }

  /** The framework's router that a class inherits from, or a struct embeds. */
  #baseOf(type: Scope): string | undefined {
    return this.code.lineageOf(type).flatMap(({ supertypes = [] }) => supertypes).map((each) =>
      this.#libraryNameOf(withoutTypeArguments(each))
    ).find(Boolean);
  }

  /** The name of one of the framework's routers, if the expression is that. */
  #libraryNameOf(expression: Expression | undefined): string | undefined {
    const { apps, parts, modules } = this.api, { resolver } = this.code;
    if (expression?.kind === "module") return modules.test(expression.specifier) ? apps[0] : undefined;
    if (!isUse(expression) || ![...apps, ...parts].includes(expression.name)) return undefined;
    const file = resolver.fileOf(expression.scope);
    let root: Expression = expression;
    while (root.kind === "member") root = root.object;
    const bindings = root.kind === "name" ? resolver.imports.bindingsOf(file).get(root.name) : undefined;
    const isTheirs = bindings
      ? bindings.some(({ imported }) => modules.test(imported.specifier))
      : this.importers.has(file) && !this.code.declarationsOf(expression).some(({ value }) => isScope(value));
    return isTheirs ? expression.name : undefined;
  }
}

function isCall(router: Router): router is Call {
  return typeof router === "object" && "callee" in router;
}
