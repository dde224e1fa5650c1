/** What still names a definition or a file that is gone. */
import { fileNameOf, folderOf, joinPath, withoutExtension } from "../../base/paths.ts";
import { hashName, splitName } from "../../base/words.ts";
import type { Graph } from "../../graph/graph.ts";
import type { CallGraph } from "../../graph/references.ts";
import { languageOf } from "../../languages/mod.ts";
import type { Confidence, SubjectFile } from "./subject.ts";

const PACKAGE_STEMS: readonly string[] = ["index", "__init__", "mod"];

/** Whether an import written in `from` reads as the path, with or without its extension. */
function spells(specifier: string, from: string, path: string): boolean {
  const stem = withoutExtension(path);
  const module = PACKAGE_STEMS.includes(fileNameOf(stem)) ? folderOf(path) : stem;
  if (/^\.\.?\//.test(specifier)) {
    const target = joinPath(folderOf(from), specifier) ?? "";
    return [module, stem].includes(target) || withoutExtension(target) === stem;
  }
  if (`/${path}`.endsWith(`/${specifier}`)) return true;
  const words = specifier.split(/[./]|::/).filter((word) => !/^(crate|super|self|@|~|)$/.test(word));
  const isLocal = words.length > 1 || words[0] !== specifier || folderOf(from) === folderOf(module);
  return words.length > 0 && isLocal && `/${module}`.endsWith(`/${words.join("/")}`);
}

/** The imports that name a vacated path and now resolve to nothing. */
export function brokenImports(graph: Graph, path: string): { file: number; line: number }[] {
  const family = languageOf(path)?.family;
  return graph.files.flatMap((user, file) => {
    if (family === undefined || user.family !== family) return [];
    const at = user.parsed.imports.findIndex(({ specifier }) => spells(specifier, user.path, path));
    const isBroken = at >= 0 && graph.modules.importsOf(file)[at].files.size === 0;
    return isBroken ? [{ file, line: user.parsed.imports[at].line }] : [];
  });
}

/** The uses of a removed definition's name that now resolve to nothing. They are surer where it was in view. */
export async function leftoverUses(
  references: CallGraph,
  subject: SubjectFile,
  qualified: string,
  importers: ReadonlySet<number>,
  signal?: AbortSignal,
): Promise<{ file: number; line: number; confidence: Confidence }[]> {
  const name = qualified.slice(qualified.lastIndexOf(".") + 1), nameHash = hashName(name);
  const isMember = name !== qualified, isRare = splitName(name).length > 1;
  const { files, modules } = references.graph, family = languageOf(subject.path, subject.languageId)?.family;
  const isNear = (file: number) =>
    file === subject.file || importers.has(file) || modules.siblingsOf(file).has(subject.file);
  const users = [...files.keys()].filter((file) =>
    files[file].family === family && files[file].parsed.uses.has(nameHash)
  );
  const uses = await references.dangling(name, users, signal);
  return [...new Map(uses.map((use) => [`${use.file} ${use.line}`, use])).values()].map((use) => ({
    file: use.file,
    line: use.line,
    confidence: !isNear(use.file) || (!isRare && use.isMember !== isMember)
      ? "low"
      : isRare || !isMember
      ? "high"
      : "medium",
  }));
}
