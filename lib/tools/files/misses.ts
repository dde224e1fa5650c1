/** The way forward from a glob, an extension or a search that found nothing. */
import { advise } from "../../base/advice.ts";
import { chooseFiles } from "../../analysis/search/globs.ts";
import { nearDefinitions } from "../../analysis/search/symbols.ts";
import { extensionOf } from "../../base/paths.ts";
import { listSome, oneLine, plural, showPath } from "../../base/wording.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import { nearestPaths } from "../frame/find_path.ts";

type Files = readonly { readonly path: string }[];

const EXTENSIONS_NAMED = 6;
const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]{3,}$/u;

export function extensionAdvice(files: Files): string {
  const groups = [...Map.groupBy(files, ({ path }) => extensionOf(path))].filter(([extension]) => extension);
  const names = groups.sort(([, a], [, b]) => b.length - a.length).map(([extension]) => showPath(extension));
  return names.length > 0 ? `The extensions here: ${listSome(names, EXTENSIONS_NAMED)}.` : "";
}

export async function globAdvice(files: Files, glob: string): Promise<string> {
  const deeper = `**/${glob}`, isNegated = glob.startsWith("!");
  const { length } = isNegated || !glob.includes("/") ? [] : await chooseFiles(files, { include: [deeper] });
  if (length > 0) return `A glob starts at the root: ${showPath(deeper)} matches ${plural(length, "file")}.`;
  const literal = glob.replace(/(^|\/)[^/]*[*?[{][^]*/, "");
  if (literal === "") return extensionAdvice(files);
  const inside = files.filter(({ path }) => path.startsWith(`${literal}/`));
  if (inside.length > 0) return extensionAdvice(inside);
  const near = nearestPaths(files, literal);
  return near.length > 0
    ? `Nearest: ${near.map(showPath).join(", ")}.`
    : advise("project_map shows the folders.");
}

export async function searchAdvice(
  { files, graph }: RepoState,
  { query, glob, caseSensitive }: { query: string; glob?: string; caseSensitive?: boolean },
  searched: number,
): Promise<string> {
  if (glob && searched === 0) return `No file matches glob. ${await globAdvice(files, glob)}`.trim();
  const narrowing = [glob && "glob", caseSensitive && "case_sensitive"].filter(Boolean).join(" and ");
  const near = IDENTIFIER.test(query)
    ? nearDefinitions(graph, query).map(({ file, definition }) =>
      files[file].parsed.definitions[definition].name
    )
    : [];
  const names = [...new Set(near)].filter((name) => name !== query).slice(0, 3);
  return [
    names.length > 0 && `Nearest names: ${names.map((name) => oneLine(name, 100)).join(", ")}.`,
    narrowing && `Try without ${narrowing}.`,
  ].filter(Boolean).join(" ") ||
    advise("The text must stand whole on one line; find_code takes loose words.");
}
