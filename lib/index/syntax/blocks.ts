/** Finds blocks by indentation, which still holds where a grammar has lost its way. */

/** Rows, counted from 0. Both belong to the block. */
export interface Block {
  readonly first: number;
  readonly last: number;
}

/** A line that goes on with the block above it, though it is indented no further. */
const CONTINUATION =
  /^\s*(?:[{})\]>]|"""|(?:end|fi|done|esac|where|else|elsif|elif|when|catch|except|rescue|ensure|finally)\b)/;
/** A directive, a comment or a label, which may stand at the margin in the middle of a block. */
const OUTDENTED = /^(?:#(?!\[)|\/\/|\w+:\s*$)/;
/** Left behind, this would pass to the next definition. */
const DECORATOR = /^\s*(?:@(?!end\b)[\w.:]+(?:\(|\s*$)|#?\[)/;

/**
 * A row with its decorators, the deeper rows below it and the row that closes them.
 * `isInToken` tells the later rows of a string or a comment, whose indentation means nothing.
 */
export function blockAt(lines: readonly string[], row: number, isInToken: (row: number) => boolean): Block {
  const indentOf = (at: number) => OUTDENTED.test(lines[at]) ? -1 : lines[at].search(/\S/);
  const continues = (at: number, indent: number) =>
    indentOf(at) < 0 || indentOf(at) > indent ||
    (indentOf(at) === indent && CONTINUATION.test(lines[at])) || isInToken(at);
  const headOf = (at: number, indent: number) => {
    while (at > 0 && continues(at, indent)) at--;
    return at;
  };

  if (indentOf(row) < 0) return { first: row, last: row };
  let first = headOf(row, indentOf(row)), last = row;
  const indent = indentOf(first);
  for (let at = row + 1; at < lines.length && continues(at, indent); at++) if (indentOf(at) >= 0) last = at;
  while (first > 0) {
    const above = headOf(first - 1, indent);
    if (indentOf(above) !== indent || !DECORATOR.test(lines[above])) break;
    first = above;
  }
  return { first, last };
}
