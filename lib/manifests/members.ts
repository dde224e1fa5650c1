import { posix } from "node:path";
import { folderOf, joinPath } from "../base/paths.ts";

/** Tells the folders that a workspace lists. `members` are folders or globs from its manifest; `!` excludes. */
export function memberTest(manifestPath: string, members: readonly string[]): (folder: string) => boolean {
  const anyOf = (written: readonly string[]) => {
    const patterns = written.flatMap((each) =>
      joinPath(folderOf(manifestPath), each.replace(/^!/, "")) || []
    );
    const globs = patterns.filter((each) => /[*?[{(]/.test(each));
    return (folder: string) =>
      patterns.includes(folder) || globs.some((glob) => posix.matchesGlob(folder, glob));
  };
  const isListed = anyOf(members.filter((each) => !each.startsWith("!")));
  const isExcluded = anyOf(members.filter((each) => each.startsWith("!")));
  return (folder) => isListed(folder) && !isExcluded(folder);
}
