/** Vue, Svelte and Astro files: their scripts are parsed as TypeScript, which also reads JavaScript. */

import { lazy } from "../../base/collections.ts";
import { lineFinder } from "../../base/text.ts";
import { pascalCase } from "../../base/words.ts";
import type { Language, Markup } from "../language.ts";
import { blankRanges } from "../syntax.ts";
import { COMPONENT_TAG, DIRECTIVES, HTML_COMMENT, SINGLE_BRACES } from "../templates/regions.ts";
import { gapsBetween, localsIn, type Range, type Region, scannerOf } from "../templates/scan.ts";
import { componentImport } from "./auto_imports.ts";
import { separateCallSignatures } from "./call_signatures.ts";
import { tsx, typescript } from "./mod.ts";

const BLOCK =
  /<!--[^]*?(?:-->|$)|(<(script|style)(?=[\s>])(?:"[^"]*"|'[^']*'|[^<>"'])*>)(?<!\/>)([^]*?)(?:<\/\2\s*>|$)|^(\s*---\n)([^]*?)(?:\n---|$)/g;
const DATA_SCRIPT = /\btype=["'][^"']*(?:json|template|importmap)/;
const TAG = /(?<=<)(?:[A-Z]\w*|[a-z]\w*(?:-\w+)+)(?=[\s/>])/g;
/** Neither a member of something else, nor a key. */
const CHAIN = /(?<![\w$.]|[{,]\s{0,40}(?=[\w$]+\s*:))[A-Za-z_$][\w$]*(?:[?!]?\.[A-Za-z_$][\w$]*)*/g;
const ARROW_PARAMETERS = /(?:[\w$]+|\([\w$, ]*\))(?= ?=>)/g;

function scriptsOf(text: string): Range[] {
  return [...text.matchAll(BLOCK)].flatMap((match): Range[] => {
    const [, tag = match[4], name, content = match[5]] = match, start = match.index + tag?.length;
    return tag && name !== "style" && !DATA_SCRIPT.test(tag) ? [[start, start + content.length]] : [];
  });
}

function markupReader(regions: readonly Region[], takesUnimported: boolean): (text: string) => Markup {
  const scan = lazy(() => scannerOf([HTML_COMMENT, COMPONENT_TAG, ...regions]));
  return (text) => {
    const blocks = Array.from(
      text.matchAll(BLOCK),
      ({ 0: all, index }): Range => [index, index + all.length],
    );
    const template = blankRanges(text, blocks), { code } = scan()(template), scripts = scriptsOf(text);
    const inScripts = new Set(scripts.flatMap((range) => text.slice(...range).match(/\w+/g) ?? []));
    const lineOf = lineFinder(text);
    const tags = Array.from(
      takesUnimported ? template.matchAll(TAG) : [],
      ({ 0: tag, index }) => ({ name: pascalCase(tag), at: index, isCall: true }),
    );
    const unimported = Map.groupBy(tags.filter(({ name }) => !inScripts.has(name)), ({ name }) => name)
      .values().map(([first]) => first).toArray();
    return {
      prose: gapsBetween([...scripts, ...code].sort((a, b) => a[0] - b[0]), text.length),
      imports: unimported.map(({ name, at }) => componentImport(name, lineOf(at))),
      chains: () => [
        ...chainsIn(template, code),
        ...tags.filter(({ name, at }) => text[at] !== name[0]).map((tag) => [tag]),
      ],
    };
  };
}

function chainsIn(template: string, code: readonly Range[]): ReturnType<Markup["chains"]> {
  const expressions = blankRanges(template, gapsBetween(code, template.length));
  const locals = new Set([
    ...localsIn(template, code).filter(({ at, name }) => !/^ ?=/.test(template.substr(at + name.length, 2)))
      .map(({ name }) => name),
    ...expressions.match(ARROW_PARAMETERS)?.flatMap((list) => list.match(/[\w$]+/g) ?? []) ?? [],
  ]);
  return expressions.matchAll(CHAIN).map(({ 0: chain, index }) =>
    Array.from(chain.matchAll(/[\w$]+/g), ({ 0: name, index: offset }) => ({
      name,
      at: index + offset,
      isCall: template[index + offset + name.length] === "(" || template[index - 1] === "<",
    }))
  ).filter(([{ name }]) => !locals.has(name)).toArray();
}

function component(id: string, name: string, regions: readonly Region[]): Language {
  const own = {
    id,
    name,
    extensions: [`.${id}`],
    isComponent: true,
    isTestPath: (path: string) => /[._-](?:test|spec)\.\w+$/.test(path),
    prepare: (text: string) =>
      separateCallSignatures(blankRanges(text, gapsBetween(scriptsOf(text), text.length))),
    markupOf: markupReader(regions, id === "vue"),
  };
  const withJsx = { ...tsx, ...own };
  return {
    ...typescript,
    ...own,
    dialectOf: (text) => /\blang=["'][jt]sx["']/.test(text) ? withJsx : undefined,
  };
}

export const vue = component("vue", "Vue", [{ opens: /\{\{/, closes: /\}\}/ }, ...DIRECTIVES]);
export const svelte = component("svelte", "Svelte", [
  SINGLE_BRACES,
  { opens: /\s(?:use|transition|in|out|animate|bind):(?=\w+[\s/>]|\w+=)/, closes: /\b(?=\W)/ },
]);
export const astro = component("astro", "Astro", [SINGLE_BRACES]);
