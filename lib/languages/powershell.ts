import { folderOf, foldersUpFrom, isWithin } from "../base/paths.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Language } from "./language.ts";
import { cached, fileBeside, nearest, resolvedTo, searchByEnding } from "./resolving.ts";
import { signTest } from "./syntax.ts";

/** The grammar takes the path after it for a member. */
const OWN_FOLDER = /(?<=^[ \t]*[.&] )\$PSScriptRoot(?=[\\/])/gim;

export const powershell: Language = {
  id: "powershell",
  name: "PowerShell",
  family: "powershell",
  extensions: [".ps1", ".psm1"],
  interpreters: ["pwsh"],
  grammar: "tree-sitter-powershell/tree-sitter-powershell.wasm",
  queries: ["powershell.scm"],
  lexicon: { sigil: /\$(?=\w)/y, tail: /(?<!\$\w{1,80})(?:-\w+)+/y, call: /(?<![$-])[A-Za-z]\w*-\w/y },
  isTestPath: (path) => /\.tests\.ps1$/i.test(path),
  createResolver,
  prepare: (text) => text.replace(OWN_FOLDER, (found) => ".".padStart(found.length)),

  refine(draft, file) {
    if (draft.kind === "test") return signTest(draft, file);
    draft.name = draft.name.replace(/^\$?(?:(?:script|global|private):)?/i, "");
    return /^[\w-]+$/.test(draft.name);
  },

  readImports({ match, plain }, file) {
    const path = /(?<![\w$.-])[\w.\\/-]+\.ps[md]?1\b/i.exec(
      file.textOf(match.node).replace(/\$PSScriptRoot/i, "."),
    )?.[0];
    return path === undefined ? [] : [{ ...plain, specifier: path.replaceAll("\\", "/") }];
  },
};

function createResolver(project: ProjectView): ImportResolver {
  const endingWith = searchByEnding(project);
  const scriptsBelow = cached((folder: string) =>
    project.paths.filter((path) => project.languageOf(path) === powershell.id && isWithin(path, folder))
  );
  const moduleAbove = cached((folder: string) =>
    foldersUpFrom(folder).find((above) => project.filesIn(above).some((path) => /\.psm1$/i.test(path)))
  );
  return {
    resolve(fromPath, imported) {
      const specifier = imported.specifier.replace(/\.psd1$/i, ".psm1");
      return resolvedTo(fileBeside(project, fromPath, specifier) ?? nearest(fromPath, endingWith(specifier)));
    },
    // A module mostly loads every script below it, in a loop.
    siblings(path) {
      const root = moduleAbove(folderOf(path));
      return root === undefined ? [] : scriptsBelow(root);
    },
  };
}
