import { PLAIN_DIFF } from "../flags.ts";
import type { GitRepository } from "../repository.ts";
import { GitError, gitText, nulFields } from "../run.ts";
import { ADDED, RENAMED } from "./commit_log.ts";
import type { LogBuilder, RawCommit } from "./log_builder.ts";

const DIFF_TREE = ["diff-tree", "--stdin", "-r", "-z", "--name-status", "--always", ...PLAIN_DIFF];

/**
 * Finds the names that first appear in a merge, which `git log` does not show: a subtree moved in, or a
 * branch's new file carried into a folder that was renamed meanwhile. Few merges have any, and a combined
 * diff without rename detection finds them cheaply.
 */
export async function readMergeChanges(
  git: GitRepository,
  merges: readonly RawCommit[],
  builder: LogBuilder,
  signal?: AbortSignal,
): Promise<void> {
  const ask = async (flags: readonly string[], lines: readonly string[]) => {
    if (lines.length === 0) return [];
    const args = [...DIFF_TREE, ...flags];
    const { code, stdout, stderr } = await git.attempt(args, { input: `${lines.join("\n")}\n`, signal });
    // A partial clone is already named as such by the log.
    if (code !== 0 && !new GitError(args, stderr).lacksObject) throw new GitError(args, stderr);
    return splitByCommit(nulFields(gitText(stdout)), flags.includes("-c"));
  };

  const newNames = new Map<string, Set<string>>();
  for (
    const { hash, entries } of await ask(["-c", "--no-renames"], merges.map(({ hash }) => hash))
  ) {
    const added = entries.filter(({ status }) => /^A+$/.test(status)).map(({ path }) => path);
    if (added.length > 0) newNames.set(hash, new Set(added));
  }

  const pairs = merges.filter(({ hash }) => newNames.has(hash)).flatMap((merge) => {
    return merge.parents.map((parent, position) => ({ merge, position, line: `${merge.hash} ${parent}` }));
  });
  const lines = pairs.map(({ line }) => line);
  const moves = await ask(["-M"], lines);
  // A subtree's README looks like a copy when the other parent has one too. This needs no blobs, either.
  const exactCopies = await ask(["-C100%"], lines);

  let changes: number[] = [], explained = new Set<string>();
  pairs.forEach(({ merge, position }, at) => {
    if (position === 0) [merge.changes, explained] = [changes = [], new Set()];
    const names = newNames.get(merge.hash)!;
    const origins = new Map<string, string>();
    for (const { path, oldPath } of [exactCopies, moves].flatMap((answers) => answers[at]?.entries ?? [])) {
      if (oldPath !== undefined && names.has(path)) origins.set(path, oldPath);
    }
    for (const [path, oldPath] of origins) {
      changes.push(RENAMED + position, builder.paths.idOf(path), builder.paths.idOf(oldPath));
      explained.add(path);
    }
    if (position < merge.parents.length - 1) return;
    for (const path of names) if (!explained.has(path)) changes.push(ADDED, builder.paths.idOf(path), -1);
  });
}

interface Answer {
  readonly hash: string;
  readonly entries: { status: string; path: string; oldPath?: string }[];
}

function splitByCommit(fields: readonly string[], combined: boolean): Answer[] {
  const answers: Answer[] = [];
  for (let at = 0; at < fields.length;) {
    const field = fields[at++];
    if (/^[0-9a-f]{40,}$/.test(field)) answers.push({ hash: field, entries: [] });
    else {
      const oldPath = !combined && /^[RC]/.test(field) ? fields[at++] : undefined;
      answers.at(-1)?.entries.push({ status: field, oldPath, path: fields[at++] });
    }
  }
  return answers;
}
