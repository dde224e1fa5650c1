import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ParsedFile } from "../../lib/index/parsed_file.ts";
import { parseFile } from "../../lib/index/extract.ts";
import { outline, tag } from "./support.ts";

Deno.test("headings nest by level, and end before the next of their level", async () => {
  const text = "# A\n\ntext\n\n### B ###\nb\n\n## C#\n\nD\n===\nlast\n";
  const { definitions } = await tag("a.md", text);
  assert.deepEqual(definitions.map(({ name, parent, line, endLine }) => [name, parent, line, endLine]), [
    ["A", -1, 1, 8],
    ["B", 0, 5, 6],
    ["C#", 0, 8, 8],
    ["D", -1, 10, 12],
  ]);
});

Deno.test("front matter, code, comments, lists and rules hold no headings", async () => {
  const text =
    "---\ntitle: x\n---\n````sh\n# a\n```\n# b\n````\n<!--\n# c\n-->\n    # d\n#e\n- f\n---\n\n---\n" +
    "# [`Cart`](a.md) **API** ![ok](b.svg) {#cart}";
  assert.deepEqual(await outline("a.md", text), ["heading Cart API | § Cart API"]);
});

Deno.test("a page uses no names and has no remarks", async () => {
  const bytes = new TextEncoder().encode("# Cart\n\nTODO: call `Cart.total()` → 🍪\n");
  const parsed = new ParsedFile(await parseFile({ bytes, languageId: "markdown", isManifest: false }));
  assert.deepEqual([parsed.definitionCount, [...parsed.uses.keys()].length, parsed.remarks], [1, 0, []]);
  assert.ok([...parsed.terms.keys()].length > 0);
});

Deno.test("any lines give headings that lie inside their parents", async () => {
  const line = fc.constantFrom("# a", "## b", "### c", "#", "d", "===", "---", "```", "<!--", "-->", "");
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 20 }), async (lines) => {
      const { definitions, problem } = await tag("a.md", lines.join("\n"));
      assert.equal(problem, undefined);
      for (const { line, endLine, parent } of definitions) {
        assert.ok(line <= endLine && endLine <= (definitions[parent]?.endLine ?? lines.length));
      }
    }),
    { seed: 8 },
  );
});
