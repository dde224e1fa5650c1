import assert from "node:assert/strict";
import { ParsedFile } from "../../lib/index/parsed_file.ts";
import { parseFile } from "../../lib/index/extract.ts";

Deno.test("marked comments are kept, and look-alikes in code and strings are not", async () => {
  const source =
    `const TODO = "TODO: not a comment";\nrun(); // TODO: retry\n/*\n * HACK for old clients\n */\n`;
  const bytes = new TextEncoder().encode(source);
  assert.deepEqual(
    new ParsedFile(await parseFile({ bytes, languageId: "javascript", isManifest: false })).remarks,
    [
      { line: 2, tag: "TODO", text: "TODO: retry" },
      { line: 4, tag: "HACK", text: "HACK for old clients" },
    ],
  );
});
