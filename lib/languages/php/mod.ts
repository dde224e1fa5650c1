import { lazy } from "../../base/collections.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import type { Import } from "../../model/tags.ts";
import type { ImportSite, Language, SourceFile } from "../language.ts";
import { cached, fileBeside, nearest, resolvedTo, searchByEnding } from "../resolving.ts";
import { importedName, lastSegment, modifiersOf, signTest } from "../syntax.ts";
import { phpNames } from "./names.ts";

export const php: Language = {
  id: "php",
  name: "PHP",
  family: "php",
  extensions: [".php", ".phtml"],
  interpreters: ["php"],
  grammar: "tree-sitter-php/tree-sitter-php.wasm",
  queries: ["php.scm"],
  names: phpNames,
  // A variable keeps its `$`, and so matches no function. A property is written both with and without.
  lexicon: { sigil: /(?<=::|\b(?:public|protected|private|var) [\w ?|\\]{0,80})\$(?=\w)/y },
  isTestPath: (path) => /(?:Test|TestCase|Cest)\.php$/.test(path),
  createResolver,
  readImports,

  refine(draft, file) {
    if (draft.kind === "test") return signTest(draft, file);
    draft.exported = !/\bprivate\b/.test(modifiersOf(draft));
    return true;
  },
};

function readImports({ match: { node }, plain }: ImportSite, file: SourceFile): Import[] {
  const code = file.oneLine(node.startIndex, node.endIndex);
  if (node.type !== "namespace_use_declaration") {
    // Of `__DIR__ . '/a.php'`, the last string is all that can be known.
    return [{ ...plain, specifier: /["']([^"'$]+)["'][ )]*$/.exec(code)?.[1] ?? "", form: "file" }];
  }
  const [, prefix = "", list = ""] = /^use (?:function |const )?(?:([\w\\]+) ?\{)?([^};]*)/i.exec(code) ?? [];
  return list.split(",").map((clause) => {
    const [name, alias] = clause.trim().replace(/^(?:function|const) /i, "").split(/ as /i);
    const specifier = name && (prefix + name).replace(/^\\/, "");
    return { ...plain, specifier, names: [importedName(lastSegment(name), alias)] };
  });
}

/** Goes by the namespaces that files declare, so it needs no autoloader's configuration. */
function createResolver(project: ProjectView): ImportResolver {
  const isPhp = (path: string) => project.languageOf(path) === php.id;
  const endingWith = searchByEnding(project);
  const withoutNamespace = lazy(() =>
    project.paths.filter((path) => isPhp(path) && project.namespacesOf(path).length === 0)
  );
  const filesIn = cached((namespace: string) =>
    namespace === "" ? withoutNamespace() : project.filesInNamespace(namespace).filter(isPhp)
  );
  const definersOf = cached((qualified: string) => {
    const name = lastSegment(qualified);
    const definers = filesIn(qualified.slice(0, -name.length - 1)).filter((path) =>
      project.defines(path, name)
    );
    const named = definers.filter((path) => `/${path}`.endsWith(`/${name}.php`));
    return named.length > 0 ? named : definers;
  });
  return {
    resolve(fromPath, { specifier, form }) {
      if (form === "file") {
        return resolvedTo(
          fileBeside(project, fromPath, `./${specifier}`) ?? nearest(fromPath, endingWith(specifier)),
        );
      }
      const definer = nearest(fromPath, definersOf(specifier));
      return definer === undefined ? { files: filesIn(specifier), wholePackage: true } : resolvedTo(definer);
    },
    siblings: (path) => filesIn(project.namespacesOf(path).at(0) ?? ""),
  };
}
