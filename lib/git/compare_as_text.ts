/**
 * Git takes UTF-16 for binary, lines that end in a lone CR for one line, and a notebook for its JSON, so such
 * files are compared here.
 */
import { decodeText, isUtf16 } from "../base/encoding.ts";
import { RepoloreError } from "../base/errors.ts";
import type { ChangedFile } from "../model/change.ts";
import { hasBinaryExtension } from "../model/file_role.ts";
import { isNotebookPath } from "../model/notebook.ts";
import type { Problem } from "../model/problem.ts";
import { readFilesAt } from "./objects.ts";
import { changedFile, patchBetween } from "./patch.ts";
import type { GitRepository } from "./repository.ts";

const NOTHING = new Uint8Array();
const FILES_PER_READ = 50;
const CR = 0x0d, LF = 0x0a;

function isMisread(bytes: Uint8Array): boolean {
  return isUtf16(bytes) || (bytes.includes(CR) && !bytes.includes(LF));
}

export async function compareAsText(
  git: GitRepository,
  { base, target }: { base?: string; target: string },
  files: readonly ChangedFile[],
  problems: Problem[],
  signal?: AbortSignal,
): Promise<ChangedFile[]> {
  const compared = [...files];
  const suspects = [...files.entries()].filter(([, { binary, path, patch }]) =>
    binary ? !hasBinaryExtension(path) : patch.includes("\r") || (patch !== "" && isNotebookPath(path))
  );
  // A few at a time, since most are binary after all, and may be large.
  for (let next = 0; next < suspects.length; next += FILES_PER_READ) {
    const batch = suspects.slice(next, next + FILES_PER_READ);
    const [before, after] = await Promise.all([
      base === undefined
        ? undefined
        : readFilesAt(git, base, batch.map(([, file]) => file.oldPath ?? file.path), signal),
      readFilesAt(git, target, batch.map(([, file]) => file.path), signal),
    ]);
    for (const [at, file] of batch) {
      const { path, oldPath = path, status } = file;
      const sides = [
        status === "added" ? NOTHING : before?.files.get(oldPath),
        status === "deleted" ? NOTHING : after.files.get(path),
      ];
      const isNotebook = isNotebookPath(path);
      if (isNotebook) {
        // The lines of its JSON must not pass for those of its cells, whatever comes of comparing them.
        compared[at] = changedFile(file, "");
        const unread = [...before?.problems ?? [], ...after.problems];
        problems.push(...unread.filter((problem) => problem.path === path || problem.path === oldPath));
      } else if (!sides.some((bytes) => bytes && isMisread(bytes))) continue;
      const [from, to] = sides.map((bytes) => bytes && decodeText(bytes));
      if (from === undefined || to === undefined) continue;
      if (from === to && status !== "added" && status !== "deleted") {
        const what = isNotebook ? "outputs or its metadata" : "encoding or its line ends";
        problems.push({ path, message: `Only its ${what} changed.` });
      }
      try {
        compared[at] = changedFile({ ...file, binary: false }, await patchBetween(from, to));
      } catch (error) {
        if (!(error instanceof RepoloreError)) throw error;
        problems.push({ path, message: `Its lines are not shown: ${error.message}` });
      }
    }
  }
  return compared;
}
