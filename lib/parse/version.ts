/** Part of the cache key. Raise it when a change outside `queries/` gives the same file other tags. */
export const TAGGER_VERSION = 3;
