/** Finds what a `why` question is about, and reads its commits from git. */
import { advise } from "../../base/advice.ts";
import { commitsOfAll } from "../../analysis/history/commits_of.ts";
import { citeHistory } from "../../analysis/history/evidence.ts";
import { sortCommits, storyOf, type StoryRecord, type StorySubject } from "../../analysis/history/story.ts";
import { rangeBefore } from "../../analysis/impact/changed_definitions.ts";
import { memoize } from "../../base/collections.ts";
import { RepoloreError } from "../../base/errors.ts";
import { clip } from "../../base/text.ts";
import { listSome, oneLine, showPath } from "../../base/wording.ts";
import { readChanges } from "../../git/changes.ts";
import { filterOf } from "../../git/filters.ts";
import { readProjectUrl } from "../../git/remote.ts";
import { GitError } from "../../git/run.ts";
import { nameOf } from "../../graph/definition_id.ts";
import { type History, historyAround } from "../../model/history.ts";
import { LIMITS } from "../../model/limits.ts";
import { type LineSpan, parseLineSpan, showLineSpan } from "../../model/line_span.ts";
import { isNotebookPath } from "../../model/notebook.ts";
import { isCodeLanguage } from "../../model/tags.ts";
import type { StoryAnswer } from "../../render/story.ts";
import { textsOf } from "../../workspace/file_texts.ts";
import type { ToolContext } from "../frame/context.ts";
import type { Repository } from "../frame/repository.ts";
import { likeliestDefinitions } from "../frame/symbols.ts";
import { committedName, findTarget } from "../frame/targets.ts";
import { touches } from "../memory/facts_at_stake.ts";
import { relatedMemory } from "../memory/related.ts";
import { messagesOf } from "./commit_search.ts";
import { followLines, type LineTrail } from "./line_trail.ts";

export interface WhyQuestion {
  readonly filePath?: string;
  readonly lines?: string;
  readonly symbol?: string;
}

function findSubject(
  repository: Repository,
  { filePath, lines, symbol }: WhyQuestion,
  context: ToolContext,
): StorySubject {
  const refuse = (message: string) => new RepoloreError("invalid_argument", message);
  const { files } = repository.state;
  const found = filePath === undefined ? undefined : findTarget(repository, filePath, context);
  if (symbol !== undefined) {
    if (lines !== undefined) throw refuse("Give lines or symbol, not both.");
    const { graph } = repository.state,
      ids = likeliestDefinitions(repository.state, symbol, context, found?.files);
    const spans = ids.map((id) => ({
      ...files[id.file].parsed.definitions[id.definition],
      file: id.file,
      name: nameOf(graph, id),
    }));
    const [{ file, name }] = spans;
    const choices = [
      ...new Set(spans.map((span) => `${oneLine(span.name)} in ${showPath(files[span.file].path)}`)),
    ];
    if (choices.length > 1) {
      throw refuse(
        `${oneLine(symbol, 80)} could be ${listSome(choices, 6)}. ${
          advise("Give file_path, or Class.method.")
        }`,
      );
    }

    const range = {
      start: Math.min(...spans.map(({ startLine }) => startLine)),
      end: Math.max(...spans.map(({ endLine }) => endLine)),
    };
    return { path: files[file].path, isFolder: false, files: [file], range, symbol: name };
  }
  if (!found) throw refuse("file_path is required, unless symbol is given.");
  if (lines === undefined) return found;
  if (found.isFolder) throw refuse(`lines needs a file, and ${showPath(found.path || ".")} is a folder.`);
  const span = parseLineSpan(lines);
  if (!span) throw refuse(`lines must be like 42 or 42-50; got ${JSON.stringify(clip(lines, 40))}.`);
  const length = files[found.files[0]].parsed.lines;
  if (span.start > length) {
    throw refuse(`${showPath(found.path)} ends at line ${length}; got lines ${showLineSpan(span)}.`);
  }
  return { ...found, range: { start: span.start, end: Math.min(span.end, length) } };
}

const lineHistoriesOf = memoize((_: History) => new Map<string, LineTrail>());

/** The commits that shaped today's lines, which uncommitted edits may have moved. */
async function commitsOfLines(
  { workspace, history }: Repository,
  path: string,
  range: LineSpan,
  context: ToolContext,
): Promise<Pick<StoryRecord, "commits" | "moves" | "gap">> {
  const member = workspace.memberOf(path), { head } = historyAround(history, path);
  if (!member || head === undefined) return { commits: [] };
  const { git } = member, inner = member.inner(path), { signal } = context;
  const filter = await filterOf(git, inner, signal);
  const form = isNotebookPath(path) ? "as JSON" : filter && `through the filter ${filter}`;
  if (form) {
    context.warn(`Git stores the file ${form}, so the commits are the whole file's, not the lines'.`);
    return { commits: history.commitsOf(path) };
  }
  const edit = (await readChanges(git, { signal })).files.find((file) => file.path === inner);
  const then = edit?.status === "added" ? undefined : rangeBefore(edit?.hunks ?? [], range);
  if (!then) return { commits: [] };
  const pathThen = member.outer(edit?.oldPath ?? inner),
    known = lineHistoriesOf(history),
    key = `${then.start}-${then.end} ${pathThen}`;
  if (known.has(key)) return known.get(key)!;
  try {
    known.set(key, await followLines(history, member, head, { path: pathThen, range: then }, signal));
    return known.get(key)!;
  } catch (error) {
    if (!(error instanceof GitError && error.lacksObject)) throw error;
    context.warn(
      "This clone lacks old contents of the file, so the commits are the whole file's, not the lines'.",
    );
    return { commits: history.commitsOf(pathThen) };
  }
}

export async function gatherStory(
  repository: Repository,
  question: WhyQuestion,
  context: ToolContext,
): Promise<StoryAnswer> {
  const { workspace, state, history } = repository;
  const target = findSubject(repository, question, context), { path, range } = target;
  const trail = range ? await commitsOfLines(repository, path, range, context) : {
    commits: commitsOfAll(
      history,
      target.isFolder
        ? target.files.map((file) => state.files[file].path)
        : [await committedName(repository, path, context.signal)],
    ),
  };
  const { commits, gap } = trail, file = state.files[target.files[0]];
  const lists = Object.values(sortCommits(history, commits, target));
  const told = lists.flatMap((list) => list.slice(0, LIMITS.commitBodies));
  const messages = await messagesOf(workspace, told, context.signal);
  const projectUrls = new Map<string, string | undefined>();
  for (const { folder, git } of workspace.members) {
    if (told.some(({ repository = "" }) => repository === folder)) {
      projectUrls.set(folder, await readProjectUrl(git, context.signal));
    }
  }
  const { text } = range && isCodeLanguage(file.languageId)
    ? await textsOf(workspace).read(file, context.signal)
    : {};
  const notes = [
    gap,
    commits.at(-1)?.isIgnored &&
    "The oldest commit is in .git-blame-ignore-revs, so it is not given as the origin.",
    lists.some((list) => list.length > LIMITS.commitBodies) &&
    `Bodies were read for the newest ${LIMITS.commitBodies} commits of each kind.`,
  ];
  return {
    ...storyOf(repository, target, { ...trail, messages, projectUrls, text }),
    memory: await relatedMemory(workspace, context, {
      paths: [path],
      keeps: (fact) => !range || touches(fact, range),
    }),
    _citation: citeHistory(history),
    _note: historyAround(history, path).unavailable ??
      (notes.filter(Boolean).join(" ") || undefined),
  };
}
