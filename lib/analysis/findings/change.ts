/** A change as the rules see it: its edits, and the tree that it leaves. */

import { remembered } from "../../base/collections.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import type { References } from "../../graph/references.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { type FileRole, roleOfPath } from "../../model/file_role.ts";
import type { History } from "../../model/history.ts";
import type { SubjectFile } from "../impact/subject.ts";
import { linesWithSpellings, linesWithWord, type Texts } from "../uses/word_lines.ts";

export interface Line {
  readonly line: number;
  readonly text: string;
}

/** Lines that were replaced together. `at` is the first line after the gap, where none was added. */
export interface Run {
  readonly removed: readonly Line[];
  readonly added: readonly Line[];
  readonly at: number;
}

export interface Edit extends SubjectFile {
  readonly role: FileRole;
  readonly isNew: boolean;
  readonly runs: readonly Run[];
  /** Its text as it is now, masked. Only this may be quoted: a removed line may hold a secret. */
  readonly lines: readonly string[];
  readonly added: ReadonlySet<number>;
}

export class Change {
  readonly graph: Graph;
  readonly files: readonly IndexedFile[];
  readonly #edits: ReadonlyMap<string, Edit>;

  private constructor(
    readonly references: References,
    readonly texts: Texts,
    readonly history: History,
    readonly edits: readonly Edit[],
    /** Whether a package offers it to others. */
    readonly isPublished: (id: DefinitionId) => Promise<boolean>,
  ) {
    this.graph = references.graph;
    this.files = this.graph.files;
    this.#edits = new Map(edits.map((edit) => [edit.path, edit]));
  }

  static async of(
    references: References,
    texts: Texts,
    history: History,
    subjects: readonly SubjectFile[],
    isPublished: Change["isPublished"],
  ): Promise<Change> {
    const edits: Edit[] = [];
    for (const subject of subjects) {
      const { file, path, patch = "" } = subject, text = file < 0 ? "" : await texts.read(file);
      const lines = text?.split("\n") ?? [], runs = text === undefined ? [] : runsOf(patch, lines);
      const added = new Set(runs.flatMap((run) => run.added.map(({ line }) => line)));
      const role = texts.files[file]?.role ?? roleOfPath(path);
      edits.push({ ...subject, role, isNew: patch.startsWith("@@ -0,0 "), runs, lines, added });
    }
    return new Change(references, texts, history, edits, isPublished);
  }

  editOf(path: string): Edit | undefined {
    return this.#edits.get(path);
  }

  readonly isAdded = ({ file, line }: { file: number; line: number }): boolean =>
    !!this.editOf(this.files[file].path)?.added.has(line);

  readonly linesWith = remembered(async (word) => (await linesWithWord(this.texts, word)).lines);
  readonly linesSpelling = remembered(async (name) => (await linesWithSpellings(this.texts, name)).lines);
}

function runsOf(patch: string, lines: readonly string[]): Run[] {
  const runs: { removed: Line[]; added: Line[]; at: number }[] = [];
  let oldLine = 0, line = 0, isOpen = false;
  for (const row of patch.split("\n")) {
    const header = row[0] === "@" && /^@@ -(\d+)\S* \+(\d+)/.exec(row),
      isEdit = row[0] === "-" || row[0] === "+";
    if (row[0] === "\\") continue;
    if (isEdit && !isOpen) runs.push({ removed: [], added: [], at: Math.max(1, line) });
    isOpen = isEdit;
    if (header) [oldLine, line] = [Number(header[1]), Number(header[2])];
    else if (row[0] === "-") runs.at(-1)!.removed.push({ line: oldLine++, text: row.slice(1) });
    else if (row[0] === "+") runs.at(-1)!.added.push({ line, text: lines[line++ - 1] ?? "" });
    else [oldLine, line] = [oldLine + 1, line + 1];
  }
  return runs;
}
