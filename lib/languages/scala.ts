import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Import } from "../model/tags.ts";
import { createJvmResolver } from "./java.ts";
import type { ImportSite, Language, ParsedFile } from "./language.ts";
import { firstOf, UNRESOLVED } from "./resolving.ts";
import { ALL_NAMES, importedName, modifiersOf, signTest } from "./syntax.ts";

export const scala: Language = {
  id: "scala",
  name: "Scala",
  family: "jvm",
  extensions: [".scala", ".sc"],
  grammar: "tree-sitter-scala/tree-sitter-scala.wasm",
  queries: ["scala.scm"],
  lexicon: { sigil: /\$(?=\w)/y },
  isTestPath: (path) => /(?:Tests?|Spec|Suite)\.scala$/.test(path),
  createResolver,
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
function readImports({ match: { node }, plain }: ImportSite, file: ParsedFile): Import[] {
  const code = file.oneLine(node.startIndex, node.endIndex).replace(/^import |_root_\.|`/g, "");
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

/** An import may start from any package that the file is in. */
function createResolver(project: ProjectView): ImportResolver {
  const jvm = createJvmResolver(project);
  return {
    ...jvm,
    resolve: (fromPath, imported) =>
      firstOf(["", ...project.namespacesOf(fromPath).map((name) => `${name}.`)], (prefix) => {
        const resolution = jvm.resolve(fromPath, { ...imported, specifier: prefix + imported.specifier });
        return resolution.files.length > 0 ? resolution : undefined;
      }) ?? UNRESOLVED,
  };
}
