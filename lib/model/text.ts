/** The one decoder. Every reader of a file's text goes through it. */

const SAMPLE_BYTES = 8192;
const strictUtf8 = new TextDecoder("utf-8", { fatal: true });

/** The text, without a byte order mark and with "\n" for every line end. Undefined for a binary file. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeCharacters(bytes);
  return text?.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** A last line counts whether or not it ends with a newline. */
export function countLines(text: string): number {
  return countOf("\n", text) + (text === "" || text.endsWith("\n") ? 0 : 1);
}

export function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** The byte order of a file in UTF-16, for those who append to it. */
export function utf16OrderOf(bytes: Uint8Array): "le" | "be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "be";
  const encoding = unmarkedUtf16(bytes.subarray(0, SAMPLE_BYTES));
  return encoding === undefined ? undefined : encoding === "utf-16le" ? "le" : "be";
}

function decodeCharacters(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return decodeUtf16(bytes, "utf-16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return decodeUtf16(bytes, "utf-16be");
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const hasNul = sample.includes(0);
  if (hasNul) {
    const encoding = unmarkedUtf16(sample);
    if (encoding) return decodeUtf16(bytes, encoding);
  }
  try {
    const text = strictUtf8.decode(bytes);
    // Source code may hold a raw NUL in a string literal.
    return hasNul && !isPrintable(text) ? undefined : text;
  } catch {
    return hasNul ? undefined : decodeInvalidUtf8(bytes);
  }
}

function decodeInvalidUtf8(bytes: Uint8Array): string | undefined {
  const lenient = new TextDecoder().decode(bytes);
  if (!isPrintable(lenient)) return undefined;
  let sound = 0, broken = 0;
  for (let i = 0; i < lenient.length; i++) {
    const code = lenient.charCodeAt(i);
    if (code === 0xfffd) broken++;
    else if (code > 0x7f) sound++;
  }
  // UTF-8 with a stray byte stays UTF-8; Latin-1 almost never forms a valid sequence.
  const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return marked || sound > broken ? lenient : new TextDecoder("latin1").decode(bytes);
}

function decodeUtf16(bytes: Uint8Array, encoding: string): string | undefined {
  const text = new TextDecoder(encoding).decode(bytes);
  return isPrintable(text) ? text : undefined;
}

/** Mostly-ASCII text in UTF-16 has a zero in every other byte. */
function unmarkedUtf16(sample: Uint8Array): string | undefined {
  if (sample.length % 2 === 1 || sample.length < 4) return undefined;
  const zeros = [0, 0];
  for (let i = 0; i < sample.length; i++) if (sample[i] === 0) zeros[i & 1]++;
  const [even, odd] = zeros;
  if (Math.max(even, odd) < sample.length / 4 || Math.min(even, odd) > sample.length / 40) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

/** Whether at most one character in a hundred is a control character that text has no use for. */
function isPrintable(text: string): boolean {
  const length = Math.min(text.length, SAMPLE_BYTES);
  let controls = 0;
  for (let i = 0; i < length; i++) {
    const code = text.charCodeAt(i);
    if (code < 9 || (code > 13 && code < 32 && code !== 26 && code !== 27)) controls++;
  }
  return controls * 100 <= length;
}

/** At most `length` characters, the last an ellipsis. A pair of surrogates is never split. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}
