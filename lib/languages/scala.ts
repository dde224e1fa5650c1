import { fileNameOf } from "../base/paths.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Import } from "../model/tags.ts";
import { createJvmResolver, jvmModules } from "./java.ts";
import type { ImportSite, Language, SourceFile } from "./language.ts";
import { defineLibrary, type NameRules } from "./name_rules.ts";
import { cached, firstOf, nearest, resolvedTo } from "./resolving.ts";
import { ALL_NAMES, importedName, lastSegment, modifiersOf, signTest } from "./syntax.ts";

const PACKAGE_WITH_BACKTICKS = /\bpackage [\w.]*`[\w.`]+/g;
const ROOT = "_root_.";

const names: NameRules = {
  queries: ["names/scala.scm"],
  isStatic: true,
  isIncomplete: true,
  self: ["this"],
  base: ["super"],
  hasImplicitSelf: true,
  hasOverloads: true,
  protocols: { call: "apply", apply: "apply" },
  modules: jvmModules,
  library: defineLibrary({}),
};

export const scala: Language = {
  id: "scala",
  name: "Scala",
  family: "jvm",
  extensions: [".scala", ".sc"],
  grammar: "tree-sitter-scala/tree-sitter-scala.wasm",
  queries: ["scala.scm"],
  names,
  lexicon: { sigil: /\$(?=\w)/y },
  isTestPath: (path) => /(?:Tests?|Spec|Suite)\.scala$/.test(path),
  createResolver,
  // An import may name the package without them.
  prepare: (text) => text.replace(PACKAGE_WITH_BACKTICKS, (clause) => clause.replaceAll("`", " ")),
  readImports,

  refine(draft, file) {
    if (draft.kind === "test") return signTest(draft, file);
    draft.signature = draft.signature.replace(/ =$/, "");
    // `private[shop]` reaches a whole package.
    draft.exported = !/\bprivate\b(?!\[(?!this))/.test(modifiersOf(draft));
    return true;
  },
};

/** One import for each name of `import a.b.{C => D, E}, f._`. */
function readImports({ match: { node }, plain }: ImportSite, file: SourceFile): Import[] {
  const code = file.oneLine(node.startIndex, node.endIndex).replace(/^import |`/g, "");
  return [...code.matchAll(/([\w.]+)\.(?:\{([^}]*)\}|([^,.{]+)(?=,|$))/g)].flatMap((
    [, owner, group, single],
  ) =>
    (group ?? single).split(/[,;]/).flatMap((selector) => {
      const [name, alias] = selector.trim().split(/ ?=> ?| as /);
      if (alias === "_" || name === "") return [];
      return /^(?:[_*]$|given\b)/.test(name)
        ? { ...plain, specifier: owner, names: ALL_NAMES }
        : { ...plain, specifier: `${owner}.${name}`, names: [importedName(name, alias)] };
    })
  );
}

/** An import may start from any package that the file is in, unless it starts from `_root_`. */
function createResolver(project: ProjectView): ImportResolver {
  const jvm = createJvmResolver(project);
  /** What a package object inherits is written in no file of its package. */
  const packageObjectsOf = cached((member: string) => {
    const owner = member.slice(0, -lastSegment(member).length - 1);
    return project.filesInNamespace(owner).filter((path) =>
      fileNameOf(path) === "package.scala" && project.namespacesOf(path).at(-1) === owner
    );
  });
  return {
    ...jvm,
    resolve(fromPath, imported) {
      const isRooted = imported.specifier.startsWith(ROOT);
      const specifier = imported.specifier.slice(isRooted ? ROOT.length : 0);
      const outer = isRooted ? [] : project.namespacesOf(fromPath).map((name) => `${name}.`);
      return firstOf(["", ...outer], (prefix) => {
        const resolution = jvm.resolve(fromPath, { ...imported, specifier: prefix + specifier });
        return resolution.files.length > 0 ? resolution : undefined;
      }) ?? resolvedTo(nearest(fromPath, packageObjectsOf(specifier)));
    },
  };
}
