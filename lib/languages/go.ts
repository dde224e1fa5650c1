import { lazy } from "../base/collections.ts";
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from "../base/paths.ts";
import { readGoModule } from "../manifests/go.ts";
import type { ImportResolver, ProjectView, Resolution } from "../model/resolution.ts";
import type { Language } from "./language.ts";
import { defineLibrary, namedBindings, type NameRules } from "./name_rules.ts";
import { cached, filesAbove, firstOf, manifestsOf, nearest, sharedBy, UNRESOLVED } from "./resolving.ts";
import { ALL_NAMES } from "./syntax.ts";

const isTestPath = (path: string) => path.endsWith("_test.go");

const names: NameRules = {
  queries: ["names/go.scm"],
  isStatic: true,
  self: [],
  implementsByShape: "always",
  hasVariants: () => true,
  modules: {
    arePackages: true,
    bindingsOf(imported, packageName) {
      const path = [imported.specifier];
      const guess = /(\w+)(?:[./]v\d+|-go)?$/.exec(imported.specifier)?.[1] ?? "";
      return imported.names.length > 0
        ? namedBindings(imported, path)
        : [{ local: packageName() ?? guess, path }];
    },
  },
  library: defineLibrary({
    nothing: "nil",
    prelude:
      "any append bool byte cap clear close copy delete error int len make max min new panic print string",
    maps: "map",
    methods: { element: "Load" },
    functions: {
      same: "append make new Clone Delete DeleteFunc Insert Compact Collect All Backward",
      values: "Values",
    },
  }),
};

export const go: Language = {
  id: "go",
  name: "Go",
  family: "go",
  extensions: [".go"],
  grammar: "tree-sitter-go/tree-sitter-go.wasm",
  queries: ["go.scm"],
  names,
  isTestPath,
  isManifest: (path) => ["go.mod", "go.work"].includes(fileNameOf(path)),
  createResolver,

  refine(draft) {
    draft.receiver = /[\p{L}_][\p{L}\p{N}_]*/u.exec(draft.receiver)?.[0] ?? "";
    draft.exported = /^\p{Lu}/u.test(draft.name);
    return draft.name !== "_";
  },

  readImports({ match, plain }, file) {
    const alias = /^[\w.]+/.exec(file.textOf(match.node))?.[0];
    return [{
      ...plain,
      names: alias === "." ? ALL_NAMES : alias && alias !== "_" ? [{ name: "*", alias }] : [],
    }];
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

  const moduleFile = manifestsOf(project, readGoModule);
  const moduleFilesByName = lazy(() =>
    Map.groupBy(project.filesNamed("go.mod"), (path) => moduleFile(path).name)
  );
  const modulesAbove = filesAbove(project, "go.mod"), workspacesAbove = filesAbove(project, "go.work");
  const membersOf = cached((path: string) =>
    moduleFile(path).members.map((folder) => joinPath(folderOf(path), folder, "go.mod"))
  );

  /** The go.work that a module is built with. One that does not list it has no say. */
  const workspaceOf = (module: string) =>
    workspacesAbove(folderOf(module)).slice(0, 1).find((path) => membersOf(path).includes(module));

  /** The folder that a go.mod or go.work puts in place of a module. */
  function replacementIn(path: string | undefined, name: string): string | undefined {
    return path &&
      firstOf(
        moduleFile(path).replaced,
        ([key, { target }]) =>
          key.split(" ")[0] === name && target.startsWith(".") ? joinPath(folderOf(path), target) : undefined,
      );
  }

  /** The folder of the module with this path: a member of the workspace, a replacement, or the nearest. */
  function rootOf(name: string, ownModule: string): string | undefined {
    const workspace = workspaceOf(ownModule), named = moduleFilesByName().get(name) ?? [];
    const member = named.find((path) => workspace && membersOf(workspace).includes(path));
    if (member !== undefined) return folderOf(member);
    // A module outside the workspace is most likely a copy or a tool, which still means the members.
    const listed = named.filter((path) => path === ownModule || workspaceOf(path));
    const found = nearest(ownModule, listed.length > 0 ? listed : named);
    return replacementIn(workspace, name) ?? replacementIn(ownModule, name) ??
      (found && folderOf(found));
  }

  const resolverIn = cached((ownModule: string) =>
    cached((specifier: string) =>
      firstOf(foldersUpFrom(specifier), (prefix) => {
        const root = rootOf(prefix, ownModule);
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
      return resolverIn(modulesAbove(folder)[0] ?? "go.mod")(specifier) ?? UNRESOLVED;
    },
    siblings: (path) => filesSeenFrom(`${+isTestPath(path)} ${packageOf(path)} ${folderOf(path)}`, path),
  };
}
