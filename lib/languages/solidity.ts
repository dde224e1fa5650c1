import { fileNameOf, folderOf, foldersUpFrom } from "../base/paths.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Language } from "./language.ts";
import { cached, childPath, fileBeside, firstOf, resolvedTo } from "./resolving.ts";
import { importedName } from "./syntax.ts";

const REMAPPING_FILES = ["remappings.txt", "foundry.toml"];
const REMAPPING = /(?:^|["'])([\w@./-]+)=([\w@./-]+)/gm;

export const solidity: Language = {
  id: "solidity",
  name: "Solidity",
  family: "solidity",
  extensions: [".sol"],
  grammar: "tree-sitter-wasms/out/tree-sitter-solidity.wasm",
  queries: ["solidity.scm"],
  isTestPath: (path) => path.endsWith(".t.sol"),
  isManifest: (path) => REMAPPING_FILES.includes(fileNameOf(path)),
  createResolver,

  refine(draft) {
    if (draft.kind === "field" && /\bconstant\b/.test(draft.signature)) draft.kind = "constant";
    draft.exported = !/\bprivate\b/.test(draft.signature);
    return true;
  },

  readImports({ match: { node }, plain }, file) {
    const code = file.oneLine(node.startIndex, node.endIndex);
    const listed = /\{(.*)\}/.exec(code)?.[1].split(",").map((each) => each.trim().split(" as "));
    const names = listed?.map(([name, alias]) => importedName(name, alias));
    return [{ ...plain, names: names ?? [importedName("*", / as (\w+)/.exec(code)?.[1])] }];
  },
};

function createResolver(project: ProjectView): ImportResolver {
  /** The longest prefix first. */
  const remappingsIn = cached((folder: string) =>
    REMAPPING_FILES.flatMap((
      name,
    ) => [...(project.manifest(childPath(folder, name)) ?? "").matchAll(REMAPPING)])
      .map(([, prefix, target]) => ({ prefix, target })).sort((a, b) => b.prefix.length - a.prefix.length)
  );
  return {
    resolve(fromPath, { specifier }) {
      if (specifier.startsWith(".")) return resolvedTo(fileBeside(project, fromPath, specifier));
      return resolvedTo(firstOf(foldersUpFrom(folderOf(fromPath)), (root) => {
        const remapping = remappingsIn(root).find(({ prefix }) => specifier.startsWith(prefix));
        const paths = remapping
          ? [remapping.target + specifier.slice(remapping.prefix.length)]
          : [specifier, `lib/${specifier}`, `lib/${specifier.replace("/", "/src/")}`];
        return firstOf(paths, (path) => fileBeside(project, childPath(root, REMAPPING_FILES[0]), path));
      }));
    },
  };
}
