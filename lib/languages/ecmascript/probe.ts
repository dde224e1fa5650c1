import { withoutExtension } from "../../base/paths.ts";
import type { ProjectView } from "../../model/resolution.ts";
import { childPath, firstOf } from "../resolving.ts";

const IMPLIED_EXTENSIONS = [
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".d.ts",
  ".mjs",
  ".cjs",
  ".mts",
  ".cts",
  ".json",
  ".vue",
];

/** TypeScript imports name the file that the compiler writes, not the one that it reads. */
const SOURCES_OF = new Map([
  [".js", [".ts", ".tsx", ".js", ".jsx", ".d.ts"]],
  [".jsx", [".tsx", ".jsx"]],
  [".mjs", [".mts", ".mjs", ".d.mts"]],
  [".cjs", [".cts", ".cjs", ".d.cts"]],
]);

/** The file that a path means, once its extension is supplied or mapped back to the source. */
export function probeFile(
  project: ProjectView,
  path: string,
  suffixes?: readonly string[],
): string | undefined {
  const extension = path.slice(withoutExtension(path).length);
  return probe(project, withoutExtension(path), SOURCES_OF.get(extension) ?? [extension], suffixes) ??
    probe(project, path, IMPLIED_EXTENSIONS, suffixes);
}

export function probeIndex(
  project: ProjectView,
  folder: string,
  suffixes?: readonly string[],
): string | undefined {
  return probe(project, childPath(folder, "index"), IMPLIED_EXTENSIONS, suffixes);
}

/** `suffixes` are tsconfig's `moduleSuffixes`, such as `.ios`. */
function probe(
  project: ProjectView,
  stem: string,
  extensions: readonly string[],
  suffixes: readonly string[] = [""],
) {
  return firstOf(
    extensions,
    (extension) => suffixes.map((suffix) => stem + suffix + extension).find(project.has),
  );
}
