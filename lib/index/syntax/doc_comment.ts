/** Finds the line that sums up a definition in the comments above it. */

const OPENING_MARK = /^(?:\/\*+!?|\/\/+|\*+(?!\/)|#+[:']?|--+(?: ?\|)?)/;
/** Addressed to a tool, or about the whole file. */
const NOT_DOCUMENTATION =
  /^(?:!|go:|\+build|nolint|eslint-|@ts-|prettier-|biome-|deno-(?:lint|fmt)|noqa|shellcheck |frozen_string_literal|rubocop:|swiftlint:|MARK:|:nodoc:|type:|pylint:|NOLINT|SPDX-|Copyright\b|-\*-|<reference |<inheritdoc|\{@inheritDoc\}$)/;
const SUMMARY_TAG = /^[@\\](?:brief|notice|title|summary|description|desc)\s+/;
const MAX_LINE = 1000;

/** The first line of the comment nearest to the definition. A run of line comments counts as one. */
export function docOf(comments: readonly string[]): string {
  let end = comments.length;
  while (end > 0) {
    let start = end - 1;
    const mark = markOf(comments[start]);
    while (mark !== "/*" && start > 0 && markOf(comments[start - 1]) === mark) start--;
    const doc = firstLineOf(comments.slice(start, end).join("\n"));
    if (doc !== "") return doc;
    end = start;
  }
  return "";
}

function markOf(comment: string): string {
  return /^(?:\/\*|\/\/[/!]?)/.exec(comment)?.[0] ?? "";
}

function firstLineOf(comment: string): string {
  for (const [rawLine] of comment.matchAll(/[^\n]+/g)) {
    const line = rawLine.trim().slice(0, MAX_LINE).replace(/\*+\/$/, "").replace(OPENING_MARK, "").trim();
    if (NOT_DOCUMENTATION.test(line)) continue;
    const words = withoutMarkup(line);
    if (/^@(?:param|returns?|throws|template|author|since|see|example)\b/.test(words)) return "";
    if (/[\p{L}\p{N}]/u.test(words)) return words;
  }
  return "";
}

function withoutMarkup(line: string): string {
  return line
    .replace(SUMMARY_TAG, "")
    .replace(/\{@(?:code|link|linkplain|literal) +([^}]*)\}/g, "$1")
    .replace(/<(?:see|paramref|typeparamref) \w+="([^"]*)" ?\/>/g, "$1")
    .replace(/<\/?(?:summary|para|p|c)>/g, "")
    .trim();
}
