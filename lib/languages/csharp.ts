import { lazy } from "../base/collections.ts";
import { fileNameOf, folderOf, foldersUpFrom, withoutExtension } from "../base/paths.ts";
import type { ImportResolver, ProjectView, Resolution } from "../model/resolution.ts";
import type { Import } from "../model/tags.ts";
import { flattenConditionals } from "./conditionals.ts";
import type { Draft, ImportSite, Language, SourceFile } from "./language.ts";
import { defineLibrary, type NameRules } from "./name_rules.ts";
import { cached, firstOf, nearest, sharedBy, UNRESOLVED } from "./resolving.ts";
import { ALL_NAMES, importedName, modifiersOf } from "./syntax.ts";

const names: NameRules = {
  queries: ["names/c_sharp.scm"],
  isStatic: true,
  self: ["this"],
  base: ["base"],
  hasImplicitSelf: true,
  hasOverloads: true,
  protocols: { construct: "constructor", index: "this[]", iterate: "GetEnumerator" },
  modules: {
    separator: ".",
    topModules: /^[A-Z]/,
    arePackages: true,
    bindingsOf: (
      { specifier, names: [first] },
    ) => [{ local: first?.alias ?? first?.name ?? "*", path: specifier.split(".") }],
  },
  library: defineLibrary({
    unknown: "dynamic",
    nothing: "null",
    prelude:
      `Add AddRange Append Clear Contains CopyTo EndsWith Equals IndexOf Insert Read Remove Replace Reverse Split
      StartsWith Substring ToArray ToString Trim TryAdd TryGetValue Write`,
    ownMethods: new Map([
      ["IEnumerable", /^(Equals|ToString)\b/],
      [
        "List",
        /^((Add|AddRange|Contains|Remove)\/1|(Clear|ToArray)\/0|CopyTo|Equals|IndexOf|Insert|Reverse|ToString)\b/,
      ],
    ]),
    transparent: "Nullable",
    maps:
      "Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary KeyValuePair Func",
    futures: "Task ValueTask",
    properties: { element: "Value Result Current Object", values: "Values" },
    methods: {
      same:
        `Where OrderBy OrderByDescending ThenBy Skip Take Distinct Concat Reverse ToList ToArray AsEnumerable
        ConfigureAwait GetEnumerator GetAwaiter`,
      element: `First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find Peek Pop Dequeue
        GetResult GetValueOrDefault Invoke`,
      mapped: "Select",
      visits: "Any All Count ForEach SelectMany GroupBy ToDictionary Sum",
      plain: "ToString",
    },
    functions: { list: "FromResult", plain: "ToString" },
  }),
};

export const csharp: Language = {
  id: "csharp",
  name: "C#",
  family: "dotnet",
  extensions: [".cs"],
  grammar: "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm",
  queries: ["c_sharp.scm"],
  names,
  isTestPath: (path) => /Tests?\.cs$|\.(?:Unit|Integration)?Tests?\//.test(path),
  createResolver,
  prepare: flattenConditionals,
  refine,
  readImports,
};

function refine(draft: Draft): boolean {
  const modifiers = modifiersOf(draft);
  if (draft.kind === "field" && /\bconst\b/.test(modifiers)) draft.kind = "constant";
  if (draft.name === "operator") {
    draft.name = /operator ?[^(]*/.exec(draft.signature)?.[0].trim() ?? draft.name;
  }
  if (modifiers.endsWith("~")) draft.name = `~${draft.name}`;
  // `internal` reaches the whole assembly, which is what other languages call exported.
  const isOpenByDefault = draft.parent === undefined || draft.parent.kind === "interface";
  draft.exported = /\b(?:public|protected|internal)\b/.test(modifiers) ||
    (isOpenByDefault && !/\b(?:private|file)\b/.test(modifiers));
  return true;
}

function readImports({ match, plain }: ImportSite, file: SourceFile): Import[] {
  const [, isGlobal, isStatic, alias] = /^(global )?using (static )?(?:(\w+) ?=)?/.exec(
    file.oneLine(match.node.startIndex, match.node.endIndex),
  ) ?? [];
  const specifier = plain.specifier.replace(/^global::|<[^]*|\s/g, "");
  const names = alias
    ? [importedName(specifier.slice(specifier.lastIndexOf(".") + 1), alias)]
    : isStatic
    ? ALL_NAMES
    : [];
  return [{ ...plain, specifier, names, ...(isGlobal ? { form: "global" } : {}) }];
}

function createResolver(project: ProjectView): ImportResolver {
  const isCSharp = (path: string) => project.languageOf(path) === csharp.id;
  const filesIn = cached((namespace: string) => project.filesInNamespace(namespace).filter(isCSharp));
  const withoutNamespace = lazy(() =>
    Map.groupBy(
      project.paths.filter((path) => isCSharp(path) && project.namespacesOf(path).length === 0),
      projectOf,
    )
  );

  /** The folder of the nearest project file. */
  const projectAbove = cached((folder: string) =>
    foldersUpFrom(folder).find((above) => project.filesIn(above).some((path) => path.endsWith(".csproj"))) ??
      ""
  );
  function projectOf(path: string): string {
    return projectAbove(folderOf(path));
  }

  /** `A.B.C`, `A.B` and `A`, for a file in `A.B.C`. */
  const scopesOf = (path: string) =>
    new Set(
      project.namespacesOf(path).flatMap((namespace) =>
        namespace.split(".").map((_, dropped, parts) => parts.slice(0, parts.length - dropped).join("."))
      ),
    );

  const definersOf = cached((qualified: string): readonly string[] => {
    const dot = qualified.lastIndexOf(".");
    if (dot < 0) return [];
    const [outer, name] = [qualified.slice(0, dot), qualified.slice(dot + 1)];
    if (filesIn(outer).length === 0) return definersOf(outer).filter((path) => project.defines(path, name));
    const definers = filesIn(outer).filter((path) => project.defines(path, name));
    const named = definers.filter((path) => withoutExtension(fileNameOf(path)) === name);
    return named.length > 0 ? named : definers;
  });

  function resolve(fromPath: string, { specifier, names }: Import): Resolution {
    const lookUp = (qualified: string): Resolution | undefined => {
      if (filesIn(qualified).length > 0) return { files: filesIn(qualified), wholePackage: true };
      const definer = names.length > 0 ? nearest(fromPath, definersOf(qualified)) : undefined;
      return definer === undefined ? undefined : { files: [definer] };
    };
    return lookUp(specifier) ?? firstOf(scopesOf(fromPath), (scope) => lookUp(`${scope}.${specifier}`)) ??
      UNRESOLVED;
  }

  const globalUsings = lazy(() =>
    Map.groupBy(
      project.paths.filter(isCSharp).flatMap((path) =>
        project.importsOf(path).filter(({ form }) => form === "global")
          .map((imported) => ({ path, files: resolve(path, imported).files }))
      ),
      ({ path }) => projectOf(path),
    )
  );

  const filesSeenFrom = sharedBy((path) => [
    ...new Set([
      ...[...scopesOf(path)].flatMap((scope) => filesIn(scope)),
      ...withoutNamespace().get(projectOf(path)) ?? [],
      ...globalUsings().get(projectOf(path))?.flatMap(({ files }) => files) ?? [],
    ]),
  ]);

  return {
    resolve,
    siblings: (path) => filesSeenFrom(`${[...scopesOf(path)]} ${projectOf(path)}`, path),
  };
}
