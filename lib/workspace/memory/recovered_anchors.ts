import { append } from "../../base/collections.ts";
import { joinPath } from "../../base/paths.ts";
import { blame } from "../../git/line_history.ts";
import type { MemberRepository } from "../../git/member_repository.ts";
import { makeAnchor } from "../../memory/anchor.ts";
import { FACTS_FILE } from "../../memory/fact_log.ts";
import { citedPath } from "../../memory/fact_record.ts";
import type { History } from "../../model/history.ts";
import { parseLineSpan } from "../../model/line_span.ts";
import type { Anchor, Fact } from "../../model/memory.ts";
import { isNotebookPath } from "../../model/notebook.ts";
import type { Source } from "../../source/source.ts";
import { parseCited } from "./cited_files.ts";

/** Anchors for facts that were stored without one, taken from the commit that added each fact's line to the store of `member`. */
export async function recoverAnchors(
  source: Source,
  member: MemberRepository,
  history: History,
  facts: readonly Fact[],
  signal?: AbortSignal,
): Promise<Map<Fact, Anchor>> {
  const anchors = new Map<Fact, Anchor>();
  const { git } = member, log = member.outer(FACTS_FILE);
  if (facts.length === 0 || history.currentNameOf(log) !== log) return anchors;
  const addedIn = new Map<number, string>();
  for (const { start, end, hash, isBoundary } of await blame(git, FACTS_FILE, undefined, signal)) {
    if (hash && !isBoundary) { for (let line = start; line <= end; line++) addedIn.set(line, hash); }
  }
  const byCommit = new Map<string, [Fact, string][]>();
  for (const fact of facts) {
    const [commit, path] = [addedIn.get(fact.line), citedPath(fact, git.dir)];
    // Another writer has counted the lines of a notebook's JSON.
    if (commit && path && joinPath(path) === path && !path.includes("\0") && !isNotebookPath(path)) {
      append(byCommit, commit, [fact, path]);
    }
  }
  for (const [commit, cited] of byCommit) {
    const byPath = Map.groupBy(cited, ([, path]) => path);
    for (const [path, bytes] of (await member.readFilesAt(commit, [...byPath.keys()], signal)).files) {
      const then = await parseCited(source, path, bytes);
      for (const [fact] of byPath.get(path) ?? []) {
        const span = parseLineSpan(fact.evidence.lines ?? "");
        if (!then || (fact.evidence.lines && !(span && then.file.squeezed.textOf(span)))) continue;
        const clamped = span && { start: span.start, end: Math.min(span.end, then.file.squeezed.lines) };
        anchors.set(fact, { ...makeAnchor(then.file, then.text, clamped), commit });
      }
    }
  }
  return anchors;
}
