/** Sorts the matches of a query by what their capture names mean. docs/extending.md lists the names. */

import type { Node, QueryMatch } from "web-tree-sitter";
import { countLeading } from "../../base/collections.ts";
import type { Match } from "../../languages/language.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../../model/tags.ts";

const SPAN_ROLES = [
  "comment",
  "decorator",
  "elided",
  "prose",
  "code",
  "deferred",
  "private",
  "ignored",
  "export",
  "local",
] as const;
export type SpanRole = (typeof SPAN_ROLES)[number];

export interface CapturedSpan {
  readonly role: SpanRole;
  readonly start: number;
  readonly end: number;
}

/** A node that lends its opening words to the definitions inside it, as `export` and `const` do. */
export interface Wrapper {
  readonly node: Node;
  /** Where the first wrapped node starts. */
  wordsEnd: number;
}

class NodeMatch implements Match {
  readonly start: number;
  readonly end: number;

  constructor(readonly node: Node, private readonly match: QueryMatch) {
    this.start = node.startIndex;
    this.end = node.endIndex;
  }

  get patternIndex(): number {
    return this.match.patternIndex;
  }

  capture(name: string): Node | undefined {
    return this.match.captures.find((capture) => capture.name === name)?.node;
  }

  property(key: string): string | undefined {
    return this.match.setProperties?.[key] ?? undefined;
  }
}

export interface DefinitionMatch {
  readonly kind: DefinitionKind;
  readonly nameNode: Node;
  readonly match: NodeMatch;
}

/** Every list is in order of position, outer before inner. */
export interface Captures {
  readonly definitions: readonly DefinitionMatch[];
  readonly imports: readonly NodeMatch[];
  readonly namespaces: readonly NodeMatch[];
  readonly spans: readonly CapturedSpan[];
  /** By the id of the wrapped node. */
  readonly wrappers: ReadonlyMap<number, Wrapper>;
  readonly namesSeen: ReadonlySet<string>;
}

const KIND_OF_CAPTURE = new Map(DEFINITION_KINDS.map((kind) => [`definition.${kind}`, kind]));
const ROLE_OF_CAPTURE = new Map<string, SpanRole>(SPAN_ROLES.map((role) => [role, role]));

export function sortCaptures(
  matches: readonly QueryMatch[],
  markup: readonly [number, number][] = [],
): Captures {
  const sorter = new Sorter();
  for (const [start, end] of markup) sorter.spans.push({ role: "prose", start, end });
  for (const match of matches) sorter.add(match);
  return sorter.finish();
}

class Sorter {
  readonly spans: CapturedSpan[] = [];
  readonly #definitionsByName = new Map<number, DefinitionMatch>();
  readonly #imports: NodeMatch[] = [];
  readonly #namespaces: NodeMatch[] = [];
  readonly #wrappers = new Map<number, Wrapper>();
  readonly #wrappersById = new Map<number, Wrapper>();
  readonly #namesSeen = new Set<string>();

  add(match: QueryMatch): void {
    for (const { name, node } of match.captures) {
      this.#namesSeen.add(name);
      const role = ROLE_OF_CAPTURE.get(name);
      const kind = KIND_OF_CAPTURE.get(name);
      if (role !== undefined) this.spans.push({ role, start: node.startIndex, end: node.endIndex });
      else if (kind !== undefined) this.#addDefinition(kind, new NodeMatch(node, match));
      else if (name === "import") this.#imports.push(new NodeMatch(node, match));
      else if (name === "namespace") this.#namespaces.push(new NodeMatch(node, match));
      else if (name === "wrapper") this.#addWrapper(node, match);
    }
  }

  finish(): Captures {
    return {
      definitions: [...this.#definitionsByName.values()].sort((a, b) =>
        byPosition(a.match, b.match) || a.nameNode.startIndex - b.nameNode.startIndex
      ),
      imports: this.#imports.sort(byPosition),
      namespaces: this.#namespaces.sort(byPosition),
      spans: this.spans.sort(byPosition),
      wrappers: this.#wrappers,
      namesSeen: this.#namesSeen,
    };
  }

  #addDefinition(kind: DefinitionKind, match: NodeMatch): void {
    const nameNode = match.capture("name") ?? match.node.childForFieldName("name");
    if (nameNode === null) return;
    const rival = this.#definitionsByName.get(nameNode.startIndex);
    if (rival === undefined || match.patternIndex < rival.match.patternIndex) {
      this.#definitionsByName.set(nameNode.startIndex, { kind, nameNode, match });
    }
  }

  #addWrapper(node: Node, { captures }: QueryMatch): void {
    const wrapped = captures.find(({ name }) => name === "wrapped" || KIND_OF_CAPTURE.has(name))?.node;
    if (wrapped === undefined) return;
    const wrapper = this.#wrappersById.get(node.id) ?? { node, wordsEnd: Infinity };
    wrapper.wordsEnd = Math.min(wrapper.wordsEnd, wrapped.startIndex);
    this.#wrappersById.set(node.id, wrapper);
    this.#wrappers.set(wrapped.id, wrapper);
  }
}

function byPosition(a: Omit<CapturedSpan, "role">, b: Omit<CapturedSpan, "role">): number {
  return a.start - b.start || b.end - a.end;
}

/** Tells whether an offset lies in a span of this role. */
export function spansWithRole({ spans }: Captures, role: SpanRole): (offset: number) => boolean {
  const outermost: CapturedSpan[] = [];
  for (const span of spans) {
    if (span.role === role && span.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(span);
  }
  return (offset) => {
    const count = countLeading(outermost.length, (index) => outermost[index].start <= offset);
    return count > 0 && offset < outermost[count - 1].end;
  };
}
