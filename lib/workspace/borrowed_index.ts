/** Parsed files and links from the cache of a folder with much the same files: a worktree, a clone or a copy. */
import { hashName } from "../base/words.ts";
import type { BlobStore } from "../cache/blob_store.ts";
import type { Offer } from "../cache/neighbours.ts";
import { ParseCache } from "./parse_cache.ts";
import { fetchLinks } from "./stored_links.ts";

const OFFER = "index";
const SAMPLE_FILES = 256;
/** Unrelated projects share a licence or a config file, and that is not worth opening their cache. */
const LEAST_SHARE = 0.25;

type Sized = { readonly path: string; readonly size: number };

export interface BorrowedIndex {
  readonly parsed: Pick<ParseCache, "get">;
  readonly links?: Uint8Array;
}

export function offerIndex(store: BlobStore, version: string, files: readonly Sized[]): void {
  store.offer(OFFER, [version, ...sampleOf(files)]);
}

/** The caches whose files are like these, the likest first. */
export function cachesLike(store: BlobStore, version: string, files: readonly Sized[]): Offer[] {
  const sample = new Set(sampleOf(files));
  return store.offers(OFFER).filter(({ signs }) => signs[0] === version)
    .map((offer) => ({ ...offer, shared: offer.signs.filter((sign) => sample.has(sign)).length }))
    .filter(({ shared }) => shared >= sample.size * LEAST_SHARE)
    .sort((a, b) => b.shared - a.shared);
}

export function borrowIndex(
  store: BlobStore,
  version: string,
  files: readonly Sized[],
): Promise<BorrowedIndex | undefined> {
  return store.borrow(cachesLike(store, version, files), async (lender) => {
    const [parsed, links] = await Promise.all([ParseCache.read(lender, version), fetchLinks(lender)]);
    return Iterator.from(parsed.segments.keys()).next().done ? undefined : { parsed, links };
  });
}

/** The paths with the lowest hashes, so that like trees choose the same ones, each with its size. */
function sampleOf(files: readonly Sized[]): string[] {
  return files.map(({ path, size }) => ({ hash: hashName(path), size })).sort((a, b) => a.hash - b.hash)
    .slice(0, SAMPLE_FILES).map(({ hash, size }) => `${hash} ${size}`);
}
