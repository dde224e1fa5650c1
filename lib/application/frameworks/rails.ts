// @ts-types="@types/pluralize"
import pluralize from "pluralize";
import { memoize } from "../../base/collections.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import type { Call, Expression, FileSyntax, Use } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Handler, Route } from "../entities.ts";
import { enclosingCalls, positionalsOf, receiverOf, UNKNOWN_PART, verbOf, wordOf } from "../expressions.ts";
import { RESOURCE_ACTIONS } from "../routes/resources.ts";
import { joinRoute, methodIn, methodNamed } from "../routes/url.ts";
import type { SettingUse } from "../settings/in_code.ts";
import type { Framework } from "./framework.ts";

const ROUTES_FILE = /^(.*?)config\/routes(\/.+)?\.rb$/;

const SOURCES = /\.(rb|rake)$/;

export const RAILS: Framework = {
  name: "Rails",
  routes,
  keyedReads,
  namedUrl: /(?<![\w@:])(?<verb>(?<name>\w+)_(?:path|url))\b(?!:|\s*=[^=>])/g,
  messages: {
    kind: "task",
    paths: SOURCES,
    verbs: ["perform_later", "perform_now", "perform_async", "perform_in", "perform_at"],
    mayHandle: (_, name) => name === "perform",
    handlersOf(call, code) {
      const receiver = receiverOf(call);
      // `Job.set(wait: …).perform_later`
      return [
        code.memberOf(
          code.typeOf(
            receiver?.kind === "call" && verbOf(receiver) === "set" ? receiverOf(receiver) : receiver,
          ),
          "perform",
        ),
      ];
    },
  },
};

/** A path, and the words that the names of its helpers are made of. */
interface Location {
  readonly path: readonly string[];
  readonly name: readonly string[];
}

type Level = "collection" | "member" | "new";

/** What the blocks around a declaration have set. */
interface Context extends Location {
  readonly modules: readonly string[];
  readonly controller?: string;
  readonly isShallow?: boolean;
  /** Outside every resource, where a shallow one's members are. */
  readonly base: Location;
  /** The innermost resource. */
  readonly resource?: Readonly<Record<Level, Location>>;
  /** Whether an action's name comes before the rest, as in a `member` block. */
  readonly isOnResource?: boolean;
  /** The blocks whose options hold for every call inside. */
  readonly defaults: readonly Call[];
}

interface Action extends Location {
  readonly method: string;
  readonly controller?: string;
  readonly action?: string;
}

const NOWHERE: Location = { path: [], name: [] };
const TOP: Context = { ...NOWHERE, modules: [], base: NOWHERE, defaults: [] };

async function routes(code: Code): Promise<Route[]> {
  const syntaxes = await code.syntaxOf(
    code.filesWhere(({ path, role }) => role !== "test" && role !== "vendored" && ROUTES_FILE.test(path)),
  );
  const calls = syntaxes.flatMap(({ calls }) => calls).filter((call) => !receiverOf(call)),
    dsl = new Dsl(code, calls);
  return code.flatMap(calls, (call) => {
    const [, root] = ROUTES_FILE.exec(call.scope.file.path)!;
    return code.inEachTurn(
      call,
      () =>
        dsl.contextsOf(call).flatMap((context) =>
          dsl.actionsOf(call, context).map(({ method, path, name, controller, action }) => ({
            ...code.placeOf(call),
            method,
            route: joinRoute(path).replace(/\/\(\/?/g, "(/"),
            names: [name.filter(Boolean).join("_")],
            handler: controller && action ? handlerOf(code, root, controller, action) : undefined,
          }))
        ),
    );
  });
}

/** An engine's routes, or a plugin's, are below wherever something else puts them. */
const isApplications = memoize(({ calls }: FileSyntax) =>
  calls.some((call) => {
    const routes = verbOf(call) === "draw" ? receiverOf(call) : undefined;
    return routes?.kind === "call" && wordOf(receiverOf(routes)) !== "Engine";
  })
);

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
      : isApplications(call.scope.file)
      ? [TOP]
      : [];
    return (starts.length > 0 ? starts : [{ ...TOP, path: [UNKNOWN_PART] }])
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
      : this.#option(call, "to", context) ?? (verb === "root" ? name : undefined);
    // `get "photos/search"` names its controller and action by its path.
    const implied = /^\/?([\w/]+)\/([\w-]+)$/.exec(context.controller ? "" : path)?.slice(1) ??
      [undefined, path.replace(/^\//, "")];
    const [own, action] = target?.includes("#") ? target.split("#") : target ? [undefined, target] : implied;
    const controller = this.#option(call, "controller") ?? own;
    const on = this.#option(call, "on") as Level | undefined,
      home = (on && context.resource?.[on]) ?? context;
    const methods = verb === "match"
      ? this.#listed(call, "via", context) ?? ["all"]
      : [verb === "root" ? "get" : verb];
    const word = this.#option(call, "as") ??
      (verb === "root"
        ? verb
        : /^[\w/-]+$/.test(path)
        ? path.replace(/^\/|\/$/g, "").replace(/[/-]/g, "_")
        : undefined);
    return methods.map((method) => ({
      method: methodIn(method),
      path: [...home.path, this.#option(call, "path") || path],
      name: word === undefined
        ? []
        : on || context.isOnResource
        ? [word, ...home.name]
        : [...home.name, word],
      controller: controller ? qualified(context, controller) : context.controller,
      action: (this.#option(call, "action", context) ?? action)?.replaceAll("-", "_"),
    }));
  }

  #resourceActions(call: Call, name: string, context: Context): Action[] {
    const { controller, resource } = this.#withinResource(call, name, context);
    const only = this.#listed(call, "only", context), except = this.#listed(call, "except", context) ?? [];
    return RESOURCE_ACTIONS.filter(({ action }) =>
      (only?.includes(action) ?? true) && !except.includes(action) &&
      (action !== "index" || verbOf(call) === "resources")
    ).flatMap(({ action, methods, isMember }) => {
      const { path, name } = resource![action === "new" ? action : isMember ? "member" : "collection"];
      const home = action === "edit"
        ? { path: [...path, this.#pathName(call, action, context)], name: [action, ...name] }
        : { path, name };
      return methods.map((method) => ({ ...home, method, controller, action }));
    });
  }

  #within(block: Call, context: Context): Context {
    const verb = verbOf(block), [name] = this.#namesOf(block);
    if (/^resources?$/.test(verb)) return this.#withinResource(block, name ?? UNKNOWN_PART, context);
    if (verb === "member" || verb === "collection" || verb === "new") {
      return { ...context, ...context.resource?.[verb], isOnResource: true };
    }
    if (verb === "controller") return { ...context, controller: qualified(context, name) };
    if (verb === "shallow") return { ...context, isShallow: true };
    if (!/^(namespace|scope|with_options)$/.test(verb)) return context;
    const own = verb === "namespace" ? name : undefined, controller = this.#option(block, "controller");
    const module = this.#option(block, "module") ?? own,
      path = this.#option(block, "path") ?? name ?? "",
      word = this.#option(block, "as") ?? own ?? "";
    const inner = {
      ...context,
      path: [...context.path, path],
      name: [...context.name, word],
      base: {
        path: [...context.base.path, this.#option(block, "shallow_path") ?? path],
        name: [...context.base.name, this.#option(block, "shallow_prefix") ?? word],
      },
      modules: [...context.modules, ...module ? [module] : []],
      defaults: [block, ...context.defaults],
    };
    return controller ? { ...inner, controller: qualified(inner, controller) } : inner;
  }

  #withinResource(call: Call, name: string, context: Context): Context {
    const isMany = verbOf(call) === "resources",
      segment = this.#option(call, "path") ?? name,
      key = this.#option(call, "param") ?? "id";
    const shallow = this.#expression(call, "shallow", context),
      isShallow = shallow ? wordOf(shallow) !== "false" : context.isShallow;
    const many = this.#option(call, "as") ?? name, one = isMany ? pluralize.singular(many) : many;
    const home = isShallow && isMany ? context.base : context, path = [...home.path, segment];
    const module = this.#option(call, "module"), modules = [...context.modules, ...module ? [module] : []];
    const member = { path: isMany ? [...path, `:${key}`] : path, name: [...home.name, one] };
    return {
      ...context,
      path: isMany ? [...path, `:${one}_${key}`] : path,
      name: member.name,
      modules,
      controller: qualified(
        { modules },
        this.#option(call, "controller") ?? (isMany ? name : pluralize.plural(name)),
      ),
      isShallow,
      // What a singular resource declares is about its one member.
      isOnResource: !isMany,
      resource: {
        collection: {
          path: [...context.path, segment],
          name: [...context.name, isMany && one === many ? `${many}_index` : many],
        },
        new: {
          path: [...context.path, segment, this.#pathName(call, "new", context)],
          name: ["new", ...context.name, one],
        },
        member,
      },
    };
  }

  #pathName(call: Call, action: string, context: Context): string {
    const names = this.#expression(call, "path_names", context);
    return (names && this.code.stringOption({ arguments: [names] }, action)) || action;
  }

  #namesOf(call: Call): string[] {
    return positionalsOf(call).filter(({ kind }) => kind !== "function").map((each) =>
      this.code.stringOf(each)
    );
  }

  /** With a context, the option may be that of a block around the call. */
  #expression(call: Call, name: string, context?: Context): Expression | undefined {
    return [call, ...context?.defaults ?? []].values().map((each) => this.code.optionOf(each, name)).find(
      Boolean,
    );
  }

  #listed(call: Call, name: string, context?: Context): string[] | undefined {
    const value = this.#expression(call, name, context);
    return value && (wordOf(value) === "nil" ? [""] : this.code.stringsOf(value));
  }

  #option(call: Call, name: string, context?: Context): string | undefined {
    return this.#listed(call, name, context)?.[0];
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

/** `config.x.a = ENV["X"]` is read as `Rails.application.config.x.a`. */
async function keyedReads(code: Code, reads: readonly SettingUse[]): Promise<SettingUse[]> {
  const { files } = code.graph, found: SettingUse[] = [];
  for (
    const { name, file, line } of reads.filter(({ file }) => /(^|\/)config\/.+\.rb$/.test(files[file].path))
  ) {
    const written = (await code.syntaxOf([file]))[0]?.uses.filter((use) => use.line === line) ?? [];
    const words = written.slice(
      written.findIndex((use) => use.name === "config"),
      written.findIndex((use) => use.isAssigned) + 1,
    ).map((use) => use.name);
    if (words[0] !== "config" || words.length < 2) continue;
    const key = words.join("."),
      users = code.resolver.graph.usersOf(words.at(-1)!).filter((user) => SOURCES.test(files[user].path));
    const uses = (await code.syntaxOf(users)).flatMap(({ byName }) => byName.get(words.at(-1)!)?.uses ?? []);
    const isRead = (use: Use) =>
      code.fullNameOf(use).replace(".configuration.", ".config.").endsWith(`.${key}`);
    found.push(
      ...await code.flatMap(
        uses,
        (use) => isRead(use) ? [{ name, key, file: code.resolver.fileOf(use.scope), line: use.line }] : [],
      ),
    );
  }
  return found;
}
