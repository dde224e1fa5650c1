/**
 * V8 lets garbage grow to several times the live heap before it collects, and the system seldom gets
 * that memory back. Its heap flags can be set only by whoever starts Deno, so each thread collects for itself.
 * That takes a tenth off the peak on a repository of 1,700 files, and more on larger ones.
 */
import process from "node:process";
import { lazy } from "./collections.ts";

const MB = 2 ** 20;
const LOOK_EVERY_MS = 50;
const IDLE_MS = 2000;

/** Garbage may come to a share of what is live, plus a number of bytes. */
type Bound = readonly [share: number, bytes: number];
/** A collection stops the thread and drops compiled code, so a small repository should never need one. */
const LOOSE: Bound = [0.35, 48 * MB];
const TIGHT: Bound = [0.2, 16 * MB];

const heap = lazy(() => {
  const v8 = process.getBuiltinModule("node:v8");
  v8.setFlagsFromString("--expose-gc");
  const vm = process.getBuiltinModule("node:vm");
  const collect: (() => void) | undefined = vm.runInNewContext("globalThis.gc");
  return { v8, collect };
});

/** Without the young generation, which V8 empties often by itself. */
function longLivedBytes(): number {
  const { v8 } = heap();
  const young = v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
  const { used_heap_size, external_memory } = v8.getHeapStatistics();
  return used_heap_size + external_memory - (young?.space_used_size ?? 0);
}

let live: number | undefined;
let hasCollected = false;
let nextLook = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Collects this thread's garbage if there is much of it, and says whether it did. Cheap enough to call for every file. */
export function limitGarbage([share, allowance]: Bound = hasCollected ? TIGHT : LOOSE): boolean {
  if (performance.now() < nextLook) return false;
  const bytes = longLivedBytes();
  const isDue = bytes > (live ??= bytes) * (1 + share) + allowance;
  if (isDue) {
    heap().collect?.();
    live = longLivedBytes();
    hasCollected = true;
  }
  nextLook = performance.now() + LOOK_EVERY_MS;
  return isDue;
}

/** For a server after a call. The next one may be waiting, so all but a great deal of garbage waits for a pause. */
export function limitGarbageSoon(): void {
  Deno.unrefTimer(setTimeout(() => limitGarbage(LOOSE)));
  clearTimeout(idleTimer);
  Deno.unrefTimer(idleTimer = setTimeout(() => limitGarbage(), IDLE_MS));
}
