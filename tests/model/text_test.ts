import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { countLines, decodeText } from "../../lib/model/text.ts";
import { ENCODINGS } from "../support/encodings.ts";

Deno.test("a text decodes the same however it was saved", () => {
  const text = "# café\ndef größe():\n    return 1\n";
  for (const [name, save] of Object.entries(ENCODINGS)) assert.equal(decodeText(save(text)), text, name);
});

Deno.test("U+FFFD, astral characters, a NUL in a literal and an empty file are text", () => {
  for (const text of ["a = '\uFFFD'\n", "// → — π 🍪\n", `${"let a = 1;\n".repeat(20)}split("\0");\n`, ""]) {
    assert.equal(decodeText(Buffer.from(text)), text);
  }
});

Deno.test("one stray byte does not turn UTF-8 into Latin-1", () => {
  assert.equal(decodeText(Buffer.concat([Buffer.from("中文 "), Buffer.of(0xff)])), "中文 \uFFFD");
});

Deno.test("binary content is not text", () => {
  const samples = [
    Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"),
    Buffer.from("0061736d01000000", "hex"),
    Buffer.from("fffe0000610000006200000000", "hex"),
    new Uint8Array(100),
    new Uint8Array(new Uint16Array([1, 2, 3, 4, 5, 6]).buffer),
    Uint8Array.from({ length: 255 }, (_, at) => at + 1),
  ];
  for (const bytes of samples) assert.equal(decodeText(bytes), undefined);
});

Deno.test("lines are counted with or without a final newline", () => {
  assert.deepEqual(["", "a", "a\n", "a\nb", "\n\n"].map(countLines), [0, 1, 1, 2, 2]);
});
