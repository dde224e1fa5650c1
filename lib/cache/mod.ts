export type { BlobStore } from "./blob_store.ts";
export { cacheFolder, cacheRoot } from "./location.ts";
export { MemoryStore } from "./memory_store.ts";
export { openBlobStore, type StoreOptions } from "./open_store.ts";
