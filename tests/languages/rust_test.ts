import assert from "node:assert/strict";
import { languageOf } from "../../lib/languages/mod.ts";
import { qualifiedName } from "../../lib/model/facts.ts";
import { tagFile } from "../../lib/parse/tagger.ts";

Deno.test("Rust: a macro whose body only looks like items does not swallow the next impl", async () => {
  const source = `make_methods! {
    impl<> Node {
        unsafe fn links(self: NonNull<Self>) -> NonNull<list::Links<Node>> {
            &self.links
        }
    }
}

impl Gate {
    fn new() -> Self {}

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
