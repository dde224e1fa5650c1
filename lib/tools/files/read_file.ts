import { advise } from "../../base/advice.ts";
import { decodeText, isLegacyEncoded, NOT_UTF8 } from "../../base/encoding.ts";
import { RepoloreError, WrongKind } from "../../base/errors.ts";
import { countLines } from "../../base/text.ts";
import { fenced, listSome, plural, showPath } from "../../base/wording.ts";
import { indexesWithin } from "../../index/indexed_file.ts";
import { type LineSpan, showLineSpan } from "../../model/line_span.ts";
import { isNotebookPath, NOTEBOOK_LINES } from "../../model/notebook.ts";
import { hasConflictMarkers, LFS_POINTER, lfsObjectOf, UNMERGED } from "../../model/work_tree.ts";
import { languageTag } from "../../render/lines.ts";
import type { Listing, Source } from "../../source/source.ts";
import type { ToolContext } from "../frame/context.ts";
import { noSuchPath, toRepositoryPath } from "../frame/find_path.ts";

/** Some lines of a file, or all of them. */
export interface Excerpt {
  readonly path: string;
  readonly content: string;
  readonly span: LineSpan;
  readonly totalLines: number;
}

const FILES_NAMED = 8;

/** Reads the files that a user names. It lists the tree only to explain a miss or conflict markers. */
export class FileReader {
  #listing?: Promise<Listing>;

  constructor(private readonly source: Source, private readonly context: ToolContext) {}

  async read(written: string): Promise<Excerpt> {
    const path = toRepositoryPath(written, this.source.localRoot);
    const bytes = await this.#bytesOf(path, written), content = decodeText(bytes);
    if (content === undefined) {
      throw new WrongKind(
        "text",
        "unreadable",
        `${showPath(path)} is a binary file, or UTF-16 without a byte order mark, so it has no text to show.`,
      );
    }
    if (isLegacyEncoded(bytes)) this.context.report([{ path, message: NOT_UTF8 }]);
    if (lfsObjectOf(content)) this.context.report([{ path, message: LFS_POINTER }]);
    else if (isNotebookPath(path)) this.context.warn(advise(NOTEBOOK_LINES));
    if (hasConflictMarkers(content) && this.source.localRoot !== undefined) {
      const { workTree } = await (this.#listing ??= this.source.list(this.context.signal));
      if (workTree.unmerged.includes(path)) this.context.report([{ path, message: UNMERGED }]);
    }
    const totalLines = countLines(content);
    return { path, content, span: { start: 1, end: totalLines }, totalLines };
  }

  /** Throws when a miss turned out to be of the whole repository or ref. */
  async checkSource(): Promise<void> {
    await this.#listing;
  }

  async #bytesOf(path: string, written: string): Promise<Uint8Array> {
    const { source, context: { signal } } = this;
    try {
      return await source.read(path, signal);
    } catch (error) {
      if (error instanceof WrongKind) {
        const { files } = await (this.#listing ??= source.list(signal));
        const inside = indexesWithin(files, path).map((file) => files[file].path)
          .sort((a, b) => a.split("/").length - b.split("/").length).map(showPath);
        if (inside.length > 0) error.message += ` It has ${listSome(inside, FILES_NAMED)}.`;
      }
      if (!(error instanceof RepoloreError) || error.code !== "not_found") throw error;
      const listing = await (this.#listing ??= source.list(signal));
      // A backslash may be part of the name.
      if (written !== path && listing.files.some((file) => file.path === written)) {
        return await source.read(written, signal);
      }
      throw noSuchPath(listing.files, path, listing.workTree);
    }
  }
}

/** An end past the last line means the last line. */
export function linesOf(whole: Excerpt, { start, end }: LineSpan): Excerpt {
  const { path, content, totalLines } = whole;
  if (start > Math.max(1, totalLines)) {
    throw new RepoloreError(
      "invalid_argument",
      `${showPath(path)} has ${plural(totalLines, "line")}, so lines cannot start at ${start}.`,
    );
  }
  const span = { start, end: Math.min(end, totalLines) };
  return {
    ...whole,
    span,
    content: content.slice(startOfLine(content, start), startOfLine(content, span.end + 1)),
  };
}

function startOfLine(text: string, line: number): number {
  let at = 0;
  for (let i = 1; i < line && at < text.length; i++) at = text.indexOf("\n", at) + 1 || text.length;
  return at;
}

/** The whole lines within `characters`, with how to get the rest. Only a first line is ever cut in two. */
export function cutExcerpt(excerpt: Excerpt, characters: number): { shown: Excerpt; rest?: string } {
  const { content, span } = excerpt;
  if (content.length <= characters) return { shown: excerpt };
  const lineEnd = characters > 0 ? content.lastIndexOf("\n", characters - 1) + 1 : 0;
  const kept = content.slice(0, lineEnd || characters).toWellFormed();
  const next = span.start + countLines(kept);
  const rest = [
    lineEnd === 0 && kept !== "" && `line ${span.start} is clipped at ${plural(kept.length, "character")}`,
    next <= span.end && advise(`the rest is lines="${showLineSpan({ start: next, end: span.end })}"`),
  ].filter(Boolean).join("; ");
  return { shown: { ...excerpt, content: kept, span: { start: span.start, end: next - 1 } }, rest };
}

export function showExcerpt({ path, content, span, totalLines }: Excerpt): string {
  const isPart = content !== "" && (span.start > 1 || span.end < totalLines);
  return showFile(path, content, isPart ? ` (lines ${showLineSpan(span)} of ${totalLines})` : "");
}

export function showFile(path: string, content: string, remark = ""): string {
  return `## ${showPath(path)}${remark}\n${fenced(content, languageTag(path))}`;
}
