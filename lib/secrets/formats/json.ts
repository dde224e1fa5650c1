import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { valueSpans } from "../spans.ts";
import type { Setting, Tree } from "./tree.ts";

export function readTree(text: string): Tree {
  const errors: ParseError[] = [], root = parseTree(text, errors, { allowTrailingComma: true });
  return {
    settings: root ? [settingOf("", root)] : [],
    unparsed: errors.length > 0 ? [[0, text.length]] : valueSpans(text, /^[ \t]*\/\/(?<value>.*)/dgm),
  };
}

function settingOf(key: string, { type, offset, length, children }: Node): Setting {
  if (type === "string") return { key, span: [offset + 1, offset + length - 1] };
  if (!children) return { key, span: [offset, offset + length] };
  return {
    key,
    children: children.flatMap((child) => {
      if (child.type !== "property") return settingOf("", child);
      const [name, value] = child.children!;
      return value ? settingOf(name.value, value) : [];
    }),
  };
}
