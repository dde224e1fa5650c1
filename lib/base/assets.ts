/** The files that ship beside the code: grammars, queries, the tree-sitter runtime and the token table. */

import { createHash } from "./hashing.ts";
import { fileNameOf } from "./paths.ts";
import { DEPENDENCIES } from "../model/version.ts";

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
  return Deno.readTextFileSync(new URL(`${IS_STAGED ? "." : ".."}/queries/${fileName}`, import.meta.url));
}

export const TOKEN_TABLE = "gpt-tokenizer/data/o200k_base.tiktoken";

export function readTokenTable(): Uint8Array {
  return readGrammar(TOKEN_TABLE);
}

/** The source that decides what the index holds, from the project's root. */
const INDEX_SOURCE = [
  "queries/",
  "lib/base/encoding.ts",
  "lib/secrets/",
  "lib/languages/",
  "lib/parse/",
  "lib/analysis/graph/",
  "lib/graph/project_view.ts",
  "lib/workspace/parse_cache.ts",
  "lib/cache/stamps.ts",
  "lib/index/content_kind.ts",
  "lib/workspace/index_run.ts",
  "lib/workspace/stored_links.ts",
  ...["facts", "file_role", "layout", "postings", "tags", "text", "use", "words"].map((name) =>
    `lib/model/${name}.ts`
  ),
];

export const FINGERPRINT_FILE = "queries/fingerprint.txt";

/** Changes with that source or the libraries that it uses, so that no one has to remember to raise a version. The build stores it. */
export function indexFingerprint(): string {
  if (IS_STAGED) return Deno.readTextFileSync(new URL(FINGERPRINT_FILE, import.meta.url));
  const hash = createHash("sha256").update(
    DEPENDENCIES.filter((name) => /tree-sitter|secretlint|stemmer|msgpack|json|toml|yaml/.test(name)).join(),
  );
  const add = (url: URL) => {
    if (!url.pathname.endsWith("/")) return void hash.update(Deno.readFileSync(url));
    const names = Array.from(
      Deno.readDirSync(url),
      ({ name, isDirectory }) => isDirectory ? `${name}/` : name,
    );
    for (const name of names.sort()) add(new URL(name, url));
  };
  for (const path of INDEX_SOURCE) add(new URL(`../${path}`, import.meta.url));
  return hash.digest("hex").slice(0, 12);
}
