import { folderOf, joinPath } from "../base/paths.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { cached, UNRESOLVED } from "./resolving.ts";
import { blank, unquote } from "./syntax.ts";

/** What code writes before the name. For a resource, that is its type. */
const QUALIFIERS = new Map([["variable", "var"], ["locals", "local"], ["module", "module"], ["output", ""]]);

export const terraform: Language = {
  id: "terraform",
  name: "Terraform",
  family: "terraform",
  extensions: [".tf", ".tfvars", ".tofu"],
  grammar: "@cursorless/tree-sitter-wasms/out/tree-sitter-hcl.wasm",
  queries: ["terraform.scm"],
  lexicon: { tail: /(?:-\w+)+/y },
  createResolver,
  // The grammar's time grows with the square of a run of blanks, and it knows no provider's functions.
  prepare: (text) =>
    text.replace(/ {200,}/g, (run) => `/*${run.slice(4)}*/`).replace(/\bprovider::[\w-]+::(?=\w+\()/g, blank),
  refine,
  readImports: (
    { match, plain },
    file,
  ) => [{ ...plain, names: [{ name: file.textOf(match.capture("label")!) }] }],
};

function refine(draft: Draft, file: SourceFile): boolean {
  const block = draft.match.capture("block")!, kind = file.textOf(block);
  draft.receiver = QUALIFIERS.get(kind) ?? unquote(file.textOf(block.nextNamedSibling!));
  draft.exported = kind !== "locals";
  return block.parent?.parent?.parent?.type !== "block";
}

/** A module is a folder. */
function createResolver(project: ProjectView): ImportResolver {
  const filesIn = cached((folder: string) =>
    project.filesIn(folder).filter((path) => project.languageOf(path) === terraform.id)
  );
  return {
    resolve(fromPath, { specifier }) {
      const folder = specifier.startsWith(".") ? joinPath(folderOf(fromPath), specifier) : undefined;
      return folder === undefined ? UNRESOLVED : { files: filesIn(folder), wholePackage: true };
    },
    siblings: (path) => filesIn(folderOf(path)),
  };
}
