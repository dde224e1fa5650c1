import { fileNameOf } from "../../model/paths.ts";
import type { Draft, Language } from "../language.ts";
import { blank } from "../syntax.ts";
import { readImports } from "./imports.ts";
import { createRustResolver } from "./resolver.ts";

export const rust: Language = {
  id: "rust",
  name: "Rust",
  family: "rust",
  extensions: [".rs"],
  grammar: "tree-sitter-wasms/out/tree-sitter-rust.wasm",
  queries: ["rust.scm"],
  isTestPath: (path) => /(?:^|_)tests?\.rs$/.test(fileNameOf(path)),
  isManifest: (path) => fileNameOf(path) === "Cargo.toml",
  createResolver: createRustResolver,
  prepare: unwrapItemMacros,
  refine,
  readImports,
};

const TOP_LEVEL_MACRO = /^([\w:]+! ?\{)(\n(?:[ \t].*\n|\n)*)\}/gm;
const FIRST_CODE_LINE = /^[ \t]+(?![\s/#])(.*)/m;
const ITEM =
  /^(?:pub(?:\([^)]*\))? )?(?:(?:mod|use|fn|async|unsafe|trait|type|const|extern) |impl\b(?!<>)|(?:struct|enum) \w+ ?[<({;])/;

/** The grammar sees only tokens in `cfg_unix! { pub mod net; }`. Without the wrapper it sees the items. */
function unwrapItemMacros(text: string): string {
  return text.replace(
    TOP_LEVEL_MACRO,
    (whole, opening: string, items: string) =>
      ITEM.test(FIRST_CODE_LINE.exec(items)?.[1] ?? "") ? `${blank(opening)}${items} ` : whole,
  );
}

function refine(draft: Draft): boolean {
  const { parent } = draft;
  if (draft.kind === "extension") draft.name = baseTypeOf(draft.name);
  else if (draft.kind !== "macro") {
    const isOfTrait = parent?.kind === "trait" ||
      (parent?.kind === "extension" && parent.match.node.childForFieldName("trait") !== null);
    draft.exported = isOfTrait || /^pub\b/.test(draft.signature);
  }
  return draft.name !== "_";
}

/** `Reader` for `&'a mut io::Reader<T>`. */
function baseTypeOf(type: string): string {
  const path = /[\p{L}_][\p{L}\p{N}_:]*/u.exec(type.replace(/'\w+|\b(?:mut|const|dyn)\b/g, ""))?.[0];
  return path?.split("::").findLast((segment) => segment !== "") ?? type;
}
