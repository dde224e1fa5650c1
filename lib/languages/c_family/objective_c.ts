import { maskProse } from "../conditionals.ts";
import type { Draft, SourceFile } from "../language.ts";
import { blank, signTest, unquote } from "../syntax.ts";
import { refine } from "./definitions.ts";
import { withoutMisplacedMacros } from "./macros.ts";

const KEYWORD = /^[ \t]*@(?:interface|implementation|protocol)\b/m;
const HEADER_IMPORT = /^#import [<"][^\n]*\.h[>"]/m;
const MATLAB = /^[ \t]*(?:function|classdef|%)/m;
const ENUM_MACRO = /\b(typedef\s+(?:NS|CF)_(?:\w+_)?(?:ENUM|OPTIONS)\s*\([^,()]*,\s*)(\w+)(\s*\))/g;
/** Apple's annotations, which stand anywhere in a declaration. */
const ANNOTATION =
  /(?<!#[ \t]*define[ \t]+)\b(?:(?:NS|API|UI|CF)_[A-Z_]+|\w*DEPRECATED_\w*ATTRIBUTE|[A-Z_]+_(?:(?:UN)?AVAILABLE|DEPRECATED)[A-Z_]*(?=\()|__unused)\b(?:\((?:[^()\n]|\([^()\n]*\))*\))?/g;
/** The macros that Quick and Specta put around a file's tests. */
const SPEC_BOUND = /\n(?:Quick)?Spec(?:Begin\(\w+\)|End\b)/g;
/** The name, with its category or superclass, and its protocols. */
const CLASS_HEAD = /^@\w+ \w+(?: ?(?:<[^>]*>|\(\w*\)|: ?\w+))*/;

export function isObjectiveC(header: string): boolean {
  if (!header.includes("@") && !header.includes("#import")) return false;
  return HEADER_IMPORT.test(header) || (KEYWORD.test(header) && KEYWORD.test(maskProse(header)));
}

export function prepareObjectiveC(text: string): string {
  // MATLAB has the same extension.
  if (MATLAB.test(text) && !/^[ \t]*(?:#[ \t]*(?:import|include)|@end)\b/m.test(text)) return blank(text);
  return withoutMisplacedMacros(
    text.replace(
      ENUM_MACRO,
      (_, head, name, close) => `enum${blank(head.slice("enum".length))}${name}${blank(close)}`,
    )
      .replace(
        /^(?:FOUNDATION|UIKIT|APPKIT|OBJC)_(?:EXPORT|EXTERN)\b/gm,
        (macro) => "extern".padEnd(macro.length),
      )
      .replace(ANNOTATION, blank).replace(SPEC_BOUND, blank),
  );
}

export function refineObjectiveC(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "test") {
    draft.name = unquote(draft.name.replace(/^@/, ""));
    return signTest(draft, file);
  }
  const { type } = draft.match.node;
  if (type.startsWith("method_")) {
    draft.declarationOnly = type === "method_declaration" && draft.parent?.kind !== "interface";
    draft.signature = draft.signature.replace(/ ?;$/, "");
  } else if (type === "property_declaration") {
    draft.name = /\w+/.exec(draft.name.replace(/\b(?:_[nN]\w+|__\w+|const)\b/g, ""))?.[0] ?? "";
  } else if (/^(?:class|protocol)_/.test(type)) {
    draft.signature = CLASS_HEAD.exec(draft.signature)?.[0] ?? draft.signature;
    if (draft.signature.includes("(")) draft.kind = "extension";
  } else {
    // C functions and variables may stand among the methods of a class, and are no members of it.
    if (draft.parent?.match.node.type.startsWith("class_")) {
      draft.parent = undefined;
      if (draft.kind === "method") draft.kind = "function";
      if (draft.kind === "field") draft.kind = "variable";
    }
    return refine(draft, file);
  }
  return true;
}
