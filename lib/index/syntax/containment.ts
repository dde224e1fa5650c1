/**
 * Keeps a parse error within the block that holds it. Tree-sitter's own recovery may swallow the next
 * definition, or give up on a whole class. So the block is blanked out and the text parsed again, until
 * no error is left. What the first parse made of the blanked blocks still counts.
 */

import type { Node, QueryMatch, Tree } from "web-tree-sitter";
import { type Block, blockAt } from "./blocks.ts";

/** A file with more damaged blocks keeps its first parse. */
const MAX_HOLES = 32;
/** Of the first parse's matches. That parse makes some up, so a sound repair may have a few less. */
const LEAST_SHARE_KEPT = 0.75;

export interface Repair {
  /** Free of errors. The caller deletes it. */
  readonly tree: Tree;
  /** The blocks that it leaves out. */
  readonly holes: readonly Block[];
}

/** Undefined where the errors did no harm outside their blocks, or cannot be removed. */
export function repair(
  damaged: Tree,
  text: string,
  reparse: (text: string, edited: Tree) => Tree | null,
): Repair | undefined {
  const lines = text.split("\n"), starts = [0];
  if (followsIndentation(damaged, lines)) return undefined;
  for (const line of lines) starts.push(starts.at(-1)! + line.length + 1);
  const markChanged = (tree: Tree, { first, last }: Block) => {
    const end = starts[last + 1] - 1, endPosition = { row: last, column: lines[last].length };
    tree.edit({
      startIndex: starts[first],
      oldEndIndex: end,
      newEndIndex: end,
      startPosition: { row: first, column: 0 },
      oldEndPosition: endPosition,
      newEndPosition: endPosition,
    });
  };

  let tree: Tree | null = damaged.copy(), holes: Block[] = [];
  for (let count = 0; tree?.rootNode.hasError && count < MAX_HOLES; count++) {
    const hole = firstDamagedBlock(tree, lines);
    if (hole === undefined) break;
    holes = [...holes.filter(({ first, last }) => first < hole.first || last > hole.last), hole];
    for (let row = hole.first; row <= hole.last; row++) lines[row] = " ".repeat(lines[row].length);
    const edited: Tree = tree;
    markChanged(edited, hole);
    tree = reparse(lines.join("\n"), edited);
    edited.delete();
  }

  if (tree && !tree.rootNode.hasError) {
    const before = damaged.copy(), rest = lines.join("\n");
    for (const hole of holes) markChanged(before, hole);
    const hasSpread = before.getChangedRanges(tree).some(({ startIndex, endIndex }) =>
      rest.slice(startIndex, endIndex).trim() !== ""
    );
    before.delete();
    if (hasSpread) return { tree, holes };
  }
  tree?.delete();
}

/** The matches of the repaired tree, and those of the damaged one that lie within a hole. */
export function matchesOf(
  damaged: Tree,
  { tree, holes }: Repair,
  query: (tree: Tree) => QueryMatch[],
): QueryMatch[] {
  const liesIn = ({ first, last }: Block, { captures }: QueryMatch) =>
    captures.every(({ node }) => node.startPosition.row >= first && lastRowOf(node) <= last);
  const first = query(damaged);
  const merged = query(tree).concat(first.filter((match) => holes.some((hole) => liesIn(hole, match))));
  // Blanking out a quote or a `<?php` turns code into text, which has no errors either.
  return merged.length > first.length * LEAST_SHARE_KEPT ? merged : first;
}

/** Whether each error is a few words within a line, and each node around one ends where its block does. */
function followsIndentation(tree: Tree, lines: readonly string[]): boolean {
  const pending = [tree.rootNode];
  for (let node; (node = pending.pop());) {
    const start = node.startPosition.row, end = lastRowOf(node);
    if (node.isError && (start < end || /[{}]|\bend\b/.test(node.text))) return false;
    if (start < end && node.id !== tree.rootNode.id) {
      const { first, last } = blockIn(tree, lines, end);
      if (first > start || last !== end) return false;
    }
    for (const child of node.children) if (child!.hasError) pending.push(child!);
  }
  return true;
}

function lastRowOf({ endPosition: { row, column } }: Node): number {
  return column === 0 ? row - 1 : row;
}

function blockIn({ rootNode }: Tree, lines: readonly string[], row: number): Block {
  return blockAt(lines, row, (at) => {
    const lineBreak = { row: at - 1, column: lines[at - 1].length };
    const node = rootNode.descendantForPosition(lineBreak, { row: at, column: 0 })!;
    // A line comment may hold its own line break.
    return !node.hasError &&
      (/string|heredoc/.test(node.type) || (/comment/.test(node.type) && lastRowOf(node) >= at));
  });
}

/** An error leaves the heads of the blocks around it unfinished too, so the innermost is the one to blame. */
function firstDamagedBlock(tree: Tree, lines: readonly string[]): Block | undefined {
  let block: Block | undefined, depth = -1;
  for (const row of damagedRows(tree.rootNode)) {
    if (block && row > block.last) break;
    const indent = lines[row]?.search(/\S/) ?? -1;
    if (indent <= depth) continue;
    depth = indent;
    block = blockIn(tree, lines, row);
  }
  return block;
}

/** In order, the rows where a token is missing or has found no place. */
function* damagedRows(root: Node): Generator<number> {
  const pending = [root];
  for (let node; (node = pending.pop());) {
    const children = node.hasError ? node.children as Node[] : [];
    const isLoose = (child: Node) => node.isError && !child.isNamed;
    const damaged = children.filter((child) => child.hasError || child.isError || isLoose(child));
    if (damaged.length === 0) yield node.startPosition.row;
    for (const child of damaged.reverse()) pending.push(child);
  }
}
