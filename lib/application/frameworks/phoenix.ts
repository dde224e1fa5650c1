import { hashName, splitName } from "../../base/words.ts";
import { type Call, type Expression, isScope, outward } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Handler } from "../entities.ts";
import { calleeOf, enclosingCalls, isList, literalOf, UNKNOWN_PART, verbOf, wordOf } from "../expressions.ts";
import { RESOURCE_ACTIONS } from "../routes/resources.ts";
import { ANY_METHOD, joinRoute, methodIn, methodNamed } from "../routes/url.ts";
import type { Framework } from "./framework.ts";

export const PHOENIX: Framework = {
  name: "Phoenix",
  async routes(code) {
    const syntaxes = await code.syntaxOf(
      code.filesUsing(/router\.ex$/, ["scope", "get", "post", "resources", "live"]),
    );
    return syntaxes.flatMap(({ calls }) => calls).flatMap((call) => {
      const around = enclosingCalls(call);
      const isQuoted = around.some((each) => verbOf(each) === "quote");
      if (
        !isQuoted && outward(call.scope).some(({ kind, declaration }) => kind === "function" && declaration)
      ) return [];
      // What a macro declares is below the scope that calls it.
      const start: Context = {
        path: isQuoted ? [UNKNOWN_PART] : [],
        modules: [],
        values: {},
      };
      return around.reduce((all, block) => all.flatMap((each) => within(each, block)), [start]).flatMap((
        { path, modules, values },
      ) =>
        actionsOf(call, values).map(({ method, ending, controller, action }) => ({
          ...code.placeOf(call),
          method,
          route: joinRoute([...path, ...ending]),
          handler: handlerOf(
            code,
            [...optionOf(call, "alias")?.[0] === "false" ? [] : modules, controller].join("."),
            action,
          ),
        }))
      );
    });
  },
};

interface Context {
  readonly path: readonly string[];
  readonly modules: readonly string[];
  /** Of the variables of a `for`. */
  readonly values: Readonly<Record<string, string>>;
}

/** Atoms and aliases are read as strings. */
function textOf(expression: Expression | undefined): string {
  return literalOf(expression) || (expression?.kind === "text" ? "" : UNKNOWN_PART);
}

/** Elixir's variables are only labels in its syntax, so that of a `for` is known by its line. */
function argumentsOf(call: Call, values: Context["values"]): string[] {
  const { byName } = call.scope.file, line = calleeOf(call)?.line ?? 0;
  const used = Object.keys(values).filter((name) => byName.get(name)?.labels?.includes(line));
  return call.arguments.filter((each) => !isList(each) && !isScope(each)).map((each) => {
    const holes = (each.kind === "text" ? each.parts : [each]).filter((part) => typeof part !== "string");
    const isVariable = used.length === 1 && holes.length === 1 && holes[0].kind === "unknown";
    return isVariable ? textOf(each).replace(UNKNOWN_PART, () => values[used[0]]) : textOf(each);
  });
}

function optionOf(call: Call, name: string): string[] | undefined {
  const pair = call.arguments.flatMap((each) => isList(each) ? each.items : []).find((each) =>
    each.kind === "pair" && textOf(each.key).trim() === `${name}:`
  );
  if (pair?.kind !== "pair") return undefined;
  return isList(pair.value)
    ? pair.value.items.map(textOf)
    : wordOf(pair.value).replace(/^~w.|.a$(?<=\Wa)/g, "").split(/\s+/).map((each) => each || UNKNOWN_PART);
}

/** One for each time that the block is run. */
function within(context: Context, block: Call): Context[] {
  const { path, modules, values } = context, verb = verbOf(block), [loop] = block.arguments;
  const [first, second] = argumentsOf(block, values);
  if (verb === "for" && loop?.kind === "pair" && isList(loop.value)) {
    return loop.value.items.map((item) => ({
      ...context,
      values: { ...values, [textOf(loop.key)]: textOf(item) },
    }));
  }
  if (verb === "resources") {
    const name = optionOf(block, "name")?.[0] ??
      splitName(second?.split(".").at(-1)?.replace(/Controller$/, "") ?? "").join("_");
    return [{
      ...context,
      path: [
        ...path,
        first,
        optionOf(block, "singleton") ? "" : `:${name}_${optionOf(block, "param")?.[0] ?? "id"}`,
      ],
    }];
  }
  if (verb !== "scope") return [context];
  const alias = optionOf(block, "alias")?.[0] ?? second;
  return [{
    values,
    path: [...path, optionOf(block, "path")?.[0] ?? first ?? ""],
    modules: alias === "false" ? [] : alias ? [...modules, alias] : modules,
  }];
}

function actionsOf(
  call: Call,
  values: Context["values"],
): { method: string; ending: string[]; controller: string; action?: string }[] {
  const verb = verbOf(call), given = argumentsOf(call, values);
  const [path, controller, action] = verb === "match" ? given.slice(1) : given;
  if (!controller) return [];
  if (verb === "resources") {
    const only = optionOf(call, "only"),
      except = optionOf(call, "except"),
      isOne = !!optionOf(call, "singleton");
    const key = isOne ? "" : `:${optionOf(call, "param")?.[0] ?? "id"}`;
    return RESOURCE_ACTIONS.map((each) => ({ ...each, action: each.action.replace("destroy", "delete") }))
      .filter(({ action }) =>
        (only?.includes(action) ?? true) && !except?.includes(action) && !(isOne && action === "index")
      )
      .flatMap(({ action, methods, isMember, isForm }) =>
        methods.map((method) => ({
          method,
          ending: [path, isMember ? key : "", isForm ? action : ""],
          controller,
          action,
        }))
      );
  }
  if (verb === "live") return [{ method: "GET", ending: [path], controller, action: "mount" }];
  if (verb === "forward") return [{ method: ANY_METHOD, ending: [path], controller, action: "call" }];
  const method = verb === "match" ? methodIn(given[0]) : methodNamed(verb);
  return method ? [{ method, ending: [path], controller, action }] : [];
}

function handlerOf(code: Code, module: string, action: string | undefined): Handler | undefined {
  const { files, symbols } = code.graph;
  const symbol = symbols.named(hashName(module.split(".").at(-1)!)).find((each) =>
    files[symbols.file[each]].parsed.namespaces.includes(module)
  );
  if (symbol === undefined) return undefined;
  const file = symbols.file[symbol], home = symbols.definition[symbol];
  const definition = files[file].parsed.definitions.findIndex(({ name, parent }) =>
    name === action && parent === home
  );
  return code.handlerOf({ file, definition: definition < 0 ? home : definition });
}
