/** Vue and Svelte files: their scripts are parsed as TypeScript, which also reads JavaScript. */

import type { Language } from "../language.ts";
import { blankRanges } from "../syntax.ts";
import { separateCallSignatures } from "./call_signatures.ts";
import { tsx, typescript } from "./mod.ts";

type Range = [start: number, end: number];

const BLOCK =
  /<!--[^]*?(?:-->|$)|(<(script|style)(?=[\s>])(?:"[^"]*"|'[^']*'|[^<>"'])*>)(?<!\/>)([^]*?)(?:<\/\2\s*>|$)/g;
const DATA_SCRIPT = /\btype=["'][^"']*(?:json|template|importmap)/;
/** The code in a template: a component's tag, the value of a directive, and an expression in braces. */
const TEMPLATE_CODE = /(?<=<)[A-Z][\w.]*|(?<=\s(?:[:@#]|v-)[\w:.-]{0,60}=")[^"]*|\{[^{}]*\}/g;

function scriptsOf(text: string): Range[] {
  return [...text.matchAll(BLOCK)].flatMap(({ 1: tag, 2: name, 3: content, index }): Range[] =>
    name === "script" && !DATA_SCRIPT.test(tag)
      ? [[index + tag.length, index + tag.length + content.length]]
      : []
  );
}

/** What lies between sorted, disjoint ranges. */
function gapsBetween(ranges: readonly Range[], length: number): Range[] {
  return [...ranges, [length]].map(([start], i): Range => [ranges[i - 1]?.[1] ?? 0, start])
    .filter(([start, end]) => start < end);
}

function markupOf(text: string): Range[] {
  const blocks = Array.from(
    text.matchAll(BLOCK),
    ({ 0: block, index }): Range => [index, index + block.length],
  );
  const code = gapsBetween(blocks, text.length).flatMap(([start, end]) =>
    Array.from(
      text.slice(start, end).matchAll(TEMPLATE_CODE),
      ({ 0: found, index }): Range => [start + index, start + index + found.length],
    )
  );
  return gapsBetween([...scriptsOf(text), ...code].sort((a, b) => a[0] - b[0]), text.length);
}

function component(id: string, name: string): Language {
  const own = {
    id,
    name,
    extensions: [`.${id}`],
    isComponent: true,
    isTestPath: (path: string) => /[._-](?:test|spec)\.\w+$/.test(path),
    prepare: (text: string) =>
      separateCallSignatures(blankRanges(text, gapsBetween(scriptsOf(text), text.length))),
    markupOf,
  };
  const withJsx = { ...tsx, ...own };
  return {
    ...typescript,
    ...own,
    dialectOf: (text) => /\blang=["'][jt]sx["']/.test(text) ? withJsx : undefined,
  };
}

export const vue = component("vue", "Vue");
export const svelte = component("svelte", "Svelte");
