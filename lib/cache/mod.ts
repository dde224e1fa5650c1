/**
 * Stores disposable blobs for each repository, on disk or in memory.
 * It does not know what they mean.
 * @module
 */

export { BlobStore } from "./blob_store.ts";
export { cacheFolder, cacheRoot } from "./location.ts";
export { openBlobStore, type StoreOptions } from "./open_store.ts";
