import type { Node } from "web-tree-sitter";
import type { ImportedName } from "../../model/tags.ts";
import type { SourceFile } from "../language.ts";

const NAME_PART = /[\w$]/;
const QUALIFIED_NAMES = ["member_expression", "nested_identifier"];

/**
 * Whether the file uses each name of an import as a type, and none as a value: the compiler then drops the import.
 * Not so where decorators may record the types, or a template, which is not parsed, may use the name.
 */
export function isUsedOnlyAsTypes(
  statement: Node,
  names: readonly ImportedName[],
  file: SourceFile,
): boolean {
  if (statement.type !== "import_statement" || file.hasCapture("decorator") || file.hasMarkup) return false;
  const namespace = statement.descendantsOfType("namespace_import")[0]?.lastNamedChild;
  const locals = [
    ...names.map(({ name, alias = name }) => alias),
    ...namespace ? [file.textOf(namespace)] : [],
  ];
  return locals.length > 0 && locals.every((name) => isOnlyAType(name, statement, file.text));
}

function isOnlyAType(name: string, statement: Node, text: string): boolean {
  const root = statement.tree.rootNode;
  let isType = false;
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + name.length)) {
    if (at >= statement.startIndex && at < statement.endIndex) continue;
    if (NAME_PART.test(text.charAt(at - 1) + text.charAt(at + name.length))) continue;
    const node = root.descendantForIndex(at, at + name.length);
    if (node?.type === "type_identifier") isType = true;
    else if (node?.type === "identifier" || node?.type === "shorthand_property_identifier") {
      let around = node.parent;
      while (around && QUALIFIED_NAMES.includes(around.type)) around = around.parent;
      if (around?.type !== "type_query" && around?.type !== "nested_type_identifier") return false;
      isType = true;
    }
  }
  return isType;
}
