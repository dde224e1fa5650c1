import { lazy } from "../base/collections.ts";
import { hashName, namesIn, termsOfName } from "../base/words.ts";
import type { LineSpan } from "../model/line_span.ts";
import type { Anchor } from "../model/memory.ts";
import { type Definition, qualifiedName } from "../model/tags.ts";
import { digest, SqueezedText } from "./fingerprint.ts";
import { Layout } from "./layout.ts";

/** One version of a file that facts cite. */
export interface CitedFile {
  readonly path: string;
  readonly squeezed: SqueezedText;
  readonly definitions: readonly Definition[];
  readonly layout: () => Layout;
  /** Differs after any edit. */
  readonly version: string;
}

export function citedFile(path: string, text: string, definitions: readonly Definition[]): CitedFile {
  return {
    path,
    squeezed: new SqueezedText(text, path),
    definitions,
    layout: lazy(() => new Layout(text, path)),
    version: digest(text, 8),
  };
}

/** Without `span`, of the whole file. */
export function layoutOf({ layout, squeezed }: CitedFile, span?: LineSpan): string {
  return layout().hashOf(span ? squeezed.trim(span) : { start: 1, end: Infinity });
}

/** Whether these very lines, or the whole file, have the anchored text. */
export function standsAt(anchor: Anchor, span: LineSpan | undefined, { squeezed }: CitedFile): boolean {
  const text = squeezed.textOf(span ?? { start: 1, end: Infinity });
  return text.length === anchor.length && digest(text) === anchor.hash &&
    (!span || span.end <= squeezed.lines);
}

const HINTS = 3;
/** Shorter text, such as `return None`, turns up elsewhere by chance. */
const DISTINCTIVE_LENGTH = 24;

/** Without `span`, the whole file is anchored. */
export function makeAnchor(file: CitedFile, text: string, span?: LineSpan): Anchor {
  const { squeezed } = file;
  const cited = span ?? { start: 1, end: Math.max(1, squeezed.lines) };
  const content = squeezed.textOf(cited);
  const written = text.split("\n", cited.end).slice(cited.start - 1).join("\n");
  const base = {
    hash: digest(content),
    length: content.length,
    layout: layoutOf(file, span),
    hints: hintsOf(written),
  };
  if (!span) return base;
  const tight = squeezed.trim(span);
  const matches = squeezed.find(base.hash, base.length), copies = matches.length;
  const around = squeezed.around(tight);
  const twins = matches.filter((match) => String(squeezed.around(match)) === String(around)).length;
  const definition = enclosing(file, tight);
  const padding = [tight.start - span.start, span.end - tight.end] as const;
  return {
    ...base,
    ...definition >= 0 && {
      symbol: qualifiedName(file.definitions, definition),
      offset: span.start - file.definitions[definition].line,
    },
    ...copies > 1 && { copies, around },
    ...twins > 1 && { twins },
    ...padding.some(Boolean) && { padding },
  };
}

function hintsOf(text: string): number[] {
  const names = [...new Set(namesIn(text))].filter((name) => /^[a-z_]\w*$/i.test(name)).sort((a, b) =>
    b.length - a.length
  );
  return names.slice(0, HINTS).flatMap((name) => termsOfName(name).slice(-1)).map(hashName);
}

function enclosing({ definitions }: CitedFile, { start, end }: LineSpan): number {
  return definitions.findLastIndex(({ startLine, endLine, kind }) =>
    startLine <= start && end <= endLine && kind !== "module"
  );
}

export function symbolAround(file: CitedFile, span: LineSpan): string | undefined {
  const definition = enclosing(file, span);
  return definition < 0 ? undefined : qualifiedName(file.definitions, definition);
}

export function definitionsNamed({ definitions }: CitedFile, symbol: string | undefined): Definition[] {
  return definitions.filter(({ name }, i) =>
    symbol?.endsWith(name) && qualifiedName(definitions, i) === symbol
  );
}

export function isDistinctive({ length }: Anchor): boolean {
  return length >= DISTINCTIVE_LENGTH;
}

/** Where the anchored text is in a later version of its file. Undefined unless it is surely the same text. */
export function locate(anchor: Anchor, was: LineSpan, file: CitedFile): LineSpan | undefined {
  const matches = file.squeezed.find(anchor.hash, anchor.length);
  const inSymbol = matches.filter((span) => symbolAround(file, span) === anchor.symbol);
  const hasLeftItsSymbol = inSymbol.length === 0 && definitionsNamed(file, anchor.symbol).length > 0;
  let candidates = inSymbol.length > 0 ? inSymbol : matches;
  if (hasLeftItsSymbol && (anchor.copies || !isDistinctive(anchor))) return undefined;

  if (anchor.copies && anchor.around) {
    // Of several copies, one may have been edited: the survivor must not be taken for it.
    const agreement = (span: LineSpan) =>
      file.squeezed.around(span).filter((hash, i) => hash === anchor.around![i]).length;
    const best = candidates.reduce((most, span) => Math.max(most, agreement(span)), 0);
    const twins = matches.filter((span) => agreement(span) === 2).length;
    if (matches.length < anchor.copies && (best < 2 || twins < (anchor.twins ?? 1))) return undefined;
    candidates = candidates.filter((span) => agreement(span) === best);
  }
  const [nearest] = candidates.toSorted((a, b) =>
    Math.abs(a.start - was.start) - Math.abs(b.start - was.start)
  );
  return nearest && padded(anchor, nearest, file);
}

export function padded(
  { padding: [before, after] = [0, 0] }: Anchor,
  { start, end }: LineSpan,
  file: CitedFile,
): LineSpan {
  return { start: Math.max(1, start - before), end: Math.min(file.squeezed.lines, end + after) };
}

/** Where edited text most likely is now: as far into its definition as it was, or else where it stood. */
export function likelyPlace(anchor: Anchor, was: LineSpan, file: CitedFile): LineSpan {
  const distance = ({ line }: Definition) => Math.abs(line + (anchor.offset ?? 0) - was.start);
  const [definition] = definitionsNamed(file, anchor.symbol).sort((a, b) => distance(a) - distance(b));
  const offset = anchor.offset ?? 0;
  const last = Math.max(1, definition?.endLine ?? file.squeezed.lines);
  const start = Math.min(last, Math.max(1, definition ? definition.line + offset : was.start));
  const citesFromItsHead = definition && offset <= 0 && was.end > was.start;
  return { start, end: citesFromItsHead ? last : Math.min(last, start + was.end - was.start) };
}
