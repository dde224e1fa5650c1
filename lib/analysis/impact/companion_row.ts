import { shortHash } from "../history/commit_kind.ts";
import { type Companion, supportedShare } from "../history/coupling.ts";
import type { Confidence } from "./subject.ts";

const HIGH_SHARE = 0.4;
const MEDIUM_SHARE = 0.15;

export interface CompanionRow {
  readonly path: string;
  /** The file that it changes with. */
  readonly changesWith: string;
  readonly sharedCommits: number;
  /** Of this many commits of `changesWith`. */
  readonly ofCommits: number;
  readonly confidence: Confidence;
  /** The newest shared commits. */
  readonly commits: readonly string[];
}

export function companionRow(companion: Companion): CompanionRow {
  // One shared commit, such as the first of all, shows no habit.
  const share = companion.shared.length > 1 ? supportedShare(companion) : 0;
  return {
    path: companion.path,
    changesWith: companion.seed,
    sharedCommits: companion.shared.length,
    ofCommits: companion.seedCommits,
    confidence: share >= HIGH_SHARE ? "high" : share >= MEDIUM_SHARE ? "medium" : "low",
    commits: companion.shared.slice(0, 3).map(shortHash),
  };
}
