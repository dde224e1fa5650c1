import { RepoloreError } from "../../base/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { type LineSpan, parseLineSpan } from "../../model/line_span.ts";
import { clip } from "../../base/text.ts";
import { isRemoteUrl } from "../../source/github/address.ts";
import { withCitedLines } from "../frame/find_path.ts";
import { defineFileTool, TOKENS_PER_CHARACTER } from "./file_tool.ts";
import { outlineOf } from "./outline.ts";
import { cutExcerpt, FileReader, linesOf, showExcerpt } from "./read_file.ts";

const LAST_LINE = 999_999_999;

export const projectGetFile = defineFileTool({
  name: "project_get_file",
  description: "Read one file, some of its lines, or its outline. Use it once you know where to look.",
  showsSecrets: true,
  command: { name: "read", positionals: ["file_path"] },
  params: {
    file_path: { type: "string", refersTo: "file", required: true },
    lines: { type: "string", description: "42 or 42-80" },
    outline: { type: "boolean", description: "Every definition with its lines, not the text" },
  },
  // A file's URL says it all, whichever argument holds it.
  normalize: (given) =>
    !given.file_path && typeof given.repo === "string" && isRemoteUrl(given.repo)
      ? { ...given, file_path: given.repo }
      : withCitedLines(given, "file_path"),
  async run({ file_path, lines, outline, ...place }, context) {
    const isUrl = /:\/\//.test(file_path) && isRemoteUrl(file_path);
    const { workspace: { source }, ...page } = await context.session.openPlace(
      isUrl ? { ...place, repo: file_path } : place,
    );
    const path = isUrl ? page.file : file_path, wanted = lines ?? (isUrl ? page.lines : undefined);
    if (!path) {
      throw new RepoloreError("invalid_argument", "file_path is required, unless the URL names a file.");
    }
    const span = wanted === undefined ? undefined : readSpan(wanted);
    const whole = await new FileReader(source, context).read(path);
    const excerpt = span ? linesOf(whole, span) : whole;
    if (outline) return { label: source.label, ...await outlineOf(whole, excerpt.span, source, context) };
    return {
      label: source.label,
      most: excerpt.content.length,
      tokensPerUnit: TOKENS_PER_CHARACTER,
      mostCharacters: LIMITS.contentCharacters,
      draft(characters) {
        const { shown, rest } = cutExcerpt(excerpt, characters);
        return {
          data: { path: shown.path, content: shown.content },
          markdown: () => showExcerpt(shown),
          files: 1,
          characters: shown.content.length,
          note: rest && `Cut to fit: ${rest}`,
          metadata: { start_line: shown.span.start, end_line: shown.span.end, total_lines: shown.totalLines },
        };
      },
    };
  },
});

function readSpan(lines: string): LineSpan {
  const span = parseLineSpan(lines.replace(/[-:]\s*$/, `-${LAST_LINE}`));
  if (span) return span;
  throw new RepoloreError(
    "invalid_argument",
    `lines must be like 42, 42-80 or 42-, counted from 1; got ${JSON.stringify(clip(lines, 40))}.`,
  );
}
