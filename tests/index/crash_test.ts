import assert from "node:assert/strict";
import { languageById } from "../../lib/languages/mod.ts";
import { ParsedFile } from "../../lib/index/parsed_file.ts";
import { parseFile } from "../../lib/index/extract.ts";
import { tagFile } from "../../lib/index/syntax/tagger.ts";

// In a file of its own, since a crash is remembered for the whole thread.
Deno.test("after a crash of the parser, a failure is not taken for a fact about the file", async () => {
  const extract = (text) =>
    parseFile({ bytes: new TextEncoder().encode(text), languageId: "go", isManifest: false });
  const failing = "(\n".repeat(6000);
  assert.match(new ParsedFile(await extract(failing)).problem!, /brackets nest/);
  const grammar = () => {
    throw new WebAssembly.RuntimeError("out of memory");
  };
  assert.match((await tagFile({ ...languageById("go")!, grammar }, "")).problem!, /out of memory/);
  await assert.rejects(extract(failing), /crashed on an earlier file/);
  assert.equal(new ParsedFile(await extract("package a\nfunc A() {}\n")).definitionCount, 1);
});
