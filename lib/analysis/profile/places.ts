import { type FileRole, roleOfPath } from "../../model/file_role.ts";
import { comparePaths } from "../../base/paths.ts";

const OWN_ROLES: readonly FileRole[] = ["source", "config"];
const SIDE_FOLDER =
  /(^|\/)(fuzz\w*|[^/]+\.\w*test\w*|perf[-_]\w+|[\w-]*fixtures?|templates?|starters?|externals?|[\w-]+-(docs|examples?|samples?))(\/|$)/i;
/** Hidden folders, and those of a project's own helper programs. */
const TOOL_FOLDER = /(^|\/)\.|^(internal\/)?(utils|tools|contrib|support)(\/|$)/;

/** False below fixtures, examples, documents and vendored code, whose manifests describe other projects. */
export function isOwnFolder(folder: string): boolean {
  if (folder === "") return true;
  return OWN_ROLES.includes(roleOfPath(`${folder}/a.c`)) && !SIDE_FOLDER.test(folder) &&
    !TOOL_FOLDER.test(folder);
}

export function depthOf(path: string): number {
  return path.split("/").length;
}

export function shallowestFirst(a: string, b: string): number {
  return depthOf(a) - depthOf(b) || comparePaths(a, b);
}

export function cite(path: string, line?: number): string {
  return line === undefined ? path : `${path}:${line}`;
}
