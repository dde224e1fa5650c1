/** Reads the `alias` option of Vite, webpack, SvelteKit and their kin. The configuration is code, and is never run. */

import { posix } from "node:path";
import { fileNameOf } from "../../base/paths.ts";

const CONFIG_FILE =
  /^(?:(?:astro|nuxt|rspack|svelte|vite|vitest|vue|webpack)(?:\.[\w-]+)?\.conf(?:ig)?(?:\.[\w-]+)?|webpack\.(?:base|common|dev|prod))\.[cm]?[jt]s$/;
/** A comment, a string, a regular expression where a value starts, a word, or a mark. */
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/(?<=[:(,=[] ?\/)(?:\\.|[^/\\\n])+\/|[\w$]+|\S/g;
/** What makes a path start at the configuration's own folder, and not at the package's. */
const OWN_FOLDER = /\b__dirname\b|\bimport\.meta\.(?:dirname|url)\b/;
/** All that may stand around the strings of a path. Any other word is a variable, whose value is not known. */
const PATH_SYNTAX =
  /^(?:[(),+.]|path|posix|resolve|join|require|process|cwd|new|URL|url|fileURLToPath|pathname|import|meta|dirname|__dirname)$/;

type Tokens = readonly string[];

export interface Aliases {
  /** For `targetsOf`. A target is a path from the package's folder, or the name of another package. */
  readonly table: Record<string, string>;
  /** False when some alias is computed, or is a regular expression. */
  readonly isComplete: boolean;
}

export function isBundlerConfig(path: string): boolean {
  return CONFIG_FILE.test(fileNameOf(path));
}

/** `folder` is that of the configuration, within its package. */
export function readAliases(text: string, folder: string): Aliases {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  const table: Record<string, string> = Object.create(null);
  let isComplete = true;
  for (let at = 0; at < tokens.length; at++) {
    if (literalOf(tokens[at]) !== "alias" && tokens[at] !== "alias") continue;
    if (![":", "="].includes(tokens[at + 1]) || !["{", "["].includes(tokens[at + 2])) {
      isComplete = false;
      continue;
    }
    const entries = itemsOf(tokens, at + 2);
    at += entries.flat().length;
    for (const entry of entries) {
      const [name, value] = entry[0] === "{" ? readPair(entry) : [keyOf(entry), entry.slice(2)];
      // webpack drops a module that is aliased to false.
      if (value[0] === "false") continue;
      const target = targetOf(value, folder);
      if (name === undefined || target === undefined) isComplete = false;
      else if (name.includes("*")) table[name] ??= target;
      else if (name.endsWith("$") && name !== "$") table[name.slice(0, -1)] ??= target;
      else {
        table[name] ??= target;
        table[name.replace(/\/?$/, "/")] ??= target.replace(/\/?$/, "/");
      }
    }
  }
  return { table, isComplete };
}

/** What the commas part, within the bracket at `open`. */
function itemsOf(tokens: Tokens, open: number): Tokens[] {
  const items: string[][] = [[]];
  for (let at = open + 1, depth = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token) && depth-- === 0) break;
    if (token === "," && depth === 0) items.push([]);
    else items.at(-1)!.push(token);
  }
  return items.filter((item) => item.length > 0);
}

function literalOf(token = ""): string | undefined {
  return /^["'`]./s.test(token) && !token.includes("${") ? token.slice(1, -1) : undefined;
}

function keyOf([key, colon]: Tokens): string | undefined {
  return colon === ":" ? literalOf(key) ?? key : undefined;
}

/** Vite's `{ find, replacement }`. */
function readPair(entry: Tokens): [name: string | undefined, value: Tokens] {
  const fields = new Map(itemsOf(entry, 0).map((field) => [keyOf(field), field.slice(2)]));
  return [literalOf(fields.get("find")?.[0]), fields.get("replacement") ?? []];
}

function targetOf(value: Tokens, folder: string): string | undefined {
  const parts: string[] = [];
  for (const token of value) {
    const part = literalOf(token.replace(/^`\$\{(?:__dirname|import\.meta\.dirname)\}/, "`"));
    if (part !== undefined) parts.push(part);
    else if (!PATH_SYNTAX.test(token)) return undefined;
  }
  const isOwn = OWN_FOLDER.test(value.join(""));
  if (parts.length === 0 && !isOwn) return undefined;
  return posix.join(".", isOwn ? folder : "", ...parts);
}
