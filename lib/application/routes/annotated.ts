/** Frameworks whose routes are annotations on a controller and its methods. */

import { hashName } from "../../base/words.ts";
import { type Call, isScope, isUse, type Scope } from "../../model/syntax.ts";
import { annotationsOn, type Code, isOwnCode, positionalsOf, UNKNOWN_PART, verbOf } from "../code.ts";
import type { Route } from "../entities.ts";
import { ANY_METHOD, joinRoute, methodNamed, METHODS } from "./url.ts";

/** Those of the type, or else of the nearest supertype that has any. */
function inheritedAnnotations(code: Code, type: Scope, names: RegExp): Call[] {
  return code.lineageOf(type).map((each) => annotationsOn(each, names)).find(({ length }) => length > 0) ??
    [];
}

/** Calls `routesOf` for each method that has one of the annotations. */
async function routesOfMethods(
  code: Code,
  files: readonly number[],
  names: RegExp,
  routesOf: (
    annotations: Call[],
    method: Scope,
    type: Scope,
  ) => { method: string; route: string; call: Call }[],
): Promise<Route[]> {
  const methods = (await code.syntaxOf(files)).flatMap(({ declarations }) =>
    declarations.map(({ value }) => value)
  )
    .filter((each): each is Scope => each?.kind === "function" && annotationsOn(each, names).length > 0);
  return await code.flatMap(
    methods,
    (method) =>
      routesOf(annotationsOn(method, names), method, method.declaration!.owner)
        .map(({ call, ...route }) => ({ ...code.placeOf(call), ...route, handler: code.handlerIn(method) })),
  );
}

/** An annotation that has no path has the empty one. */
function pathsOf(code: Code, call: Call | undefined, ...options: string[]): string[] {
  const [first] = call ? positionalsOf(call) : [];
  const paths = call
    ? code.stringsOf(code.optionOf(call, ...options) ?? (isScope(first) ? undefined : first))
    : [];
  return paths.length > 0 ? paths : [""];
}

export function springRoutes(code: Code): Promise<Route[]> {
  const files = code.importersOf(/^org\.springframework\.web\.bind\.annotation\b/);
  return routesOfMethods(code, files, /^(Get|Post|Put|Patch|Delete|Request)Mapping$/, ([call], _, type) => {
    // The methods of such an interface call another service.
    if (annotationsOn(type, /^FeignClient$/).length > 0) return [];
    const [outer] = inheritedAnnotations(code, type, /^RequestMapping$/);
    const listed = code.itemsOf(code.optionOf(call, "method")).filter(isUse).map(({ name }) => name);
    const own = methodNamed(verbOf(call).replace("Mapping", ""));
    const methods = own ? [own] : listed.length > 0 ? listed : [ANY_METHOD];
    return pathsOf(code, outer, "value", "path").flatMap((prefix) =>
      pathsOf(code, call, "value", "path").flatMap((path) =>
        methods.map((method) => ({ call, method, route: joinRoute([prefix, path]) }))
      )
    );
  });
}

export async function nestRoutes(code: Code): Promise<Route[]> {
  const prefix = await globalPrefixOf(code);
  return routesOfMethods(
    code,
    code.importersOf(/^@nestjs\/common\b/),
    /^(Get|Post|Put|Patch|Delete|Head|Options|All)$/,
    ([call], _, type) =>
      inheritedAnnotations(code, type, /^Controller$/).flatMap((outer) => pathsOf(code, outer, "path"))
        .flatMap((controller) =>
          pathsOf(code, call).map((path) => ({
            call,
            method: methodNamed(verbOf(call))!,
            route: joinRoute([prefix, controller, path]),
          }))
        ),
  );
}

async function globalPrefixOf(code: Code): Promise<string> {
  const verb = "setGlobalPrefix";
  const files = code.filesWhere((file) => isOwnCode(file) && file.parsed.uses.has(hashName(verb)));
  const calls = (await code.syntaxOf(files)).flatMap(({ calls }) => calls).filter((call) =>
    verbOf(call) === verb
  );
  const prefixes = new Set(await code.flatMap(calls, (call) => [code.stringOf(call.arguments[0])]));
  // Of several applications in one repository, it is not known which one a controller belongs to.
  return prefixes.size > 1 ? UNKNOWN_PART : [...prefixes][0] ?? "";
}

const HTTP_ATTRIBUTES = METHODS.map((method) => `Http${method[0]}${method.slice(1).toLowerCase()}`);

export function aspNetRoutes(code: Code): Promise<Route[]> {
  // A `global using` may stand for the import.
  const words = [...HTTP_ATTRIBUTES, "Route"].map((word) => hashName(word));
  const files = code.filesWhere((file) =>
    file.languageId === "csharp" && isOwnCode(file) && words.some((word) => file.parsed.uses.has(word))
  );
  return routesOfMethods(
    code,
    files,
    new RegExp(`^(${HTTP_ATTRIBUTES.join("|")}|Route)$`),
    (attributes, action, type) => {
      const methodOf = (call: Call) => methodNamed(verbOf(call).replace("Http", ""));
      const templateOf = (call: Call) => pathsOf(code, call, "template")[0];
      const { routes = [], bare = [], whole = [] } = Object.groupBy(
        attributes,
        (call) => !methodOf(call) ? "routes" : templateOf(call) ? "whole" : "bare",
      );
      // A verb without a template applies to the action's `Route`s, or else to its controller's.
      const pairs = [
        ...whole.map((call) => ({ call, method: methodOf(call)! })),
        ...routes.flatMap((call) =>
          (bare.length > 0 ? bare.map((each) => methodOf(each)!) : [ANY_METHOD]).map((method) => ({
            call,
            method,
          }))
        ),
        ...routes.length > 0 ? [] : bare.map((call) => ({ call, method: methodOf(call)! })),
      ];
      const prefixes = inheritedAnnotations(code, type, /^Route$/).map(templateOf);
      const filled = (route: string) =>
        route.replace(/\[controller\]/gi, type.declaration?.name.replace(/Controller$/, "") ?? "")
          .replace(/\[action\]/gi, action.declaration!.name.replace(/Async$/, ""));
      return pairs.flatMap(({ call, method }) => {
        const template = templateOf(call);
        // With no template at all, the application's convention decides.
        const above = /^~?\//.test(template)
          ? [""]
          : prefixes.length > 0
          ? prefixes
          : [template ? "" : `${UNKNOWN_PART}/[controller]/[action]`];
        return above.map((prefix) => ({
          call,
          method,
          route: filled(joinRoute([prefix, template.replace(/^~/, "")])),
        }));
      });
    },
  );
}
