/** Brings an entry up to date, and keeps what its user added. */
import { win32 } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ServerEntry } from "./config_format.ts";

const RUNTIME = /^(deno|node|bun|npx|bunx)$/;
const SERVE_FLAG = /^--(repo|allow|tools|read-only|compat|handlers)\b/;

const nameOf = (path: string) => win32.basename(path).toLowerCase().replace(/\.(exe|cmd)$/, "");
const isFlag = (word: string) => word.startsWith("-");

/**
 * `own` in the place of another path to a program, with any flags that were given to the same runtime. Undefined
 * when the words do more than start one program, as a wrapper or a container does.
 */
export function updatedProgram(old: readonly string[], own: readonly string[]): string[] | undefined {
  const [command, ...rest] = old;
  if (rest.length === 0 || isDeepStrictEqual(old, own)) return [...own];
  const operands = rest.filter((word) => !isFlag(word) && word !== "run");
  if (!RUNTIME.test(nameOf(command)) || operands.length !== 1 || operands[0] !== rest.at(-1)) {
    return undefined;
  }
  if (nameOf(command) === nameOf(own[0]) && own.length > 1) {
    return [own[0], ...rest.slice(0, -1), own.at(-1)!];
  }
  return rest.every((word) => !isFlag(word) || /^(-A|-y|--yes)$/.test(word)) ? [...own] : undefined;
}

function partsOf({ command, args }: Partial<ServerEntry>): { program: string[]; flags: string[] } {
  const words = [command ?? "", ...Array.isArray(args) ? args : []].map(String);
  // The bare program serves too.
  const at = words.findIndex((word, i) => i > 0 && (word === "serve" || SERVE_FLAG.test(word)));
  return at < 0
    ? { program: words, flags: [] }
    : { program: words.slice(0, at), flags: words.slice(at + +(words[at] === "serve")) };
}

/** Undefined for an entry that is left alone: one that names an address, or starts the server through other programs. */
export function mergedEntry(
  old: Partial<ServerEntry> | undefined,
  own: ServerEntry,
): ServerEntry | undefined {
  if (old?.command === undefined && Object.keys(old ?? {}).some((key) => /url$/i.test(key))) return undefined;
  const [theirs, ours] = [partsOf(old ?? {}), partsOf(own)];
  const program = updatedProgram(theirs.program, ours.program);
  if (!program) return undefined;
  const flags = [...theirs.flags];
  for (let i = 0; i < ours.flags.length; i += 2) {
    const [name, value] = ours.flags.slice(i),
      placeOf = () => flags.findIndex((word) => word.split("=")[0] === name);
    // `--tools` was asked for just now, whereas `--repo` is only a default.
    if (placeOf() >= 0 && (name !== "--tools" || flags[placeOf() + 1] === value)) continue;
    while (placeOf() >= 0) flags.splice(placeOf(), flags[placeOf()] === name ? 2 : 1);
    flags.push(name, value);
  }
  const [command, ...args] = program;
  const chosen = (["omit_tools_from", "tools"] as const).filter((key) => old?.[key] !== undefined);
  return {
    ...own,
    ...Object.fromEntries(chosen.map((key) => [key, old![key]])),
    command,
    args: [...args, "serve", ...flags],
  };
}

/** A line for each key that differs. Variables are only ever added, and their values may be secrets. */
export function changesBetween(before: Partial<ServerEntry>, after: Partial<ServerEntry>): string[] {
  const namesIn = (value: unknown): string[] => Array.isArray(value) ? value : Object.keys(value ?? {});
  return (Object.keys(after) as (keyof ServerEntry)[]).flatMap((key) => {
    const [old, now] = [before[key], after[key]].map((value) => JSON.stringify(value));
    if (old === now) return [];
    if (key !== "env" && key !== "env_vars") return `${key}: ${old ?? "none"} → ${now}`;
    return `${key}: adds ${
      namesIn(after[key]).filter((name) => !namesIn(before[key]).includes(name)).join(", ")
    }`;
  });
}
