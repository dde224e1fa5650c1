/** What still names a definition or a file that is gone. */
import { fileNameOf, folderOf, joinPath, withoutExtension } from "../../base/paths.ts";
import { hashName, splitName } from "../../base/words.ts";
import type { Graph } from "../../graph/graph.ts";
import type { CallGraph } from "../../graph/references.ts";
import { languageOf } from "../../languages/mod.ts";
import { canUseNamesOf, isTemplateLanguage } from "../../model/tags.ts";
import { byConfidence, type Confidence, type SubjectFile } from "./subject.ts";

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
  const isLocal = words.length > 1 || words[0] !== specifier ||
    [folderOf(from), withoutExtension(from)].includes(folderOf(module));
  return words.length > 0 && isLocal && `/${module}`.endsWith(`/${words.join("/")}`);
}

/** The imports that name a vacated path and now resolve to nothing. */
export function brokenImports(graph: Graph, path: string): { file: number; line: number }[] {
  const family = languageOf(path)?.family;
  return graph.files.flatMap((user, file) => {
    if (family === undefined || user.family !== family) return [];
    const broken = user.parsed.imports.find((imported) =>
      spells(imported.specifier, user.path, path) && graph.modules.resolve(file, imported).files.size === 0
    );
    return broken ? [{ file, line: broken.line }] : [];
  });
}

export interface Leftover {
  readonly file: number;
  readonly line: number;
  readonly confidence: Confidence;
  /** Whether it is looked up in the very type or module that has lost it. */
  readonly isLacking: boolean;
}

/** The uses of a removed definition's name that now resolve to nothing. They are surer where it was in view. */
export async function leftoverUses(
  references: Pick<CallGraph, "graph" | "dangling">,
  subject: SubjectFile,
  qualified: string,
  signal?: AbortSignal,
): Promise<Leftover[]> {
  const { graph } = references,
    { files, modules, symbols, links } = graph,
    family = languageOf(subject.path, subject.languageId)?.family;
  const [name, owner] = qualified.split(".").reverse(), isRare = splitName(name).length > 1;
  const isDefined = symbols.named(hashName(name)).some((symbol) =>
    files[symbols.file[symbol]].family === family
  );
  const users = [...files.keys()].filter((file) => canUseNamesOf(files[file].family, family));
  const isNear = (file: number) =>
    file === subject.file || modules.siblingsOf(file).has(subject.file) ||
    links[file].targets.includes(subject.file) ||
    isTemplateLanguage(files[file].languageId) ||
    (subject.file < 0 && folderOf(files[file].path) === folderOf(subject.path));
  const dangling = await references.dangling(name, users, signal);
  // A library's word would be used all over, and not mostly where the definition was in view.
  const isMostlyNear = 2 * dangling.filter(({ file }) => isNear(file)).length >= dangling.length;
  const confidenceOf = (
    { file, isMember, lacking }: (typeof dangling)[number],
    isLacking: boolean,
  ): Confidence => {
    if (isLacking && (lacking!.isClosed || !isDefined)) return "high";
    if (isLacking && isRare) return "medium";
    const isBare = !isMember && owner === undefined, isTemplate = isTemplateLanguage(files[file].languageId);
    // A bare name that means nothing does not mean its namesake in some other module either.
    if (isDefined) return isBare && links[file].targets.includes(subject.file) ? "medium" : "low";
    const isAlike = isMember === (owner !== undefined) || (!isMember && isNear(file)) || isTemplate;
    if (!isAlike) return "low";
    if (isRare) return isNear(file) ? "high" : "medium";
    if (owner === undefined) return isNear(file) ? "high" : "low";
    return isMostlyNear && isNear(file) && !isTemplate ? "medium" : "low";
  };
  const uses = dangling.map((use): Leftover => {
    const { file, line, lacking } = use;
    const isLacking = !!lacking &&
      (owner === undefined
        ? modules.exposedBy(lacking.file).includes(subject.file) ||
          modules.siblingsOf(lacking.file).has(subject.file)
        : lacking.name === owner);
    return { file, line, confidence: confidenceOf(use, isLacking), isLacking };
  });
  return [...Map.groupBy(uses, ({ file, line }) => `${file} ${line}`).values()].map((all) =>
    all.sort(byConfidence)[0]
  );
}
