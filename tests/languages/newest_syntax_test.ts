import assert from "node:assert/strict";
import { LANGUAGES } from "../../lib/languages/mod.ts";
import { NEWEST } from "./newest_samples.ts";
import { qualifiedName, tag } from "./support.ts";

// A notebook's code is Python, and Markdown has no grammar.
for (const { id } of LANGUAGES.filter(({ id }) => id !== "notebook" && id !== "markdown")) {
  Deno.test(`${id}: its newest syntax costs no definition`, async () => {
    const [path, text, expected] = NEWEST[id];
    const { definitions } = await tag(path, text);
    assert.equal(definitions.map((found) => qualifiedName(definitions, found)).join(" "), expected);
  });
}
