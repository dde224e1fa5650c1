/** The files that ship beside the code: grammars, queries and the tree-sitter runtime. */

import { fileNameOf } from "./model/paths.ts";

const IS_STAGED = !new URL(import.meta.url).pathname.endsWith(".ts");

/** The npm specifier of tree-sitter's own WebAssembly module. */
export const RUNTIME_WASM = "web-tree-sitter/tree-sitter.wasm";

/** Reads a `.wasm` file by its npm specifier. */
export function readGrammar(specifier: string): Uint8Array {
  const location = IS_STAGED ? `./grammars/${fileNameOf(specifier)}` : import.meta.resolve(specifier);
  return Deno.readFileSync(new URL(location, import.meta.url));
}

export function readRuntime(): Uint8Array {
  return readGrammar(RUNTIME_WASM);
}

export function readQuery(fileName: string): string {
  return Deno.readTextFileSync(new URL(`${IS_STAGED ? "." : ".."}/queries/${fileName}`, import.meta.url));
}
