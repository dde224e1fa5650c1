/** Text without its layout. Stored anchors depend on every rule here, so a rule can change only with the format. */
import { createHash } from "../base/hashing.ts";
import type { LineSpan } from "../model/line_span.ts";

/** Where formatters swap quotes, or drop semicolons, without changing the meaning. */
const QUOTES_ALIKE = /\.(pyi?|ipynb|[cm]?[jt]sx?|vue|svelte)$/i;
const SEMICOLONS_OPTIONAL = /\.([cm]?[jt]sx?|vue|svelte)$/i;
/** The comma that a formatter adds when it wraps a list. */
const WRAPPING_COMMA = /,(?=[ \t]*\n\s*[)\]}>])/g;

export function digest(text: string, length = 16): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}

export class SqueezedText {
  readonly lines: number;
  readonly #text: string;
  /** Where each line starts in `#text`, counting from line 1, then where the last one ends. */
  readonly #starts: Int32Array;

  constructor(text: string, path: string) {
    let plain = text.replace(/\n$/, "").replace(WRAPPING_COMMA, "").replace(/[^\S\n]+/g, "");
    if (QUOTES_ALIKE.test(path)) plain = plain.replaceAll("'", '"');
    if (SEMICOLONS_OPTIONAL.test(path)) plain = plain.replaceAll(";", "");
    const lines = plain.split("\n");
    this.lines = text === "" ? 0 : lines.length;
    this.#text = lines.join("");
    this.#starts = new Int32Array(lines.length + 2);
    lines.forEach((line, i) => this.#starts[i + 2] = this.#starts[i + 1] + line.length);
  }

  /** Without a final comma, which comes and goes with the lines that follow. */
  textOf({ start, end }: LineSpan): string {
    if (start > this.lines) return "";
    return this.#text.slice(this.#starts[start], this.#starts[Math.min(end, this.lines) + 1]).replace(
      /,$/,
      "",
    );
  }

  /** The span without blank lines at its ends. */
  trim({ start, end }: LineSpan): LineSpan {
    while (start < end && this.#isBlank(start)) start++;
    while (end > start && this.#isBlank(end)) end--;
    return { start, end };
  }

  /** Short hashes of the nearest lines with text, before and after. */
  around({ start, end }: LineSpan): [string, string] {
    const nearest = (line: number, step: number) => {
      while (line >= 1 && line <= this.lines && this.#isBlank(line)) line += step;
      return digest(line < 1 ? "" : this.textOf({ start: line, end: line }), 4);
    };
    return [nearest(start - 1, -1), nearest(end + 1, 1)];
  }

  /** Every run of whole lines with this fingerprint. A brace may have moved onto its first or last line. */
  find(hash: string, length: number): LineSpan[] {
    const found: LineSpan[] = [];
    let end = 1;
    for (let start = 1; start <= this.lines && length > 0; start++) {
      if (this.#isBlank(start)) continue;
      const first = this.#starts[start];
      const hasBrace = "{}".includes(this.#text[first]) && first + 1 < this.#starts[start + 1];
      for (const from of hasBrace ? [first, first + 1] : [first]) {
        const to = from + length;
        while (end <= this.lines && this.#starts[end + 1] < to) end++;
        if (end > this.lines) return found;
        const rest = this.#starts[end + 1] - to;
        const endsLine = rest === 0 || (rest === 1 && ",{".includes(this.#text[to]));
        if (endsLine && digest(this.#text.slice(from, to)) === hash) found.push({ start, end });
      }
    }
    return found;
  }

  #isBlank(line: number): boolean {
    return this.#starts[line] === this.#starts[line + 1];
  }
}
