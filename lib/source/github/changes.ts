import { RepoloreError } from "../../base/errors.ts";
import { comparePaths } from "../../base/paths.ts";
import { changedFile } from "../../git/patch.ts";
import { parseRange } from "../../git/revisions.ts";
import type { ChangedFile, Changes, ChangeStatus } from "../../model/change.ts";
import { hasBinaryExtension } from "../../model/file_role.ts";
import { isNotebookPath } from "../../model/notebook.ts";
import type { ChangeRequest } from "../source.ts";
import { checkedRef } from "./address.ts";
import type { CommitFolders } from "./commit_folders.ts";
import { encodePath, HASH, type RemoteRepository } from "./remote_repository.ts";
import { Snapshot } from "./snapshot.ts";
import { diffTrees } from "./tree_diff.ts";

interface ListedFile {
  filename: string;
  previous_filename?: string;
  status: string;
  patch?: string;
}

/** What GitHub says of a change. */
interface Reported {
  readonly base: string | undefined;
  readonly target: string;
  readonly files: readonly ListedFile[];
  /** False when the list may be cut. */
  readonly isWhole: boolean;
  /** False when the patches start from another commit than `base`. */
  readonly isFromBase: boolean;
}

const MOST_COMMIT_FILES = 3000;
const MOST_COMPARED_FILES = 300;
const STATUSES: Readonly<Record<string, ChangeStatus>> = {
  added: "added",
  copied: "added",
  removed: "deleted",
  renamed: "renamed",
};

/** GitHub's patches where they are the answer, and a comparison of the two trees for the rest. */
export async function readRemoteChanges(
  remote: RemoteRepository,
  folders: CommitFolders,
  ref: string,
  request: ChangeRequest,
): Promise<Changes> {
  const { base, target, files, isWhole, isFromBase } = await report(remote, ref, request);
  const listed = files.map(({ filename: path, previous_filename: oldPath, status, patch }): ChangedFile =>
    changedFile(
      {
        path,
        ...status === "renamed" && { oldPath },
        status: STATUSES[status] ?? "modified",
        binary: !patch && status !== "renamed" && hasBinaryExtension(path),
      },
      patch ? `${patch.replace(/\r\n|\r$/g, "\n").replace(/\n$/, "")}\n` : "",
    )
  ).sort((a, b) => comparePaths(a.path, b.path));
  // Without a patch, a file may be binary, empty, only renamed, or too large for GitHub to show.
  // A notebook's patch is of its JSON.
  const settled = listed.filter(({ path, patch, binary }) =>
    isFromBase && (patch !== "" || binary) && !isNotebookPath(path)
  );
  if (isWhole && isFromBase && settled.length === listed.length) {
    return { base, target, files: listed, problems: [] };
  }

  const open = (commit: string) => Snapshot.open(remote, folders, commit, request.signal);
  const sides = { before: base === undefined ? undefined : await open(base), after: await open(target) };
  const { singleFiles } = remote.client.limits;
  return { base, target, ...await diffTrees(sides, { listed, settled, singleFiles }, request.signal) };
}

async function report(remote: RemoteRepository, ref: string, request: ChangeRequest): Promise<Reported> {
  const { commit, pull, staged, signal } = request;
  if (staged || (commit === undefined && pull === undefined)) {
    throw new RepoloreError(
      "invalid_argument",
      "A repository on GitHub has no uncommitted or staged work. Give commit: one commit, a..b or a...b.",
    );
  }
  const ask = async <T>(route: string, what: string) => {
    const reply = await remote.client.json<T>(remote.route + route, { expected: [404, 422], signal });
    if (reply) return reply;
    await remote.pin(ref, signal);
    throw new RepoloreError("not_found", `${remote.label} has no ${what}.`);
  };
  const compare = async (from: string, to: string, isDirect: boolean): Promise<Reported> => {
    const { value } = await ask<{ merge_base_commit?: { sha: string }; files?: ListedFile[] }>(
      `/compare/${from}...${to}?per_page=1`,
      `history that joins the two commits. Use a..b to compare them`,
    ).catch((error) => {
      if (!isDirect || error?.code !== "not_found") throw error;
      return { value: undefined };
    });
    const fork = value && hashIn(value.merge_base_commit, remote), files = value?.files ?? [];
    const base = isDirect ? from : fork;
    return {
      base,
      target: to,
      files,
      isWhole: files.length < MOST_COMPARED_FILES,
      isFromBase: base === fork,
    };
  };

  if (commit === undefined) {
    const { value } = await ask<Record<"base" | "head", { sha: string }>>(
      `/pulls/${pull}`,
      `pull request ${pull}`,
    );
    return await compare(hashIn(value.base, remote), hashIn(value.head, remote), false);
  }
  const range = parseRange(commit);
  const named = (name: string) => checkedRef(name.replace(/^HEAD(?=$|[~^])/, () => ref));
  if (range.kind !== "commit") {
    const from = await remote.pin(named(range.from), signal), to = await remote.pin(named(range.to), signal);
    return await compare(from, to, range.kind === "between");
  }
  const files: ListedFile[] = [];
  for (let page = 1, name = named(range.to);; page++) {
    const { value, hasNext } = await ask<{ sha: string; parents?: { sha: string }[]; files?: ListedFile[] }>(
      `/commits/${encodePath(name)}?page=${page}`,
      `commit "${name}"`,
    );
    name = hashIn(value, remote);
    files.push(...value.files ?? []);
    if (hasNext && value.files?.length && files.length < MOST_COMMIT_FILES) continue;
    const base = value.parents?.length ? hashIn(value.parents[0], remote) : undefined;
    return { base, target: name, files, isWhole: files.length < MOST_COMMIT_FILES, isFromBase: true };
  }
}

function hashIn(commit: { sha: string } | undefined, { client }: RemoteRepository): string {
  if (commit && HASH.test(commit.sha)) return commit.sha;
  throw client.unusable();
}
