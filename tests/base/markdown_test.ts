import assert from "node:assert/strict";
import * as fc from "fast-check";
import { blocksIn, labelsIn, plainText } from "../../lib/base/markdown.ts";

Deno.test("blocks keep their lines, in lists and quotations too", () => {
  const text = `Title
=====
one
two

- [x] item

  \`\`\`sh
  make
    test
  \`\`\`
- [a]: no target, but words

> ## Quoted
> \`\`\`
> run
after

| a | b |
| - | - |
| 1 | 2 |

    indented

[a]: https://x.test "A"
<p align="center">
<!-- unseen
-->seen</p>
`;
  assert.deepEqual(blocksIn(text).map(({ line, kind, text, isQuoted }) => [line, kind, text, isQuoted]), [
    [1, "heading", "Title", false],
    [3, "paragraph", "one\ntwo", false],
    [6, "item", "item", false],
    [9, "code", "make\n  test", false],
    [12, "item", "[a]: no target, but words", false],
    [14, "heading", "Quoted", true],
    [16, "code", "run", true],
    [17, "paragraph", "after", false],
    [23, "code", "indented", false],
    [26, "html", '<p align="center">\n\nseen</p>', false],
  ]);
});

Deno.test("inline markup gives its words, and code and names stay as they are", () => {
  const defined = labelsIn("[Ref]: https://x.test\n");
  for (
    const [written, words, unlinked = words] of [
      ["_**a**_ *b* ~~c~~ 2 * 3 * 4", "a b c 2 * 3 * 4"],
      ["snake_case_name __init__ Vec<T> f(a, [b])", "snake_case_name __init__ Vec<T> f(a, [b])"],
      ["`*a* <b>` C\\# &amp;<br><b>d</b>", "`*a* <b>` C# & d"],
      ["[![badge](b.svg)](u) see [a](u_(1)) [b][c] [ref] <a href='u'>d</a>", "see a b ref d", "see"],
    ]
  ) {
    assert.equal(plainText(written, { defined }), words);
    assert.equal(plainText(written, { defined, areDropped: true }), unlinked);
  }
});

Deno.test("any marks give blocks in the order of their lines", async () => {
  const mark = fc.constantFrom(
    ..."\n\n\n\t[]()*_`<>|a",
    "> ",
    "- ",
    "# ",
    "    ",
    "```",
    "---",
    "<!--",
    "-->",
    "<p>",
  );
  await fc.assert(
    fc.property(fc.array(mark, { maxLength: 60, size: "max" }), (marks) => {
      const blocks = blocksIn(marks.join("")), lines = blocks.map(({ line }) => line);
      assert.deepEqual(lines, lines.toSorted((a, b) => a - b));
      for (const { text } of blocks) assert.ok(plainText(text).length <= text.length);
    }),
    { seed: 5, numRuns: 500 },
  );
});
