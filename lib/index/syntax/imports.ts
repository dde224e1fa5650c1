/** Reads what a file imports, and the namespaces under which others import it. */

import type { Language } from "../../languages/language.ts";
import { ALL_NAMES, unquote } from "../../languages/syntax.ts";
import type { Import } from "../../model/tags.ts";
import { type Captures, spansWithRole } from "./captures.ts";
import { type DefinitionTree, isLocal } from "./definitions.ts";
import type { SyntaxFile } from "./syntax_file.ts";

export function readImports(
  language: Language,
  file: SyntaxFile,
  captures: Captures,
  enclosingAt: DefinitionTree["enclosing"],
): Import[] {
  const imports: Import[] = [];
  const isDeferred = spansWithRole(captures, "deferred");
  let readUpTo = 0;
  for (const match of captures.imports) {
    if (match.start < readUpTo) continue;
    readUpTo = match.end;
    const specifier = match.capture("specifier");
    const form = match.property("form");
    const enclosing = enclosingAt(match.start);
    const plain: Import = {
      specifier: specifier === undefined ? "" : unquote(file.textOf(specifier)),
      names: match.property("names") === "*" ? ALL_NAMES : [],
      line: match.node.startPosition.row + 1,
      reexport: match.property("reexport") !== undefined,
      deferred: match.property("deferred") !== undefined || isLocal(enclosing) || isDeferred(match.start),
      ...(form === undefined ? {} : { form }),
    };
    const site = {
      match,
      plain,
      enclosing,
      get preamble() {
        return file.text.slice(file.preambleOf(match.start).start, match.start);
      },
    };
    for (const imported of language.readImports?.(site, file) ?? [plain]) {
      if (imported.specifier !== "") imports.push(imported);
    }
  }
  return imports;
}

/** A namespace written inside another gets the outer name in front. */
export function readNamespaces(file: SyntaxFile, captures: Captures): string[] {
  const names = new Set<string>();
  const open: { name: string; end: number }[] = [];
  for (const match of captures.namespaces) {
    const nameNode = match.capture("name");
    if (nameNode === undefined) continue;
    while (open.length > 0 && open[open.length - 1].end <= match.start) open.pop();
    const written = file.textOf(nameNode).replace(/\s+/g, "");
    const name = open.length === 0 ? written : `${open[open.length - 1].name}.${written}`;
    open.push({ name, end: match.property("chained") === undefined ? match.end : Infinity });
    names.add(name);
  }
  return [...names];
}
