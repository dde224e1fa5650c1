import { PLAIN_DIFF } from "./flags.ts";
import type { GitRepository } from "./repository.ts";
import { checkedHash } from "./revisions.ts";
import { GitError, gitText, nulFields } from "./run.ts";
import { shallowBoundaries } from "./shallow.ts";

/** Counting lines costs 10 to 35 times as much as listing files. */

const MAX_RESTARTS = 20;

export interface LineCount {
  /** The file's name in that commit: a `CommitFile`'s `pathThen`. */
  readonly path: string;
  /** Both are 0 for a binary file. */
  readonly additions: number;
  readonly deletions: number;
}

/** Lines added and removed, by hash. A commit whose contents this clone lacks is absent; a merge has no files. */
export async function readLineCounts(
  git: GitRepository,
  hashes: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, LineCount[]>> {
  const cut = new Set(shallowBoundaries(git));
  const wanted = [...new Set(hashes)].map(checkedHash).filter((hash) => !cut.has(hash));
  const flags = ["--stdin", "-r", "-z", "-M", "--numstat", "--root", "--always", "--relative", ...PLAIN_DIFF];
  const args = ["diff-tree", ...flags, "--"];

  const commits = new Map<string, LineCount[]>();
  for (let left = wanted, runs = 0; left.length > 0 && runs <= MAX_RESTARTS; runs++) {
    const { code, stdout, stderr } = await git.attempt(args, { input: `${left.join("\n")}\n`, signal });
    if (code !== 0 && !new GitError(args, stderr).lacksObject) throw new GitError(args, stderr);
    const answers = parseNumstat(nulFields(gitText(stdout)));
    // Git stopped at a missing blob, either before or after it printed that commit's hash.
    if (code !== 0 && answers.at(-1)?.counts.length === 0) answers.pop();
    for (const { hash, counts } of answers) commits.set(hash, counts);
    left = code === 0 ? [] : left.slice(answers.length + 1);
  }

  return commits;
}

function parseNumstat(fields: readonly string[]) {
  const answers: { hash: string; counts: LineCount[] }[] = [];
  for (let at = 0; at < fields.length; at++) {
    const [, added, removed, name] = /^([\d-]+)\t([\d-]+)\t([^]*)/.exec(fields[at]) ?? [];
    if (name === undefined) answers.push({ hash: fields[at], counts: [] });
    else {
      // A rename's two names follow as fields of their own.
      const path = name === "" ? fields[at += 2] : name;
      answers.at(-1)?.counts.push({ path, additions: Number(added) || 0, deletions: Number(removed) || 0 });
    }
  }
  return answers;
}
