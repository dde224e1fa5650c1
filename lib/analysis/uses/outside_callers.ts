/** What code outside the repository may use, though no line of the repository does: a framework, or a package's users. */

import { folderOf, isWithin } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import { constructedBy, type DefinitionId } from "../../graph/definition_id.ts";
import { neighboursOf } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexesWithin, indexOfPath } from "../../index/indexed_file.ts";
import { type Definition, type DefinitionKind } from "../../model/tags.ts";
import type { Profile } from "../profile/profile.ts";
import type { Texts } from "./word_lines.ts";

/** A field may be read as data, and these others are never used by name. */
const NEVER_LISTED: readonly DefinitionKind[] = [
  "field",
  "module",
  "trait",
  "extension",
  "test",
  "heading",
  "template",
];
const CALLED_BY_NAME =
  /^(_|__\w+|default|[mM]ain|init|initialize|to_?(JSON|[sS]tring|s|h|param)|valueOf|equals|hashCode|(read|write)(Object|Resolve|Replace)|serialVersionUID)$/;
const ANNOTATION = /^\s*(@\w|#\[|\[[A-Z]|\/\/(go:|export ))/m;
const CALL = /^[^=]*=\s*(await |new )?[\w.]+[<(]/;
const BASE = /\b(extends|implements|for|with)\b|\w\((?!object\))[^)]|\s<\s|:\s*\S/;
const SETTINGS_FILE = /(^|\/)(\w*settings|conf\w*)(\/\w+)?\.\w+$/;
const PACKAGING = /(^|\/)(setup\.(py|cfg)|pyproject\.toml|composer\.json)$|\.gemspec$/;
/** A name that so many files define and none uses is a convention. */
const FEWEST_DEFINERS = 3;

export async function isCalledFromOutside(graph: Graph, { read }: Texts, id: DefinitionId): Promise<boolean> {
  const { path, parsed, family } = graph.files[id.file], own = parsed.definitions[id.definition];
  const owner: Definition | undefined = parsed.definitions[own.parent],
    { name, kind, exported, signature } = own;
  if (
    NEVER_LISTED.includes(kind) || CALLED_BY_NAME.test(name) || !/^\w+$/.test(name) || path.endsWith(".d.ts")
  ) return true;
  if (own.declarationOnly || constructedBy(graph, id) || signature.startsWith("export default")) return true;
  if (graph.symbols.named(hashName(name)).length >= FEWEST_DEFINERS) return true;
  // A member of anything but a plain class may be there for whoever is handed the object.
  const isInClass = owner?.kind === "class" || owner?.kind === "struct" || owner?.kind === "extension";
  const isInModule = owner?.kind === "module" && !/\b(declare|global)\b/.test(owner.signature);
  if (
    owner
      ? !isInModule && !(isInClass && kind === "method")
      : kind === "method" && (exported || !own.receiver)
  ) return true;
  if (hasBase(own) || (isInClass && hasBase(owner))) return true;
  const isValue = kind === "constant" || kind === "variable";
  if (
    exported && ((isValue && SETTINGS_FILE.test(path)) || (family !== "go" && isLoadedByPath(graph, id.file)))
  ) return true;

  const lines = (await read(id.file))?.split("\n");
  // What is indented and has no owner lies in a block, such as `declare global`.
  if (!lines || (!owner && /^\s/.test(lines[own.line - 1]))) return true;
  const isAnnotated = ({ startLine, line }: Definition) =>
    ANNOTATION.test(lines.slice(startLine - 1, line).join("\n"));
  // The call that makes a value may also register it.
  return isAnnotated(own) || (isInClass && exported && isAnnotated(owner)) ||
    (isValue && CALL.test(lines.slice(own.line - 1, own.line + 1).join(" ")));
}

/** A library finds the subclasses of its own, and calls the methods that they override. */
export function hasBase({ kind, name, signature }: Definition): boolean {
  return (kind === "class" || kind === "struct" || kind === "extension") &&
    BASE.test(kind === "extension" ? signature : signature.slice(signature.indexOf(name)));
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
  const hasPackaging = files.some(({ path }) => PACKAGING.test(path));
  return ({ file, definition }) => {
    const { path, parsed, family } = files[file];
    let top = definition;
    while (parsed.parentOf(top) >= 0 && parsed.isExported(top)) top = parsed.parentOf(top);
    if (!parsed.isExported(top)) return false;
    if (family === "go") return parsed.namespaces[0] !== "main" && !/(^|\/)internal\//.test(path);
    if (family !== "ecmascript") {
      const holds = (manifest: { path: string }) => isWithin(path, folderOf(manifest.path));
      // A folder of scripts without any manifest cannot be installed.
      const isScript = ["python", "ruby", "php"].includes(family ?? "") && !hasPackaging;
      return packages.some(holds) || !(isScript || applications.some(holds));
    }
    return entries.some((entry) =>
      modules.lookUp(entry, parsed.nameHashOf(top)).some((symbol) => symbols.file[symbol] === file)
    );
  };
}
