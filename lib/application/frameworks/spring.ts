import { memoize } from "../../base/collections.ts";
import { lineFinder } from "../../base/text.ts";
import { type Call, type Expression, isScope, type Scope } from "../../model/syntax.ts";
import { treeOf } from "../../secrets/formats/mod.ts";
import type { Setting as Entry } from "../../secrets/formats/tree.ts";
import type { Code } from "../code.ts";
import type { Place, Route } from "../entities.ts";
import {
  agreedString,
  annotationsOn,
  literalOf,
  positionalsOf,
  UNKNOWN_PART,
  verbOf,
  wordOf,
} from "../expressions.ts";
import { importsAny, usesAny } from "../files.ts";
import { annotatedPaths, isConcrete, methodsOfType } from "../routes/controllers.ts";
import { ANY_METHOD, joinRoute, methodIn, methodNamed } from "../routes/url.ts";
import type { SettingUse } from "../settings/in_code.ts";
import type { Framework } from "./framework.ts";

const SOURCES = /\.(java|kt)$/;
const MODULES = /^org\.springframework\.web\.(bind|service)\.annotation\b/;
const MAPPINGS = /^(Get|Post|Put|Patch|Delete|Request|Http)(Mapping|Exchange)$/;
const PROPERTY_FILE = /(^|\/)application(-[\w-]+)?\.(properties|ya?ml)$/;
const BASE_PATHS = ["server.servlet.context-path", "spring.webflux.base-path", "spring.mvc.servlet.path"];
const LISTENERS = [
  "EventListener",
  "TransactionalEventListener",
  "ApplicationModuleListener",
  "ApplicationListener",
];

export const SPRING: Framework = {
  name: "Spring",
  hasHandlers: (file) => importsAny(file, MODULES),
  routes,
  keyedReads,
  messages: {
    kind: "event",
    paths: SOURCES,
    verbs: ["publishEvent"],
    mayHandle: (file) => usesAny(file, LISTENERS),
    handlersOf({ arguments: [event] }, code) {
      const type = code.typeOf(event), kinds = type ? code.lineageOf(type) : [];
      const isSent = (written: Expression | undefined) =>
        !!written && kinds.includes(code.typeOf(written.kind === "builtin" ? written.items[0] : written)!);
      return (type ? code.resolver.syntaxOfAll(code.filesUsing(SOURCES, LISTENERS)) : []).flatMap((
        { declarations },
      ) => declarations)
        .flatMap(({ role, name, value }) => {
          if (role !== "function" || !isScope(value)) return [];
          const [annotation] = annotationsOn(value, /Listener$/).filter((each) =>
            LISTENERS.includes(verbOf(each))
          );
          const listed = annotation
            ? code.itemsOf(code.optionOf(annotation, "classes", "value") ?? positionalsOf(annotation)[0])
            : [];
          return (annotation || name === "onApplicationEvent") &&
              (listed.length > 0 ? listed : [value.parameters?.[0]?.type]).some(isSent)
            ? value
            : [];
        });
    },
  },
};

interface Property extends Place {
  readonly key: string;
  readonly value: string;
}

const propertiesOf = memoize(async (code: Code): Promise<Property[]> => {
  const found: Property[][] = [];
  for (const file of code.filesWhere(({ path, role }) => role !== "test" && PROPERTY_FILE.test(path))) {
    const text = await code.textOf(file) ?? "", lineOf = lineFinder(text);
    const flatten = ({ key, span, children = [] }: Entry, above: readonly string[]): Property[] =>
      span
        ? [{
          key: [...above, key].filter(Boolean).join("."),
          value: text.slice(...span),
          file,
          line: lineOf(span[0]),
        }]
        : children.flatMap((child) => flatten(child, [...above, key]));
    found.push(
      code.graph.files[file].path.endsWith(".properties")
        ? Array.from(
          text.matchAll(/^[ \t]*([\w.[\]-]+)[ \t]*[=:][ \t]*(.*)/gm),
          ({ 1: key, 2: value, index }) => ({ key, value: value.trim(), file, line: lineOf(index) }),
        )
        : (await treeOf(text, "yaml")).settings.flatMap((entry) => flatten(entry, [])),
    );
  }
  return found.flat();
});

/** Spring reads `context-path` and `contextPath` alike. */
const relaxed = (key: string) => key.toLowerCase().replace(/[-_]/g, "");
const moduleOf = (path: string) => /^(.*?)\bsrc\/main\//.exec(path)?.[1] ?? "";

/** Fills in `${key:default}` from the properties of a file's module. Where profiles differ, it is not known. */
function filled(code: Code, text: string, path: string, properties: readonly Property[], depth = 0): string {
  return text.replace(
    /\$\{([^:{}]+)(?::([^{}]*))?\}/g,
    (_, key: string, byDefault: string = UNKNOWN_PART) => {
      const pathOf = ({ file }: Property) => code.graph.files[file].path;
      const given = properties.filter((each) =>
        relaxed(each.key) === relaxed(key) && moduleOf(pathOf(each)) === moduleOf(path)
      );
      const values = given.map(({ value }) =>
        depth < 2 ? filled(code, value, path, properties, depth + 1) : UNKNOWN_PART
      );
      return agreedString(
        given.some((each) => /application\.\w+$/.test(pathOf(each))) ? values : [...values, byDefault],
      );
    },
  );
}

/** With those on the project's own annotations, each of which is given `by` the one that is written. */
function composedOn(code: Code, scope: Scope, names: RegExp, depth = 0): { call: Call; by: Call }[] {
  return annotationsOn(scope, /./).flatMap((by) => {
    const own = !names.test(verbOf(by)) && depth < 2 && code.typeOf(by.callee);
    return own
      ? composedOn(code, own, names, depth + 1).map(({ call }) => ({ call, by }))
      : names.test(verbOf(by))
      ? [{ call: by, by }]
      : [];
  });
}

function mappingOf(
  code: Code,
  scopes: readonly Scope[],
): { by: Call; paths: string[]; methods: string[] } | undefined {
  const found = scopes.values().flatMap((each) => composedOn(code, each, MAPPINGS)).next().value;
  if (!found) return undefined;
  const { call, by } = found, own = methodNamed(MAPPINGS.exec(verbOf(call))![1]);
  const isAliased = by !== call && by.arguments.length > 0 &&
    code.typeOf(by.callee)!.file.byName.has("AliasFor");
  return {
    by,
    paths: annotatedPaths(code, isAliased ? by : call, "value", "path", "url"),
    methods: own ? [own] : code.itemsOf(code.optionOf(call, "method")).map((each) => methodIn(wordOf(each))),
  };
}

/** The first `addPathPrefix` whose test the controller passes. */
function addedPrefixOf(code: Code, type: Scope, calls: readonly Call[]): string {
  for (const { arguments: [prefix, test] } of calls) {
    if (test?.kind !== "call") return UNKNOWN_PART;
    const named = test.arguments.map((each) => each.kind === "builtin" ? each.items[0] : each),
      lineage = code.lineageOf(type);
    const space = code.graph.files[code.resolver.fileOf(type)].parsed.namespaces[0] ?? "";
    const passes = {
      forAnnotation: (each: Expression) =>
        lineage.some((scope) =>
          composedOn(code, scope, new RegExp(`^${wordOf(each).replace(/\W/g, ".")}$`)).length > 0
        ),
      forAssignableType: (each: Expression) => lineage.includes(code.typeOf(each)!),
      forBasePackage: (each: Expression) => `${space}.`.startsWith(code.stringOf(each).replace(/\.?$/, ".")),
    }[verbOf(test)];
    if (!passes) return UNKNOWN_PART;
    if (named.some(passes)) return code.stringOf(prefix);
  }
  return "";
}

async function routes(code: Code): Promise<Route[]> {
  const { files } = code.graph, importers = code.importersOf(MODULES);
  if (importers.length === 0) return [];
  const composed = importers.flatMap((file) =>
    files[file].parsed.definitions.flatMap(({ name, signature }) =>
      /@interface|annotation class/.test(signature) ? name : []
    )
  );
  const types = await code.typesFrom(
    [...new Set([...importers, ...code.filesUsing(SOURCES, composed)])],
    (type) => methodsOfType(code, type).some((methods) => mappingOf(code, methods)),
  );
  const bases = new Set(await code.flatMap(types, (type) => code.lineageOf(type).slice(1)));
  const properties = await propertiesOf(code), added = await code.callsOf(SOURCES, ["addPathPrefix"]);
  // A mapping of the project's own may change any path.
  const remapped = await code.callsOf(SOURCES, ["getMappingForMethod", "registerHandlerMethod"]);
  return code.flatMap(types, (type) => {
    const lineage = code.lineageOf(type), { path } = type.file;
    const isController = lineage.some((each) => composedOn(code, each, /^(Rest)?Controller$/).length > 0);
    if (!isConcrete(code, type) || (!isController && bases.has(type))) return [];
    const outer = mappingOf(code, lineage),
      isOwn = ({ scope }: Call) => moduleOf(scope.file.path) === moduleOf(path);
    const base = [
      remapped.some(isOwn) ? UNKNOWN_PART : "",
      ...BASE_PATHS.map((key) => `\${${key}:}`),
      addedPrefixOf(code, type, added.filter(isOwn)),
    ];
    return methodsOfType(code, type).flatMap((overrides) => {
      const own = mappingOf(code, overrides),
        methods = [...new Set([...own?.methods ?? [], ...outer?.methods ?? []])];
      return !own
        ? []
        : (outer?.paths ?? [""]).flatMap((prefix) =>
          own.paths.flatMap((ending) =>
            (methods.length > 0 ? methods : [ANY_METHOD]).map((method) => ({
              ...code.placeOf(own.by),
              method,
              route: joinRoute(
                [...base, prefix, ending].map((each) => filled(code, each, path, properties)),
                { keepsFinalSlash: true },
              ),
              handler: code.handlerIn(overrides[0]),
            }))
          )
        );
    });
  });
}

/** `a.b: ${X}` is read as `@Value("${a.b}")`, by `getProperty`, or as the field `b` of the properties class of `a`. */
async function keyedReads(code: Code, reads: readonly SettingUse[]): Promise<SettingUse[]> {
  const given = reads.filter(({ file }) => PROPERTY_FILE.test(code.graph.files[file].path));
  const properties = given.length > 0 ? await propertiesOf(code) : [];
  const held = given.flatMap(({ name, file, line }) =>
    properties.filter((each) => each.file === file && each.line === line).map(({ key }) => ({ name, key }))
  );
  if (held.length === 0) return [];
  const syntaxes = await code.syntaxOf(
    code.filesUsing(SOURCES, ["Value", "getProperty", "getRequiredProperty", "ConfigurationProperties"]),
  );
  const used = Map.groupBy(
    await code.flatMap(syntaxes, ({ root, texts, types }) =>
      [
        ...texts.flatMap((text) =>
          (/Property$/.test(text.givenTo?.name ?? "")
            ? [literalOf(text)]
            : literalOf(text).match(/(?<=\$\{)[\w.-]+/g) ?? []).map((key) => ({ key, line: text.line }))
        ),
        ...types.flatMap((type) =>
          annotationsOn(type, /^ConfigurationProperties$/).flatMap((call) =>
            [...type.members?.values() ?? [], ...type.names?.values() ?? []].flat().filter(({ role }) =>
              role !== "function"
            )
              .map(({ name, line }) => ({
                key: `${annotatedPaths(code, call, "prefix", "value")[0]}.${name}`,
                line,
              }))
          )
        ),
      ].map((each) => ({ ...each, file: code.resolver.fileOf(root) }))),
    ({ key }) => relaxed(key),
  );
  return held.flatMap(({ name, key }) =>
    (used.get(relaxed(key)) ?? []).map((place) => ({ ...place, name, key }))
  );
}
