import { Layout } from "./layout.ts";
import type { ProjectView } from "../model/resolution.ts";
import type { Import } from "../model/tags.ts";
import { groupBy, lazy } from "../base/collections.ts";

export interface ProjectFile {
  readonly path: string;
  readonly languageId?: string;
  readonly namespaces: readonly string[];
  readonly imports: readonly Import[];
  readonly manifest?: string;
  defines(name: string): boolean;
}

/** The resolvers' view of files sorted by path. */
export function createProjectView(
  files: readonly ProjectFile[],
  report: (path: string, message: string) => void,
  layout = new Layout(files.map((file) => file.path)),
): ProjectView {
  const fileAt = (path: string): ProjectFile | undefined => files[layout.positions().get(path) ?? -1];
  const byNamespace = lazy(() => groupBy(files, (file) => file.namespaces, (file) => file.path));
  return {
    paths: layout.paths,
    has: (path) => layout.positions().has(path),
    languageOf: (path) => fileAt(path)?.languageId,
    filesIn: (folder) => layout.byFolder().get(folder) ?? [],
    filesNamed: (name) => layout.byName().get(name) ?? [],
    manifest: (path) => fileAt(path)?.manifest,
    namespacesOf: (path) => fileAt(path)?.namespaces ?? [],
    filesInNamespace: (namespace) => byNamespace().get(namespace) ?? [],
    importsOf: (path) => fileAt(path)?.imports ?? [],
    defines: (path, name) => fileAt(path)?.defines(name) ?? false,
    report,
  };
}
