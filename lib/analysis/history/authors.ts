import { memoize } from "../../base/collections.ts";
import { comparePaths } from "../../base/paths.ts";
import { type Commit, type History, signersOf } from "../../model/history.ts";
import { foldName, isBot, type Person } from "../../model/person.ts";
import { DAY_MS, presentOf } from "./recency.ts";

/** Someone with no commit for this long before the newest one counts as gone. */
export const GONE_AFTER_DAYS = 365;

export interface Author {
  readonly name: string;
  readonly isBot: boolean;
  /** Those they are the author of, merges included. */
  readonly commits: readonly Commit[];
  /** The number of today's files that they changed. */
  readonly files: number;
  /** When their first and last commits were written. */
  readonly first: number;
  readonly last: number;
  readonly activeDays: number;
}

/** The authors of some commits, by name, the most frequent first. `counts` chooses their files. */
export function authorsAmong(
  history: History,
  commits: readonly Commit[],
  counts: (path: string) => boolean = () => true,
): Author[] {
  const byName = Map.groupBy(commits.filter(({ isBoundary }) => !isBoundary), ({ author }) => author);
  return Array.from(byName, ([name, own]) => {
    const paths = new Set<string>(), days = new Set<number>();
    let first = Infinity, last = -Infinity;
    for (const commit of own) {
      for (const path of history.pathsOf(commit)) if (counts(path)) paths.add(path);
      days.add(Math.floor(commit.time / DAY_MS));
      first = Math.min(first, commit.time);
      last = Math.max(last, commit.time);
    }
    return {
      name,
      isBot: isBot(own[0]),
      commits: own,
      files: paths.size,
      first,
      last,
      activeDays: days.size,
    };
  }).sort((a, b) => b.commits.length - a.commits.length || comparePaths(a.name, b.name));
}

export const authorsOf = memoize((history: History): readonly Author[] =>
  authorsAmong(history, history.commits)
);

/** A shorter mailbox, such as `me@` or `admin@`, is shared by strangers. */
const SHORTEST_HANDLE = 7;

/** What may show two people to be one: the address, the name, or a mailbox that spells either. */
function marksOf({ author, email }: Person): string[] {
  const handle = foldName(email.replace(/^\d+\+|@.*/g, ""));
  const isTelling = handle.length >= SHORTEST_HANDLE && handle !== "noreply";
  return [foldName(author) || author, ...email.includes("@") ? [email] : [], ...isTelling ? [handle] : []];
}

/** Each name with each of its addresses, and when that signature was last used. */
export const signaturesOf = memoize((history: History) => {
  const latest = new Map<string, { person: Person; time: number }>();
  for (const commit of history.commits) {
    for (const person of signersOf(commit)) {
      const key = `${person.author}\0${person.email}\0${person.signedAs}`;
      if (!latest.has(key)) latest.set(key, { person, time: commit.committedAt });
    }
  }
  return [...latest.values()];
});

/** Less than it takes to join two signatures keeps someone here: to say that they left is the worse mistake. */
const lastSeen = memoize((history: History) => {
  const latest = signaturesOf(history).map((each) => ({ ...each, marks: marksOf(each.person) }));
  const byMark = new Map<string, number>(), byName = new Map<string, number>();
  for (const { time, marks } of latest) {
    for (const mark of marks) byMark.set(mark, Math.max(byMark.get(mark) ?? 0, time));
  }
  for (const { person: { author }, marks } of latest) {
    byName.set(author, Math.max(byName.get(author) ?? 0, ...marks.map((mark) => byMark.get(mark)!)));
  }
  return byName;
});

/** When someone last committed anywhere in the repository. */
export function lastSeenAt(history: History, author: string): number {
  return lastSeen(history).get(author) ?? 0;
}

export function hasLeft(history: History, author: string): boolean {
  return presentOf(history) - lastSeenAt(history, author) > GONE_AFTER_DAYS * DAY_MS;
}
