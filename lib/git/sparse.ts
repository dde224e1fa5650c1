/** A sparse checkout keeps tracked files off the disk. They are absent, not deleted. */
import { Buffer } from "node:buffer";
import { posix } from "node:path";
import ignore from "ignore";
import { readBytes } from "../base/confine.ts";
import { decode } from "../base/encoding.ts";
import { INDEX } from "../model/change.ts";
import { type FilesAtRevision, readFilesAt } from "./objects.ts";
import type { GitRepository } from "./repository.ts";
import { nulFields } from "./run.ts";

/** Whether a path is outside the sparse checkout. Undefined when the checkout is whole. */
export async function sparseRules(
  git: GitRepository,
  signal?: AbortSignal,
): Promise<((path: string) => boolean) | undefined> {
  const bytes = readBytes(git.gitDir, "info/sparse-checkout");
  if (!bytes) return undefined;
  const setting = await git.textIfAny(["config", "--bool", "core.sparseCheckout"], { signal });
  if (setting?.trim() !== "true") return undefined;
  // Unlike in an ignore file, a later rule can take back a part of a folder, so each rule is matched alone.
  const rules = decode(bytes).split(/\r?\n/).map((rule) => ({
    includes: !rule.startsWith("!"),
    matcher: ignore({ ignorecase: false }).add(rule.replace(/^!/, "")),
  }));
  return (path) => !rules.findLast(({ matcher }) => matcher.ignores(posix.join(git.prefix, path)))?.includes;
}

/** The tracked files of a folder that the sparse checkout leaves out, as they are staged. */
export async function readSparseFiles(
  git: GitRepository,
  folder: string,
  signal?: AbortSignal,
): Promise<FilesAtRevision> {
  const entries = nulFields(await git.text(["ls-files", "-z", "-t", "--", folder], { signal }));
  const tagged = (
    tag: string,
  ) => [...new Set(entries.filter((entry) => entry[0] === tag).map((entry) => entry.slice(2)))];
  const staged = await readFilesAt(git, INDEX, tagged("S"), signal), files = new Map(staged.files);
  // Git may leave even a conflicted file off the disk. A side that deleted the file has no version.
  for (const path of tagged("M")) {
    const [ours, theirs] = await Promise.all(
      [2, 3].map((stage) => git.attempt(["cat-file", "blob", `:${stage}:./${path}`], { signal })),
    );
    files.set(
      path,
      Buffer.from(
        `<<<<<<< ours\n${decode(ours.stdout)}\n=======\n${decode(theirs.stdout)}\n>>>>>>> theirs\n`,
      ),
    );
  }
  return { files, problems: staged.problems };
}
