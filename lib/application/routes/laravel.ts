// @ts-types="@types/pluralize"
import pluralize from "pluralize";
import { instanceOf } from "../../graph/names/values.ts";
import { type Call, type Expression, isScope, isUse } from "../../model/syntax.ts";
import { type Code, enclosingCalls, receiverOf, verbOf } from "../code.ts";
import type { Handler, Route } from "../entities.ts";
import { ANY_METHOD, joinRoute, methodNamed } from "./url.ts";

/** Each action's methods, and what follows the resource in its path. `{}` is the member. */
const ACTIONS = [
  ["index", ["GET"], ""],
  ["create", ["GET"], "create"],
  ["store", ["POST"], ""],
  ["show", ["GET"], "{}"],
  ["edit", ["GET"], "{}/edit"],
  ["update", ["PUT", "PATCH"], "{}"],
  ["destroy", ["DELETE"], "{}"],
] as const;

/** The calls of `Route::a()->b()`, from the first to this one. Empty for a chain that starts elsewhere. */
function chainOf(call: Call): Call[] {
  const receiver = receiverOf(call);
  if (receiver?.kind !== "call") return isUse(receiver) && receiver.name === "Route" ? [call] : [];
  const before = chainOf(receiver);
  return before.length > 0 ? [...before, call] : [];
}

export async function laravelRoutes(code: Code): Promise<Route[]> {
  const syntaxes = await code.syntaxOf(
    code.filesWhere(({ path, role }) =>
      role !== "test" && role !== "vendored" && /(^|\/)routes\/.+\.php$/.test(path)
    ),
  );
  return code.flatMap(
    syntaxes.flatMap(({ calls }) => calls).filter((call) => chainOf(call).length > 0),
    (call) => {
      const around = [...enclosingCalls(call), call].flatMap(chainOf), verb = verbOf(call);
      const given = (name: string) =>
        around.flatMap((each) =>
          (verbOf(each) === name
            ? each.arguments[0]
            : verbOf(each) === "group" && code.optionOf(each, name)) || []
        );
      // The framework's own provider puts this file below `api`.
      const prefixes = [
        call.scope.file.path.endsWith("routes/api.php") ? "api" : "",
        ...given("prefix").map((each) => code.stringOf(each)),
      ];
      const routesTo = (methods: readonly string[], path: string, handler?: Handler): Route[] =>
        methods.map((method) => ({
          ...code.placeOf(call),
          method,
          route: joinRoute([...prefixes, path]),
          handler,
        }));
      if (/^(apiR|r)esource$/.test(verb)) {
        const names = code.stringOf(call.arguments[0]).split("."),
          keyOf = (name: string) => `{${pluralize.singular(name.split("/").at(-1)!).replaceAll("-", "_")}}`;
        const path = names.map((name, i) => i < names.length - 1 ? `${name}/${keyOf(name)}` : name).join("/");
        return ACTIONS.filter(([action]) => isKept(code, call, action)).flatMap(([action, methods, ending]) =>
          routesTo(
            methods,
            `${path}/${ending.replace("{}", keyOf(names.at(-1)!))}`,
            methodOf(code, call.arguments[1], action),
          )
        );
      }
      const [listed, path, target] = verb === "match" ? call.arguments : [undefined, ...call.arguments];
      const methods = listed
        ? code.stringsOf(listed).map((each) => methodNamed(each) ?? ANY_METHOD)
        : [verb === "view" ? "GET" : methodNamed(verb) ?? []].flat();
      return path
        ? routesTo(
          methods,
          code.stringOf(path),
          verb === "view" ? undefined : handlerOf(code, target, given("controller").at(-1)),
        )
        : [];
    },
  );
}

function isKept(code: Code, resource: Call, action: string): boolean {
  const listed = (name: string) => {
    const link = resource.scope.file.calls.find((each) =>
      verbOf(each) === name && chainOf(each).includes(resource)
    );
    const option = code.optionOf(resource, name);
    return (link?.arguments ?? (option && [option]))?.flatMap((each) => code.stringsOf(each));
  };
  const isForm = action === "create" || action === "edit";
  return (listed("only")?.includes(action) ?? !(isForm && verbOf(resource) === "apiResource")) &&
    !listed("except")?.includes(action);
}

/** A closure, `[Controller::class, "show"]`, `"Controller@show"`, a group's `"show"`, or a class that is invoked. */
function handlerOf(
  code: Code,
  target: Expression | undefined,
  controller: Expression | undefined,
): Handler | undefined {
  if (isScope(target)) return code.handlerIn(target);
  if (target?.kind === "list") return methodOf(code, target.items[0], code.stringOf(target.items[1]));
  if (target?.kind !== "text") return methodOf(code, target, "__invoke");
  const [name, action] = code.stringOf(target).split("@");
  return action ? methodOf(code, { kind: "text", parts: [name] }, action) : methodOf(code, controller, name);
}

function methodOf(code: Code, controller: Expression | undefined, name: string): Handler | undefined {
  const ending = `/${code.stringOf(controller).replaceAll(/\\+/g, "/")}.php`;
  const type = controller?.kind === "member"
    ? code.declarationsOf(controller.object)[0]?.value
    : code.resolver.syntaxOfAll(code.filesWhere(({ path }) => path.endsWith(ending)).slice(0, 1))[0]
      ?.types[0];
  const member = isScope(type)
    ? code.resolver.hierarchy.memberOf(instanceOf(type), { name, isCall: true })
    : undefined;
  return code.handlerIn(member?.is === "declared" ? member.declarations[0].value : undefined);
}
