/** What code outside the repository may use, though no line of the repository does: a framework, or a package's users. */

import { folderOf, isWithin } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import { constructedBy, type DefinitionId } from "../../graph/definition_id.ts";
import { neighboursOf } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexesWithin, indexOfPath } from "../../index/indexed_file.ts";
import { type Definition, type DefinitionKind, isCallableKind, isTypeKind } from "../../model/tags.ts";
import type { Profile } from "../profile/profile.ts";
import type { Texts } from "./word_lines.ts";

/** A field may be read as data, and these others are never used by name. */
const NEVER_LISTED: readonly DefinitionKind[] = [
  "field",
  "module",
  "extension",
  "test",
  "heading",
  "template",
];
const CALLED_BY_NAME =
  /^(_|__\w+|default|[mM]ain|init|initialize|to_?(JSON|[sS]tring|s|h|param)|valueOf|equals|hashCode|(read|write)(Object|Resolve|Replace)|serialVersionUID)$/;
const ANNOTATION = /^\s*(@\w|#\[|\[[A-Z]|\/\/(go:|export ))/m;
const HAS_BASE = /\b(extends|implements|for|with)\b|\w\((?!object\))[^)]|\s<\s|:\s*\S/;
const SETTINGS_FILE = /(^|\/)(\w*settings|conf\w*)(\/\w+)?\.\w+$/;
/** A name that so many files define and none uses is a convention. */
const FEWEST_DEFINERS = 3;

export async function isCalledFromOutside(graph: Graph, { read }: Texts, id: DefinitionId): Promise<boolean> {
  const { path, parsed, family } = graph.files[id.file], { definitions } = parsed;
  const own = definitions[id.definition], owner: Definition | undefined = definitions[own.parent];
  const { name, kind, exported, signature } = own, isType = isTypeKind(kind);
  if (NEVER_LISTED.includes(kind) || CALLED_BY_NAME.test(name) || !/^\w+$/.test(name)) return true;
  if (own.declarationOnly || constructedBy(graph, id) || signature.startsWith("export default")) return true;
  if (owner && (isCallableKind(owner.kind) || owner.kind === "test" || owner.kind === "enum")) return true;
  if (graph.symbols.named(hashName(name)).length >= FEWEST_DEFINERS) return true;
  if (exported) {
    // A library finds the subclasses of its own, and calls the methods that they override.
    const type = isType ? own : owner;
    if (
      type && type.kind !== "module" && type.kind !== "interface" && type.kind !== "type" &&
      HAS_BASE.test(type.signature.slice(type.signature.indexOf(type.name)))
    ) {
      return true;
    }
    if (own.receiver !== "" || (!isType && !isCallableKind(kind) && (owner || SETTINGS_FILE.test(path)))) {
      return true;
    }
    if (family !== "go" && isLoadedByPath(graph, id.file)) return true;
  }
  const lines = (await read(id.file))?.split("\n");
  const isAnnotated = ({ startLine, line }: Definition) =>
    ANNOTATION.test(lines!.slice(startLine - 1, line).join("\n"));
  return !lines || isAnnotated(own) || (exported && !!owner && isAnnotated(owner));
}

/** Whether it is named by a string alone, or no code uses it or most files beside it, as with pages and migrations. */
function isLoadedByPath(graph: Graph, file: number): boolean {
  const { files, dependents, modules } = graph, folder = folderOf(files[file].path);
  const users = neighboursOf(dependents, file);
  if (users.length > 0) return users.some((user) => modules.namedBy(user).some((each) => each.file === file));
  const beside = indexesWithin(files, folder).filter((each) => folderOf(files[each].path) === folder);
  return 2 * beside.filter((each) => neighboursOf(dependents, each).length > 0).length <= beside.length;
}

/** Tells whether a package offers a definition to its users. */
export function publishedBy(
  graph: Graph,
  { manifests, entryPoints }: Pick<Profile, "manifests" | "entryPoints">,
): (id: DefinitionId) => boolean {
  const { files, modules, symbols } = graph;
  const entries = entryPoints.map(({ path }) => indexOfPath(files, path)).filter((file) => file >= 0);
  // In these ecosystems, a project that is no package has no name.
  const { applications = [], packages = [] } = Object.groupBy(
    manifests.filter(({ ecosystem }) => ["Python", "Ruby", "Composer"].includes(ecosystem)),
    ({ name }) => name ? "packages" : "applications",
  );
  return ({ file, definition }) => {
    const { path, parsed, family } = files[file];
    let top = definition;
    while (parsed.parentOf(top) >= 0 && parsed.isExported(top)) top = parsed.parentOf(top);
    if (!parsed.isExported(top)) return false;
    if (family === "go") return parsed.namespaces[0] !== "main" && !/(^|\/)internal\//.test(path);
    if (family !== "ecmascript") {
      const holds = (manifest: { path: string }) => isWithin(path, folderOf(manifest.path));
      return packages.some(holds) || !applications.some(holds);
    }
    return entries.some((entry) =>
      modules.lookUp(entry, parsed.nameHashOf(top)).some((symbol) => symbols.file[symbol] === file)
    );
  };
}
