import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { firstOf, nearest, resolvedTo, searchByEnding } from "./resolving.ts";
import { boundNamesOf, lastSegment, signTest } from "./syntax.ts";

/** A module with a plain name is looked for only where search paths usually point. */
const SEARCH_ROOT = /(?:^|(?:^|\/)(?:lua|src|lib)\/)$/;

export const lua: Language = {
  id: "lua",
  name: "Lua",
  family: "lua",
  extensions: [".lua"],
  interpreters: ["lua", "luajit"],
  grammar: "@tree-sitter-grammars/tree-sitter-lua/tree-sitter-lua.wasm",
  queries: ["lua.scm"],
  lexicon: { message: /(?<=[^:]:)/y, call: /\w+ ?["'{]/y },
  isTestPath: (path) => /(?:_spec|_test)\.lua$/.test(path),
  createResolver,
  refine,
  readImports: ({ match, plain }, file) => [{ ...plain, names: boundNamesOf(match.node, file) }],
};

function refine(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "test") return signTest(draft, file);
  const parameters = draft.match.capture("parameters");
  if (parameters !== undefined) draft.signature = file.signatureOf(draft.match.node, parameters.endIndex);
  else if (/= require\b/.test(draft.signature)) return false;

  const written = draft.name.replace(/\[["']([^"']*)["']\]$/, ".$1");
  // A computed key gives no name.
  if (written.endsWith("]") && !/\[\d+\]$/.test(written)) return false;
  draft.name = lastSegment(written);
  const table = written.slice(0, -draft.name.length - 1);
  // What a file puts in the table that it returns is what the module offers.
  const isOfModule = file.exportedNames.has(table) && !written.includes(":");
  if (table !== "" && !isOfModule) {
    // `vim.opt.number = true` sets what another file defines.
    if (parameters === undefined && /[.[]/.test(table)) return false;
    draft.receiver = lastSegment(table.endsWith("]") ? table.slice(0, table.lastIndexOf("[")) : table);
    draft.kind = parameters === undefined ? "field" : "method";
  }
  draft.exported = draft.signature.startsWith("local ")
    ? file.exportedNames.has(draft.name)
    : !/^_[^_]/.test(draft.name);
  return true;
}

function createResolver(project: ProjectView): ImportResolver {
  const endingWith = searchByEnding(project);
  return {
    resolve(fromPath, { specifier }) {
      const stem = specifier.replaceAll(".", "/");
      return resolvedTo(firstOf([`${stem}.lua`, `${stem}/init.lua`], (ending) =>
        nearest(
          fromPath,
          endingWith(ending).filter((path) => {
            const root = path.slice(0, -ending.length);
            const isBeside = fromPath.startsWith(root) && !/(?:^|\/)lua\/./.test(root);
            return path !== fromPath && (stem.includes("/") || isBeside || SEARCH_ROOT.test(root));
          }),
        )));
    },
  };
}
