import { fileNameOf } from "../../base/paths.ts";
import type { Draft, Language } from "../language.ts";
import { readImports } from "./imports.ts";
import { unwrapItemMacros } from "./item_macros.ts";
import { rustNames } from "./names.ts";
import { createRustResolver } from "./resolver.ts";

export const rust: Language = {
  id: "rust",
  name: "Rust",
  family: "rust",
  extensions: [".rs"],
  grammar: "tree-sitter-rust/tree-sitter-rust.wasm",
  queries: ["rust.scm"],
  names: rustNames,
  isTestPath: (path) => /(?:^|_)tests?\.rs$/.test(fileNameOf(path)),
  isManifest: (path) => fileNameOf(path) === "Cargo.toml",
  createResolver: createRustResolver,
  prepare: unwrapItemMacros,
  refine,
  readImports,
};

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
