/** The part of `find_symbol`'s answer that starts from the text: the rest of a word's lines, and its other spellings. */
import { importanceByCode } from "../../analysis/rank/importance.ts";
import { accountFor, MENTION_KINDS } from "../../analysis/uses/account.ts";
import { likelihoodOf } from "../../analysis/uses/likelihood.ts";
import { linesWithSpellings, linesWithWord, type Texts } from "../../analysis/uses/word_lines.ts";
import { addTo, groupBy } from "../../base/collections.ts";
import { splitName } from "../../base/words.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import type { References } from "../../graph/references.ts";
import { excerptOf } from "../../render/lines.ts";
import type { Spelling, Tally, TextAnswer } from "../../render/symbol_text.ts";
import type { CommitRow } from "../../analysis/history/evidence.ts";
import { isoDay, oneLine } from "../../base/wording.ts";
import { findCommitAdding } from "../../git/line_history.ts";
import { hasCommits } from "../../git/revisions.ts";
import { GitError } from "../../git/run.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import type { Quotable } from "./symbol_uses.ts";

/** The lines that the answer lists already, by `path:line`. */
export type Listed = ReadonlyMap<string, keyof Tally>;

export async function restOfLines(
  references: References,
  texts: Texts,
  word: string,
  targets: readonly DefinitionId[],
  listed: Listed,
): Promise<{ text: TextAnswer; possible: Quotable[] }> {
  const { graph } = references, { files } = graph, importance = importanceByCode(graph);
  const { lines, unsearched } = await linesWithWord(texts, word);
  const verdicts = Map.groupBy(lines, ({ file, line }) => listed.get(`${files[file].path}:${line}`));
  const { possible, mentions, others } = await accountFor(
    references,
    word,
    verdicts.get(undefined) ?? [],
    targets,
    texts.signal,
  );
  const countOf = (verdict: keyof Tally) => verdicts.get(verdict)?.length ?? 0;
  const meanings = new Map<string, number>();
  for (const { means } of others) addTo(meanings, means);
  const likelihood = likelihoodOf(graph, targets);
  return {
    possible: possible.map(({ file, line, text, hits: [{ column }] }) => (
      { file, line, spelling: word, isCall: text[column + word.length] === "(", evidence: "unresolved" }
    )),
    text: {
      word,
      matches: lines.length,
      tally: {
        defined: countOf("defined"),
        used: countOf("used"),
        possible: countOf("possible") + possible.length,
      },
      mentions: [...Map.groupBy(mentions, ({ file, kind }) => `${file} ${kind}`).values()]
        .sort(([a], [b]) =>
          MENTION_KINDS.indexOf(a.kind) - MENTION_KINDS.indexOf(b.kind) ||
          likelihood(b.file, "") - likelihood(a.file, "") ||
          importance[b.file] - importance[a.file]
        ).map((group) => ({
          path: files[group[0].file].path,
          kind: group[0].kind,
          uses: group.map(({ line, text, hits }) => ({ line, text: excerptOf(text, hits[0].column).text })),
        })),
      otherMeanings: Array.from(meanings, ([means, lines]) => ({ means, lines })).sort((a, b) =>
        b.lines - a.lines
      ),
      unsearched: unsearched.map((file) => files[file].path),
    },
  };
}

/** Undefined for a name of one word, which would be found everywhere by chance. */
export async function otherSpellings(
  { files }: Graph,
  texts: Texts,
  name: string,
): Promise<Spelling[] | undefined> {
  if (splitName(name).length < 2) return undefined;
  const { lines } = await linesWithSpellings(texts, name);
  const places = groupBy(
    lines,
    ({ hits }) => new Set(hits.map(({ word }) => word).filter((word) => word !== name)),
    ({ file, line }) => ({ path: files[file].path, line }),
  );
  return Array.from(places, ([name, places]) => ({ name, places })).sort((a, b) =>
    b.places.length - a.places.length
  );
}

export async function commitAdding(
  workspace: Workspace,
  path: string,
  word: string,
  context: ToolContext,
): Promise<CommitRow | undefined> {
  const member = workspace.memberOf(path);
  if (!member || !await hasCommits(member.git, "HEAD", context.signal)) return undefined;
  try {
    const found = await findCommitAdding(member.git, word, member.inner(path), context.signal);
    return found &&
      {
        hash: found.hash.slice(0, 8),
        date: isoDay(found.time),
        author: found.author,
        subject: found.subject,
      };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    context.warn(`The commit that added ${oneLine(word, 100)} was not found: ${error.message}`);
  }
}
