/** The layout of a repository as the summary and the questions tell it. */
import { fileNameOf, isWithin } from "../../base/paths.ts";
import { type IndexedFile, indexesWithin } from "../../index/indexed_file.ts";
import { sidelinedIn } from "../map/tour_scores.ts";
import { isSourceCode } from "../rank/structure.ts";
import type { RepositoryView } from "../repository_view.ts";
import { leadingFiles } from "./core.ts";
import { type Folder, purposeOfName } from "./folders.ts";
import type { Profile } from "./profile.ts";

export interface Area extends Folder {
  /** Its most important source files. */
  readonly leadingFiles: readonly string[];
}

type Files = readonly IndexedFile[];

/** A folder with more of the code than this is better told by its parts. */
const DOMINANT_SHARE = 0.6;
const LEAST_AREA_SHARE = 0.005;
/** A folder whose parts hold this much of its code needs no line of its own. */
const COVERED_SHARE = 0.95;
const ONE_PIECE_SHARE = 0.85;
const LEAST_INNER_SHARE = 0.03;
/** How many areas of source get a line each in the summary. */
export const NAMED_AREAS = 10;
const MOST_INNER = 5;
const LEADING_FILES = 3;

const codeIn = (files: Files, folder: string) =>
  indexesWithin(files, folder).filter((i) => isSourceCode(files[i]));
const linesOf = (files: Files, some: readonly number[]) =>
  some.reduce((sum, i) => sum + files[i].parsed.lines, 0);

/** The folders worth naming: source first, then the rest, each by size. Code at the root is the area `.`. */
export function areasOf(
  { profile, state: { graph }, history }: RepositoryView & { readonly profile: Profile },
): Area[] {
  const { files } = graph;
  const code = files.flatMap((file, i) => isSourceCode(file) ? [i] : []);
  const total = linesOf(files, code);
  const outer = profile.folders.filter(({ level, path }) => level === 1 && !path.startsWith("."))
    .flatMap((top) => top.role === "source" ? partsOf(files, top, profile.folders, total) : [top]);
  const areas = outer
    .map((folder) => ({ folder, own: folder.role === "source" ? codeIn(files, folder.path) : [] }));
  const atRoot = code.filter((i) => !files[i].path.includes("/"));
  const lineCount = linesOf(files, atRoot);
  if (areas.length > 0 && lineCount > total * LEAST_INNER_SHARE) {
    const size = { fileCount: atRoot.length, lineCount };
    areas.push({
      folder: { path: ".", ...size, role: "source", purpose: "code at the root", isPackage: false, level: 1 },
      own: atRoot,
    });
  }
  const sorted = areas.map((area) => ({ ...area, lines: linesOf(files, area.own) })).sort((a, b) =>
    +(b.folder.role === "source") - +(a.folder.role === "source") || b.lines - a.lines ||
    b.folder.lineCount - a.folder.lineCount
  );
  // Inner folders follow their own, in the room that the other areas leave.
  const room = Math.min(MOST_INNER, NAMED_AREAS - sorted.filter(({ lines }) => lines > 0).length);
  const copied = sidelinedIn(graph);
  const writtenLines = (some: readonly number[]) => linesOf(files, some.filter((i) => !copied.has(i)));
  const least = writtenLines(code) * DOMINANT_SHARE;
  return sorted.flatMap(({ folder, own }) => {
    const isOnePiece = room > 0 && writtenLines(own) > least &&
      !outer.some(({ path, role }) => role === "source" && path.startsWith(`${folder.path}/`));
    const inner = isOnePiece ? innerFolders(files, folder.path).slice(0, room) : [];
    return [{ folder, own }, ...inner.map((each) => ({ folder: each, own: codeIn(files, each.path) }))];
  }).map(({ folder, own }) => ({
    ...folder,
    leadingFiles: leadingFiles(graph, history, own, LEADING_FILES),
  }));
}

/** A top folder of source, or the packages in it, or the parts of one that holds most of the code. */
function partsOf(files: Files, top: Folder, folders: readonly Folder[], total: number): Folder[] {
  const linesIn = ({ path }: Folder) => linesOf(files, codeIn(files, path));
  const isDominant = (folder: Folder) => linesIn(folder) > total * DOMINANT_SHARE;
  const inside = folders.filter(({ level, path }) => level === 2 && isWithin(path, top.path));
  const { source = [], other = [] } = Object.groupBy(
    inside,
    ({ role }) => role === "source" ? "source" : "other",
  );
  const isSplit = !top.isPackage &&
    (top.purpose === "packages" || isDominant(top) || source.some(({ isPackage }) => isPackage));
  const parts = source.filter((part) =>
    part.isPackage || (isSplit && linesIn(part) >= total * LEAST_AREA_SHARE)
  );
  const isCovered = parts.length > 0 &&
    parts.reduce((sum, part) => sum + linesIn(part), 0) >= linesIn(top) * COVERED_SHARE;
  return [
    ...isCovered ? [] : [top],
    ...parts,
    ...other.filter(({ path }) => isSplit && purposeOfName(fileNameOf(path), 2)),
  ];
}

/** The largest folders at the depth where a folder's code first spreads out, as below `src/main/java/org/shop`. */
function innerFolders(files: Files, folder: string): Folder[] {
  const code = codeIn(files, folder);
  const total = linesOf(files, code);
  const groups = Map.groupBy(code, (i) => {
    const { path } = files[i];
    return path.slice(0, Math.max(0, path.indexOf("/", folder.length + 1)));
  });
  groups.delete("");
  const inner = [...groups].map(([path, group]): Folder => ({
    path,
    fileCount: indexesWithin(files, path).length,
    lineCount: linesOf(files, group),
    role: "source",
    purpose: purposeOfName(fileNameOf(path).toLowerCase(), 3) ?? "source code",
    isPackage: false,
    level: 3,
  })).sort((a, b) => b.lineCount - a.lineCount);
  if (inner[0]?.lineCount > total * ONE_PIECE_SHARE) return innerFolders(files, inner[0].path);
  return inner.filter(({ lineCount, fileCount }) => fileCount > 1 && lineCount >= total * LEAST_INNER_SHARE);
}
