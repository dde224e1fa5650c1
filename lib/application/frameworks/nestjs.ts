import type { Call, Expression, Scope } from "../../model/syntax.ts";
import { type Code, DEEPEST } from "../code.ts";
import { agreedString, annotationsOn, receiverOf, UNKNOWN_PART, verbOf, wordOf } from "../expressions.ts";
import { importsAny, nearestTo, usesAny } from "../files.ts";
import { annotatedPaths, methodsOfType } from "../routes/controllers.ts";
import { joinRoute, methodIn } from "../routes/url.ts";
import type { Framework } from "./framework.ts";

const VERBS = /^(Get|Post|Put|Patch|Delete|Head|Options|All|Search|Sse)$/;
const SCRIPTS = /\.[cm]?[jt]s$/;
const MODULES = /^@nestjs\/common\b/;

export const NESTJS: Framework = {
  name: "NestJS",
  hasHandlers: (file) => importsAny(file, MODULES),
  async routes(code) {
    const files = code.importersOf(MODULES).filter((file) => usesAny(code.graph.files[file], ["Controller"]));
    if (files.length === 0) return [];
    const types = (await code.syntaxOf(files)).flatMap(({ types }) =>
      types.filter((type) => annotationsOn(type, /^Controller$/).length > 0)
    );
    const callsUsing = async (word: string) =>
      (await code.syntaxOf(code.filesUsing(SCRIPTS, [word]))).flatMap(({ calls }) => calls);
    const starts = (await callsUsing("NestFactory")).filter((call) =>
      wordOf(receiverOf(call)) === "NestFactory"
    );
    const [prefixes, versionings] = [
      await code.callsOf(SCRIPTS, ["setGlobalPrefix"]),
      await code.callsOf(SCRIPTS, ["enableVersioning"]),
    ];
    const trees = (await callsUsing("RouterModule")).filter((call) =>
      wordOf(receiverOf(call)) === "RouterModule"
    );
    const modules = new Map(await code.flatMap(trees, (call) => modulePaths(code, call.arguments[0], [])));
    return code.flatMap(types, (type) => {
      const [outer] = annotationsOn(type, /^Controller$/), { path } = type.file;
      return methodsOfType(code, type).flatMap(([action]) =>
        annotationsOn(action, VERBS).flatMap((call) => {
          const method = verbOf(call) === "Sse" ? "GET" : methodIn(verbOf(call));
          const version = annotationsOn(action, /^Version$/)[0]?.arguments[0] ??
            code.optionOf(outer, "version");
          const versions = versionsOf(code, version, nearestTo(path, versionings, starts)[0]);
          return annotatedPaths(code, outer, "path").flatMap((controller) =>
            annotatedPaths(code, call).flatMap((own) => {
              const route = joinRoute([modules.get(type) ?? "", controller, own]);
              const given = nearestTo(path, prefixes, starts).map((each) =>
                globalPrefixOf(code, each, method, route)
              );
              const prefix = given.length > 0 ? agreedString(given) : "";
              return versions.map((each) => ({
                ...code.placeOf(call),
                method,
                route: joinRoute([prefix, each, route]),
                handler: code.handlerIn(action),
              }));
            })
          );
        })
      );
    });
  },
};

const field = (code: Code, object: Expression | undefined, name: string) => {
  const value = code.valueOf(object);
  return value && code.optionOf({ arguments: [value] }, name);
};

/** The path that `RouterModule.register` gives each controller, by its module. */
function modulePaths(code: Code, list: Expression | undefined, above: readonly string[]): [Scope, string][] {
  return above.length > DEEPEST ? [] : code.itemsOf(list).flatMap((entry) => {
    const own = field(code, entry, "path"), path = [...above, own ? code.stringOf(own) : ""];
    const module = code.typeOf(own ? field(code, entry, "module") : entry);
    const controllers = (module ? annotationsOn(module, /^Module$/) : []).flatMap((call) =>
      code.itemsOf(code.optionOf(call, "controllers"))
    );
    return [
      ...controllers.flatMap((each) => code.typeOf(each) ?? []).map((
        type,
      ): [Scope, string] => [type, path.join("/")]),
      ...modulePaths(code, field(code, entry, "children"), path),
    ];
  });
}

/** Only versioning by URI, which is the default, shows in the path. */
function versionsOf(code: Code, own: Expression | undefined, versioning: Call | undefined): string[] {
  const option = (name: string) => field(code, versioning?.arguments[0], name);
  if (!versioning || !["", "URI"].includes(wordOf(option("type")))) return [""];
  const prefix = !option("prefix")
    ? "v"
    : wordOf(option("prefix")) === "false"
    ? ""
    : code.stringOf(option("prefix"));
  const versions = code.itemsOf(own ?? option("defaultVersion")).map((each) =>
    wordOf(each) === "VERSION_NEUTRAL" ? "" : prefix + code.stringOf(each)
  );
  return versions.length > 0 ? versions : [""];
}

function globalPrefixOf(
  code: Code,
  { arguments: [prefix, options] }: Call,
  method: string,
  route: string,
): string {
  const excluded = code.itemsOf(field(code, options, "exclude"))
    .filter((each) => [method, "", "ALL"].includes(wordOf(field(code, each, "method"))))
    .map((each) => joinRoute([code.stringOf(field(code, each, "path") ?? each)]));
  const fits = (pattern: string) => {
    const [start, ...rest] = pattern.split(/\(\.\*\)|\{?\/?\{?\*/),
      wanted = start.split("/"),
      given = route.split("/");
    return rest.length > 0 ? route.startsWith(start) : wanted.length === given.length &&
      wanted.every((each, i) => each === given[i] || each.startsWith(":"));
  };
  return excluded.some(fits)
    ? ""
    : excluded.some((each) => each.includes(UNKNOWN_PART))
    ? UNKNOWN_PART
    : code.stringOf(prefix);
}
