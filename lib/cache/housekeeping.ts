import { isAbsolute, join } from "node:path";
import { exists, ignoringAbsence, removeIfPresent } from "../base/confine.ts";
import { LIMITS } from "../model/limits.ts";

/** Written whenever a repository's cache is opened, so it marks the folder as ours and dates its last use. */
export const MARKER_FILE = "repository.txt";
/** Holds all that is kept of GitHub, and counts as one cache. */
export const GITHUB_FOLDER = "github";
const IN_USE_MS = 60 * 60 * 1000;

export interface CachedRepository {
  readonly folder: string;
  readonly repository: string;
  readonly bytes: number;
  readonly usedAt: number;
}

function sizeOf(path: string): number {
  const info = Deno.lstatSync(path);
  return info.isDirectory
    ? Deno.readDirSync(path).reduce(
      (sum, { name }) => sum + (ignoringAbsence(() => sizeOf(join(path, name))) ?? 0),
      0,
    )
    : info.size;
}

/** The folders in `root` that are named as caches are. */
export function cacheFolders(root: string): string[] {
  const names = ignoringAbsence(() => Array.from(Deno.readDirSync(root), ({ name }) => name)) ?? [];
  return names.filter((name) => name === GITHUB_FOLDER || /-[0-9a-f]{12}$/.test(name)).sort()
    .map((name) => join(root, name));
}

/** The most recently used first. Whatever else is in `root` is not ours, and is never listed or removed. */
export function listCaches(root: string): CachedRepository[] {
  return cacheFolders(root).flatMap((folder) =>
    ignoringAbsence(() => {
      const marker = join(folder, MARKER_FILE);
      const usedAt = Deno.statSync(marker).mtime?.getTime() ?? 0;
      return { folder, repository: Deno.readTextFileSync(marker).trim(), bytes: sizeOf(folder), usedAt };
    }) ?? []
  ).sort((a, b) => b.usedAt - a.usedAt);
}

export function cacheLimitBytes(): number {
  return Number(Deno.env.get("REPOLORE_CACHE_MB")) * 2 ** 20 || LIMITS.cacheBytes;
}

/**
 * Removes caches until the rest fit: those of deleted folders, such as spent worktrees, then the least recently
 * used. One opened within the hour may be in use, and stays.
 */
export function pruneCaches(root: string, limitBytes = cacheLimitBytes()): void {
  const isGone = ({ repository }: CachedRepository) => isAbsolute(repository) && !exists(repository);
  const { kept = [], gone = [] } = Object.groupBy(
    listCaches(root),
    (cache) => isGone(cache) ? "gone" : "kept",
  );
  let total = 0;
  for (const cache of [...kept, ...gone]) {
    if ((total += cache.bytes) > limitBytes && Date.now() - cache.usedAt > IN_USE_MS) {
      removeIfPresent(cache.folder);
    }
  }
}
