/** What still names a definition or a file that is gone. */
import { fileNameOf, folderOf, joinPath, withoutExtension } from "../../base/paths.ts";
import { hashName, splitName } from "../../base/words.ts";
import type { Graph } from "../../graph/graph.ts";
import { OF_EVERY_OBJECT } from "../../graph/names/faults.ts";
import type { CallGraph } from "../../graph/references.ts";
import { languageOf } from "../../languages/mod.ts";
import { canUseNamesOf, isTemplateLanguage } from "../../model/tags.ts";
import { hasBase } from "../uses/outside_callers.ts";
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

const OVERRIDE = /^-.*(\b[oO]verride\b|function_exists)/m;
/** Ways to have members without writing them out. */
const GENERATOR =
  /^\+.*(\b(def_delegators?|delegate :\w+|define_method|alias_method|alias :?\w+ :?\w+|class_alias|Struct\.new|method_missing|__call(Static)?|__get(attr__)?|setattr)\b|\brecord \w+[(<]|\bnamespace \w+ \{|@(Getter|Setter|Data|Value|Builder)\b|\b(?<!import .*)\w+ as \w+; ?(\}|$))/m;

/** Whether the name may live on with no definition of its own: as a base's, or as what the change now generates. */
function isSuppliedOtherwise({ patch = "" }: SubjectFile, name: string, owner?: string): boolean {
  const own = patch.split(/^@@/m).filter((hunk) => new RegExp(`^-.*${RegExp.escape(name)}`, "m").test(hunk))
    .join("");
  const callsBase = new RegExp(`^-.*\\b(super|parent|base)(\\(\\))?(\\.|::)${RegExp.escape(name)}\\b`, "m");
  return (owner !== undefined && OF_EVERY_OBJECT.test(name)) || OVERRIDE.test(own) || callsBase.test(own) ||
    GENERATOR.test(patch);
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
  const isSupplied = isSuppliedOtherwise(subject, name, owner);
  const type = files[subject.file]?.parsed.definitions.find((each) => each.name === owner);
  const mayInherit = !!type && hasBase(type);
  const dangling = await references.dangling(name, users, signal);
  // A library's word would be used all over, and not mostly where the definition was in view.
  const isMostlyNear = 2 * dangling.filter(({ file }) => isNear(file)).length >= dangling.length;
  const confidenceOf = (
    { file, isMember, lacking }: (typeof dangling)[number],
    isLacking: boolean,
  ): Confidence => {
    if (isSupplied) return "low";
    if (isLacking && (lacking!.isClosed || (!isDefined && lacking!.isKnown))) return "high";
    // A library's base most likely has the short names, such as `get` and `size`.
    if (isLacking && !isDefined) return name.length > 4 ? "medium" : "low";
    if (isLacking && isRare) return "medium";
    const isBare = !isMember && owner === undefined, isTemplate = isTemplateLanguage(files[file].languageId);
    // A bare name that means nothing does not mean its namesake in some other module either.
    if (isDefined) return isBare && links[file].targets.includes(subject.file) ? "medium" : "low";
    const isAlike = isMember === (owner !== undefined) || (!isMember && isNear(file)) || isTemplate;
    if (!isAlike) return "low";
    if (isRare) return isNear(file) && !mayInherit ? "high" : "medium";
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
