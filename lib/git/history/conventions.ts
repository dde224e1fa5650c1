/** The files in which a project says how to read its history. */
import { dirname, join } from "node:path";
import { ignoringAbsence } from "../../base/confine.ts";
import { LIMITS } from "../../model/limits.ts";
import type { GitRepository } from "../repository.ts";

/** Each text is the work tree's, and "" when there is none. */
export interface Conventions {
  readonly mailmap: string;
  readonly ignoredRevisions: string;
  readonly codeOwners?: { readonly file: string; readonly text: string };
}

/** The first that exists holds. */
const CODE_OWNERS_FILES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

export function readConventions(git: GitRepository): Conventions {
  const read = (path: string) => {
    // As git does for `.mailmap`, no link is followed.
    const folder = dirname(path), file = join(git.top, path);
    if (folder !== "." && !ignoringAbsence(() => Deno.lstatSync(join(git.top, folder)))?.isDirectory) {
      return "";
    }
    const info = ignoringAbsence(() => Deno.lstatSync(file));
    return info?.isFile && info.size <= LIMITS.fileBytes ? Deno.readTextFileSync(file) : "";
  };
  return {
    mailmap: read(".mailmap"),
    ignoredRevisions: read(".git-blame-ignore-revs"),
    codeOwners: CODE_OWNERS_FILES.values().map((file) => ({ file, text: read(file) })).find(({ text }) =>
      text
    ),
  };
}
