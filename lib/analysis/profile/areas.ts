/** What the summary and the questions say where the profile meets the graph and the history. */
import { shortHash } from "../history/commit_kind.ts";
import type { FragileFile } from "../history/fragility.ts";
import { type Contributor, ownershipAmong, whoToAsk } from "../history/ownership.ts";
import { ageInDays } from "../history/recency.ts";
import { type CoreType, leadingFiles } from "./core.ts";
import type { Folder } from "./folders.ts";
import { addTo, memoize } from "../../base/collections.ts";
import type { History } from "../../model/history.ts";
import { isWithin } from "../../base/paths.ts";
import type { Section } from "../../render/report.ts";
import { isoDay, listSome, plural, showPath } from "../../base/wording.ts";
import { citeFragility, showAuthor } from "../../render/citations.ts";
import type { ProfiledRepository } from "../../tools/profile/open_profile.ts";
import { describeFolder, phrase, showPlace } from "../../render/profile.ts";

export interface Area extends Folder {
  /** Its most important source files. */
  readonly leadingFiles: readonly string[];
}

export interface Person {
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
export function areasOf({ profile, state, history }: ProfiledRepository): Area[] {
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

const NAMED_SOURCE_AREAS = 10;

/** `mod.rs` says nothing without its folder. */
function tellingEnd(path: string): string {
  return path.split("/").slice(/\/(mod|index|__init__|main|lib)\.\w+$/.test(path) ? -2 : -1).join("/");
}

/** The largest source folders get a line each. The others share one, so that many modules do not hide the tests. */
export function layoutSection(areas: readonly Area[], most = NAMED_SOURCE_AREAS): Section {
  const { source = [], aside = [] } = Object.groupBy(
    areas,
    ({ role }) => role === "source" ? "source" : "aside",
  );
  const rest = source.slice(most);
  const line = (area: Area) => {
    const names = area.leadingFiles.map((path) => path.slice(area.path.length + 1))
      .map((path) => showPath(path.split("/").length > 3 ? `…/${tellingEnd(path)}` : path));
    return describeFolder(area, names.join(", "));
  };
  const kinds = Map.groupBy(aside, ({ purpose }) => purpose ?? "other");
  return {
    heading: "Layout",
    items: [
      ...source.slice(0, most).map(line),
      ...rest.length > 0 ? [`- More source: ${folderNames(rest, 20)}`] : [],
      ...kinds.size > 0
        ? [
          `- ${
            [...kinds].map(([purpose, group]) => `${folderNames(group, 4)}: ${phrase(purpose)}`).join("; ")
          }`,
        ]
        : [],
    ],
    whenEmpty: "All files are at the top.",
  };
}

function folderNames(folders: readonly Folder[], most: number): string {
  return listSome(folders.map(({ path }) => `${showPath(path)}/`), most);
}

export function coreTypesSection(types: readonly CoreType[]): Section {
  return {
    heading: "Core types",
    items: types.map(({ name, path, line, doc, usedBy }) => {
      const sentence = /^\p{L}.{10,}?[.。](?=\s|$)/u.exec(doc)?.[0];
      const use = usedBy > 0 ? `, file used by ${usedBy}` : "";
      return `- ${phrase(name)} (${showPlace(path, line)}${use})${sentence ? `: ${phrase(sentence)}` : ""}`;
    }),
  };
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
export function activePeople(history: History, areas: readonly Area[]): Person[] {
  const byAuthor = lastYearOf(history);
  const folders = areas.filter(({ role }) => role === "source").map(({ path }) => path).sort().reverse();
  const describe = ({ author, commits, latest }: Contributor): Person => {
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

export function peopleSection(people: readonly Person[]): Section {
  return {
    heading: "Who to ask",
    items: people.map(({ name, commitsLastYear, lastCommit, lastDate, areas }) =>
      `- ${showAuthor(name)}: ${plural(commitsLastYear, "commit")} in the last year` +
      (areas.length > 0 ? `, most in ${areas.map((area) => `${showPath(area)}/`).join(" and ")}` : "") +
      `; last ${lastCommit} on ${lastDate}`
    ),
  };
}

export function describeFragile(file: FragileFile): { path: string; fragileScore: number; evidence: string } {
  return { path: file.path, fragileScore: file.score, evidence: citeFragility(file) };
}

export function fearSection(files: readonly ReturnType<typeof describeFragile>[]): Section {
  return {
    heading: "What to fear",
    items: files.map(({ path, evidence }) => `- ${showPath(path)}: ${evidence}`),
  };
}
