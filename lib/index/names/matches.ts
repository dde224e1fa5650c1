/** Sorts the matches of a query in `queries/names/`. docs/extending.md lists the captures. */

import type { Node, QueryMatch } from "web-tree-sitter";
import { append } from "../../base/collections.ts";
import { OPERATORS, SCOPE_KINDS } from "../../model/syntax.ts";

const EXPRESSIONS = [
  ...OPERATORS,
  "member",
  "call",
  "generic",
  "index",
  "tuple",
  "either",
  "both",
  "builtin",
  "same",
  "module",
  "record",
  "pair",
  "text",
  "sum",
  "list",
  "absolute",
] as const;
const DECLARATIONS = [
  "variable",
  "parameter",
  "field",
  "assignment",
  "export",
  "type_parameter",
  "bound",
  "using",
  "narrowing",
  "compared",
] as const;
const MARKS = [
  "word",
  "callable",
  "invoked",
  "token",
  "label",
  "keyword",
  "attribute",
  "nested",
  "import",
  "result",
] as const;

export type ExpressionKind = (typeof EXPRESSIONS)[number];
export type DeclarationKind = (typeof DECLARATIONS)[number];
type Kind = ExpressionKind | DeclarationKind | (typeof SCOPE_KINDS)[number];

/** All that the patterns say of one node. */
export class Captured<K extends Kind = Kind> {
  readonly #matches: QueryMatch[] = [];

  constructor(readonly kind: K, readonly node: Node) {}

  add(match: QueryMatch): void {
    this.#matches.push(match);
  }

  part(role: string): Node | undefined {
    for (const { captures } of this.#matches) {
      for (const { name, node } of captures) if (name === role) return node;
    }
  }

  parts(role: string): Node[] {
    return this.#matches.flatMap(({ captures }) => captures.filter(({ name }) => name === role)).map((
      { node },
    ) => node);
  }

  has(key: string): boolean {
    return this.property(key) !== undefined;
  }

  /** The value of `#set! key value`; "" for `#set! key`. */
  property(key: string): string | undefined {
    for (const { setProperties } of this.#matches) {
      if (setProperties && key in setProperties) return setProperties[key] ?? "";
    }
  }
}

export interface Matches {
  readonly scopes: Captured<(typeof SCOPE_KINDS)[number]>[];
  readonly declarations: Captured<DeclarationKind>[];
  /** By the id of the node. Of two kinds for one node, the earlier pattern's wins. */
  readonly expressions: Map<number, Captured<ExpressionKind>>;
  readonly marks: Map<(typeof MARKS)[number], Node[]>;
}

const GROUP_OF = new Map<string, keyof Matches>([
  ...SCOPE_KINDS.map((kind) => [kind, "scopes"] as const),
  ...DECLARATIONS.map((kind) => [kind, "declarations"] as const),
  ...EXPRESSIONS.map((kind) => [kind, "expressions"] as const),
  ...MARKS.map((kind) => [kind, "marks"] as const),
]);

export function sortMatches(all: readonly QueryMatch[]): Matches {
  const marks = new Map<string, Node[]>();
  const groups = { scopes: new Map<string, Captured>(), declarations: new Map<string, Captured>() };
  const expressions = new Map<number, Captured>(), firstPatterns = new Map<number, number>();
  for (const match of all) {
    for (const { name, node } of match.captures) {
      const group = GROUP_OF.get(name), kind = name as Kind;
      if (group === "marks") append(marks, name, node);
      else if (group === "expressions") {
        if (expressions.get(node.id)?.kind !== kind) {
          if (firstPatterns.get(node.id)! < match.patternIndex) continue;
          firstPatterns.set(node.id, match.patternIndex);
          expressions.set(node.id, new Captured(kind, node));
        }
        expressions.get(node.id)!.add(match);
      } else if (group) {
        // One node may declare several names, as `var a, b int` does.
        const declared = group === "declarations" &&
          match.captures.find((each) => each.name === "name")?.node.id;
        const key = `${name} ${node.id} ${declared}`;
        if (!groups[group].has(key)) groups[group].set(key, new Captured(kind, node));
        groups[group].get(key)!.add(match);
      }
    }
  }
  return {
    scopes: [...groups.scopes.values()],
    declarations: [...groups.declarations.values()],
    expressions,
    marks,
  } as Matches;
}
