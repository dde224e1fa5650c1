// @ts-types="@types/pluralize"
import pluralize from "pluralize";
import { memoize } from "../../base/collections.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/paths.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import {
  type Call,
  type Expression,
  type FileSyntax,
  isScope,
  isUse,
  type WrittenText,
} from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Handler, Route } from "../entities.ts";
import { calleeOf, isList, literalOf, receiverOf, UNKNOWN_PART, verbOf } from "../expressions.ts";
import { isHandWritten, isOwnCode, mayMention, usesAny } from "../files.ts";
import { RESOURCE_ACTIONS } from "../routes/resources.ts";
import { ANY_METHOD, joinRoute, methodIn, methodNamed } from "../routes/url.ts";
import type { SettingUse } from "../settings/in_code.ts";
import { namesWrittenIn } from "../written_names.ts";
import type { Framework } from "./framework.ts";

const SOURCES = /\.php$/;
const ROUTES_FILE = /(^|\/)routes\/.+\.php$|(^|\/)routes\.php$/i;
const CONFIG_FILE = /(?:^|\/)config\/(.+)\.php$/i;
const RESOURCE = /^(api)?(resource|singleton)(s)?$/i;
/** Laravel's own names for the actions of a resource. */
const ACTION_NAMES: Readonly<Record<string, string>> = { create: "store", new: "create" };

export const LARAVEL: Framework = {
  name: "Laravel",
  routes,
  keyedReads,
  namedUrl: /\b(?<verb>route|to_route|signedRoute|temporarySignedRoute)\(\s*["'](?<name>[\w.:-]+)["']/g,
  messages: {
    kind: "task",
    paths: SOURCES,
    verbs: [
      "dispatch",
      "dispatchSync",
      "dispatch_sync",
      "dispatchNow",
      "dispatchIf",
      "dispatchUnless",
      "dispatchAfterResponse",
    ],
    mayHandle: (_, name) => name === "handle" || name === "__invoke",
    handlersOf(call, code) {
      // `Job::dispatch(…)`, or `dispatch(new Job(…))` on anything.
      const receiver = receiverOf(call),
        isStatic = isUse(receiver) && /^[A-Z]|^(self|static)$/.test(receiver.name);
      const job = (isStatic ? code.typeOf(receiver) : undefined) ?? code.typeOf(call.arguments[0]);
      return code.memberOf(job, verbOf(call))
        ? []
        : [code.memberOf(job, "handle") ?? code.memberOf(job, "__invoke")];
    },
  },
};

/** The calls of `Route::a()->b()`, from the first to this one. Empty for a chain that starts elsewhere. */
function chainOf(call: Call): Call[] {
  const receiver = receiverOf(call);
  if (receiver?.kind !== "call") {
    return isUse(receiver) && /^(Route|\$router)$/.test(receiver.name) ? [call] : [];
  }
  const before = chainOf(receiver);
  return before.length > 0 ? [...before, call] : [];
}

const nextCallsIn = memoize(({ calls }: FileSyntax) =>
  new Map(calls.map((call) => [receiverOf(call), call]))
);
const groupsIn = memoize(({ calls }: FileSyntax) => calls.filter((call) => verbOf(call) === "group"));

/** The calls that are chained onto one. */
function modifiersOf(call: Call): Call[] {
  const next = nextCallsIn(call.scope.file).get(call);
  return next ? [next, ...modifiersOf(next)] : [];
}

/** What the groups around a place have set. */
interface Context {
  readonly prefix: string;
  readonly calls: readonly Call[];
}

async function routes(code: Code): Promise<Route[]> {
  const isRoutes = ({ path }: IndexedFile) => ROUTES_FILE.test(path);
  const files = code.filesWhere((file) =>
    isOwnCode(file) && SOURCES.test(file.path) &&
    (isRoutes(file) || usesAny(file, ["withRouting", "loadRoutesFrom"]) ||
      (usesAny(file, ["Route"]) && /Provider/.test(file.path)))
  );
  const syntaxes = await code.syntaxOf(files),
    mentions = syntaxes.flatMap(({ texts }) => texts.filter((text) => literalOf(text).endsWith(".php")));
  const loaders = new Map(
    syntaxes.map((syntax) => [syntax, mentions.filter((text) => isPathOf(text, syntax.path))]),
  );
  const contextsAt = (file: FileSyntax, at: number, depth = 0): Context[] => {
    const calls = groupsIn(file).filter((call) => calleeOf(call)!.at < at && at < call.end).flatMap(chainOf);
    const above = (depth < 4 ? loaders.get(file)! : []).flatMap((text) =>
      contextsAt(text.scope.file, text.at, depth + 1).map((context) => ({
        ...context,
        prefix: apiPrefixAt(code, text) ?? context.prefix,
      }))
    );
    // Where nothing is seen to load a file, only the framework's own two are known.
    const prefix = /(^|\/)routes\/api\.php$/.test(file.path)
      ? "api"
      : /(^|\/)routes\/web\.php$/.test(file.path) || !ROUTES_FILE.test(file.path)
      ? ""
      : UNKNOWN_PART;
    return (above.length > 0 ? above : [{ prefix, calls: [] }]).map((each) => ({
      ...each,
      calls: [...each.calls, ...calls],
    }));
  };
  return code.flatMap(
    syntaxes.flatMap(({ calls }) => calls).filter((call) => chainOf(call).length > 0),
    (call) =>
      contextsAt(call.scope.file, call.start).flatMap((context) =>
        code.inEachTurn(call, () => routesOfCall(code, call, context))
      ),
  );
}

/** `__DIR__.'/a.php'` or `base_path('routes/a.php')`. */
function isPathOf(text: WrittenText, path: string): boolean {
  const written = literalOf(text), home = text.scope.file.path;
  if (text.givenTo?.name !== "base_path") return joinPath(folderOf(home), `./${written}`) === path;
  return foldersUpFrom(folderOf(home)).some((root) => joinPath(root, `./${written}`) === path);
}

/** That of a file which is given as `withRouting(api: …)`. */
function apiPrefixAt(code: Code, text: WrittenText): string | undefined {
  const call = text.scope.file.calls.find((each) => verbOf(each) === "withRouting");
  const given = call
    ? code.itemsOf(code.optionOf(call, "api")).flatMap((each) =>
      each.kind === "text" ? each.parts : each.kind === "call" ? each.arguments : []
    )
    : [];
  return !given.includes(text)
    ? undefined
    : code.optionOf(call!, "apiPrefix")
    ? code.stringOption(call!, "apiPrefix")
    : "api";
}

function routesOfCall(code: Code, call: Call, { prefix, calls }: Context): Route[] {
  const verb = verbOf(call), before = [...calls, ...chainOf(call).slice(0, -1)], after = modifiersOf(call);
  const given = (among: readonly Call[], ...names: string[]) =>
    among.flatMap((each) =>
      (names.includes(verbOf(each))
        ? each.arguments[0]
        : verbOf(each) === "group" && code.optionOf(each, ...names)) || []
    );
  const strings = (among: readonly Call[], ...names: string[]) =>
    given(among, ...names).map((each) => code.stringOf(each));
  const routesTo = (methods: readonly string[], path: string, name: string, handler?: Handler): Route[] =>
    methods.map((method) => ({
      ...code.placeOf(call),
      method,
      route: joinRoute([...strings(after, "prefix"), prefix, ...strings(before, "prefix"), path]),
      names: name ? [strings(before, "name", "as").join("") + name] : [],
      handler,
    }));
  const [, , , isMany] = RESOURCE.exec(verb) ?? [];
  if (RESOURCE.test(verb)) {
    const [first, second] = call.arguments;
    return (isMany
      ? code.itemsOf(first).flatMap((each) => each.kind === "pair" ? each : [])
      : [{ key: first, value: second }]).flatMap(({ key, value }) =>
        resourceActions(code, call, code.stringOf(key)).flatMap(({ action, methods, path, name }) =>
          routesTo(methods, path, name, actionOf(code, value, action))
        )
      );
  }
  const name = strings(after, "name").join("") || code.stringOption(call, "as"),
    controller = given(before, "controller").at(-1);
  if (verb === "fallback") {
    return routesTo(["GET"], "{fallbackPlaceholder}", name, handlerOf(code, call.arguments[0], controller));
  }
  const [listed, path, target] = verb === "match" ? call.arguments : [undefined, ...call.arguments];
  const own = { view: "GET", redirect: ANY_METHOD, permanentRedirect: ANY_METHOD }[verb];
  const methods = listed ? code.stringsOf(listed).map(methodIn) : [own ?? methodNamed(verb) ?? []].flat();
  return path
    ? routesTo(
      methods,
      code.stringOf(path),
      name,
      own ? undefined : handlerOf(code, code.optionOf(call, "uses") ?? target, controller),
    )
    : [];
}

function resourceActions(
  code: Code,
  call: Call,
  written: string,
): { action: string; methods: string[]; path: string; name: string }[] {
  const [, isApi, kind] = RESOURCE.exec(verbOf(call))!, isOne = /singleton/i.test(kind);
  // An option is chained on, or is in the array after the controller.
  const option = (name: string) => {
    const value = code.optionOf({ arguments: call.arguments.slice(1) }, name);
    return modifiersOf(call).find((each) => verbOf(each) === name)?.arguments ?? (value && [value]);
  };
  const [only, except] = ["only", "except"].map((name) =>
    option(name)?.flatMap((each) => code.stringsOf(each))
  );
  const prefix = written.slice(0, written.lastIndexOf("/") + 1),
    names = written.slice(prefix.length).split(".");
  const keyOf = (name: string) =>
    `{${
      (code.stringOption({ arguments: option("parameters") ?? [] }, name) || pluralize.singular(name))
        .replaceAll("-", "_")
    }}`;
  const lacking = !isOne
    ? []
    : option("creatable")
    ? ["index"]
    : ["index", "create", "store", ...option("destroyable") ? [] : ["destroy"]];
  return RESOURCE_ACTIONS.flatMap(({ action: own, methods, isMember, isForm }) => {
    const action = ACTION_NAMES[own] ?? own, last = names.at(-1)!;
    if (
      !(only?.includes(action) ?? !(isForm && isApi)) || except?.includes(action) || lacking.includes(action)
    ) return [];
    const parents = isMember && option("shallow") ? [] : names.slice(0, -1), [given] = option("names") ?? [];
    const path = [
      prefix,
      ...parents.flatMap((each) => [each, keyOf(each)]),
      last,
      isMember && !isOne ? keyOf(last) : "",
      isForm ? action : "",
    ];
    const name = isList(given) && code.stringOption({ arguments: [given] }, action) ||
      `${literalOf(given) || [...parents, last].join(".")}.${action}`;
    return { action, methods, path: path.join("/"), name };
  });
}

/** A closure, `[Controller::class, "show"]`, `"Controller@show"`, a group's `"show"`, or a class that is invoked. */
function handlerOf(
  code: Code,
  given: Expression | undefined,
  controller: Expression | undefined,
): Handler | undefined {
  const target = given?.kind === "name" ? code.valueOf(given) : given;
  if (isScope(target)) return code.handlerIn(target);
  if (target?.kind === "list") return actionOf(code, target.items[0], code.stringOf(target.items[1]));
  if (target?.kind !== "text") return actionOf(code, target, "__invoke");
  const [name, action] = code.stringOf(target).split("@");
  return action ? actionOf(code, { kind: "text", parts: [name] }, action) : actionOf(code, controller, name);
}

function actionOf(code: Code, controller: Expression | undefined, name: string): Handler | undefined {
  const ending = `/${code.stringOf(controller).replaceAll(/\\+/g, "/").replace(/^\/?App\//, "")}.php`;
  const type = controller?.kind === "member"
    ? code.typeOf(controller.object)
    : code.resolver.syntaxOfAll(code.filesWhere(({ path }) => path.endsWith(ending)).slice(0, 1))[0]
      ?.types[0];
  return code.handlerIn(code.memberOf(type, name));
}

/** `'b' => env('X')` in `config/a.php` is read as `config('a.b')`. */
async function keyedReads(code: Code, reads: readonly SettingUse[]): Promise<SettingUse[]> {
  const { files } = code.graph, held: { name: string; key: string }[] = [];
  for (const { name, file, line } of reads.filter(({ file }) => CONFIG_FILE.test(files[file].path))) {
    const keys = keysAt((await code.syntaxOf([file]))[0]?.exports.get("default")?.[0].value, line);
    if (keys.length > 0) {
      held.push({ name, key: [...CONFIG_FILE.exec(files[file].path)![1].split("/"), ...keys].join(".") });
    }
  }
  if (held.length === 0) return [];
  const found: SettingUse[] = [], words = new Set(held.map(({ key }) => key.split(".")[1]));
  for (
    const file of code.filesWhere((each) =>
      SOURCES.test(each.path) && isHandWritten(each) && [...words].some((word) => mayMention(each, word))
    )
  ) {
    for (const { name: written, line } of await namesWrittenIn(code, file, CONFIG_READ)) {
      // A key's value is also in the array above it, and may be an array itself.
      const fits = (key: string) => `${key}.`.startsWith(`${written}.`) || written.startsWith(`${key}.`);
      found.push(
        ...held.filter(({ key }) => fits(key)).map(({ name }) => ({ name, key: written, file, line })),
      );
    }
  }
  return found;
}

const CONFIG_READ =
  /\b(?<verb>config|Config)(?:(?:::|\(\)->|['"]\]->|->)(?:get|has|string|integer|float|boolean|array))?\(\s*["'](?<name>[\w-]+\.[\w.-]+)["']/g;

/** The keys that lead to a line of an array. */
function keysAt(array: Expression | undefined, line: number): string[] {
  const pair = isList(array)
    ? array.items.findLast((each) => each.kind === "pair" && "line" in each.key && each.key.line <= line)
    : undefined;
  return pair?.kind === "pair" ? [literalOf(pair.key), ...keysAt(pair.value, line)] : [];
}
