import type { Node } from "web-tree-sitter";
import { fileNameOf } from "../../base/paths.ts";
import { PYTHON_PROJECTS } from "../../manifests/python.ts";
import type { Import } from "../../model/tags.ts";
import type { Draft, ImportSite, Language, SourceFile } from "../language.ts";
import { importedName, isUpperCaseName, namedChildrenOf } from "../syntax.ts";
import { pythonNames } from "./names.ts";
import { createPythonResolver } from "./resolver.ts";

export const python: Language = {
  id: "python",
  name: "Python",
  family: "python",
  extensions: [".py", ".pyi", ".pyw"],
  interpreters: ["python"],
  grammar: "tree-sitter-python/tree-sitter-python.wasm",
  queries: ["python.scm"],
  names: pythonNames,
  isTestPath: (path) => /^(?:test_.*|.*_test|tests|conftest)\.py$/.test(fileNameOf(path)),
  isManifest: (path) => Object.hasOwn(PYTHON_PROJECTS, fileNameOf(path)),
  createResolver: createPythonResolver,
  refine,
  readImports,
};

function refine(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "type") draft.name = draft.name.split("[")[0];
  if (draft.kind === "variable" && isUpperCaseName(draft.name)) draft.kind = "constant";
  draft.exported = !draft.name.startsWith("_") || /^__.+__$/.test(draft.name);
  draft.declarationOnly = /^\s*@(?:\w+\.)?overload\b/m.test(draft.preamble);
  if (draft.body) draft.doc = docstringOf(file.textOf(draft.body)) ?? draft.doc;
  return draft.name !== "_" || draft.body !== undefined;
}

function docstringOf(body: string): string | undefined {
  const opening = /^[rRuU]?("""|'''|"|')/.exec(body);
  if (opening === null) return undefined;
  const content = body.slice(opening[0].length, body.indexOf(opening[1], opening[0].length));
  return /[^\s\\].*/.exec(content)?.[0].trimEnd();
}

function readImports({ match, plain, enclosing }: ImportSite, file: SourceFile): Import[] {
  const dotted = (node: Node) => file.textOf(node).replace(/[\s\\]/g, "");
  const names = namedChildrenOf(match.node)
    .filter(({ id, isExtra }) => !isExtra && id !== match.capture("specifier")?.id)
    .map((node) => {
      const alias = node.childForFieldName("alias");
      return importedName(dotted(node.childForFieldName("name") ?? node), alias ? dotted(alias) : undefined);
    });
  if (plain.specifier === "") {
    return names.map(({ name, alias }) => ({
      ...plain,
      specifier: name,
      names: alias ? [{ name: "*", alias }] : [],
    }));
  }
  return [{ ...plain, specifier: plain.specifier.replace(/[\s\\]/g, ""), names, reexport: !enclosing }];
}
