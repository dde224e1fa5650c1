import { advise } from "../../base/advice.ts";
import { type ErrorCode, RepoloreError } from "../../base/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { listSome, oneLine, showPath } from "../../base/wording.ts";
import { defineFileTool, TOKENS_PER_CHARACTER } from "./file_tool.ts";
import { cutExcerpt, type Excerpt, FileReader, showExcerpt } from "./read_file.ts";

/** Any other failure would be the same for every file, so it fails the call. */
export const FILE_FAULTS: readonly ErrorCode[] = [
  "not_found",
  "path_traversal",
  "unreadable",
  "too_large",
  "invalid_argument",
];
/** Less of a file than this is not worth showing. */
const SHORTEST_PART = 400;

export const projectGetFiles = defineFileTool({
  name: "project_get_files",
  description: "Read up to 50 files in one call. Use it for several known paths; a bad one fails alone.",
  showsSecrets: true,
  command: { name: "read-files", positionals: ["file_paths"] },
  params: { file_paths: { type: "list", refersTo: "file", required: true } },
  async run({ file_paths, ...place }, context) {
    const { source } = await context.session.open(place);
    const reader = new FileReader(source, context);
    const asked = [...new Set(file_paths)], skipped = asked.length - LIMITS.filesPerRead;
    const read = new Map<string, Excerpt>(),
      errors: { path: string; code: ErrorCode; message: string }[] = [];
    for (const path of asked.slice(0, LIMITS.filesPerRead)) {
      try {
        const file = await reader.read(path);
        // No answer shows more, and fifty large files should not stay in memory.
        read.set(file.path, { ...file, content: file.content.slice(0, LIMITS.contentCharacters + 1) });
      } catch (error) {
        if (!(error instanceof RepoloreError && FILE_FAULTS.includes(error.code))) throw error;
        await reader.checkSource();
        errors.push({ path, code: error.code, message: error.message });
      }
    }
    const files = [...read.values()];
    return {
      label: source.label,
      most: files.reduce((sum, { content }) => sum + content.length, 0),
      tokensPerUnit: TOKENS_PER_CHARACTER,
      mostCharacters: LIMITS.contentCharacters,
      draft(characters) {
        const { shown, notes } = share(files, characters);
        if (skipped > 0) {
          notes.push(
            `only the first ${LIMITS.filesPerRead} paths are read, so ask again for the last ${skipped}`,
          );
        }
        return {
          data: { files: shown.map(({ path, content }) => ({ path, content })), errors },
          markdown: () =>
            [
              ...shown.map(showExcerpt),
              ...errors.map(({ path, code, message }) =>
                `## ${showPath(path)}\nError [${code}]: ${oneLine(message)}`
              ),
            ].join("\n\n"),
          files: shown.length,
          characters: shown.reduce((sum, { content }) => sum + content.length, 0),
          note: notes.length > 0 ? `Cut to fit: ${notes.join("; ")}` : undefined,
        };
      },
    };
  },
});

/** Whole files in the order asked, as far as they fit. What is left over goes to the first that does not. */
function share(files: readonly Excerpt[], characters: number): { shown: Excerpt[]; notes: string[] } {
  const parts = new Map<Excerpt, Excerpt>(), unfit: Excerpt[] = [], notes: string[] = [];
  let left = characters;
  for (const file of files) {
    if (file.content.length > left) unfit.push(file);
    else {
      parts.set(file, file);
      left -= file.content.length;
    }
  }
  if (unfit.length > 0 && left >= SHORTEST_PART) {
    const file = unfit.shift()!, { shown, rest } = cutExcerpt(file, left);
    parts.set(file, shown);
    notes.push(`in ${showPath(file.path)} ${rest}, ${advise("by project_get_file")}`);
  }
  if (unfit.length > 0) {
    notes.push(`ask again for ${listSome(unfit.map(({ path }) => showPath(path)), LIMITS.filesPerRead)}`);
  }
  return { shown: files.flatMap((file) => parts.get(file) ?? []), notes };
}
