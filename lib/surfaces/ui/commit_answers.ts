import { RepoloreError } from "../../base/errors.ts";
import { isoDay } from "../../base/wording.ts";
import type { Commit } from "../../model/history.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { isSecret, maskedPatches } from "../../tools/files/patches.ts";
import type { Repository } from "../../tools/frame/repository.ts";
import { impactReport } from "../../render/impact.ts";
import { gatherImpact } from "../../tools/impact/get_impact.ts";
import { messagesOf } from "../../tools/history/commit_search.ts";
import { type Answers, type Asker, read } from "./asker.ts";
import type { CommitDetails } from "./data.ts";
import { Spanner, targetsIn } from "./spans.ts";

const HASH = { hash: { type: "string", required: true } } as const;

function commitAt({ history }: Repository, start: string): Commit {
  const found = history.commits.filter(({ hash }) => hash.startsWith(start));
  if (found.length === 1) return found[0];
  const cause = found.length > 1 ? "Several commits begin" : "No commit of this branch begins";
  throw new RepoloreError("not_found", `${cause} with ${start}.`);
}

/** By whole hash. */
export async function detailsOfCommits(
  repository: Repository,
  hashes: readonly string[],
  signal?: AbortSignal,
): Promise<CommitDetails[]> {
  const { workspace, state, history } = repository, spanner = new Spanner(targetsIn(repository));
  const commits = hashes.map((hash) => commitAt(repository, hash));
  const messages = await messagesOf(workspace, commits, signal);
  const isExcluded = workspace.excluder();
  return commits.map((commit) => ({
    hash: commit.hash,
    subject: commit.subject,
    body: spanner.spans(maskSecrets(messages.get(commit.hash) ?? "").replace(/^.*?(\n\n|$)/s, "").trim()),
    authors: [commit, ...commit.coAuthors ?? []].map(({ author }) => author),
    date: isoDay(commit.time),
    parents: history.parentsOf(commit).map(({ hash }) => hash),
    files: history.filesOf(commit).filter(({ path }) => !isExcluded(path)).map((
      { path, exists, pathThen, status, renamedFrom },
    ) => ({
      path: pathThen,
      status,
      renamedFrom: renamedFrom && !isExcluded(renamedFrom) ? renamedFrom : undefined,
      today: exists && state.indexOf(path) >= 0 ? path : undefined,
    })),
  }));
}

export function commitAnswers(asker: Asker): Answers<"commit" | "patch" | "change"> {
  return {
    async change(given) {
      const { hash } = read({ hash: { type: "string" } }, given),
        repository = await asker.open(),
        { context } = repository;
      const answer = gatherImpact(repository, { commit: hash && commitAt(repository, hash).hash }, context);
      return await asker.article(
        answer.then((result) => ({ result, context })),
        (result) =>
          result.changedFiles.length > 0 ? impactReport(result, true) : {
            intro: hash ? "No file to review." : "Nothing is changed since the last commit.",
            sections: [],
          },
      );
    },
    commit: async (given, signal) =>
      (await detailsOfCommits(await asker.open(), [read(HASH, given).hash], signal))[0],
    async patch(given, signal) {
      const { hash, path } = read({ ...HASH, path: HASH.hash }, given);
      const repository = await asker.open(), { source } = repository.workspace;
      const changes = await source.changes({ commit: commitAt(repository, hash).hash, signal });
      const file = changes.files.find((each) => each.path === path);
      if (!file) throw new RepoloreError("not_found", `That commit has no change to ${path} in this folder.`);
      if (isSecret(file)) return { patch: "", note: "Its lines are left out as a likely secret." };
      const patch = (await maskedPatches(source, changes, [file], signal)).get(file) ?? "";
      if (patch !== "") return { patch };
      return {
        patch,
        note: changes.problems.find((problem) => problem.path === path)?.message ??
          (file.binary || file.filter ? "Its lines cannot be compared." : "No line changed."),
      };
    },
  };
}
