import { Buffer } from "node:buffer";

const crlf = (text: string) => text.replaceAll("\n", "\r\n");

/** The ways in which editors save a text. */
export const ENCODINGS: Record<string, (text: string) => Uint8Array> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with BOM": (text) => Buffer.from(`\uFEFF${text}`),
  "CRLF": (text) => Buffer.from(crlf(text)),
  "lone CR": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16LE with BOM and CRLF": (text) => Buffer.from(`\uFEFF${crlf(text)}`, "utf16le"),
  "UTF-16BE with BOM": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};
