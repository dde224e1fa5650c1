import { fileNameOf, folderOf } from "../model/paths.ts";
import type { ProjectView } from "../model/resolution.ts";
import type { Import } from "../model/tags.ts";
import { groupBy, lazy } from "../model/collections.ts";

export interface ProjectFile {
  readonly path: string;
  readonly namespaces: readonly string[];
  readonly imports: readonly Import[];
  readonly manifest?: string;
  defines(name: string): boolean;
}

/** The resolvers' view of files sorted by path. Each lookup table is built when first asked for. */
export function createProjectView(
  files: readonly ProjectFile[],
  report: (path: string, message: string) => void,
): ProjectView {
  const paths = files.map((file) => file.path);
  const byPath = lazy(() => new Map(files.map((file) => [file.path, file])));
  const byFolder = lazy(() => Map.groupBy(paths, folderOf));
  const byName = lazy(() => Map.groupBy(paths, fileNameOf));
  const byNamespace = lazy(() => groupBy(files, (file) => file.namespaces, (file) => file.path));
  return {
    paths,
    has: (path) => byPath().has(path),
    filesIn: (folder) => byFolder().get(folder) ?? [],
    filesNamed: (name) => byName().get(name) ?? [],
    manifest: (path) => byPath().get(path)?.manifest,
    namespacesOf: (path) => byPath().get(path)?.namespaces ?? [],
    filesInNamespace: (namespace) => byNamespace().get(namespace) ?? [],
    importsOf: (path) => byPath().get(path)?.imports ?? [],
    defines: (path, name) => byPath().get(path)?.defines(name) ?? false,
    report,
  };
}
