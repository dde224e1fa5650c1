/**
 * The engine lets garbage grow to several times the live heap before it collects, and the system seldom gets
 * that memory back. Its flags can be set only by whoever starts Deno, so each thread collects for itself.
 */
import process from "node:process";
import { lazy } from "./collections.ts";

const MB = 2 ** 20;
/** Garbage may come to this share of what is live, plus an allowance. */
const GROWTH = 0.2;
/** A collection also drops compiled code, so a small repository should never need one. */
const FIRST_ALLOWANCE = 48 * MB;
const LATER_ALLOWANCE = 16 * MB;
const SERVING_ALLOWANCE = 64 * MB;
const LOOK_EVERY_MS = 50;

const engine = lazy(() => {
  const v8 = process.getBuiltinModule("node:v8");
  v8.setFlagsFromString("--expose-gc");
  const collect: (() => void) | undefined = process.getBuiltinModule("node:vm")
    .runInNewContext(
      "globalThis.gc",
    );
  return { v8, collect };
});

/** Without the young generation, which the engine empties often by itself. */
function longLivedBytes(): number {
  const { v8 } = engine();
  const young = v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
  const { used_heap_size, external_memory } = v8.getHeapStatistics();
  return used_heap_size + external_memory - (young?.space_used_size ?? 0);
}

let live: number | undefined;
let usualAllowance = FIRST_ALLOWANCE;
let nextLook = 0;

/** Collects this thread's garbage if there is much of it, and says whether it did. Cheap enough to call for every file. */
export function limitGarbage(allowance: number = usualAllowance): boolean {
  if (performance.now() < nextLook) return false;
  const bytes = longLivedBytes();
  const isDue = bytes > (live ??= bytes) * (1 + GROWTH) + allowance;
  if (isDue) {
    engine().collect?.();
    live = longLivedBytes();
    usualAllowance = LATER_ALLOWANCE;
  }
  nextLook = performance.now() + LOOK_EVERY_MS;
  return isDue;
}

/** For a server between calls: once the answer has gone, and seldom, since the next call may be waiting. */
export function limitGarbageSoon(): void {
  Deno.unrefTimer(setTimeout(() => limitGarbage(SERVING_ALLOWANCE)));
}
