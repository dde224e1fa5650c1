import { isDeepStrictEqual } from "node:util";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { type ConfigFormat, newlineOf, SERVER_NAME } from "./config_format.ts";
import { splice } from "./json_edits.ts";

/** A table or a pair, with its whole key. TOML can spell one key by headings, by dots or by inline tables. */
interface Keyed {
  readonly path: readonly (string | number)[];
  readonly node: AST.TOMLTable | AST.TOMLKeyValue;
}

function keyedIn(nodes: readonly Keyed["node"][], above: Keyed["path"] = []): Keyed[] {
  return nodes.flatMap((node) => {
    if (node.type === "TOMLTable") {
      return [{ path: node.resolvedKey, node }, ...keyedIn(node.body, node.resolvedKey)];
    }
    const path = [...above, ...getStaticTOMLValue(node.key)];
    return [{ path, node }, ...node.value.type === "TOMLInlineTable" ? keyedIn(node.value.body, path) : []];
  });
}

/** What stands at or below a key, each before what it holds. */
function below(text: string, ...path: string[]): Keyed[] {
  return keyedIn(parseTOML(text).body[0].body).filter((each) => path.every((key, i) => each.path[i] === key));
}

function nodeAt(text: string, ...path: string[]): Keyed["node"] | undefined {
  return below(text, ...path).find((each) => each.path.length === path.length)?.node;
}

function show(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(show).join(", ")}]` : JSON.stringify(value);
}

/** First place needs no comma added to anything that is already there. */
function insertFirst(text: string, { value }: AST.TOMLKeyValue, item: string): string {
  if (value.type === "TOMLValue") throw new Error(`line ${value.loc.start.line} has no table or list`);
  const { length } = value.type === "TOMLArray" ? value.elements : value.body, at = value.range[0] + 1;
  return splice(
    text,
    at,
    at,
    `${value.type === "TOMLArray" ? "" : " "}${item}${length > 0 ? "," : ""}${
      value.type === "TOMLArray" && length > 0 ? " " : ""
    }`,
  );
}

function addPair(text: string, section: string, pair: string): string {
  const entry = nodeAt(text, section, SERVER_NAME), newline = newlineOf(text);
  if (entry?.type === "TOMLKeyValue") return insertFirst(text, entry, pair);
  if (entry) {
    const end = entry.key.range[1] + text.slice(entry.key.range[1]).search(/\r?\n|$/);
    return splice(text, end, end, newline + pair);
  }
  // The entry is only implied, by a dotted key or by the heading of a subtable.
  const [{ path, node }] = below(text, section, SERVER_NAME), [at] = node.range;
  if (node.type === "TOMLTable") {
    return splice(text, at, at, `[${section}.${SERVER_NAME}]${newline}${pair}${newline}`);
  }
  const prefix = [...path.slice(path.length - node.key.keys.length, 2), pair].join(".");
  return splice(text, at, at, prefix + (node.parent.type === "TOMLInlineTable" ? ", " : newline));
}

function without(text: string, { range: [start, end], parent, type }: Keyed["node"]): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (parent.type === "TOMLInlineTable") {
    return /^\s*,/.test(after)
      ? before.replace(/ $/, "") + after.replace(/^\s*,/, "")
      : before.replace(/,\s*$| $/, "") + after;
  }
  // A table goes with the blank line that `add` put before it.
  const kept = before.replace(/[ \t]*$/, "").replace(type === "TOMLTable" ? /(?<=^|\n)\r?\n$/ : /$/, "");
  return after.includes("\n") ? kept + after.slice(after.indexOf("\n") + 1) : kept.replace(/\r?\n$/, "");
}

const OWN_SETTING = " # Added by repolore install";

/** Puts a pair at the top, unless its key is set. Its comment tells it from the user's own. */
export function withSetting(text: string, pair: string): string {
  return nodeAt(text, pair.split(" ")[0]) ? text : pair + OWN_SETTING + newlineOf(text) + text;
}

export function withoutSetting(text: string, pair: string): string {
  return text.replace(pair + OWN_SETTING + newlineOf(text), "");
}

export const TOML_CONFIG: ConfigFormat = {
  read(text, section) {
    const tables = getStaticTOMLValue(parseTOML(text)) as Record<string, Record<string, object> | undefined>;
    return tables[section]?.[SERVER_NAME];
  },

  add(text = "", section, wanted) {
    const entry = this.read(text, section), newline = newlineOf(text);
    if (entry === undefined) {
      const pairs = Object.entries(wanted).map(([key, value]) => `${key} = ${show(value)}`);
      const servers = nodeAt(text, section);
      if (servers?.type === "TOMLKeyValue") {
        return insertFirst(text, servers, `${SERVER_NAME} = { ${pairs.join(", ")} }`);
      }
      const table = [`[${section}.${SERVER_NAME}]`, ...pairs].join(newline);
      if (text === "") return table + newline;
      return text + (text.endsWith("\n") ? newline + table + newline : newline + newline + table);
    }
    return Object.entries(wanted).reduceRight((edited, [key, value]) => {
      const old = nodeAt(edited, section, SERVER_NAME, key);
      if (old?.type !== "TOMLKeyValue") return addPair(edited, section, `${key} = ${show(value)}`);
      if (key === "env_vars") {
        const missing = (value as string[]).filter((name) => !entry.env_vars!.includes(name));
        return missing.length > 0 ? insertFirst(edited, old, missing.map(show).join(", ")) : edited;
      }
      return isDeepStrictEqual(getStaticTOMLValue(old.value), value)
        ? edited
        : splice(edited, ...old.value.range, show(value));
    }, text);
  },

  remove(text, section) {
    const [first] = below(text, section, SERVER_NAME);
    if (!first) return text;
    const rest = without(text, first.node);
    return rest === "" ? undefined : this.remove(rest, section);
  },
};
