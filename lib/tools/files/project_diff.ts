import { advise } from "../../base/advice.ts";
import { chooseFiles } from "../../analysis/search/globs.ts";
import { fenced, listSome, plural, showPath } from "../../base/wording.ts";
import type { ChangedFile } from "../../model/change.ts";
import { roleOfPath } from "../../model/file_role.ts";
import { LIMITS } from "../../model/limits.ts";
import { isNotebookPath, NOTEBOOK_LINES } from "../../model/notebook.ts";
import { problemsOfChanged } from "../../model/work_tree.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import { isRemoteUrl } from "../../source/github/address.ts";
import { defineFileTool, type Draft, pageNote, type Sizable, TOKENS_PER_CHARACTER } from "./file_tool.ts";
import { headerOf, isSecret, maskedPatches } from "./patches.ts";

interface Piece {
  readonly file: ChangedFile;
  /** One hunk; "" for a file that has none. */
  readonly hunk: string;
}

/** Their hunks come last, so that a cut takes them first. */
const BULK_ROLES: readonly string[] = ["lock", "generated", "vendored", "data"];
/** What an answer needs besides its list of files. */
const FRAME_TOKENS = 150;

export const projectDiff = defineFileTool({
  name: "project_diff",
  description:
    "Show what changed: everything uncommitted by default, what is staged, or commits. Use it to review.",
  command: { name: "diff", positionals: ["commit"] },
  params: {
    staged: { type: "boolean" },
    commit: { type: "string", description: "One commit, a..b or a...b" },
    glob: { type: "string" },
  },
  paged: true,
  async run({ staged, commit, glob, ...place }, context) {
    const isUrl = commit !== undefined && isRemoteUrl(commit);
    const { workspace, ...page } = await context.session.openPlace(
      isUrl ? { ...place, repo: commit } : place,
    );
    const changes = await workspace.source.changes({
      staged,
      commit: isUrl ? page.commit : commit ?? page.commit,
      pull: page.pull,
      signal: context.signal,
    });
    context.report(changes.problems);
    const files = await chooseFiles(changes.files, { include: glob ? [glob] : [] });
    const rows = files.map(describe), { unknown = [] } = changes;
    context.report(problemsOfChanged(files));
    if (files.some(({ path, patch }) => patch && isNotebookPath(path))) context.warn(advise(NOTEBOOK_LINES));
    const side = (name = "nothing") => /^[0-9a-f]{40,}$/.test(name) ? name.slice(0, 12) : name;
    const sum = (key: "additions" | "deletions") => files.reduce((total, file) => total + file[key], 0);
    const { base, target, repository, nestedBases } = changes;
    const from = !base && !repository && nestedBases?.size ? "each repository's HEAD" : side(base);
    const title = `${from} → ${side(target)}${repository ? ` in ${showPath(repository)}` : ""}: ` +
      (files.length > 0
        ? `${plural(files.length, "file")} changed${
          files.some(({ patch }) => patch) ? `, +${sum("additions")} -${sum("deletions")}` : ""
        }`
        : `no ${unknown.length > 0 ? "known " : ""}changes${
          changes.files.length > 0 ? ` match glob, of ${plural(changes.files.length, "file")}` : ""
        }`) +
      (unknown.length > 0 ? `; not compared: ${listSome(unknown.map(showPath), 3)}` : "");
    const listing = { label: workspace.source.label, title, files, rows, offset: context.offset };
    const isListed = (await loadTokenizer()).fits(rows.join("\n"), context.budget * 0.95 - FRAME_TOKENS);
    if (!isListed && files.length > 3) return listOnly(listing);
    return withHunks(listing, await maskedPatches(workspace.source, changes, files, context.signal));
  },
});

interface DiffSummary {
  readonly label: string;
  readonly title: string;
  readonly files: readonly ChangedFile[];
  readonly rows: readonly string[];
  readonly offset: number;
}

function draftOf(
  title: string,
  files: readonly ChangedFile[],
  rows: readonly string[],
  diff: string,
  note?: string,
): Draft {
  return {
    data: { changed_files: files.map(({ path }) => path), diff },
    markdown: () => [[title, ...rows].join("\n"), diff && fenced(diff, "diff")].filter(Boolean).join("\n\n"),
    files: files.length,
    characters: diff.length,
    note,
  };
}

/** For a change whose list of files alone is over the budget. `offset` then counts files. */
function listOnly({ label, title, files, rows, offset }: DiffSummary): Sizable {
  return {
    label,
    most: Math.max(0, files.length - offset),
    tokensPerUnit: 20,
    draft(count) {
      const end = offset + count;
      const note = ["No room for hunks: narrow with glob", pageNote(offset, count, files.length, "files")];
      return draftOf(
        title,
        files.slice(offset, end),
        rows.slice(offset, end),
        "",
        note.filter(Boolean).join(". "),
      );
    },
  };
}

/** Every file is listed, and `offset` counts hunks. */
function withHunks(
  { label, title, files, rows, offset }: DiffSummary,
  patches: ReadonlyMap<ChangedFile, string>,
): Sizable {
  const isBulk = ({ path }: ChangedFile) => +BULK_ROLES.includes(roleOfPath(path));
  const pieces = files.toSorted((a, b) => isBulk(a) - isBulk(b))
    .flatMap((file) => (patches.get(file) ?? "").split(/(?<=\n)(?=@@ )/).map((hunk) => ({ file, hunk })));
  const headers = new Map(files.map((file) => [file, headerOf(file)]));
  const sizeOf = ({ file, hunk }: Piece) => headers.get(file)!.length + hunk.length;
  return {
    label,
    most: pieces.slice(offset).reduce((sum, piece) => sum + sizeOf(piece), 0),
    tokensPerUnit: TOKENS_PER_CHARACTER,
    mostCharacters: LIMITS.diffCharacters,
    draft(characters) {
      const oversized = new Set<string>();
      let diff = "", next = offset, last: ChangedFile | undefined;
      for (; next < pieces.length; next++) {
        const piece = pieces[next];
        const text = (piece.file === last ? "" : headers.get(piece.file)) + piece.hunk;
        if (diff.length + text.length <= characters) [diff, last] = [diff + text, piece.file];
        // A hunk that no page could hold must not block those after it.
        else if (diff === "" && characters > 0) oversized.add(showPath(piece.file.path));
        else break;
      }
      const notes = [
        oversized.size > 0 &&
        `Hunks too large to show, in ${listSome([...oversized], 5)}: ${
          advise("raise token_budget, or read the file")
        }`,
        pageNote(offset, next - offset, pieces.length, "hunks"),
      ].filter(Boolean);
      return draftOf(title, files, rows, diff, notes.join(". ") || undefined);
    },
  };
}

function describe(file: ChangedFile): string {
  const { path, oldPath, status, binary, untracked, unmerged, filter, additions, deletions } = file;
  const details = [
    untracked
      ? "untracked"
      : oldPath !== undefined
      ? `renamed from ${showPath(oldPath)}`
      : status !== "modified" && status,
    unmerged && "unmerged",
    filter
      ? "lines not compared"
      : binary
      ? "binary"
      : (!unmerged || file.patch) && `+${additions} -${deletions}`,
    isSecret(file) && "lines left out as a likely secret",
  ];
  return `- ${showPath(path)} (${details.filter(Boolean).join(", ")})`;
}
