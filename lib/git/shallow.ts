import { join } from "node:path";
import type { GitRepository } from "./repository.ts";

export const DEEPEN_ADVICE = "Run `git fetch --unshallow` to get all of it.";

/** The commits at which a shallow clone is cut, sorted. Each seems to add every file. */
export function shallowBoundaries(git: GitRepository): string[] {
  try {
    return Deno.readTextFileSync(join(git.commonDir, "shallow")).split("\n").filter((line) => line).sort();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return [];
    throw error;
  }
}
