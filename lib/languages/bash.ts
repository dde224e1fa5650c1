import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { fileBeside, firstOf, nearest, resolvedTo, searchByEnding } from "./resolving.ts";
import { signTest } from "./syntax.ts";

export const bash: Language = {
  id: "bash",
  name: "Bash",
  family: "shell",
  extensions: [".sh", ".bash", ".bats"],
  interpreters: ["sh", "bash", "dash", "ksh", "bats"],
  grammar: "tree-sitter-bash/tree-sitter-bash.wasm",
  queries: ["bash.scm"],
  lexicon: {
    sigil: /\$(?=\w)/y,
    tail: /(?=[-:.]+\w)(?<![${]\w{1,80})(?:(?:-|::?|\.)\w+)+/y,
    call:
      /(?<=(?:^|[\n;|&(`!]|\{ |\b(?:if|then|else|elif|do|while|until|run) )[ \t]{0,80})[\w:.-]+(?![\w:.=+[-])/y,
  },
  isTestPath: (path) => /\.bats$|(?:[_-]test|_spec|(?:^|\/)test[_-][^/]*)\.(?:ba)?sh$/.test(path),
  createResolver,
  // The grammar ends the command at the semicolon in `${list:+$list;}`.
  prepare: (text) => text.replace(EXPANSION_WITH_WORD, (expansion) => expansion.replaceAll(";", " ")),
  refine,

  readImports({ plain }) {
    // Of `"$(dirname "$0")/lib/a.sh"`, only what follows the last expansion can be known.
    const known = /(?:^|(?<=[)}`]|\$\w+)\/)[^$(){}`]+$/.exec(
      plain.specifier.slice(-LONGEST_PATH).replace(/["']/g, ""),
    );
    // What a sourced file has sourced is in the same shell.
    return known === null
      ? []
      : [{ ...plain, specifier: known[0].replace(/^\//, known.index > 0 ? "./" : "/"), reexport: true }];
  },
};

const LONGEST_PATH = 400;
const EXPANSION_WITH_WORD = /\$\{\w+:?[-+=](?:[^{}()\n]|\$\{[^{}\n]*\})*\}/g;

function refine(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "test") {
    // To the grammar, a Bats test is a command followed by other commands.
    const close = file.text.indexOf("\n}", draft.end);
    if (close >= 0 && file.text[draft.end - 1] === "{") draft.end = close + "\n}".length;
    return signTest(draft, file);
  }
  if (draft.kind === "variable") {
    if (!/^\w+$/.test(draft.name)) return false;
    draft.signature = draft.signature.replace("= ", "=");
    if (/^(?:readonly|declare -\w*r)/.test(draft.signature)) draft.kind = "constant";
  }
  draft.exported = !draft.name.startsWith("_");
  return true;
}

function createResolver(project: ProjectView): ImportResolver {
  const endingWith = searchByEnding(project);
  return {
    resolve(fromPath, { specifier }) {
      if (/^[/~]/.test(specifier)) return resolvedTo(undefined);
      // Bats's `load` leaves out the extension.
      return resolvedTo(
        firstOf(
          [specifier, `${specifier}.bash`],
          (file) => fileBeside(project, fromPath, file) ?? nearest(fromPath, endingWith(file)),
        ),
      );
    },
  };
}
