import { addTo, append, memoizeByKey } from "../../base/collections.ts";
import { comparePaths } from "../../base/paths.ts";
import { type Commit, type History, signersOf } from "../../model/history.ts";
import { isBot } from "../../model/person.ts";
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
  /** All that they wrote or co-wrote. */
  readonly commits: number;
  /** Their share of ownership, which bots and formatting have no part in. */
  readonly percent: number;
  readonly latest: Commit;
  /** Their commits, each counted by its recency and its focus. */
  readonly knowledge: number;
  /** True with no commit anywhere in the repository's last year. */
  readonly hasLeft: boolean;
}

export interface Ownership {
  readonly commits: number;
  /** Everyone who signed one of them, bots aside. */
  readonly people: ReadonlySet<string>;
  /** Those with a share, the largest first. The first is the primary author. */
  readonly contributors: readonly Contributor[];
  readonly clarity: "clear" | "shared" | "disputed";
}

/** Each person's commits. One with co-authors counts for each of them. */
export function commitsByKnower(commits: readonly Commit[]): Map<string, Commit[]> {
  const byKnower = new Map<string, Commit[]>();
  for (const commit of commits) for (const author of knowersOf(commit)) append(byKnower, author, commit);
  return byKnower;
}

/** How many of the commits each person wrote or co-wrote. */
export function countsBySigner(commits: readonly Commit[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const commit of commits) {
    for (const person of signersOf(commit)) if (!isBot(person)) addTo(counts, person.author);
  }
  return counts;
}

export function ownershipAmong(history: History, commits: readonly Commit[]): Ownership {
  const counted = commits.filter((commit) => knowersOf(commit).length > 0);
  const byKnower = commitsByKnower(counted), counts = countsBySigner(commits);
  const owned = (author: string) => byKnower.get(author)?.length ?? 0;
  const contributors = Array.from(byKnower, ([author, own]) => ({
    author,
    commits: counts.get(author)!,
    percent: Math.round(100 * own.length / counted.length),
    latest: own[0],
    knowledge: own.reduce(
      (sum, commit) => sum + recencyOf(history, commit, KNOWLEDGE_HALF_LIFE_DAYS) * focusOf(history, commit),
      0,
    ),
    hasLeft: hasLeft(history, author),
  })).sort((a, b) =>
    owned(b.author) - owned(a.author) || b.knowledge - a.knowledge || comparePaths(a.author, b.author)
  );
  const share = 100 * owned(contributors[0]?.author) / (counted.length || 1);
  const clarity = share > CLEAR_ABOVE_PERCENT
    ? "clear"
    : share > DISPUTED_UP_TO_PERCENT
    ? "shared"
    : "disputed";
  return { commits: commits.length, people: new Set(counts.keys()), contributors, clarity };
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
