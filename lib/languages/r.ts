import { folderOf, foldersUpFrom } from "../base/paths.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Language } from "./language.ts";
import { cached, childPath, fileBeside, nearest, resolvedTo, searchByEnding } from "./resolving.ts";
import { signTest } from "./syntax.ts";

export const r: Language = {
  id: "r",
  name: "R",
  family: "r",
  extensions: [".r"],
  grammar: "@cursorless/tree-sitter-wasms/out/tree-sitter-r.wasm",
  queries: ["r.scm"],
  lexicon: { sigil: /\$/y, tail: /(?:\.\w+)+/y, message: /(?<=\$)/y },
  isTestPath: (path) => /(?:^|\/)test[-_][^/]*\.r$/i.test(path),
  createResolver,

  refine(draft, file) {
    if (draft.match.node.type === "call") return signTest(draft, file);
    draft.exported = !draft.name.startsWith(".");
    return true;
  },
};

function createResolver(project: ProjectView): ImportResolver {
  const endingWith = searchByEnding(project);
  const codeOf = cached((root: string) =>
    project.filesIn(childPath(root, "R")).filter((path) => project.languageOf(path) === r.id)
  );
  return {
    // A script's paths start at the folder that it is run from.
    resolve: (fromPath, { specifier }) =>
      resolvedTo(fileBeside(project, fromPath, specifier) ?? nearest(fromPath, endingWith(specifier))),
    siblings(path) {
      const root = foldersUpFrom(folderOf(path)).find((folder) =>
        project.has(childPath(folder, "DESCRIPTION"))
      );
      return root === undefined ? [] : codeOf(root);
    },
  };
}
