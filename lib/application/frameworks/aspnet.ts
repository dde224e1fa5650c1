import { type Call, type Expression, isScope, type Scope } from "../../model/syntax.ts";
import { type Code, DEEPEST } from "../code.ts";
import type { Route } from "../entities.ts";
import {
  annotationsOn,
  callsWithin,
  literalOf,
  positionalsOf,
  positionOf,
  receiverOf,
  UNKNOWN_PART,
  verbOf,
  wordOf,
} from "../expressions.ts";
import { nearestTo, usesAny } from "../files.ts";
import { annotatedPaths, isConcrete, methodsOfType, nearestAnnotations } from "../routes/controllers.ts";
import { ANY_METHOD, joinRoute, methodIn, METHODS } from "../routes/url.ts";
import type { Framework } from "./framework.ts";

const SOURCES = /\.cs$/;
const titled = (method: string) => method[0] + method.slice(1).toLowerCase();
const HTTP_ATTRIBUTES = METHODS.map((method) => `Http${titled(method)}`);
const ATTRIBUTES = new RegExp(`^(${HTTP_ATTRIBUTES.join("|")}|Route|AcceptVerbs)$`);
const MAPS = ["MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete", "MapMethods", "Map"];
/** A `global using` may stand for the import, so files are known by these. */
const WORDS = [...HTTP_ATTRIBUTES, "Route", "Controller", "ControllerBase"];

export const ASP_NET: Framework = {
  name: "ASP.NET",
  hasHandlers: (file) => SOURCES.test(file.path) && usesAny(file, [...HTTP_ATTRIBUTES, "MapGet", "MapPost"]),
  routes: async (code) => [...await controllerRoutes(code), ...await minimalRoutes(code)],
};

async function controllerRoutes(code: Code): Promise<Route[]> {
  const isController = (type: Scope) =>
    code.inherits(type, /\bController(Base)?$/) ||
    methodsOfType(code, type).some((each) => nearestAnnotations(each, ATTRIBUTES).length > 0);
  const types = await code.typesFrom(code.filesUsing(SOURCES, WORDS), isController);
  if (types.length === 0) return [];
  const conventions = await code.callsOf(SOURCES, [
    "MapControllerRoute",
    "MapAreaControllerRoute",
    "MapDefaultControllerRoute",
    "MapRoute",
  ]);
  // A convention of the project's own may add to a template, or spell its tokens otherwise.
  const isPrefixed = code.filesUsing(SOURCES, ["AttributeRouteModel"]).length > 0;
  const isRespelled = code.filesUsing(SOURCES, ["RouteTokenTransformerConvention"]).length > 0;
  return code.flatMap(types, (type) => {
    if (!isConcrete(code, type) || annotationsOn(type, /^NonController$/).length > 0) return [];
    const lineage = code.lineageOf(type).flatMap((each) => code.resolver.hierarchy.partsOf(each));
    const prefixes = nearestAnnotations(lineage, /^Route$/).map((call) => templateOf(code, call));
    const area = nearestAnnotations(lineage, /^Area$/).map((call) => templateOf(code, call))[0];
    return methodsOfType(code, type).flatMap((overrides) => {
      const [action] = overrides,
        attributes = nearestAnnotations(overrides, ATTRIBUTES),
        signature = code.signatureOf(overrides.at(-1)!);
      const isAction = attributes.length > 0 ||
        (/\bpublic\b/.test(signature) && !/\b(static|override)\b/.test(signature) &&
          action.parent!.kind === "class");
      if (!isAction || nearestAnnotations(overrides, /^NonAction$/).length > 0) return [];
      const tokens: Record<string, string | undefined> = {
        area,
        controller: type.declaration!.name.replace(/Controller$/, ""),
        action: nearestAnnotations(overrides, /^ActionName$/).map((call) => templateOf(code, call))[0] ??
          action.declaration!.name.replace(/Async$/, ""),
      };
      const patterns = nearestTo(type.file.path, conventions).flatMap((call) =>
        patternOf(code, call, area) ?? []
      );
      const conventional = patterns.length > 0 || attributes.length === 0
        ? patterns
        : [`${UNKNOWN_PART}/[controller]/[action]`];
      const handler = code.handlerIn(action);
      return selectorsOf(code, attributes).flatMap(({ call, method, template }) =>
        (/^~?\//.test(template) ? [""] : prefixes.length > 0 ? prefixes : template ? [""] : conventional).map(
          (prefix) => ({
            ...call
              ? code.placeOf(call)
              : { file: code.resolver.fileOf(action), line: action.declaration!.line },
            method,
            route: joinRoute([
              isPrefixed ? UNKNOWN_PART : "",
              ...[prefix, template].map((each) => each.replace(/^~/, "")),
            ])
              .replace(
                /\[(area|controller|action)\]/gi,
                (_, token: string) => (!isRespelled && tokens[token.toLowerCase()]) || UNKNOWN_PART,
              ),
            handler,
          }),
        )
      );
    });
  });
}

function templateOf(code: Code, call: Call): string {
  return verbOf(call) === "AcceptVerbs"
    ? code.stringOption(call, "Route")
    : annotatedPaths(code, call, "template")[0];
}

/** A verb without a template applies to the action's `Route`s, or else to its controller's. */
function selectorsOf(
  code: Code,
  attributes: readonly Call[],
): { call?: Call; method: string; template: string }[] {
  const all = attributes.flatMap((call) =>
    (verbOf(call) === "AcceptVerbs"
      ? positionalsOf(call).flatMap((each) => code.stringsOf(each))
      : [verbOf(call).replace(/^Http|^Route/, "")])
      .map((word) => ({ call, method: methodIn(word), template: templateOf(code, call) }))
  );
  const { routes = [], bare = [], whole = [] } = Object.groupBy(
    all,
    ({ call, template }) => verbOf(call) === "Route" ? "routes" : template ? "whole" : "bare",
  );
  if (all.length === 0) return [{ method: ANY_METHOD, template: "" }];
  if (routes.length === 0 || bare.length === 0) return all;
  return [...whole, ...routes.flatMap((route) => bare.map(({ method }) => ({ ...route, method })))];
}

/** A conventional route as a template, if it leads to any action of the area. */
function patternOf(code: Code, call: Call, area: string | undefined): string | undefined {
  const given = positionalsOf(call), isForArea = verbOf(call) === "MapAreaControllerRoute";
  const pattern = verbOf(call) === "MapDefaultControllerRoute"
    ? "{controller}/{action}/{id?}"
    : code.stringOf(code.optionOf(call, "pattern", "template") ?? given[isForArea ? 2 : 1]);
  const fits = isForArea
    ? code.stringOf(code.optionOf(call, "areaName") ?? given[1]) === area
    : pattern.includes("{area") === !!area;
  return fits && pattern.includes("{controller") && pattern.includes("{action")
    ? pattern.replace(/\{(area|controller|action)\b[^}]*\}/g, "[$1]")
    : undefined;
}

/** `app.MapGet(…)`, below any `MapGroup`. */
async function minimalRoutes(code: Code): Promise<Route[]> {
  // A mapper's `Map` takes no path, and that of a pipeline takes a function of a builder.
  const isEndpoint = (call: Call) => {
    const [path, handler] = call.arguments;
    return verbOf(call) !== "Map" ||
      (literalOf(path).startsWith("/") &&
        !(isScope(handler) && callsWithin(handler).some((each) => /^(Use|Run$)/.test(verbOf(each)))));
  };
  const files = new Set(code.filesUsing(SOURCES, [...MAPS.slice(0, -1), "WebApplication"]));
  const calls = (await code.syntaxOf([...files])).flatMap(({ calls }) => calls).filter((call) =>
    MAPS.includes(verbOf(call)) && isEndpoint(call)
  );
  return code.flatMap(calls, (call) => {
    const [path, listed] = call.arguments, verb = verbOf(call);
    const methods = verb === "MapMethods" ? code.itemsOf(listed).map(wordOf) : [verb.replace("Map", "")];
    return groupsOf(code, receiverOf(call)).flatMap((prefix) =>
      methods.map((method) => ({
        ...code.placeOf(call),
        method: methodIn(method),
        route: joinRoute([prefix, code.stringOf(path)]),
        handler: code.handlerIn(call.arguments.at(-1)),
      }))
    );
  });
}

/** The prefixes that a builder may have. A parameter has those of what is passed to it. */
function groupsOf(code: Code, builder: Expression | undefined, depth = 0): string[] {
  if (depth > DEEPEST) return [UNKNOWN_PART];
  if (builder?.kind === "call") {
    const own = verbOf(builder) === "MapGroup" ? code.stringOf(builder.arguments[0]) : "";
    const callee = code.valueOf(builder.callee),
      isOwn = !own && isScope(callee) && callsWithin(callee).some((each) => verbOf(each) === "MapGroup");
    return isOwn
      ? [UNKNOWN_PART]
      : groupsOf(code, receiverOf(builder), depth).map((above) => `${above}/${own}`);
  }
  const [declaration] = code.declarationsOf(builder), position = declaration && positionOf(declaration);
  if (declaration?.role === "variable") return groupsOf(code, declaration.value, depth + 1);
  if (position === undefined || !/Route\w*Builder$/.test(wordOf(declaration.type))) return [""];
  const { owner } = declaration;
  const given = code.callsTo(owner).map((call) =>
    owner.receiver ? [receiverOf(call), ...call.arguments][position] : call.arguments[position]
  );
  return given.length > 0
    ? [...new Set(given.flatMap((each) => groupsOf(code, each, depth + 4)))]
    : [UNKNOWN_PART];
}
