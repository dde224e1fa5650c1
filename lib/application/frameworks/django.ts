import { hashName } from "../../base/words.ts";
import { type Call, type Declaration, type Expression, type FileSyntax, isUse } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Route } from "../entities.ts";
import {
  annotationsOn,
  calleeOf,
  isList,
  literalOf,
  positionalsOf,
  receiverOf,
  UNKNOWN_PART,
  verbOf,
  wordOf,
} from "../expressions.ts";
import { importsAny } from "../files.ts";
import { methodsOfType } from "../routes/controllers.ts";
import { type Mount, prefixesBy } from "../routes/mounts.ts";
import { ANY_METHOD, joinRoute, methodIn } from "../routes/url.ts";
import type { SettingUse } from "../settings/in_code.ts";
import type { Framework } from "./framework.ts";
import { asViewIn, viewMethodsOf } from "./python.ts";

/** A list of patterns: a module's `urlpatterns`, another variable, or one written into an `include`. */
type Patterns = FileSyntax | Declaration | Call;

const IMPORTED = /^(path|re_path|url|routers|\w+Router)$/;

const isPattern = (call: Call) => /^(path|re_path|url)$/.test(verbOf(call)) && call.arguments.length > 1;
const isInclude = (expression?: Expression): expression is Call =>
  expression?.kind === "call" && verbOf(expression) === "include";

export const DJANGO: Framework = {
  name: "Django",
  routes,
  keyedReads,
  namedUrl:
    /\b(?<verb>reverse|reverse_lazy|redirect|resolve_url|(?<=\{%-?\s*)url)[( ]\s*["'](?<name>[\w.:-]+)["']/g,
};

async function routes(code: Code): Promise<Route[]> {
  const syntaxes = await code.syntaxOf(
    code.importersOf(/^(django\.(conf\.)?urls|rest_framework(\.routers)?)$/)
      .filter((file) =>
        code.graph.files[file].parsed.imports.some(({ names }) =>
          names.some(({ name }) => IMPORTED.test(name))
        )
      ),
  );
  if (syntaxes.length === 0) return [];
  const moduleNamed = (name: string) => {
    const ending = `/${name.replaceAll(".", "/")}`;
    return syntaxes.find(({ path }) => `/${path}`.replace(/(\/__init__)?\.py$/, "").endsWith(ending));
  };
  const includedBy = (expression: Expression | undefined): Patterns[] => {
    if (isList(expression)) return includedBy(expression.items[0]);
    if (expression?.kind === "text") return [moduleNamed(code.stringOf(expression)) ?? []].flat();
    if (!isUse(expression)) return [];
    const value = code.resolver.inference.valueOf(expression);
    if (value.is === "module") return code.resolver.syntaxOfAll(code.resolver.imports.filesOf(value));
    return code.declarationsOf(
      expression.kind === "member" && expression.name === "urls" ? expression.object : expression,
    )
      .map((each) => each.name === "urlpatterns" ? each.owner.file : each);
  };
  const calls = syntaxes.flatMap(({ calls }) => calls);
  const mounts = await code.flatMap(calls, (call): (Mount<Patterns> & { space?: string })[] => {
    if (isTranslated(call)) return [{ parent: listOf(call), child: call, path: `${UNKNOWN_PART}/` }];
    const view = isPattern(call) ? viewOf(call, code) : undefined,
      given = isInclude(view) ? view.arguments[0] : view;
    const children = isInclude(view)
      ? [view, ...includedBy(given)]
      : isUse(view) && view.name === "urls"
      ? includedBy(view)
      : [];
    return children.map((child) => {
      const own = given?.kind === "tuple"
        ? given.items[1]
        : "root" in child
        ? child.root.names?.get("app_name")?.[0].value
        : undefined;
      const space = (isInclude(view) && code.stringOption(view, "namespace")) || (own && code.stringOf(own));
      return { parent: listOf(call), child, path: patternOf(call, code), space };
    });
  });
  const routes = await code.flatMap(calls, (call) => routesOf(call, code));
  // A list that nothing includes is added to its module's own.
  const included = new Set(mounts.map(({ child }) => child));
  for (const list of new Set([...routes.map(({ list }) => list), ...mounts.map(({ parent }) => parent)])) {
    if ("owner" in list && !included.has(list)) {
      mounts.push({ parent: list.owner.file, child: list, path: "" });
    }
  }
  const roots = (await rootModules(code)).map(moduleNamed).filter(Boolean);
  const prefixesOf = prefixesBy(
    mounts,
    (list) => ({ isServed: roots.length === 0 || roots.some((root) => root === list) }),
  );
  const spacesOf = prefixesBy(
    mounts.map((each) => ({ ...each, path: each.space ?? "" })),
    () => ({ isServed: true }),
  );
  return routes.flatMap(({ list, name, ...route }) =>
    prefixesOf(list).map(([top, ...prefixes]) => ({
      ...route,
      route: joinRoute([top, `/${prefixes.join("")}${route.route}`], { keepsFinalSlash: true }),
      names: name ? spacesOf(list).map((spaces) => [...spaces, name].filter(Boolean).join(":")) : [],
    }))
  );
}

type ListedRoute = Route & { readonly list: Patterns; readonly name: string };

const viewOf = (call: Call, code: Code) => positionalsOf(call)[1] ?? code.optionOf(call, "view", "viewset");
const isTranslated = (call: Call) => verbOf(call) === "i18n_patterns";

function routesOf(call: Call, code: Code): ListedRoute[] {
  const view = viewOf(call, code);
  if (!isPattern(call)) return verbOf(call) === "register" && view ? viewSetRoutes(call, view, code) : [];
  if (isInclude(view) || (isUse(view) && view.name === "urls")) return [];
  const made = asViewIn(code, view), type = made && code.typeOf(receiverOf(made));
  // A generic view has methods that are not seen here.
  const isPlain = type && !code.inherits(type, /\w(?<!\bAPI)View$|ViewSet$/),
    own = isPlain ? viewMethodsOf(code, type) : [];
  return (own.length > 0 ? own : [{ method: ANY_METHOD, handler: type ?? view }]).map((
    { method, handler },
  ) => ({
    ...code.placeOf(call),
    list: listOf(call),
    method,
    route: patternOf(call, code),
    name: code.stringOption(call, "name"),
    handler: code.handlerIn(handler),
  }));
}

/** Each action of a view set: its method, whether it is about one member, and the bases that have it. */
const VIEW_SET_ACTIONS = [
  ["list", "GET", false, /(ModelViewSet|ListModelMixin)$/],
  ["create", "POST", false, /\b(ModelViewSet|CreateModelMixin)$/],
  ["retrieve", "GET", true, /(ModelViewSet|RetrieveModelMixin)$/],
  ["update", "PUT", true, /\b(ModelViewSet|UpdateModelMixin)$/],
  ["partial_update", "PATCH", true, /\b(ModelViewSet|UpdateModelMixin)$/],
  ["destroy", "DELETE", true, /\b(ModelViewSet|DestroyModelMixin)$/],
] as const;

/** What a router of Django REST framework makes of a view set. */
function viewSetRoutes(call: Call, view: Expression, code: Code): ListedRoute[] {
  const [list] = code.declarationsOf(receiverOf(call)), router = list?.value, type = code.typeOf(view);
  if (router?.kind !== "call" || !verbOf(router).endsWith("Router")) return [];
  const given = code.stringOf(positionalsOf(call)[0] ?? code.optionOf(call, "prefix"));
  const isOwn = !!code.typeOf(router.callee),
    prefix = [verbOf(router).startsWith("Nested") ? UNKNOWN_PART : "", pathOfRegex(given)];
  const slash = isOwn || !type
    ? UNKNOWN_PART
    : /^(False|)$/.test(wordOf(code.optionOf(router, "trailing_slash") ?? router.callee))
    ? ""
    : "/";
  const key = literalOf(code.memberOf(type, "lookup_url_kwarg") ?? code.memberOf(type, "lookup_field")) ||
    "pk";
  const base = code.stringOption(call, "basename") || literalOf(positionalsOf(call)[2]) ||
    /(\w+)\.objects\b/.exec(code.fullNameOf(code.memberOf(type, "queryset")))?.[1].toLowerCase();
  const routeTo = (
    method: string,
    isMember: boolean,
    handler: Expression | undefined,
    ending = "",
    name = isMember ? "detail" : "list",
  ) => ({
    ...code.placeOf(call),
    list,
    method,
    route: [...prefix, isMember ? `<${key}>` : "", ending].filter(Boolean).join("/").replace(
      /(?<=.)$/,
      slash,
    ),
    name: base ? `${base}-${name}` : "",
    handler: code.handlerIn(handler ?? type),
  });
  if (!type) return [routeTo(ANY_METHOD, false, undefined)];
  return [
    ...VIEW_SET_ACTIONS.filter(([action, , , bases]) =>
      code.memberOf(type, action) || code.inherits(type, bases)
    )
      .map(([action, method, isMember]) => routeTo(method, isMember, code.memberOf(type, action))),
    ...methodsOfType(code, type).flatMap(([action]) =>
      annotationsOn(action, /^action$/).flatMap((extra) => {
        const { name } = action.declaration!,
          listed = code.stringsOf(code.optionOf(extra, "methods") ?? positionalsOf(extra)[0]);
        const isMember = wordOf(code.optionOf(extra, "detail")) === "True",
          ending = pathOfRegex(code.stringOption(extra, "url_path")) || name;
        return (listed.length > 0 ? listed : ["GET"]).map((method) =>
          routeTo(
            methodIn(method),
            isMember,
            action,
            ending,
            code.stringOption(extra, "url_name") || name.replaceAll("_", "-"),
          )
        );
      })
    ),
  ];
}

function listOf(call: Call): Patterns {
  const { file } = call.scope, { line } = calleeOf(call)!;
  return file.calls.findLast((each) =>
    (isTranslated(each) || isInclude(each)) && each.start < call.start && call.end <= each.end
  ) ??
    file.declarations.find((each) =>
      each.role === "variable" && each.name !== "urlpatterns" && each.line <= line && call.end <= each.from
    ) ??
    file;
}

function patternOf(call: Call, code: Code): string {
  const written = code.stringOf(positionalsOf(call)[0] ?? code.optionOf(call, "route"));
  return verbOf(call) === "path" ? written : pathOfRegex(written);
}

/** A regular expression is shown as a path, as far as it is one. */
function pathOfRegex(written: string): string {
  return written.replace(/^\^|\$$/g, "").replace(/\(\?P(<\w+>)(?:[^()]|\([^()]*\))*\)/g, "$1")
    .replace(/\((?!\?)(?:[^()]|\([^()]*\))*\)/g, "<_>").replace(/\\([./-])/g, "$1");
}

async function rootModules(code: Code): Promise<string[]> {
  const name = "ROOT_URLCONF";
  const { symbols } = code.graph;
  const settings = await code.syntaxOf(symbols.named(hashName(name)).map((symbol) => symbols.file[symbol]));
  const values = settings.flatMap(({ root }) => root.names?.get(name) ?? []).map(({ value }) => value);
  return (await code.flatMap(values, (value) => [code.stringOf(value)])).filter((each) =>
    each !== UNKNOWN_PART
  );
}

/** `X = os.getenv(…)` in a settings module is read as `settings.X`. */
async function keyedReads(code: Code, reads: readonly SettingUse[]): Promise<SettingUse[]> {
  const { files } = code.graph, found: SettingUse[] = [];
  for (
    const { name, file, line } of reads.filter(({ file }) => /settings(\/.+)?\.py$/.test(files[file].path))
  ) {
    const [home] = await code.syntaxOf([file]),
      held = home?.declarations.findLast((each) => each.owner === home.root && each.line <= line);
    const text = home?.texts.find((each) => each.line === line);
    if (!held || !text || held.from < text.at) continue;
    const users = code.resolver.graph.usersOf(held.name).filter((user) =>
      importsAny(files[user], /^django\.conf$/)
    );
    for (const { byName, root } of await code.syntaxOf(users)) {
      const uses = byName.get(held.name)?.uses?.filter((use) =>
        use.kind === "member" && wordOf(use.object) === "settings"
      ) ?? [];
      found.push(
        ...uses.map(({ line }) => ({
          name,
          key: `settings.${held.name}`,
          file: code.resolver.fileOf(root),
          line,
        })),
      );
    }
  }
  return found;
}
