import assert from "node:assert/strict";
import { tagFile } from "../../lib/index/syntax/tagger.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { qualifiedName } from "../../lib/model/tags.ts";
import { outline, tag } from "./support.ts";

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

Deno.test("Rust: wrapping macros are read on one line, inside an impl, nested, and as cfg_if's branches", async () => {
  const source = `cfg_fs! { pub fn open() { let _ = ('}', "}"); } }
documented! {macro_rules! pick {
    () => {};
}}
impl Gate {
    cfg_net! {
        /// Lets one { through.
        #[deprecated(
            note = "use pass"
        )]
        cfg_unix! {
            pub fn admit(&self) {}
        }
    }
}
cfg_if::cfg_if! {
    if #[cfg(unix)] {
        type Handle = i32;
    } else {
        type Handle = usize;
    }
}
`;
  assert.deepEqual(await outline("a.rs", source), [
    `function open | pub fn open()`,
    "macro pick | macro_rules! pick",
    "extension Gate | impl Gate",
    "method Gate.admit | pub fn admit(&self)",
    "type Handle | type Handle = i32",
    "type Handle | type Handle = usize",
  ]);
});

Deno.test("Rust: the code in a template or a string defines nothing", async () => {
  const source = `fn derive() {
    quote! {
        fn generated() {}
    }
}
const SAMPLE: &str = r#"
cfg_fs! { fn quoted() {} }
"#;
`;
  const { definitions } = await tag("a.rs", source);
  assert.deepEqual(definitions.map(({ name }) => name), ["derive", "SAMPLE"]);
});
