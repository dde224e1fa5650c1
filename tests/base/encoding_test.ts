import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodeText } from "../../lib/base/encoding.ts";
import { countLines } from "../../lib/base/text.ts";
import { ENCODINGS } from "../support/encodings.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("a text decodes the same however it was saved", () => {
  const text = "# café\ndef größe():\n    return 1\n";
  for (const [name, save] of Object.entries(ENCODINGS)) assert.equal(decodeText(save(text)), text, name);
});

Deno.test("U+FFFD, astral characters, a NUL in a literal and an empty file are text", () => {
  for (const text of ["a = '\uFFFD'\n", "// → — π 🍪\n", `${"let a = 1;\n".repeat(20)}split("\0");\n`, ""]) {
    assert.equal(decodeText(Buffer.from(text)), text);
  }
});

Deno.test("a lone CR ends no line in a file with LFs, as for git", async () => {
  using repo = Scratch.repo({ "a.py": "x = 1 # a\rb\n\ndef later():\n    return 1\n" });
  await using tools = new Harness(repo);
  assert.equal(repo.git("grep", "-n", "def later"), "a.py:3:def later():\n");
  assert.equal((await tools.json("find_symbol", { name: "later" })).definitions[0].line, 3);
  assert.equal((await tools.json("project_search", { query: "def later" })).data.matches[0].line, 3);
});

Deno.test("a legacy encoding is named wherever the file's text is shown or could hide a match", async () => {
  const hex = (text) => Buffer.from(text, "hex");
  for (const word of [hex("cff0e8e2e5f2"), hex("93fa967b8cea")]) {
    const file = Buffer.concat([
      Buffer.from('# coding: cp1251\ndef greet():\n    return "'),
      word,
      Buffer.from('"\n'),
    ]);
    using repo = Scratch.repo({ "other.py": "def other(): pass\n" });
    repo.write({ "old.py": file });
    await using tools = new Harness(repo);
    for (
      const [tool, args] of [
        ["project_get_file", { file_path: "old.py" }],
        ["project_search", { query: "return" }],
        ["project_search", { query: "Привет" }],
        ["find_symbol", { name: "greet", include_body: true }],
        ["project_overview", {}],
        ["project_diff", {}],
      ]
    ) assert.match(await tools.text(tool, args), /old\.py: It is not UTF-8/, tool);
    assert.doesNotMatch(await tools.text("find_symbol", { name: "other" }), /UTF-8/);
    repo.commit("Add it");
    assert.match(await tools.text("project_diff", { commit: "HEAD" }), /old\.py: It is not UTF-8/);
  }
});

Deno.test("source in UTF-16 without a byte order mark is named, not taken for empty", async () => {
  using repo = Scratch.repo({ "a.py": Buffer.from("def f():\n    pass\n", "utf16le") });
  await using tools = new Harness(repo);
  assert.match(await tools.text("get_repo_map"), /a\.py: not parsed: .*UTF-16 without a byte order mark/);
  assert.match(await tools.text("project_search", { query: "pass" }), /a\.py: Not searched/);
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
