import type { Node } from "web-tree-sitter";
import type { Draft, SourceFile } from "../language.ts";
import { modifiersOf } from "../syntax.ts";

const COMMONJS_EXPORTS = /^(?:module(?:\.exports)?|exports)$/;

export function refine(draft: Draft, file: SourceFile): boolean {
  const { match } = draft;
  const callee = match.capture("callee");
  if (callee !== undefined) {
    const runner = file.textOf(callee).split(/[(`<]/, 1)[0];
    draft.signature = `${runner}(${file.oneLine(draft.nameNode.startIndex, draft.nameNode.endIndex)})`;
    return true;
  }

  const assigned = match.capture("function");
  if (assigned !== undefined) takeAssigned(draft, assigned, file);
  const chained = match.capture("chained");
  if (chained !== undefined) {
    if (draft.receiver === "module") return false;
    // The body belongs to the last name of the chain.
    draft.end = chained.startIndex;
  }
  if (draft.name === "default") takeOwnName(draft, match.node, file);
  if (draft.kind === "type") draft.signature = draft.signature.replace(/=$/, "= {…}").replace("= | ", "= ");
  const modifiers = modifiersOf(draft);
  if (draft.kind === "variable") {
    // A required module is an import under a local name.
    if (draft.receiver === "" && / = require\(/.test(draft.signature)) return false;
    if (/\bconst\b/.test(modifiers)) draft.kind = "constant";
  }

  if (COMMONJS_EXPORTS.test(draft.receiver)) {
    if (draft.receiver === "module" && assigned !== undefined) takeOwnName(draft, assigned, file);
    draft.receiver = "";
  } else if (draft.receiver !== "") {
    draft.receiver = /([\w$]*)(?:\.prototype)?$/.exec(draft.receiver.slice(-200))?.[1] ?? "";
    if (draft.receiver === "this") draft.receiver = "";
    if (draft.kind === "function") draft.kind = "method";
  } else draft.exported = isExported(draft, modifiers, file);
  return true;
}

/** Makes the definition stand for the function or class that is assigned to its name. */
function takeAssigned(draft: Draft, assigned: Node, file: SourceFile): void {
  const { match } = draft;
  if (assigned.type === "class") draft.kind = "class";
  draft.signature = file.signatureOf(match.node, (assigned.childForFieldName("body") ?? assigned).startIndex);
}

/** A default export goes by the name of its function or class, where that has one. */
function takeOwnName(draft: Draft, node: Node, file: SourceFile): void {
  const ownName = node.childForFieldName("name");
  draft.name = ownName === null ? "default" : file.textOf(ownName);
}

function isExported(draft: Draft, modifiers: string, file: SourceFile): boolean {
  const { parent, name } = draft;
  if (modifiers.startsWith("export ")) return true;
  if (parent?.kind === "module") return /\bdeclare\b/.test(parent.signature);
  if (parent !== undefined || draft.kind === "method") {
    return !/^[#_]/.test(name) && !/\bprivate\b/.test(modifiers);
  }
  const isScript = !file.hasCapture("module") && !file.hasCapture("import") && file.exportedNames.size === 0;
  return isScript || file.exportedNames.has(name);
}
