import { extensionOf, withoutExtension } from "../../base/paths.ts";
import type { ProjectView } from "../../model/resolution.ts";
import { childPath } from "../resolving.ts";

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
export function probeFile(project: ProjectView, path: string): string | undefined {
  const stem = withoutExtension(path);
  const candidates = SOURCES_OF.get(extensionOf(path))?.map((extension) => stem + extension) ?? [path];
  return candidates.find((candidate) => project.has(candidate)) ?? probeStem(project, path);
}

export function probeIndex(project: ProjectView, folder: string): string | undefined {
  return probeStem(project, childPath(folder, "index"));
}

function probeStem(project: ProjectView, stem: string): string | undefined {
  const extension = IMPLIED_EXTENSIONS.find((implied) => project.has(stem + implied));
  return extension === undefined ? undefined : stem + extension;
}
