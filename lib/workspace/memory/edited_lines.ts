import type { MemberRepository } from "../../git/member_repository.ts";
import { type CitedFile, definitionsNamed, locate, standsAt, symbolAround } from "../../memory/anchor.ts";
import { followEdit } from "../../memory/follow_edit.ts";
import { INDEX } from "../../model/change.ts";
import type { History } from "../../model/history.ts";
import type { LineSpan } from "../../model/line_span.ts";
import type { Source } from "../../source/source.ts";
import { parseCited } from "./cited_files.ts";
import type { Citation } from "./citation.ts";

const MOST_VERSIONS = 12;

export interface EditedLines {
  /** The version that has the lines as they were cited. */
  readonly then: { readonly text: string; readonly span: LineSpan };
  /** Absent when the diff loses them, and for a whole file. */
  readonly now?: LineSpan;
}

/** Where a fact's lines are now, by a diff against a version that has them. Undefined when git has no such version. */
export async function findEditedLines(
  source: Source,
  member: MemberRepository,
  history: History,
  { path, span, anchor }: Citation & Required<Pick<Citation, "anchor">>,
  now: CitedFile,
  signal?: AbortSignal,
): Promise<EditedLines | undefined> {
  // A fact about uncommitted code has its text in a later commit, or in the index.
  const commits = history.commitsOf(now.path),
    anchoredAt = history.commit(anchor.commit ?? "", member.folder);
  const later = anchoredAt ? commits.filter(({ index }) => index < anchoredAt.index).reverse() : commits;
  const revisions = [...anchoredAt ? [anchoredAt] : [], ...later.slice(0, MOST_VERSIONS)].map(({ hash }) =>
    hash
  );
  for (const revision of [...revisions, INDEX]) {
    const { files } = await member.readFilesAt(revision, [path, now.path], signal);
    const bytes = files.get(path) ?? files.get(now.path);
    const then = bytes && await parseCited(source, path, bytes);
    if (!span) {
      if (!then || !standsAt(anchor, span, then.file)) continue;
      return { then: { text: then.text, span: { start: 1, end: then.file.squeezed.lines } } };
    }
    const was = then && locate(anchor, span, then.file);
    if (!was) continue;
    const found = followEdit(then.file.squeezed, was, now.squeezed);
    // A diff can pair lines with their twins in the next definition.
    const isAtHome = found &&
      (symbolAround(now, found) === anchor.symbol || definitionsNamed(now, anchor.symbol).length === 0);
    return { then: { text: then.text, span: was }, now: isAtHome ? found : undefined };
  }
  return undefined;
}
