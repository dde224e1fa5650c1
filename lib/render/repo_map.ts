import { topIndexes } from "../base/collections.ts";
import type { MapFile, MapNote } from "../model/map.ts";
import type { Definition } from "../model/tags.ts";
import { oneLine, showPath } from "../base/wording.ts";
import type { Tokenizer } from "./tokens.ts";

export interface MapOptions {
  readonly budget: number;
  readonly lineNumbers: boolean;
  readonly tokenizer: Tokenizer;
}

export interface RenderedMap {
  readonly text: string;
  readonly tokens: number;
  readonly definitions: number;
  readonly paths: readonly string[];
}

const NOTES_SHARE = 0.15;
const PINNED_SHARE = 0.5;
const HEADING = -1;
/** After this many lines in a row that do not fit, the budget counts as spent. */
const MOST_MISSES = 60;
const SHORTEST_LINE_TOKENS = 3;
const TYPICAL_SIGNATURE_LENGTH = 60;
/** How strongly a long signature counts against a definition. */
const LENGTH_PENALTY = 0.35;

/** One line of the map: a heading, a definition or a note. */
interface MapLine {
  readonly file: number;
  readonly definition: number;
  readonly note?: MapNote;
  readonly text: string;
}

/** Spends the budget on the most valuable lines, and prints them by file in the order given. */
export function renderRepoMap(files: readonly MapFile[], options: MapOptions): RenderedMap {
  const { budget, tokenizer } = options;
  const selection = new Selection(files, options);
  const wishes = wishesOf(files, budget);
  const hasNotes = files.some(({ notes }) => notes.length > 0);
  files.forEach(({ isPinned }, file) =>
    isPinned && selection.add(file, HEADING, file === 0 ? budget : budget * PINNED_SHARE)
  );
  selection.fill(wishes, hasNotes ? budget * (1 - NOTES_SHARE) : budget);
  selection.addNotes(Math.min(budget, selection.tokens + budget * NOTES_SHARE));
  selection.fill(wishes, budget);

  // Lines are counted one by one, which is nearly always the count of the whole; this makes it certain.
  const { lines } = selection;
  let text = print(lines);
  let tokens = tokenizer.count(text);
  while (tokens > budget) {
    for (let over = tokens - budget; over > 0 && lines.length > 0;) {
      over -= tokenizer.count(lines.pop()!.text);
    }
    tokens = tokenizer.count(text = print(lines));
  }
  const headings = lines.filter(({ definition, note }) => definition === HEADING && !note);
  return {
    text,
    tokens,
    definitions: lines.filter(({ definition, note }) => definition !== HEADING && !note).length,
    paths: headings.map(({ file }) => file).sort((a, b) => a - b).map((file) => files[file].path),
  };
}

type Wish = readonly [file: number, definition: number];

/** The best first, and no more than could ever be tried. */
function wishesOf(files: readonly MapFile[], budget: number): Wish[] {
  const starts = [0];
  for (const { definitions } of files) starts.push(starts.at(-1)! + 1 + definitions.length);
  const priorities = new Float64Array(starts.at(-1)!);
  const owners = new Int32Array(priorities.length);
  files.forEach(({ definitions, values, headingValue }, file) => {
    owners.fill(file, starts[file], starts[file + 1]);
    priorities[starts[file]] = headingValue;
    for (let i = 0; i < definitions.length; i++) {
      const length = definitions[i].signature.length / TYPICAL_SIGNATURE_LENGTH;
      priorities[starts[file] + 1 + i] = length > 1 && values[i] > 0
        ? values[i] / length ** LENGTH_PENALTY
        : values[i];
    }
  });
  return topIndexes(priorities, Math.ceil(budget / SHORTEST_LINE_TOKENS) + MOST_MISSES)
    .map((at) => [owners[at], at - starts[owners[at]] - 1]);
}

class Selection {
  /** In the order taken, so that a line always follows the heading and parents that it needs. */
  readonly lines: MapLine[] = [];
  tokens = 0;
  readonly #shown: Set<number>[];

  constructor(private readonly files: readonly MapFile[], private readonly options: MapOptions) {
    this.#shown = files.map(() => new Set());
  }

  fill(wishes: readonly Wish[], limit: number): void {
    let misses = 0;
    for (const [file, definition] of wishes) {
      if (this.#shown[file].has(definition)) continue;
      if (this.add(file, definition, limit)) continue;
      // Short of the last tokens, a line that does not fit ends the round: the next one may have room for it.
      if (limit < this.options.budget || ++misses > MOST_MISSES) return;
    }
  }

  /** Takes a definition with its parents and its heading, or nothing. */
  add(file: number, definition: number, limit: number): boolean {
    const { path, definitions } = this.files[file];
    const needed: MapLine[] = [];
    for (
      let at = definition;
      at !== HEADING && !this.#shown[file].has(at);
      at = shownParent(definitions, at)
    ) {
      const number = this.options.lineNumbers ? `${definitions[at].line} ` : "";
      needed.unshift({
        file,
        definition: at,
        text: `${indentOf(definitions, at)}${number}${
          oneLine(definitions[at].signature || definitions[at].name)
        }\n`,
      });
    }
    if (!this.#shown[file].has(HEADING)) {
      needed.unshift({ file, definition: HEADING, text: `${showPath(path)}:\n` });
    }
    if (!this.#take(needed, limit)) return false;
    for (const line of needed) this.#shown[file].add(line.definition);
    return true;
  }

  addNotes(limit: number): void {
    const notes = this.files.flatMap(({ notes }, file) => notes.map((note) => ({ file, note })));
    for (const { file, note } of notes.sort((a, b) => b.note.value - a.note.value)) {
      const { definition = HEADING } = note;
      if (!this.#shown[file].has(definition)) continue;
      const indent = definition === HEADING ? "" : indentOf(this.files[file].definitions, definition);
      this.#take([{ file, definition, note, text: `${indent}  # ${oneLine(note.text)}\n` }], limit);
    }
  }

  #take(lines: readonly MapLine[], limit: number): boolean {
    const cost = lines.reduce((sum, { text }) => sum + this.options.tokenizer.count(text), 0);
    if (this.tokens + cost > limit) return false;
    this.tokens += cost;
    this.lines.push(...lines);
    return true;
  }
}

/** A namespace around a whole file says nothing that the path does not. */
function shownParent(definitions: readonly Definition[], index: number): number {
  let parent = definitions[index].parent;
  while (parent >= 0 && definitions[parent].signature.startsWith("namespace ")) {
    parent = definitions[parent].parent;
  }
  return parent;
}

function indentOf(definitions: readonly Definition[], index: number): string {
  let indent = "";
  for (let at = index; at >= 0; at = shownParent(definitions, at)) indent += "  ";
  return indent;
}

function print(lines: readonly MapLine[]): string {
  const ordered = lines.toSorted((a, b) => a.file - b.file || a.definition - b.definition);
  return ordered.map(({ file, text }, i) => i > 0 && file !== ordered[i - 1].file ? `\n${text}` : text).join(
    "",
  );
}
