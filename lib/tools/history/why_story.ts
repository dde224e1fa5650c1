/** Gathers what the record says about a file, a folder or some lines. It quotes, and infers no motive. */
import {
  isBot,
  isFix,
  isFormatting,
  isRefactor,
  isRevert,
  issuesIn,
} from "../../analysis/history/commit_kind.ts";
import { explanationIn, revertedIn } from "../../analysis/history/commit_message.ts";
import { commitsOfAll } from "../../analysis/history/commits_of.ts";
import { companionsAmong, couplingOf } from "../../analysis/history/coupling.ts";
import { fragilityOf } from "../../analysis/history/fragility.ts";
import { ownershipAmong, whoToAsk } from "../../analysis/history/ownership.ts";
import { BULK_FILES } from "../../analysis/history/recency.ts";
import { rangeBefore } from "../../analysis/impact/changed_definitions.ts";
import { companionRow } from "../../analysis/impact/companion_row.ts";
import { nameOf } from "../../analysis/impact/named_definitions.ts";
import { remarksOf } from "../../analysis/risk/debt.ts";
import { readChanges } from "../../git/changes.ts";
import { filterOf } from "../../git/filters.ts";
import { readLineHistory } from "../../git/line_history.ts";
import { readMessages } from "../../git/objects.ts";
import { GitRepository } from "../../git/repository.ts";
import { GitError } from "../../git/run.ts";
import { memoize } from "../../base/collections.ts";
import { RepoloreError } from "../../base/errors.ts";
import type { Commit, History } from "../../model/history.ts";
import { LIMITS } from "../../model/limits.ts";
import { type LineSpan, parseLineSpan, showLineSpan } from "../../model/line_span.ts";
import { clip } from "../../base/text.ts";
import { listSome, oneLine, showPath } from "../../base/wording.ts";
import type { ToolContext } from "../frame/context.ts";
import type { FoundPath } from "../frame/find_path.ts";
import { touches } from "../memory/facts_at_stake.ts";
import { relatedMemory } from "../memory/related.ts";
import { citeFragility, citeHistory, type CommitRow, commitRow, personRow } from "../../render/citations.ts";
import type { Repository } from "../frame/repository.ts";
import { findDefinitions, findTarget } from "../frame/targets.ts";

const LONGEST_QUOTE = 320;
/** A shorter body only restates its subject. */
const SHORTEST_EXPLANATION = 60;
const PEOPLE_NAMED = 3;

export interface WhyQuestion {
  readonly filePath?: string;
  readonly lines?: string;
  readonly symbol?: string;
}

export interface ToldCommit extends CommitRow {
  /** From the commit's body, in its author's words. */
  readonly quote?: string;
  /** Those that the subject does not name already. */
  readonly issues?: readonly string[];
  readonly reverts?: string;
}

export type Story = Awaited<ReturnType<typeof gatherStory>>;

interface Target extends FoundPath {
  readonly range?: LineSpan;
  readonly symbol?: string;
}

function findSubject(
  repository: Repository,
  { filePath, lines, symbol }: WhyQuestion,
  context: ToolContext,
): Target {
  const refuse = (message: string) => new RepoloreError("invalid_argument", message);
  const { files } = repository.state;
  const found = filePath === undefined ? undefined : findTarget(repository, filePath, context);
  if (symbol !== undefined) {
    if (lines !== undefined) throw refuse("Give lines or symbol, not both.");
    const { graph } = repository.state, ids = findDefinitions(repository, symbol, found?.files);
    const spans = ids.map((id) => ({
      ...files[id.file].facts.definitions[id.definition],
      file: id.file,
      name: nameOf(graph, id),
    }));
    const [{ file, name }] = spans;
    const choices = [
      ...new Set(spans.map((span) => `${oneLine(span.name)} in ${showPath(files[span.file].path)}`)),
    ];
    if (choices.length > 1) {
      throw refuse(
        `${oneLine(symbol, 80)} could be ${listSome(choices, 6)}. Give file_path, or Class.method.`,
      );
    }
    const range = { start: spans[0].startLine, end: spans[spans.length - 1].endLine };
    return { path: files[file].path, isFolder: false, files: [file], range, symbol: name };
  }
  if (!found) throw refuse("file_path is required, unless symbol is given.");
  if (lines === undefined) return found;
  if (found.isFolder) throw refuse(`lines needs a file, and ${showPath(found.path || ".")} is a folder.`);
  const span = parseLineSpan(lines);
  if (!span) throw refuse(`lines must be like 42 or 42-50; got ${JSON.stringify(clip(lines, 40))}.`);
  const length = files[found.files[0]].facts.lines;
  if (span.start > length) {
    throw refuse(`${showPath(found.path)} ends at line ${length}; got lines ${showLineSpan(span)}.`);
  }
  return { ...found, range: { start: span.start, end: Math.min(span.end, length) } };
}

const lineHistoriesOf = memoize((_: History) => new Map<string, readonly Commit[]>());

/** The commits that shaped today's lines, which uncommitted edits may have moved. */
async function commitsOfLines(
  { workspace: { git }, history }: Repository,
  path: string,
  range: LineSpan,
  context: ToolContext,
) {
  if (!(git instanceof GitRepository) || history.head === undefined) return [];
  const { signal } = context;
  const filter = await filterOf(git, path, signal);
  if (filter) {
    context.warn(
      `Git stores the file through the filter ${filter}, so the commits are the whole file's, not the lines'.`,
    );
    return history.commitsOf(path);
  }
  const edit = (await readChanges(git, { signal })).files.find((file) => file.path === path);
  const then = edit?.status === "added" ? undefined : rangeBefore(edit?.hunks ?? [], range);
  if (!then) return [];
  const pathThen = edit?.oldPath ?? path,
    known = lineHistoriesOf(history),
    key = `${then.start}-${then.end} ${pathThen}`;
  if (known.has(key)) return known.get(key)!;
  try {
    const changes = await readLineHistory(git, pathThen, then, {
      revision: history.head,
      maxCommits: history.commits.length,
      signal,
    });
    known.set(
      key,
      changes.flatMap(({ hash }) => history.commit(hash) ?? []).filter(({ isMerge }) => !isMerge),
    );
    return known.get(key)!;
  } catch (error) {
    if (!(error instanceof GitError && error.lacksObject)) throw error;
    context.warn(
      "This clone lacks old contents of the file, so the commits are the whole file's, not the lines'.",
    );
    return history.commitsOf(pathThen);
  }
}

export async function gatherStory(repository: Repository, question: WhyQuestion, context: ToolContext) {
  const { workspace: { git }, state, history } = repository;
  const { path, isFolder, range, symbol, ...target } = findSubject(repository, question, context);
  const files = target.files.map((file) => state.files[file]);
  const commits = range
    ? await commitsOfLines(repository, path, range, context)
    : commitsOfAll(history, files.map((file) => file.path));

  const first = commits.at(-1), later = commits.slice(0, -1);
  const isFocused = (commit: Commit) => history.sizeOf(commit) <= BULK_FILES;
  const kindOf = (commit: Commit) =>
    isRevert(commit) ? "reverts" : isFix(commit) ? "fixes" : isRefactor(commit) ? "rewrites" : "others";
  const { reverts = [], fixes = [], rewrites = [], others = [] } = Object.groupBy(
    later.toSorted((a, b) => +isFocused(b) - +isFocused(a)),
    kindOf,
  );
  const telling = others.filter((commit) =>
    range || (isFocused(commit) && !isBot(commit) && !isFormatting(commit))
  );
  const lists = [first ? [first] : [], reverts, fixes, rewrites, telling];
  const hashes = lists.flatMap((list) => list.slice(0, LIMITS.commitBodies).map(({ hash }) => hash));
  const messages = git instanceof GitRepository
    ? await readMessages(git, hashes, context.signal)
    : new Map<string, string>();
  const tell = (commit: Commit): ToldCommit => {
    const message = messages.get(commit.hash) ?? "";
    const issues = issuesIn(message).filter((issue) => !commit.subject.includes(issue));
    return {
      ...commitRow(commit),
      quote: oneLine(explanationIn(message), LONGEST_QUOTE) || undefined,
      issues: issues.length > 0 ? issues : undefined,
      reverts: revertedIn(message)?.slice(0, 8),
    };
  };

  const lines = range && showLineSpan(range);
  const { ranked, byPath } = fragilityOf(history, state.files);
  const ownership = ownershipAmong(history, commits);
  const people = new Set([
    ...whoToAsk(ownership).slice(0, PEOPLE_NAMED),
    ...ownership.contributors.slice(0, 1),
  ]);
  const companions = isFolder
    ? []
    : range
    ? companionsAmong(history, path, commits)
    : couplingOf(history, path);
  return {
    path,
    isFolder,
    symbol,
    lines,
    files: files.length,
    commits: commits.length,
    authors: new Set(commits.map(({ author }) => author)).size,
    formerNames: isFolder ? [] : history.formerNamesOf(path),
    origin: first && tell(first),
    /** False in a shallow clone, where the oldest commit known need not be the first. */
    isOriginCertain: !history.shallow,
    latest: later.length > 0 ? commitRow(later.reduce((a, b) => b.time > a.time ? b : a)) : undefined,
    fragile: files.flatMap((file) => byPath.get(file.path) ?? []).filter(({ reasons }) => reasons.length > 0)
      .sort((a, b) => a.rank - b.rank)
      .map((file) => ({
        path: file.path,
        score: file.score,
        rank: file.rank,
        of: ranked.length,
        detail: citeFragility(file),
      })),
    comments: files.filter(({ role }) => !isFolder || (role !== "vendored" && role !== "generated")).flatMap((
      file,
    ) =>
      remarksOf(file).filter(({ line }) => !range || (line >= range.start && line <= range.end))
        .map((remark) => ({ path: file.path, ...remark }))
    ).sort((a, b) => +(a.tag === "TODO") - +(b.tag === "TODO")),
    reverts: reverts.map(tell),
    fixes: fixes.map(tell),
    rewrites: rewrites.map(tell),
    otherChanges: telling.map(tell).filter(({ quote = "" }) => range || quote.length >= SHORTEST_EXPLANATION),
    companions: companions.filter((each) => state.indexOf(each.path) >= 0).map(companionRow).map((row) =>
      lines ? { ...row, changesWith: `${path}:${lines}` } : row
    ),
    people: [...people].map(personRow),
    memory: await relatedMemory(repository.workspace, context, {
      paths: [path],
      keeps: (fact) => !range || touches(fact, range),
    }),
    _citation: citeHistory(history),
    _note: history.unavailable ??
      (lists.some((list) => list.length > LIMITS.commitBodies)
        ? `Bodies were read for the newest ${LIMITS.commitBodies} commits of each kind.`
        : undefined),
  };
}
