import assert from "node:assert/strict";
import { languageOf } from "../../lib/languages/mod.ts";
import { qualifiedName } from "../../lib/model/facts.ts";
import { tagFile } from "../../lib/parse/tagger.ts";

Deno.test("Rust: an attribute on a shorthand field does not end the impl", async () => {
  const source = `impl Gate {
    fn new() -> Self {
        Self {
            open: true,
            #[cfg(all(unstable, feature = "tracing"))]
            span,
        }
    }

    fn pass(&self) {}
}
`;
  const { definitions } = await tagFile(languageOf("a.rs")!, source);
  assert.deepEqual(definitions.map((_, i) => qualifiedName(definitions, i)), [
    "Gate",
    "Gate.new",
    "Gate.pass",
  ]);
});
