import { comparePaths, joinPath } from "../base/paths.ts";
import { pathsChangedSince } from "../git/changes.ts";
import type { ParsedFile } from "../index/parsed_file.ts";
import { LIMITS } from "../model/limits.ts";
import { WorkTree } from "../model/work_tree.ts";
import { LocalSource } from "../source/local_source.ts";
import type { FileEntry, Source } from "../source/source.ts";
import { IndexRun } from "./index_run.ts";
import { RepoState } from "./repo_state.ts";
import { Workspace } from "./workspace.ts";

export interface Tree {
  readonly workspace: Workspace;
  readonly state: RepoState;
}

/**
 * The tree at a commit: today's files, with those that differ read from git and indexed for this one answer.
 * Undefined when too many differ. `folder` is that of the repository that has the commit.
 */
export async function treeAt(
  today: Tree,
  commit: string,
  folder: string,
  signal = new AbortController().signal,
): Promise<Tree | undefined> {
  const { workspace: { source }, state } = today;
  if (!(source instanceof LocalSource)) return undefined;
  const member = source.members.find((each) => each.folder === folder)!;
  const differing = (await pathsChangedSince(member.git, commit, signal)).map((path) =>
    joinPath(folder, path)!
  );
  if (differing.length === 0) return today;
  if (differing.length > LIMITS.pastTreeFiles) return undefined;
  const isExcluded = today.workspace.excluder();
  const { files: past, problems } = await member.readFilesAt(
    commit,
    differing.filter((path) => !isExcluded(path)),
    signal,
  );

  const isDifferent = new Set(differing), same = state.files.filter(({ path }) => !isDifferent.has(path));
  const languages = await source.configuredLanguages([...past.keys()]);
  const entries: FileEntry[] = [
    ...same.map(({ path, size, contentKey }) => ({ path, size, stamp: contentKey, changedAt: 0 })),
    ...Array.from(
      past,
      ([path, { length }], i) => ({
        path,
        size: length,
        stamp: commit,
        changedAt: 0,
        languageId: languages[i],
      }),
    ),
  ].sort((a, b) => comparePaths(a.path, b.path));
  const read = async (path: string) => past.get(path) ?? await source.readListed({ path }, signal);
  const overlay: Source = {
    label: `${source.label}@${commit}`,
    name: source.name,
    list: () => Promise.resolve({ files: entries, problems, workTree: new WorkTree() }),
    read,
    readListed: ({ path }) => read(path),
    configuredLanguages: (paths) => source.configuredLanguages(paths),
    changes: (request) => source.changes(request),
  };
  const parsed = new Map<string, ParsedFile>();
  const run = new IndexRun(overlay, entries, {
    cache: { get: (key) => parsed.get(key), add: (key, file) => void parsed.set(key, file) },
    stamps: new Map(same.map(({ path, contentKey }) => [path, { stamp: contentKey, contentKey }])),
    files: same,
  });
  await run.complete(signal, () => {});
  return {
    workspace: new Workspace(overlay, undefined, today.workspace.syntaxes),
    state: new RepoState(run.files, problems, 0, state),
  };
}
