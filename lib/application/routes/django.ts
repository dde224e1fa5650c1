import { hashName } from "../../base/words.ts";
import { type Call, type Declaration, type Expression, type FileSyntax, isUse } from "../../model/syntax.ts";
import { calleeOf, type Code, isList, positionalsOf, receiverOf, UNKNOWN_PART, verbOf } from "../code.ts";
import type { Route } from "../entities.ts";
import { type Mount, prefixesBy } from "./mounts.ts";
import { ANY_METHOD } from "./url.ts";

/** A list of patterns: a module's `urlpatterns`, another variable, or one written into an `include`. */
type Patterns = FileSyntax | Declaration | Call;

const IMPORTED = /^(path|re_path|url|routers|\w+Router)$/;

const isPattern = (call: Call) => /^(path|re_path|url)$/.test(verbOf(call)) && call.arguments.length > 1;
const isInclude = (expression?: Expression): expression is Call =>
  expression?.kind === "call" && verbOf(expression) === "include";

export async function djangoRoutes(code: Code): Promise<Route[]> {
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
  const mounts = await code.flatMap(calls.filter(isPattern), (call): Mount<Patterns>[] => {
    const [, view] = positionalsOf(call);
    const children = isInclude(view)
      ? [view, ...includedBy(view.arguments[0])]
      : isUse(view) && view.name === "urls"
      ? includedBy(view)
      : [];
    return children.map((child) => ({ parent: listOf(call), child, path: patternOf(call, code) }));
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
  return routes.flatMap(({ list, ...route }) =>
    prefixesOf(list).map(([top, ...prefixes]) => ({
      ...route,
      route: `${top}/${prefixes.join("")}${route.route}`,
    }))
  );
}

function routesOf(call: Call, code: Code): (Route & { readonly list: Patterns })[] {
  const [first, view] = positionalsOf(call);
  const routeTo = (list: Patterns, route: string) => ({
    ...code.placeOf(call),
    list,
    method: ANY_METHOD,
    route,
    handler: code.handlerIn(view ?? code.optionOf(call, "view")),
  });
  if (isPattern(call)) {
    return isInclude(view) || (isUse(view) && view.name === "urls")
      ? []
      : [routeTo(listOf(call), patternOf(call, code))];
  }
  // A router of Django REST framework makes a list and a detail route for a view set.
  const [router] = verbOf(call) === "register" && view ? code.declarationsOf(receiverOf(call)) : [];
  if (router?.value?.kind !== "call" || !verbOf(router.value).endsWith("Router")) return [];
  const prefix = code.stringOf(first).replace(/(?<=.)$/, "/");
  return [routeTo(router, prefix), routeTo(router, `${prefix}<pk>/`)];
}

function listOf(call: Call): Patterns {
  const { file } = call.scope, { line } = calleeOf(call)!;
  return file.calls.findLast((each) => isInclude(each) && each.start < call.start && call.end <= each.end) ??
    file.declarations.find((each) =>
      each.role === "variable" && each.name !== "urlpatterns" && each.line <= line && call.end <= each.from
    ) ??
    file;
}

/** A regular expression is shown as a path, as far as it is one. */
function patternOf(call: Call, code: Code): string {
  const written = code.stringOf(positionalsOf(call)[0] ?? code.optionOf(call, "route"));
  if (verbOf(call) === "path") return written;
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
