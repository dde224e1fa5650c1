import type { Node } from "web-tree-sitter";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { codeIn } from "./marker.ts";
import { nearest, resolvedTo } from "./resolving.ts";
import { ALL_NAMES, importedName } from "./syntax.ts";

export const haskell: Language = {
  id: "haskell",
  name: "Haskell",
  family: "haskell",
  extensions: [".hs"],
  grammar: "@cursorless/tree-sitter-wasms/out/tree-sitter-haskell.wasm",
  queries: ["haskell.scm"],
  lexicon: { tail: /'+/y, call: /[a-z_][\w']* +[\w([$"]/y },
  isTestPath: (path) => /(?:Spec|Tests?)\.hs$/.test(path),
  createResolver,
  refine,

  readImports({ match: { node }, plain }, file) {
    const alias = node.childForFieldName("alias"), list = node.childForFieldName("names");
    if (alias) return [{ ...plain, names: [importedName("*", file.textOf(alias))] }];
    const isOpen = !list || /\bhiding\b|\.\./.test(file.textOf(node));
    const names = codeIn(list).flatMap((each) => file.textOf(each).match(/[\w']+/g) ?? []).map((name) => ({
      name,
    }));
    return [{ ...plain, names: isOpen ? ALL_NAMES : names }];
  },
};

function refine(draft: Draft, file: SourceFile): boolean {
  const { node } = draft.match;
  if (node.type === "function" || node.type === "bind") {
    const isClause = (other: Node | null) =>
      other?.type === node.type &&
      other.childForFieldName("name")?.text === node.childForFieldName("name")?.text;
    const neighbour = (from: Node, side: "previousNamedSibling" | "nextNamedSibling") => {
      let other = from[side];
      while (other?.isExtra) other = other[side];
      return other;
    };
    // A function is all its clauses, and its signature is the line above them.
    const above = neighbour(node, "previousNamedSibling");
    if (isClause(above)) return false;
    for (
      let next = neighbour(node, "nextNamedSibling");
      isClause(next);
      next = neighbour(next!, "nextNamedSibling")
    ) {
      draft.end = next!.endIndex;
    }
    const isSigned = above?.type === "signature" && file.textOf(above).startsWith(draft.name);
    draft.signature = isSigned
      ? file.textOf(above).replace(/ --.*/g, "").replace(/\s+/g, " ")
      : file.signatureOf(node, (node.childForFieldName("patterns") ?? draft.nameNode).endIndex);
  } else if (draft.parent === undefined) {
    draft.signature = draft.kind === "type"
      ? draft.signature
      : draft.signature.replace(/ (?:=|where)(?: .*)?$/, "");
  }
  draft.name = draft.name.replace(/^\((.*)\)$/, "$1");
  draft.exported = draft.parent?.exported ??
    (!file.hasCapture("listed") || file.exportedNames.has(draft.name));
  return true;
}

function createResolver(project: ProjectView): ImportResolver {
  return {
    resolve: (fromPath, { specifier }) =>
      resolvedTo(
        nearest(
          fromPath,
          project.filesInNamespace(specifier).filter((path) => project.languageOf(path) === haskell.id),
        ),
      ),
  };
}
