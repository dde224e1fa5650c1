import type { Problem } from "../model/problem.ts";
import { MAX_PATHSPECS, PLAIN_DIFF } from "./flags.ts";
import type { GitRepository } from "./repository.ts";
import { checkedHash, checkedPath } from "./revisions.ts";
import { GitError, gitText, nulFields } from "./run.ts";
import { shallowBoundaries } from "./shallow.ts";

/** Counting lines costs 10 to 35 times as much as listing files. */
const DEFAULT_MAX_COMMITS = 1000;
const MAX_RESTARTS = 20;

export interface LineCount {
  /** The file's name in that commit: a `CommitFile`'s `pathThen`. */
  readonly path: string;
  /** Both are 0 for a binary file. */
  readonly additions: number;
  readonly deletions: number;
}

export interface LineCountOptions {
  /** Only these files or folders. Add a file's former names to count through its renames. */
  readonly paths?: readonly string[];
  readonly maxCommits?: number;
  readonly signal?: AbortSignal;
}

export interface LineCounts {
  /** By hash. A commit that was not counted is absent; a merge has no files. */
  readonly commits: ReadonlyMap<string, readonly LineCount[]>;
  readonly problems: readonly Problem[];
}

/** Lines added and removed by the given commits, of which the first `maxCommits` are counted. */
export async function readLineCounts(
  git: GitRepository,
  hashes: readonly string[],
  { paths = [], maxCommits = DEFAULT_MAX_COMMITS, signal }: LineCountOptions = {},
): Promise<LineCounts> {
  const cut = new Set(shallowBoundaries(git));
  const wanted = [...new Set(hashes)].map(checkedHash).filter((hash) => !cut.has(hash));
  const chosen = wanted.slice(0, maxCommits);
  // A former name may lie outside the root, where nothing is counted.
  const inside = paths.filter((path) => !path.startsWith("../")).map(checkedPath);
  const keeps = (path: string) =>
    paths.length === 0 || inside.some((kept) => kept === "." || path === kept || path.startsWith(`${kept}/`));
  const flags = ["--stdin", "-r", "-z", "-M", "--numstat", "--root", "--always", "--relative", ...PLAIN_DIFF];
  const args = ["diff-tree", ...flags, "--", ...inside.length > MAX_PATHSPECS ? [] : inside];

  const commits = new Map<string, LineCount[]>();
  for (let left = chosen, runs = 0; left.length > 0 && runs <= MAX_RESTARTS; runs++) {
    const { code, stdout, stderr } = await git.attempt(args, { input: `${left.join("\n")}\n`, signal });
    if (code !== 0 && !new GitError(args, stderr).lacksObject) throw new GitError(args, stderr);
    const answers = parseNumstat(nulFields(gitText(stdout)));
    // Git stopped at a missing blob, either before or after it printed that commit's hash.
    if (code !== 0 && answers.at(-1)?.counts.length === 0) answers.pop();
    for (const { hash, counts } of answers) commits.set(hash, counts.filter(({ path }) => keeps(path)));
    left = code === 0 ? [] : left.slice(answers.length + 1);
  }

  const problems: Problem[] = [];
  if (chosen.length < wanted.length) {
    problems.push({ message: `Lines are counted for ${chosen.length} of ${wanted.length} commits.` });
  }
  if (commits.size < chosen.length) {
    const missed = chosen.length - commits.size;
    problems.push({
      message: `This clone lacks some old file contents, so ${missed} commits have no line counts.`,
    });
  }
  return { commits, problems };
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
