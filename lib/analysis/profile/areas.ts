/** What the summary and the questions say where the profile meets the graph and the history. */
import { addTo, memoize } from "../../base/collections.ts";
import { isWithin } from "../../base/paths.ts";
import { isoDay } from "../../base/wording.ts";
import type { History } from "../../model/history.ts";
import { shortHash } from "../history/commit_kind.ts";
import { type Contributor, ownershipAmong, whoToAsk } from "../history/ownership.ts";
import { ageInDays } from "../history/recency.ts";
import type { RepositoryView } from "../repository_view.ts";
import { leadingFiles } from "./core.ts";
import type { Folder } from "./folders.ts";
import type { Profile } from "./profile.ts";

export interface Area extends Folder {
  /** Its most important source files. */
  readonly leadingFiles: readonly string[];
}

export interface ActivePerson {
  readonly name: string;
  readonly commitsLastYear: number;
  readonly lastCommit: string;
  readonly lastDate: string;
  /** The areas that most of those commits touched. */
  readonly areas: readonly string[];
}

/** A folder with more of the code than this is better told by its parts. */
const DOMINANT_SHARE = 0.6;
const LEAST_AREA_SHARE = 0.005;
const LEADING_FILES = 3;
const MOST_PEOPLE = 10;
const AREAS_A_PERSON = 2;

/** The folders worth naming: source first, then the rest, each by size. */
export function areasOf({ profile, state, history }: RepositoryView & { readonly profile: Profile }): Area[] {
  const top = profile.folders.filter(({ level, path }) => level === 1 && !path.startsWith("."));
  const sourceLines = top.reduce((sum, { role, lineCount }) => sum + (role === "source" ? lineCount : 0), 0);
  const isSplit = ({ role, purpose, lineCount }: Folder) =>
    role === "source" && (purpose === "packages" || lineCount > sourceLines * DOMINANT_SHARE);
  const parts = profile.folders.filter(({ level, role, path, lineCount }) =>
    level === 2 && role === "source" && lineCount >= sourceLines * LEAST_AREA_SHARE &&
    !/\/src(\/|$)/.test(path) &&
    top.some((parent) => isSplit(parent) && isWithin(path, parent.path))
  );
  return [...top.filter(({ purpose }) => purpose !== "packages" || parts.length === 0), ...parts]
    .sort((a, b) => +(b.role === "source") - +(a.role === "source") || b.lineCount - a.lineCount)
    .map((folder) => ({
      ...folder,
      leadingFiles: folder.role === "source"
        ? leadingFiles(state.graph, history, folder.path, LEADING_FILES)
        : [],
    }));
}

const lastYearOf = memoize((history: History) =>
  Map.groupBy(
    history.commits.filter((commit) =>
      ageInDays(history, commit) <= 365 && history.pathsOf(commit).length > 0
    ),
    ({ author }) => author,
  )
);

/** Those who did the most in the year up to the newest commit, and where. */
export function activePeople(history: History, areas: readonly Area[]): ActivePerson[] {
  const byAuthor = lastYearOf(history);
  const folders = areas.filter(({ role }) => role === "source").map(({ path }) => path).sort().reverse();
  const describe = ({ author, commits, latest }: Contributor): ActivePerson => {
    const counts = new Map<string, number>();
    for (const commit of byAuthor.get(author)!) {
      const touched = history.pathsOf(commit).map((path) => folders.find((folder) => isWithin(path, folder)));
      for (const folder of new Set(touched)) if (folder !== undefined) addTo(counts, folder);
    }
    return {
      name: author,
      commitsLastYear: commits,
      lastCommit: shortHash(latest),
      lastDate: isoDay(latest.time),
      areas: [...counts].sort((a, b) => b[1] - a[1]).slice(0, AREAS_A_PERSON).map(([folder]) => folder),
    };
  };
  return whoToAsk(ownershipAmong(history, [...byAuthor.values()].flat())).slice(0, MOST_PEOPLE).map(describe)
    .sort((a, b) => b.commitsLastYear - a.commitsLastYear);
}
