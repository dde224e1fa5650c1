import type { Node } from "web-tree-sitter";
import type { Import, ImportedName } from "../../model/tags.ts";
import type { Draft, ImportSite, SourceFile } from "../language.ts";
import { importedName, namedChildrenOf } from "../syntax.ts";

const MAX_PATH = 400;

interface Leaf {
  readonly path: string[];
  readonly alias?: string;
}

/**
 * Gives `use a::b::{C, D}` as the specifier `a::b` with two names, and writes each path as seen from the
 * top of the file. The forms are "mod", "path" (a `mod` with `#[path]`), "crate" and "inline".
 */
export function readImports(site: ImportSite, file: SourceFile): Import[] {
  const { match: { node }, plain } = site;
  const scope = inlineModulesAround(site.enclosing);
  const reexport = file.text.startsWith("pub", node.startIndex);

  if (plain.form === "mod") {
    const name = plain.specifier.replace(/^r#/, "");
    const path = /\bpath\s*=\s*"([^"]+)"/.exec(site.preamble)?.[1];
    if (path === undefined) return [{ ...plain, specifier: [...scope, name].join("::") }];
    return [{
      ...plain,
      form: "path",
      specifier: [...scope, path].join("/"),
      names: [{ name: "*", alias: name }],
    }];
  }
  if (plain.form === "crate") {
    const alias = node.childForFieldName("alias");
    return [{ ...plain, reexport, names: alias === null ? [] : [{ name: "*", alias: file.textOf(alias) }] }];
  }
  if (plain.form === "inline") {
    const written = /^\w+(?:::\w+)+/.exec(file.text.slice(node.startIndex, node.startIndex + MAX_PATH))?.[0];
    const path = written?.split("::") ?? [];
    // What follows a type is its member.
    const type = path.findIndex((segment) => /^[A-Z]/.test(segment));
    return group([{ path: type < 0 ? path : path.slice(0, type + 1) }], scope, { ...plain, deferred: true });
  }
  const tree = site.match.capture("tree");
  return group(tree === undefined ? [] : leavesOf(tree, [], file), scope, { ...plain, reexport });
}

function inlineModulesAround(scope: Draft | undefined): string[] {
  const names: string[] = [];
  for (; scope; scope = scope.parent) if (scope.kind === "module") names.unshift(scope.name);
  return names;
}

function leavesOf(node: Node, prefix: string[], file: SourceFile): Leaf[] {
  const extended = (part: Node | null) => [
    ...prefix,
    ...(part === null ? "" : file.textOf(part)).replace(/\s|r#/g, "").split("::").filter((word) =>
      word !== ""
    ),
  ];
  switch (node.type) {
    case "use_list":
      return namedChildrenOf(node).flatMap((item) => item.isExtra ? [] : leavesOf(item, prefix, file));
    case "scoped_use_list": {
      const list = node.childForFieldName("list");
      return list === null ? [] : leavesOf(list, extended(node.childForFieldName("path")), file);
    }
    case "use_as_clause": {
      const alias = node.childForFieldName("alias");
      return [{
        path: extended(node.childForFieldName("path")),
        alias: alias ? file.textOf(alias) : undefined,
      }];
    }
    default:
      return [{ path: extended(node) }];
  }
}

function group(leaves: readonly Leaf[], scope: readonly string[], base: Import): Import[] {
  const namesByModule = new Map<string, ImportedName[]>();
  for (const leaf of leaves) {
    const path = fromTopOfFile(leaf.path.at(-1) === "self" ? leaf.path.slice(0, -1) : leaf.path, scope);
    const name = path.length > 1 ? path.pop() : undefined;
    const names = namesByModule.get(path.join("::")) ?? [];
    namesByModule.set(path.join("::"), names);
    if (name !== undefined) names.push(importedName(name, leaf.alias));
    else if (leaf.alias !== undefined) names.push({ name: "*", alias: leaf.alias });
  }
  return [...namesByModule].map(([specifier, names]) => ({ ...base, specifier, names }));
}

/** Inside `mod tests { … }`, `super` is this very file. */
function fromTopOfFile(path: string[], scope: readonly string[]): string[] {
  if (scope.length === 0) return path;
  if (path[0] === "self") return ["self", ...scope, ...path.slice(1)];
  let climbed = 0;
  while (climbed < scope.length && path[climbed] === "super") climbed++;
  if (climbed === 0) return path;
  const rest = path.slice(climbed);
  return rest[0] === "super" ? rest : ["self", ...scope.slice(0, scope.length - climbed), ...rest];
}
