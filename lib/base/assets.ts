/** The files that ship beside the code: grammars, queries, the tree-sitter runtime and the token table. */

import { fileNameOf } from "./paths.ts";

export const IS_STAGED = !new URL(import.meta.url).pathname.endsWith(".ts");

/** The npm specifier of tree-sitter's own WebAssembly module. */
export const RUNTIME_WASM = "web-tree-sitter/tree-sitter.wasm";

/** Reads a `.wasm` file by its npm specifier. */
export function readGrammar(specifier: string): Uint8Array<ArrayBuffer> {
  const location = IS_STAGED ? `./grammars/${fileNameOf(specifier)}` : import.meta.resolve(specifier);
  return Deno.readFileSync(new URL(location, import.meta.url));
}

export function readRuntime(): Uint8Array<ArrayBuffer> {
  return readGrammar(RUNTIME_WASM);
}

export function readQuery(fileName: string): string {
  return Deno.readTextFileSync(new URL(`${IS_STAGED ? "." : "../.."}/queries/${fileName}`, import.meta.url));
}

export const TOKEN_TABLE = "gpt-tokenizer/data/o200k_base.tiktoken";

/** A staged program has it packed. */
export function readTokenTable(): Uint8Array {
  return readGrammar(TOKEN_TABLE);
}
