import { append, memoizeByKey } from "../../base/collections.ts";
import { comparePaths } from "../../base/paths.ts";
import type { Commit, History } from "../../model/history.ts";
import { hasLeft } from "./authors.ts";
import { focusOf } from "./churn.ts";
import { knowersOf } from "./commit_kind.ts";
import { commitsOfAll } from "./commits_of.ts";
import { recencyOf } from "./recency.ts";

const CLEAR_ABOVE_PERCENT = 60;
const DISPUTED_UP_TO_PERCENT = 30;
/** People remember code for longer than its changes predict faults. */
const KNOWLEDGE_HALF_LIFE_DAYS = 730;

export interface Contributor {
  readonly author: string;
  readonly commits: number;
  readonly percent: number;
  readonly latest: Commit;
  /** Their commits, each counted by its recency and its focus. */
  readonly knowledge: number;
  /** True with no commit anywhere in the repository's last year. */
  readonly hasLeft: boolean;
}

export interface Ownership {
  /** The commits that count: not those of bots, nor formatting. */
  readonly commits: number;
  /** By number of commits. The first is the primary author. */
  readonly contributors: readonly Contributor[];
  readonly clarity: "clear" | "shared" | "disputed";
}

/** Each person's commits. One with co-authors counts for each of them. */
export function commitsByKnower(commits: readonly Commit[]): Map<string, Commit[]> {
  const byKnower = new Map<string, Commit[]>();
  for (const commit of commits) for (const author of knowersOf(commit)) append(byKnower, author, commit);
  return byKnower;
}

export function ownershipAmong(history: History, commits: readonly Commit[]): Ownership {
  const counted = commits.filter((commit) => knowersOf(commit).length > 0);
  const contributors = Array.from(commitsByKnower(counted), ([author, own]) => ({
    author,
    commits: own.length,
    percent: Math.round(100 * own.length / counted.length),
    latest: own[0],
    knowledge: own.reduce(
      (sum, commit) => sum + recencyOf(history, commit, KNOWLEDGE_HALF_LIFE_DAYS) * focusOf(history, commit),
      0,
    ),
    hasLeft: hasLeft(history, author),
  })).sort((a, b) => b.commits - a.commits || b.knowledge - a.knowledge || comparePaths(a.author, b.author));
  const share = 100 * (contributors[0]?.commits ?? 0) / (counted.length || 1);
  const clarity = share > CLEAR_ABOVE_PERCENT
    ? "clear"
    : share > DISPUTED_UP_TO_PERCENT
    ? "shared"
    : "disputed";
  return { commits: counted.length, contributors, clarity };
}

const ownershipOfFile = memoizeByKey((history: History, path: string) =>
  ownershipAmong(history, history.commitsOf(path))
);

/** Who made the commits of these files. A commit that touched several of them counts once. */
export function ownershipOf(history: History, paths: readonly string[]): Ownership {
  return paths.length === 1
    ? ownershipOfFile(history, paths[0])
    : ownershipAmong(history, commitsOfAll(history, paths));
}

/** Those who are still around, by how much and how lately they worked there. */
export function whoToAsk({ contributors }: Ownership): Contributor[] {
  return contributors.filter((each) => !each.hasLeft).sort((a, b) => b.knowledge - a.knowledge);
}
