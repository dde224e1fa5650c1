import { addTo, memoize } from "../../base/collections.ts";
import { isWithin } from "../../base/paths.ts";
import { isoDay } from "../../base/wording.ts";
import type { History } from "../../model/history.ts";
import { shortHash } from "../history/commit_kind.ts";
import {
  commitsByKnower,
  type Contributor,
  countsBySigner,
  ownershipAmong,
  whoToAsk,
} from "../history/ownership.ts";
import { ageInDays } from "../history/recency.ts";
import type { Area } from "./areas.ts";

export interface ActivePerson {
  readonly name: string;
  readonly commitsLastYear: number;
  readonly lastCommit: string;
  readonly lastDate: string;
  /** The areas that most of those commits touched. */
  readonly areas: readonly string[];
}

const MOST_PEOPLE = 10;
const AREAS_A_PERSON = 2;

const lastYearOf = memoize((history: History) =>
  commitsByKnower(
    history.commits.filter((commit) =>
      ageInDays(history, commit) <= 365 && history.pathsOf(commit).length > 0
    ),
  )
);

/** Those who did the most in the year up to the newest commit, and where. */
export function activePeople(history: History, areas: readonly Area[]): ActivePerson[] {
  const byAuthor = lastYearOf(history);
  const totals = countsBySigner(history.commits.filter((commit) => ageInDays(history, commit) <= 365));
  const folders = areas.filter(({ role }) => role === "source").map(({ path }) => path).sort().reverse();
  const describe = ({ author, latest }: Contributor): ActivePerson => {
    const counts = new Map<string, number>();
    for (const commit of byAuthor.get(author)!) {
      const touched = history.pathsOf(commit).map((path) => folders.find((folder) => isWithin(path, folder)));
      for (const folder of new Set(touched)) if (folder !== undefined) addTo(counts, folder);
    }
    return {
      name: author,
      commitsLastYear: totals.get(author)!,
      lastCommit: shortHash(latest),
      lastDate: isoDay(latest.time),
      areas: [...counts].sort((a, b) => b[1] - a[1]).slice(0, AREAS_A_PERSON).map(([folder]) => folder),
    };
  };
  return whoToAsk(
    ownershipAmong(history, [...new Set([...byAuthor.values()].flat())].sort((a, b) => a.index - b.index)),
  ).slice(0, MOST_PEOPLE).map(describe)
    .sort((a, b) => b.commitsLastYear - a.commitsLastYear);
}
