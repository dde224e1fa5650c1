import { fileNameOf, folderOf, withoutExtension } from "../base/paths.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Language } from "./language.ts";
import { defineLibrary, type ModuleRules, type NameRules } from "./name_rules.ts";
import { cached, nearest, resolvedTo } from "./resolving.ts";
import { ALL_NAMES, lastSegment, modifiersOf } from "./syntax.ts";

const JVM_LANGUAGES: readonly unknown[] = ["java", "kotlin", "scala"];

export const jvmModules: ModuleRules = {
  separator: ".",
  topModules: /^[a-z]/,
  arePackages: true,
  bindingsOf: (
    { specifier, names: [{ name, alias }] },
  ) => [{ local: alias ?? name, path: specifier.split(".") }],
};

/** Kotlin's property `name` is Java's `getName` and `setName`. */
export function accessorNamesOf(name: string): string[] {
  const [, first, rest] = /^[gs]et([A-Z])(.*)/.exec(name) ?? [];
  const capitalized = name.charAt(0).toUpperCase() + name.slice(1);
  return first ? [first.toLowerCase() + rest] : [`get${capitalized}`, `set${capitalized}`];
}

const names: NameRules = {
  queries: ["names/java.scm"],
  isStatic: true,
  self: ["this"],
  base: ["super"],
  hasImplicitSelf: true,
  keepsMethodsApart: true,
  hasOverloads: true,
  protocols: { construct: "constructor", iterate: "iterator" },
  synonymsOf: accessorNamesOf,
  modules: jvmModules,
  library: {
    ...defineLibrary({
      nothing: "null",
      prelude: "Object String",
      maps:
        "Map HashMap LinkedHashMap TreeMap ConcurrentMap ConcurrentHashMap SortedMap EnumMap Entry Function",
      methods: {
        same:
          "stream iterator listIterator filter sorted distinct limit skip subList findFirst findAny toList reversed",
        element:
          `get getFirst getLast getOrDefault getValue remove next peek poll pop take orElse orElseGet orElseThrow
        computeIfAbsent apply call cast newInstance join`,
        values: "values",
        mapped: "map",
        visits: "forEach ifPresent anyMatch allMatch noneMatch removeIf flatMap sort",
        plain: "size isEmpty toString",
      },
      functions: {
        same: "requireNonNull unmodifiableList unmodifiableMap unmodifiableSet spy given verify",
        element: "mock",
        list: "of ofNullable asList singleton singletonList",
        plain: "format",
      },
    }),
    // Kotlin's compiler makes a class of each file's functions, which no source declares.
    unknown: { has: (name) => name.endsWith("Kt") },
  },
};

export const java: Language = {
  id: "java",
  name: "Java",
  family: "jvm",
  extensions: [".java"],
  grammar: "tree-sitter-wasms/out/tree-sitter-java.wasm",
  queries: ["java.scm"],
  names,
  isTestPath: (path) => /(?:Tests?|TestCase|[a-z\d]IT)\.java$/.test(path),
  createResolver: createJvmResolver,

  refine(draft) {
    const modifiers = modifiersOf(draft);
    if (draft.kind === "field" && /\bstatic\b/.test(modifiers) && /\bfinal\b/.test(modifiers)) {
      draft.kind = "constant";
    }
    draft.exported = /\b(?:public|protected)\b/.test(modifiers) ||
      (draft.parent?.kind === "interface" && !/\bprivate\b/.test(modifiers));
    return true;
  },

  readImports({ match, plain }, file) {
    const { specifier } = plain;
    const isWildcard = /\*\s*;$/.test(file.textOf(match.node));
    return [{
      ...plain,
      names: isWildcard ? ALL_NAMES : [{ name: lastSegment(specifier) }],
    }];
  },
};

/** Goes by the packages that files declare, so it needs no build file and no particular layout. */
export function createJvmResolver(project: ProjectView): ImportResolver {
  const isJvm = (path: string) => JVM_LANGUAGES.includes(project.languageOf(path));
  const filesInPackage = cached((name: string) => project.filesInNamespace(name).filter(isJvm));
  const filesByStem = cached((name: string) =>
    Map.groupBy(filesInPackage(name), (path) => withoutExtension(fileNameOf(path)))
  );

  /** A nested class or a static member is in the file of its outermost class. */
  const definersOf = cached((qualified: string): readonly string[] => {
    let end = qualified.length;
    for (let dot = qualified.lastIndexOf("."); dot > 0; dot = qualified.lastIndexOf(".", dot - 1)) {
      const packageName = qualified.slice(0, dot);
      const name = qualified.slice(dot + 1, end);
      const files = filesInPackage(packageName);
      if (files.length > 0) {
        return filesByStem(packageName).get(name) ?? files.filter((path) => project.defines(path, name));
      }
      end = dot;
    }
    return [];
  });

  const inPackages = cached((names: string) => names.split(" ").flatMap((name) => filesInPackage(name)));
  const withoutPackageIn = cached((folder: string) =>
    project.filesIn(folder).filter((other) => isJvm(other) && project.namespacesOf(other).length === 0)
  );

  return {
    resolve(fromPath, { specifier, names }) {
      const files = names[0]?.name === "*" ? filesInPackage(specifier) : [];
      if (files.length > 0) return { files, wholePackage: true };
      return resolvedTo(nearest(fromPath, definersOf(specifier)));
    },
    siblings(path) {
      const packages = project.namespacesOf(path);
      return packages.length === 0 ? withoutPackageIn(folderOf(path)) : inPackages(packages.join(" "));
    },
  };
}
