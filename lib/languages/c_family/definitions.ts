import type { Node } from "web-tree-sitter";
import { isCallableKind, isTypeKind } from "../../model/tags.ts";
import type { Draft, SourceFile } from "../language.ts";
import { isUpperCaseName, modifiersOf, namedChildrenOf } from "../syntax.ts";

const MAX_MACRO_VALUE = 60;
/** What error recovery mistakes for a name. */
const KEYWORD = /^(?:if|else|for|while|switch|return|do|sizeof|void|int|char|const|struct|override)$/;

export function refine(draft: Draft, file: SourceFile): boolean {
  const { node } = draft.match;
  if (draft.parent && isCallableKind(draft.parent.kind) && node.startPosition.column === 0) {
    // A function that the parser could not close seems to hold the rest of the file.
    if (draft.kind === "function") draft.parent = undefined;
  }
  if (draft.kind === "macro") return refineMacro(draft, file);

  if (draft.kind === "function" && takeTestName(draft)) return true;

  // A macro that was blanked out leaves a gap.
  draft.signature = draft.signature.replaceAll("( ", "(");
  const isFunction = takeName(draft, file);
  if (KEYWORD.test(draft.name)) return false;
  if (isTypeKind(draft.kind)) {
    if (draft.parent?.name === draft.name && draft.parent.signature.startsWith("typedef")) return false;
    draft.declarationOnly = /^typedef (?:struct|union|enum) (\w+) \1;?$/.test(draft.signature);
  } else if (isCallableKind(draft.kind)) {
    if (!isFunction || (draft.parent && !isTypeKind(draft.parent.kind))) return false;
    refineFunction(draft, file);
  } else if (isFunction) {
    // With no type before it, `REGISTER(x);` calls a macro.
    if (isUpperCaseName(draft.name) && modifiersOf(draft) === "" && draft.name !== draft.parent?.name) {
      return false;
    }
    draft.kind = draft.parent === undefined ? "function" : "method";
    const isPure = /^\s*=\s*0/.test(file.text.slice(node.endIndex, node.endIndex + 16));
    if (isPure) draft.signature += " = 0";
    draft.declarationOnly = !isPure;
  } else if (draft.kind === "variable") {
    if (isStrayLocal(node)) return false;
    const modifiers = modifiersOf(draft);
    draft.declarationOnly = /\bextern\b/.test(modifiers);
    if (/\bconstexpr\b|\bconst\b[^*]*$/.test(modifiers)) draft.kind = "constant";
  }
  draft.exported = draft.parent ? isAccessible(node, draft.parent, file) : !isFileLocal(draft);
  return true;
}

function refineMacro(draft: Draft, file: SourceFile): boolean {
  const { node } = draft.match;
  const parameters = node.childForFieldName("parameters");
  const headEnd = (parameters ?? draft.nameNode).endIndex;

  const value = file.oneLine(headEnd, node.endIndex);
  if (parameters === null && /^1?$/.test(value) && isIncludeGuard(draft, value)) return false;
  const head = `#define ${file.oneLine(draft.nameNode.startIndex, headEnd)}`;
  draft.signature = parameters !== null || value === ""
    ? head
    : `${head} ${value.length > MAX_MACRO_VALUE ? "…" : value}`;
  // A macro outlives the block that it is written in.
  draft.parent = undefined;
  return true;
}

function isIncludeGuard({ name }: Draft, value: string): boolean {
  return /(?:_|^)(?:H|HH|HPP|HXX|INCLUDED|INC|GUARD)_*$|^_*INCLUDED?_|_h_*$/.test(name) &&
    (value === "" || !name.startsWith("HAVE_"));
}

/** Finds the name inside a declarator, and says whether it names a function rather than a pointer to one. */
function takeName(draft: Draft, file: SourceFile): boolean {
  let node = draft.nameNode;
  let isFunction = false;
  for (;;) {
    const { type } = node;
    let inner: Node | null = null;
    if (type === "qualified_identifier") {
      const scope = node.childForFieldName("scope");
      if (scope !== null) draft.receiver = file.textOf(scope).split("<", 1)[0];
      inner = node.childForFieldName("name");
    } else if (type === "template_function" || type === "template_type" || type === "template_method") {
      inner = node.childForFieldName("name");
    } else if (type.endsWith("_declarator")) {
      if (type === "function_declarator") isFunction = true;
      else if (type !== "parenthesized_declarator" && type !== "attributed_declarator") isFunction = false;
      inner = node.childForFieldName("declarator") ?? node.lastNamedChild;
    }
    if (inner === null) break;
    node = inner;
  }
  const isCast = node.type === "operator_cast";
  draft.nameNode = node;
  draft.name = isCast ? file.textOf(node).split("(", 1)[0].trim() : file.textOf(node);
  return isFunction || isCast;
}

function refineFunction(draft: Draft, file: SourceFile): void {
  const { node } = draft.match;
  const afterDeclarator = draft.body?.previousNamedSibling;
  if (afterDeclarator?.type === "field_initializer_list") {
    draft.signature = file.signatureOf(node, afterDeclarator.startIndex);
  }
  if (draft.receiver !== "") draft.kind = "method";
}

/** `TEST(Suite, Case) {` and its kin in other frameworks. */
function takeTestName(draft: Draft): boolean {
  const test = /^(?:[A-Z_]+_)?TEST(?:_[A-Z_]+)?\((\w+)(?:, ?(\w+))?\)$/.exec(draft.signature);
  if (test === null) return false;
  draft.kind = "test";
  draft.name = test[2] === undefined ? test[1] : `${test[1]}.${test[2]}`;
  return true;
}

/** A local variable of a function that the parser did not recognise. */
function isStrayLocal(declarator: Node): boolean {
  const declaration = declarator.parent;
  return declaration !== null && declaration.startPosition.column > 0 &&
    /_statement$|^ERROR$/.test(declaration.parent?.type ?? "");
}

/** `static inline` is how a header shares a function, so only plain `static` hides a name. */
function isFileLocal(draft: Draft): boolean {
  const modifiers = modifiersOf(draft);
  return /\bstatic\b/.test(modifiers) && !/inline|constexpr/.test(modifiers);
}

const accessLabels = new WeakMap<Draft, Node[]>();

function isAccessible(member: Node, owner: Draft, file: SourceFile): boolean {
  if (!file.hasCapture("access")) return owner.kind !== "class";
  const labels = accessLabels.get(owner) ??
    namedChildrenOf(owner.body).filter(({ type }) => type === "access_specifier");
  accessLabels.set(owner, labels);
  const label = labels.findLast(({ startIndex }) => startIndex < member.startIndex);
  return label === undefined ? owner.kind !== "class" : !file.textOf(label).startsWith("private");
}
