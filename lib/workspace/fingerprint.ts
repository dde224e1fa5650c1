import { IS_STAGED, readQuery } from "../base/assets.ts";
import { lazy } from "../base/collections.ts";
import { createHash } from "../base/hashing.ts";
import { DEPENDENCIES } from "../model/version.ts";

export const FINGERPRINT_FILE = "queries/fingerprint.txt";

const RELATIVE_IMPORT = /(?<=\bfrom "|\bimport\(")\.[^"]+\.ts(?=")/g;

/** The indexer and the reader of history, and all of the project's source that they import. */
export function indexerSources(): Map<string, string> {
  const sources = new Map(
    ["./indexer.ts", "./histories.ts"].map((root) => [new URL(root, import.meta.url).href, ""]),
  );
  for (const url of sources.keys()) {
    const text = Deno.readTextFileSync(new URL(url));
    sources.set(url, text);
    for (const [specifier] of text.matchAll(RELATIVE_IMPORT)) {
      const { href } = new URL(specifier, url);
      if (!sources.has(href)) sources.set(href, "");
    }
  }
  return sources;
}

/** The cache's version. It changes with all that shapes the index, so nobody has to remember to raise it. */
export function indexFingerprint(): string {
  if (IS_STAGED) return Deno.readTextFileSync(new URL(FINGERPRINT_FILE, import.meta.url));
  const queries = ["", "names/"].flatMap((folder) =>
    Array.from(
      Deno.readDirSync(new URL(`../../queries/${folder}`, import.meta.url)),
      ({ name }) => folder + name,
    )
  ).filter((name) => name.endsWith(".scm")).sort().map(readQuery);
  const parts = [...DEPENDENCIES, ...queries, ...indexerSources().values()];
  return createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 12);
}

export const cacheVersion = lazy(indexFingerprint);
