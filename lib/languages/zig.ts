import { groupBy, lazy } from "../base/collections.ts";
import { fileNameOf } from "../base/paths.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { fileBeside, firstOf, nearest, resolvedTo, searchByEnding } from "./resolving.ts";
import { boundNamesOf, signTest } from "./syntax.ts";

const BUILT_IN_MODULE = /^(?:std|builtin|root)$/;
const BUILD_FILE = "build.zig";
const PUBLIC_MODULE = /\baddModule\("([^"]+)",[^;]{0,2000}?\.root_source_file = b\.path\("([^"]+)"/g;

export const zig: Language = {
  id: "zig",
  name: "Zig",
  family: "zig",
  extensions: [".zig"],
  grammar: "tree-sitter-wasms/out/tree-sitter-zig.wasm",
  queries: ["zig.scm"],
  isTestPath: (path) => /(?:^|[/_])tests?\.zig$/.test(path),
  isManifest: (path) => fileNameOf(path) === BUILD_FILE,
  createResolver,
  refine,

  readImports({ match, plain, enclosing }, file) {
    const lineStart = match.node.startIndex - match.node.startPosition.column;
    const reexport = enclosing === undefined && file.text.startsWith("pub ", lineStart);
    // Files are analysed lazily, so that two may import each other.
    return [{ ...plain, names: boundNamesOf(match.node, file), reexport, deferred: true }];
  },
};

function refine(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "test") return signTest(draft, file);
  const { signature, name, match } = draft;
  const isField = match.node.type === "container_field";
  draft.exported = isField || /^(?:pub|export) /.test(signature);
  // A generic type is a function that returns one.
  if (draft.body && signature.endsWith(") type")) draft.kind = "struct";
  if (isField || match.capture("value") === undefined) return true;
  if (/^(?:pub )?const /.test(signature)) draft.kind = "constant";
  // `const Allocator = std.mem.Allocator` is an import by another spelling.
  return !signature.includes("= @import(") &&
    (draft.exported || !signature.replace(/;$/, "").endsWith(`.${name}`));
}

function createResolver(project: ProjectView): ImportResolver {
  const endingWith = searchByEnding(project);
  const rootsByModule = lazy(() =>
    groupBy(
      project.filesNamed(BUILD_FILE).flatMap((build) =>
        [...(project.manifest(build) ?? "").matchAll(PUBLIC_MODULE)].flatMap(([, name, path]) => {
          const root = fileBeside(project, build, path);
          return root === undefined ? [] : { name, root };
        })
      ),
      ({ name }) => [name],
      ({ root }) => root,
    )
  );
  return {
    resolve(fromPath, { specifier }) {
      if (specifier.includes(".")) return resolvedTo(fileBeside(project, fromPath, specifier));
      if (BUILT_IN_MODULE.test(specifier)) return resolvedTo(undefined);
      const roots = rootsByModule().get(specifier);
      if (roots !== undefined) return resolvedTo(nearest(fromPath, roots));
      // Other modules get their names in ways that only running the build shows. Their root files mostly bear them.
      const endings = [`src/${specifier}.zig`, `${specifier}/src/root.zig`, `${specifier}/${specifier}.zig`];
      return resolvedTo(firstOf(endings, (ending) => nearest(fromPath, endingWith(ending))));
    },
  };
}
