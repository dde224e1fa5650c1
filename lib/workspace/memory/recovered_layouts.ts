/** An anchor without a `layout` cannot tell a change of indentation, or within a string. Git's old versions can. */
import { join } from "node:path";
import { lstatIfPresent } from "../../base/confine.ts";
import { decodeText } from "../../base/encoding.ts";
import type { MemberRepository } from "../../git/member_repository.ts";
import { type CitedFile, citedFile, layoutOf, standsAt } from "../../memory/anchor.ts";
import { FACTS_FILE } from "../../memory/fact_log.ts";
import type { History } from "../../model/history.ts";
import type { Fact } from "../../model/memory.ts";
import type { Citation } from "./citation.ts";

export interface Unlaid extends Citation {
  readonly fact: Fact;
}

/**
 * For each fact, the layouts that its text may have had when it was verified: at the commit that was checked out,
 * and, since the code may have been uncommitted, at the one that stored the fact.
 */
export async function recoverLayouts(
  member: MemberRepository,
  history: History,
  facts: readonly Unlaid[],
  signal?: AbortSignal,
): Promise<Map<Fact, string[]>> {
  const stored = history.commitsOf(member.outer(FACTS_FILE));
  const wanted = facts.flatMap((each) => {
    const checkedOut = history.commit(each.anchor?.commit ?? "", member.folder);
    const storedIn = stored.findLast(({ index, committedAt }) =>
      checkedOut ? index < checkedOut.index : committedAt >= verifiedAt(each.fact)
    );
    // Most files are as they were, and one git process reads them all.
    const latest = history.currentNameOf(each.path) === each.path
      ? history.commitsOf(each.path)[0]
      : undefined;
    return [checkedOut, storedIn].flatMap((commit) =>
      commit ? [{ ...each, revision: latest && latest.index >= commit.index ? "HEAD" : commit.hash }] : []
    );
  });
  const layouts = new Map(facts.map(({ fact }) => [fact, [] as string[]]));
  for (const [revision, cited] of Map.groupBy(wanted, ({ revision }) => revision)) {
    const byPath = Map.groupBy(cited, ({ path }) => path);
    for (const [path, bytes] of (await member.readFilesAt(revision, [...byPath.keys()], signal)).files) {
      const then = citedFile(path, decodeText(bytes) ?? "", []);
      for (const each of byPath.get(path) ?? []) layouts.get(each.fact)!.push(...layoutsIn(then, each));
    }
  }
  return layouts;
}

function layoutsIn(file: CitedFile, { span, anchor }: Citation): string[] {
  if (standsAt(anchor!, span, file)) return [layoutOf(file, span)];
  return span ? file.squeezed.find(anchor!.hash, anchor!.length).map((match) => layoutOf(file, match)) : [];
}

function verifiedAt({ evidence, ts }: Fact): number {
  return Date.parse(evidence.verified_at ?? ts);
}

/** True when a file was last saved before the fact was, so that it is what was verified, committed or not. */
export function isOlderThanFact(root: string, path: string, fact: Fact): boolean {
  const [saved, stored] = [path, join(fact.repository ?? "", FACTS_FILE)]
    .map((each) => lstatIfPresent(join(root, each))?.mtime?.getTime() ?? NaN);
  // A fact's time has whole seconds.
  return saved <= Math.min(stored, verifiedAt(fact) + 1000);
}
