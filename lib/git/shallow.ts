import { join } from "node:path";
import { ignoringAbsence } from "../base/confine.ts";
import type { GitRepository } from "./repository.ts";

export const DEEPEN_ADVICE = "Run `git fetch --unshallow` to get all of it.";

/** The commits at which a shallow clone is cut, sorted. Each seems to add every file. */
export function shallowBoundaries(git: GitRepository): string[] {
  const text = ignoringAbsence(() => Deno.readTextFileSync(join(git.commonDir, "shallow"))) ?? "";
  return text.split("\n").filter((line) => line).sort();
}
