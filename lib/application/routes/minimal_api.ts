import { hashName } from "../../base/words.ts";
import type { Expression } from "../../model/syntax.ts";
import { type Code, DEEPEST, isOwnCode, receiverOf, UNKNOWN_PART, verbOf } from "../code.ts";
import type { Route } from "../entities.ts";
import { joinRoute, methodNamed } from "./url.ts";

const VERBS = ["MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete"];

/** ASP.NET's `app.MapGet(…)`, below any `MapGroup`. */
export async function minimalApiRoutes(code: Code): Promise<Route[]> {
  const files = code.filesWhere((file) =>
    file.languageId === "csharp" && isOwnCode(file) &&
    VERBS.some((verb) => file.parsed.uses.has(hashName(verb)))
  );
  const calls = (await code.syntaxOf(files)).flatMap(({ calls }) => calls).filter((call) =>
    VERBS.includes(verbOf(call))
  );
  const prefixesOf = (builder: Expression | undefined, depth = 0): string[] => {
    if (depth > DEEPEST) return [UNKNOWN_PART];
    if (builder?.kind === "call") {
      return [
        ...prefixesOf(receiverOf(builder), depth),
        verbOf(builder) === "MapGroup" ? code.stringOf(builder.arguments[0]) : "",
      ];
    }
    const [declaration] = code.declarationsOf(builder);
    if (declaration?.role === "variable") return prefixesOf(declaration.value, depth + 1);
    return declaration?.type?.kind === "name" && declaration.type.name === "RouteGroupBuilder"
      ? [UNKNOWN_PART]
      : [];
  };
  return code.flatMap(calls, (call) => [{
    ...code.placeOf(call),
    method: methodNamed(verbOf(call).replace("Map", ""))!,
    route: joinRoute([...prefixesOf(receiverOf(call)), code.stringOf(call.arguments[0])]),
    handler: code.handlerIn(call.arguments[1]),
  }]);
}
