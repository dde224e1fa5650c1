import { type Call, isScope, outward, type Scope } from "../../model/syntax.ts";
import { type Code, DEEPEST } from "../code.ts";
import {
  annotationsOn,
  calleeOf,
  callsWithin,
  enclosingCalls,
  positionalsOf,
  receiverOf,
  UNKNOWN_PART,
  verbOf,
  wordOf,
} from "../expressions.ts";
import { importsAny } from "../files.ts";
import { ANY_METHOD, joinRoute, methodIn, methodNamed } from "../routes/url.ts";
import type { Framework } from "./framework.ts";

const MODULES = /^io\.ktor\.(server\.)?(routing|resources|websocket)\b/;

export const KTOR: Framework = {
  name: "Ktor",
  hasHandlers: (file) => importsAny(file, MODULES),
  async routes(code) {
    const syntaxes = await code.syntaxOf(code.importersOf(MODULES));
    if (syntaxes.length === 0) return [];
    const configs = code.filesWhere(({ path }) => /(^|\/)application\.(conf|ya?ml)$/.test(path));
    const hasRoot = (await code.filesSaying(/^\s*rootPath\b/m, configs)).length > 0;
    return code.flatMap(syntaxes.flatMap(({ calls }) => calls).filter(isEndpoint), (call) => {
      const around = [...enclosingCalls(call), call];
      const method = around.map((each) => methodOf(each)).findLast(Boolean) ?? ANY_METHOD;
      return prefixesOf(code, call).map((prefix) => ({
        ...code.placeOf(call),
        method,
        route: joinRoute([hasRoot ? UNKNOWN_PART : "", prefix, pathOf(code, call)], {
          keepsFinalSlash: true,
        }),
        handler: code.handlerIn(call.arguments.at(-1)),
      }));
    });
  },
};

function isEndpoint(call: Call): boolean {
  const verb = verbOf(call);
  return (/^(get|post|put|patch|delete|head|options|handle|webSocket|sse)$/.test(verb)) &&
    !receiverOf(call) && isScope(call.arguments.at(-1));
}

function methodOf(call: Call): string | undefined {
  const verb = verbOf(call),
    given = call.arguments.find((each) => each.kind === "member" && wordOf(each.object) === "HttpMethod");
  if (/^(route|method)$/.test(verb)) return given && methodIn(wordOf(given));
  return verb === "webSocket"
    ? "WS"
    : verb === "sse"
    ? "GET"
    : isEndpoint(call)
    ? methodNamed(verb)
    : undefined;
}

function pathOf(code: Code, call: Call): string {
  const given = code.optionOf(call, "path") ?? positionalsOf(call).find((each) => !isScope(each));
  if (given) return code.stringOf(given);
  // `get<Articles> { … }` takes its path from that class, and `post<Body> { … }` has none.
  const { file } = call.scope, callee = calleeOf(call)!;
  const type = code.typeOf(
    file.uses.findLast(({ at, isType }) =>
      isType && at > callee.at && at < (call.arguments.at(-1) as Scope).start
    ),
  );
  return resourcePathOf(code, type);
}

function resourcePathOf(code: Code, type: Scope | undefined, depth = 0): string {
  const [own] = type && depth < DEEPEST ? annotationsOn(type, /^Resource$/) : [];
  const parent = own &&
    [...type!.members?.values() ?? []].flat().map((each) =>
      resourcePathOf(code, code.typeOf(each.type), depth + 1)
    ).find(Boolean);
  return own ? [parent, code.stringOf(own.arguments[0])].filter(Boolean).join("/") : "";
}

/** Those of the blocks around a call, and of the calls of the `Route.` function that it is in. None outside routing. */
function prefixesOf(code: Code, call: Call, depth = 0): string[] {
  const around = enclosingCalls(call),
    own = around.filter((each) => verbOf(each) === "route").map((each) => pathOf(code, each));
  if (around.some(isEndpoint)) return [];
  // A builder of the project's own may put its block below any path.
  const isHidden = around.some((each) => {
    const callee = code.valueOf(each.callee);
    return isScope(callee) && callsWithin(callee).some((inner) => verbOf(inner) === "route");
  });
  const path = (isHidden ? [UNKNOWN_PART, ...own.slice(-1)] : own).join("/");
  if (around.some((each) => verbOf(each) === "routing" || /^Routing/.test(wordOf(each.arguments[0])))) {
    return [path];
  }
  const home = outward(call.scope).find(({ kind, declaration }) => kind === "function" && declaration);
  if (!home || !/^Rout(e|ing)$/.test(wordOf(home.parent?.receiver))) return [];
  const above = depth < 4 ? code.callsTo(home).flatMap((each) => prefixesOf(code, each, depth + 1)) : [];
  return (above.length > 0 ? [...new Set(above)] : [UNKNOWN_PART]).map((prefix) =>
    [prefix, path].filter(Boolean).join("/")
  );
}
