/** The types that a docblock gives, where the code's own say less. */

import type { Node } from "web-tree-sitter";
import { memoize } from "../../base/collections.ts";
import { between, childOfType, codeIn, type Marker, type Range } from "../marker.ts";
import { qualifiedName } from "./qualified_names.ts";

const TAG = /@(?:phpstan-|psalm-)?(var|param|return|property(?:-read)?|mixin)[ \t]+/g;
const TYPE_NAME = /\??(\$this|\\?[A-Za-z_][\w\\-]*)/y;
const VARIABLE = /[ \t]+&?(?:\.\.\.)?(\$\w+)/y;
const SAYS_LITTLE = /^\??(?:array|iterable|mixed|object|self)$/;
const DEEPEST = 8;

/** What these stand for is not followed. */
const typeVariablesIn = memoize((marker: Marker) =>
  new Set(marker.text.matchAll(/@[\w-]*(?:template[\w-]*|-type) +(\w+)/g).map(([, name]) => name))
);

export function expandDocblock(comment: Node, marker: Marker): void {
  const text = marker.textOf(comment), next = comment.nextNamedSibling;
  for (const { 0: head, 1: tag, index } of text.matchAll(TAG)) {
    const reader = new TypeReader(text, comment.startIndex, index + head.length, marker),
      type = reader.union(0);
    const variable = reader.word(VARIABLE), name = variable && marker.textOf(variable);
    if (!type) continue;
    // Each is a use, whether or not it says more than the code.
    marker.make("member", type, { of: type, name: marker.word(type, "") }, { path: true });
    const isBetter = (holder: Node, field = "type") => {
      const own = holder.childForFieldName(field), written = own && marker.textOf(own).replace("?", "");
      return !written || SAYS_LITTLE.test(written) || marker.textOf(type).startsWith(`${written}<`);
    };
    if (tag === "var" && next?.type === "property_declaration") {
      const element = childOfType(next, "property_element")!;
      if (isBetter(next)) {
        marker.mark({ variable: element, name: element.firstNamedChild!.lastNamedChild, type });
      }
    } else if (tag === "var") {
      const assignment = next?.firstNamedChild, left = assignment?.childForFieldName("left");
      if (left?.type === "variable_name" && (name ?? marker.textOf(left)) === marker.textOf(left)) {
        marker.mark({ variable: assignment, name: left, type }, { loose: true });
      } else if (variable) marker.make("narrowing", comment, { name: variable, type });
    } else if (tag === "return" && /^(?:method_declaration|function_definition)$/.test(next?.type ?? "")) {
      if (isBetter(next!, "return_type")) marker.mark({ function: next, type });
    } else if (tag === "param") {
      const parameter = codeIn(next?.childForFieldName("parameters"))
        .find((each) => each.childForFieldName("name")?.text === name && each.type !== "variadic_parameter");
      if (!parameter || !isBetter(parameter)) continue;
      const own = parameter.childForFieldName("name")!;
      marker.mark({ parameter, name: own, type });
      if (parameter.type.startsWith("property")) {
        marker.mark({ field: parameter, name: own.lastNamedChild, type });
      }
    } else if (next?.type === "class_declaration" || next?.type === "trait_declaration") {
      if (tag === "mixin") marker.mark({ class: next, supertype: type });
      else if (name && tag !== "return") {
        const place = next.childForFieldName("body")!;
        marker.make("variable", place, { name: marker.word(place, name.slice(1)), type });
      }
    }
  }
}

/** Reads `?A`, `A|B`, `A[]` and `array<int, A>`. */
class TypeReader {
  constructor(
    private readonly text: string,
    private readonly offset: number,
    private at: number,
    private readonly marker: Marker,
  ) {}

  /** The first group of a sticky pattern, which ends it. */
  word(pattern: RegExp): Node | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[1];
    if (found === undefined) return undefined;
    this.at = pattern.lastIndex;
    return this.marker.word({
      startIndex: this.offset + this.at - found.length,
      endIndex: this.offset + this.at,
    });
  }

  union(depth: number): Node | undefined {
    const item: Node[] = [];
    do {
      const next = depth < DEEPEST ? this.#single(depth) : undefined;
      if (!next) return undefined;
      item.push(next);
    } while (this.#takes("|") || this.#takes("&"));
    // In `Collection|Cart[]`, the second says what the first holds.
    const list = item.find((each) => this.marker.textOf(each).endsWith("[]"));
    if (list && item.length === 2 && /Collection$/.test(this.marker.textOf(item[item[0] === list ? 1 : 0]))) {
      return list;
    }
    return item.length > 1 ? this.marker.make("either", between(item[0], item.at(-1)!), { item }) : item[0];
  }

  #single(depth: number): Node | undefined {
    const { marker } = this, word = this.word(TYPE_NAME);
    if (!word) return undefined;
    let type = this.#named(word);
    if (this.#takes("<")) {
      const items: Node[] = [];
      do items.push(this.union(depth + 1) ?? marker.word(word, "")); while (
        this.#takes(", ") || this.#takes(",")
      );
      this.#takes(">");
      type = marker.make("generic", this.#from(word), {
        value: type,
        type_arguments: marker.group(word, items),
      });
    }
    while (this.#takes("[]")) {
      type = marker.make("builtin", this.#from(word), { item: marker.make("instance", type, { type }) });
    }
    return type;
  }

  #named(word: Node): Node {
    const written = this.marker.textOf(word);
    if (written.includes("\\")) return qualifiedName(word, this.marker);
    if (typeVariablesIn(this.marker).has(written)) return this.marker.word(word, "mixed");
    return /^(?:non-empty-)?list$/.test(written) ? this.marker.word(word, "array") : word;
  }

  #from({ startIndex }: Range): Range {
    return { startIndex, endIndex: this.offset + this.at };
  }

  #takes(mark: string): boolean {
    const isThere = this.text.startsWith(mark, this.at);
    if (isThere) this.at += mark.length;
    return isThere;
  }
}
