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
    !TOOL_FOLDER.test(folder) && sideRoleOf(folder) === undefined;
}

const SIDE_ROLES: readonly (readonly [RegExp, FileRole])[] = [
  [/^([\w-]+[-_ ]docs|website|docs?[-_]?site)$/i, "doc"],
  [/^[\w -]+[-_ ](examples?|samples?|demos?)$/i, "example"],
  [/^(fuzz(ing)?|tests?[-_].+)$/i, "test"],
];

/** What a top folder of code is for, where its name says that it is not the product: `dev-docs`, `iOS Example`. */
export function sideRoleOf(folder: string): FileRole | undefined {
  const [top] = folder.split("/", 1);
  return SIDE_ROLES.find(([pattern]) => pattern.test(top))?.[1];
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
