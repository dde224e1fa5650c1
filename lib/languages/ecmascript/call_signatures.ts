const INDENTED_TYPE_PARAMETERS = /^[ \t]+<(?=$|(?:const )?[A-Z]\w*(?: extends |,| = |>\())/gm;
const COMMENT_LINE = /^(?:\/[/*]|\*|$)/;

/**
 * Without semicolons, the grammar reads a generic call signature as type arguments of the member above it,
 * and loses the whole interface. A semicolon in place of one space of the indentation parts the two.
 */
export function separateCallSignatures(text: string): string {
  return text.replace(
    INDENTED_TYPE_PARAMETERS,
    (opening, offset: number) => endsMember(codeLineAbove(text, offset)) ? `;${opening.slice(1)}` : opening,
  );
}

function endsMember(line: string): boolean {
  return /(?:[\w\])}]|[^=]>|^>)$/.test(line) && !/\b(?:interface|class|function|type) \w+$/.test(line);
}

function codeLineAbove(text: string, lineStart: number): string {
  while (lineStart > 1) {
    const end = lineStart - 1;
    lineStart = text.lastIndexOf("\n", end - 1) + 1;
    const line = text.slice(lineStart, end).trim();
    if (!COMMENT_LINE.test(line)) return line;
  }
  return "";
}
