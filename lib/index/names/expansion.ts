/** Runs a language's expanders, which add matches and the nodes that its grammar lacks. */

import type { Node, QueryMatch } from "web-tree-sitter";
import { lazy } from "../../base/collections.ts";
import { lineFinder } from "../../base/text.ts";
import type { Expander, Marker, Parts, Properties, Range } from "../../languages/marker.ts";

const PREFIX = "expand.";

/** It has as much of a node as the readers look at. */
class MadeNode {
  readonly type = "made";
  readonly parent = null;

  constructor(
    readonly id: number,
    readonly startIndex: number,
    readonly endIndex: number,
    private readonly lineOf: () => (offset: number) => number,
    readonly namedChildren: readonly Node[] = [],
    readonly impliedText?: string,
  ) {}

  get childCount(): number {
    return this.namedChildren.length;
  }

  get startPosition(): { row: number } {
    return { row: this.lineOf()(this.startIndex) - 1 };
  }

  get endPosition(): { row: number } {
    return { row: this.lineOf()(this.endIndex) - 1 };
  }
}

/** The text of a word that is not written. */
export function impliedTextOf(node: Range): string | undefined {
  return node instanceof MadeNode ? node.impliedText : undefined;
}

export function expand(
  matches: QueryMatch[],
  text: string,
  expanders: Readonly<Record<string, Expander>> | undefined,
): QueryMatch[] {
  if (!expanders) return matches;
  const added: QueryMatch[] = [], lineOf = lazy(() => lineFinder(text));
  let lastId = 0;
  const nodeAt = ({ startIndex, endIndex }: Range, children?: readonly Node[], implied?: string) =>
    new MadeNode(--lastId, startIndex, endIndex, lineOf, children, implied) as unknown as Node;
  const marker: Marker = {
    text,
    textOf: (range) => impliedTextOf(range) ?? text.slice(range.startIndex, range.endIndex),
    mark: (parts, properties) => void added.push(matchOf(parts, properties)),
    make(kind, range, parts, properties) {
      const node = nodeAt(range);
      marker.mark({ ...parts, [kind]: node }, properties);
      return node;
    },
    word: (range, implied) => nodeAt(range, [], implied),
    group: nodeAt,
  };
  for (const { captures } of matches) {
    for (const { name, node } of captures) {
      if (name.startsWith(PREFIX)) expanders[name.slice(PREFIX.length)](node, marker);
    }
  }
  return added.concat(matches);
}

function matchOf(parts: Parts, properties: Properties = {}): QueryMatch {
  const captures = [], setProperties: Record<string, string> = {}, patternIndex = -1;
  for (const name in parts) {
    for (const node of [parts[name] ?? []].flat()) captures.push({ name, node, patternIndex });
  }
  for (const key in properties) {
    const value = properties[key];
    if (value !== undefined && value !== false) setProperties[key] = value === true ? "" : value;
  }
  return { pattern: patternIndex, patternIndex, captures, setProperties };
}
