import assert from "node:assert/strict";
import { BlobStore } from "../../lib/cache/mod.ts";
import { HistoryReader } from "../../lib/git/history_reader.ts";
import { findRepository, GitRepository } from "../../lib/git/repository.ts";
import type { Commit, History } from "../../lib/model/history.ts";
import { Scratch } from "../support/scratch.ts";

export async function gitAt(dir: string, env = {}) {
  const git = await findRepository(dir, { env });
  assert.ok(git instanceof GitRepository, JSON.stringify(git));
  return git;
}

export async function historyAt(dir: string, store: BlobStore = new BlobStore()) {
  return await new HistoryReader(await gitAt(dir), store).read();
}

export function cloneOf(origin: Scratch, ...flags: string[]) {
  origin.git("config", "uploadpack.allowFilter", "true");
  const clone = new Scratch();
  clone.git("clone", "-q", ...flags, `file://${origin.root}`, ".");
  return clone;
}

export const subjects = (commits: readonly Commit[]) => commits.map(({ subject }) => subject);

/** Twenty lines that no other file shares, so that git can tell a rename. */
export const body = (name: string) =>
  Array.from({ length: 20 }, (_, at) => `${name} line ${at + 1}\n`).join("");

/** Everything that a history can be asked. */
export function dump(history: History) {
  return {
    problems: history.problems,
    subjects: Object.values(history.subjects ?? {}).map((column) => [...column]),
    commits: history.commits.map((commit) => [commit, history.filesOf(commit), history.parentsOf(commit)]),
    paths: history.paths().map((path) => [path, history.commitsOf(path), history.formerNamesOf(path)]),
  };
}
