/** Turns files, a symbol or a diff into the subjects of an impact analysis. */
import { shortHash } from "../../analysis/history/commit_kind.ts";
import { commitsBetween } from "../../analysis/history/commits_of.ts";
import { changedDefinitions } from "../../analysis/impact/changed_definitions.ts";
import {
  subjectDefinitions,
  type SubjectFile,
  type Subjects,
  wholeFile,
} from "../../analysis/impact/subject.ts";
import { RepoloreError } from "../../base/errors.ts";
import { listSome, oneLine, plural, showPath } from "../../base/wording.ts";
import type { FilesAtRevision } from "../../git/objects.ts";
import { withComponentNamed } from "../../index/component.ts";
import { parseFile } from "../../index/extract.ts";
import { ParsedFile } from "../../index/parsed_file.ts";
import { languageOf } from "../../languages/mod.ts";
import { type ChangedFile, WORK_TREE } from "../../model/change.ts";
import { roleOfPath } from "../../model/file_role.ts";
import { LIMITS } from "../../model/limits.ts";
import { isCodeLanguage, qualifiedName } from "../../model/tags.ts";
import { problemsOfChanged } from "../../model/work_tree.ts";
import { citeCommit } from "../../render/citations.ts";
import { fileKindOf } from "../../secrets/files.ts";
import type { LocalSource } from "../../source/local_source.ts";
import { type Tree, treeAt } from "../../workspace/past_tree.ts";
import type { Problem } from "../../model/problem.ts";
import type { ToolContext } from "../frame/context.ts";
import { definitionsMeant } from "../frame/entities.ts";
import type { Repository } from "../frame/repository.ts";
import { findTarget } from "../frame/targets.ts";

export interface ImpactQuestion {
  readonly files?: readonly string[];
  readonly symbol?: string;
  readonly commit?: string;
}

/** `tree` is set where the change is judged in a tree of the past, whose positions the subjects then have. */
export type Judged = Subjects & {
  readonly tree?: Tree;
  /** True where that tree could not be had, and today's stands in. */
  readonly isLaterTree?: boolean;
};

export async function findSubjects(
  repository: Repository,
  { files = [], symbol, commit }: ImpactQuestion,
  context: ToolContext,
): Promise<Judged> {
  if (symbol === undefined && files.length === 0) return await subjectsOfDiff(repository, commit, context);
  if (commit !== undefined) {
    throw new RepoloreError("invalid_argument", "Give commit, or files or symbol; not both.");
  }
  const { graph } = repository.state;
  const targets = files.map((written) => findTarget(repository, written, context));
  const chosen = [...new Set(targets.flatMap((target) => target.files))];
  if (symbol === undefined) {
    const title = listSome(targets.map(({ path }) => showPath(path || ".")), 3);
    const inside = new Set(chosen);
    return { title, subjects: chosen.map((file) => wholeFile(graph, file, inside)), commits: [] };
  }
  const application = await context.application(repository.workspace, repository.state);
  const { ids, named } = await definitionsMeant(
    application,
    repository.state,
    symbol,
    context,
    files.length > 0 ? chosen : undefined,
  );
  const subjects = Array.from(Map.groupBy(ids, ({ file }) => file), ([file, own]) => ({
    path: graph.files[file].path,
    file,
    languageId: graph.files[file].languageId,
    isWhole: false,
    definitions: subjectDefinitions(graph, own),
  }));
  if (subjects.length > 1 && !named) {
    context.warn(`${subjects.length} files define that name, and all are covered. Pass files to choose one.`);
  }
  return { title: oneLine(symbol, 80), subjects, asked: named, commits: [] };
}

async function subjectsOfDiff(
  repository: Repository,
  commit: string | undefined,
  context: ToolContext,
): Promise<Judged> {
  const { workspace: { git, members, source }, history } = repository;
  if ("unavailable" in git && members.length === 0) {
    throw new RepoloreError("git_unavailable", `${git.unavailable} Pass files or symbol, which need no git.`);
  }
  const { signal } = context, changes = await source.changes({ commit, signal });
  context.report([...changes.problems, ...problemsOfChanged(changes.files)]);
  const isUncommitted = changes.target === WORK_TREE;
  const tree = isUncommitted
    ? repository
    : await treeAt(repository, changes.target, changes.repository ?? "", signal);
  if (!tree) {
    context.warn(
      `Over ${
        plural(LIMITS.pastTreeFiles, "file")
      } have changed since, so callers and lines are today's, and no findings were looked for. Check that commit out for its own.`,
    );
  }
  const { state } = tree ?? repository;
  // Only the project's own code can have forgotten something.
  const isOwn = ({ path }: Problem) =>
    path === undefined || state.files[state.indexOf(path)]?.role === "source";
  context.report(state.problems.map((each) => isOwn(each) ? each : { ...each, onlyIfShown: true }));
  const paths = changes.files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]);
  const configured = await source.configuredLanguages(paths, signal);
  const languages = new Map(paths.map((path, i) => [path, languageOf(path, configured[i])?.id]));
  const code = changes.files.filter(({ path, patch }) => patch !== "" && isCodeLanguage(languages.get(path)))
    .sort((a, b) => +(roleOfPath(b.path) === "source") - +(roleOfPath(a.path) === "source"));
  const tagged = code.slice(0, LIMITS.impactFiles);
  if (tagged.length < code.length) {
    context.warn(
      `Definitions are named for ${tagged.length} of ${
        plural(code.length, "code file")
      }; the rest count as changed whole. Give a shorter range.`,
    );
  }
  const oldName = ({ oldPath, path }: ChangedFile) => oldPath ?? path;
  const edited = tagged.filter(({ status }) => status !== "added").map(oldName);
  const before = await parseAll(
    await (source as LocalSource).readSide(changes, "before", edited, signal),
    languages,
    context,
  );
  const kept = tagged.filter(({ status }) => status !== "deleted").map(({ path }) => path);
  const after = tree
    ? new Map(kept.map((path) => [path, state.files[state.indexOf(path)]?.parsed]))
    : await parseAll(
      await (source as LocalSource).readSide(changes, "after", kept, signal),
      languages,
      context,
    );

  const isTagged = new Set(tagged);
  const subjects = changes.files.map((changed): SubjectFile => {
    const { status, patch } = changed;
    const path = tree || status === "deleted"
      ? changed.path
      : history.currentNameOf(changed.path) ?? changed.path;
    const file = state.indexOf(path), old = before.get(oldName(changed)), now = after.get(changed.path);
    const isRead = isTagged.has(changed) && (status === "added" || !!old) &&
      (status === "deleted" || (!!now && now.content !== "unread"));
    const today = state.files[file]?.parsed.definitions ?? [];
    const positions = new Map<string, number>();
    today.forEach(({ kind }, i) => {
      const name = qualifiedName(today, i);
      if (kind !== "extension" && !positions.has(name)) positions.set(name, i);
    });
    const definitions = (isRead ? changedDefinitions(patch, old, now) : []).map((each) => {
      const definition = positions.get(each.name);
      return { ...each, id: definition === undefined ? undefined : { file, definition } };
    });
    const vacated = status === "deleted" ? changed.path : changed.oldPath;
    // An edit outside every definition, such as an import or an export, can reach any importer.
    const isWhole = definitions.length === 0 && (patch !== "" || changed.binary || status === "modified");
    const languageId = languages.get(changed.path);
    return { path, file, languageId, vacated, patch, definitions, isWhole, before: isRead ? old : undefined };
  });

  const commits = isUncommitted ? [] : commitsBetween(history, changes);
  const span = `${changes.base ? `${shortHash({ hash: changes.base })}..` : ""}${
    shortHash({ hash: changes.target })
  }`;
  const title = isUncommitted
    ? "the uncommitted change"
    : commit?.includes("..") || commits.length === 0
    ? `${oneLine(commit ?? "", 80)} (${span})`
    : citeCommit(commits[0]);
  const place = changes.repository ? ` in ${showPath(changes.repository)}` : "";
  return {
    title: title + place,
    subjects,
    changes,
    commits,
    tree: tree === repository ? undefined : tree,
    isLaterTree: !tree,
  };
}

async function parseAll(
  { files, problems }: FilesAtRevision,
  languages: ReadonlyMap<string, string | undefined>,
  context: ToolContext,
) {
  const parsed = new Map<string, ParsedFile>();
  context.report(problems);
  for (const [path, bytes] of files) {
    context.signal?.throwIfAborted();
    const job = {
      bytes,
      languageId: languages.get(path),
      isManifest: false,
      kind: fileKindOf(path),
    };
    parsed.set(path, withComponentNamed(new ParsedFile(await parseFile(job)), path));
  }
  return parsed;
}
