import { lazy } from "../base/collections.ts";
import { fileNameOf, folderOf, joinPath } from "../base/paths.ts";
import type { ImportResolver, ProjectView, Resolution } from "../model/resolution.ts";
import type { Language } from "./language.ts";
import { cached, childPath, firstOf, foldersUpFrom, nearest, sharedBy, UNRESOLVED } from "./resolving.ts";
import { ALL_NAMES } from "./syntax.ts";

const isTestPath = (path: string) => path.endsWith("_test.go");

export const go: Language = {
  id: "go",
  name: "Go",
  family: "go",
  extensions: [".go"],
  grammar: "tree-sitter-wasms/out/tree-sitter-go.wasm",
  queries: ["go.scm"],
  isTestPath,
  isManifest: (path) => fileNameOf(path) === "go.mod",
  createResolver,

  refine(draft) {
    draft.receiver = /[\p{L}_][\p{L}\p{N}_]*/u.exec(draft.receiver)?.[0] ?? "";
    draft.exported = /^\p{Lu}/u.test(draft.name);
    return draft.name !== "_";
  },

  readImports({ match, plain }, file) {
    return [file.text[match.node.startIndex] === "." ? { ...plain, names: ALL_NAMES } : plain];
  },
};

function createResolver(project: ProjectView): ImportResolver {
  const packageOf = (path: string) => project.namespacesOf(path).at(0);
  const goFilesIn = cached((folder: string) =>
    project.filesIn(folder).filter((path) => path.endsWith(".go"))
  );

  const packageIn = cached((folder: string | undefined): Resolution | undefined => {
    const sources = folder === undefined ? [] : goFilesIn(folder).filter((path) => !isTestPath(path));
    // A generator in `package main` may share the folder of the library that it writes.
    const library = sources.filter((path) => packageOf(path) !== "main");
    return sources.length === 0
      ? undefined
      : { files: library.length > 0 ? library : sources, wholePackage: true };
  });

  const moduleFile = cached((path: string) => readModuleFile(path, project.manifest(path) ?? ""));
  const moduleFilesByName = lazy(() =>
    Map.groupBy(project.filesNamed("go.mod"), (path) => moduleFile(path).name)
  );
  const moduleFileAbove = cached((folder: string) =>
    foldersUpFrom(folder).map((above) => childPath(above, "go.mod")).find((path) => project.has(path)) ??
      "go.mod"
  );

  const resolverIn = cached((ownModule: string) =>
    cached((specifier: string) =>
      firstOf(foldersUpFrom(specifier), (prefix) => {
        const named = nearest(ownModule, moduleFilesByName().get(prefix) ?? []);
        const root = moduleFile(ownModule).replaced.get(prefix) ?? (named && folderOf(named));
        return root === undefined ? undefined : packageIn(joinPath(root, specifier.slice(prefix.length)));
      }) ?? packageIn(joinPath(folderOf(ownModule), "vendor", specifier)) ??
        (project.has(ownModule) ? undefined : withoutModule(specifier))
    )
  );

  /** With no go.mod, `host/owner/repository/a/b` can only be matched by its last folders. */
  function withoutModule(specifier: string): Resolution | undefined {
    const [host, , , ...folders] = specifier.split("/");
    return host.includes(".") && folders.length > 0 ? packageIn(folders.join("/")) : undefined;
  }

  const filesSeenFrom = sharedBy((path) =>
    goFilesIn(folderOf(path)).filter((other) =>
      packageOf(other) === packageOf(path) && (isTestPath(path) || !isTestPath(other))
    )
  );

  return {
    resolve(fromPath, { specifier }) {
      const folder = folderOf(fromPath);
      if (specifier.startsWith(".")) return packageIn(joinPath(folder, specifier)) ?? UNRESOLVED;
      return resolverIn(moduleFileAbove(folder))(specifier) ?? UNRESOLVED;
    },
    siblings: (path) => filesSeenFrom(`${+isTestPath(path)} ${packageOf(path)} ${folderOf(path)}`, path),
  };
}

/** The module's name, and the folders that its `replace` directives put in place of other modules. */
function readModuleFile(path: string, text: string) {
  const replaced = new Map<string, string | undefined>();
  for (const line of text.replace(/\/\/.*|"/g, "").split("\n")) {
    const found = /^(?:replace\s+)?(\S+)(?:\s+v\S+)?\s+=>\s+(\.\S*)/.exec(line.trim());
    if (found !== null) replaced.set(found[1], joinPath(folderOf(path), found[2]));
  }
  return { name: /^[ \t]*module[ \t]+"?([^\s"]+)/m.exec(text)?.[1], replaced };
}
