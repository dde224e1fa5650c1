import { isInRanges, remembered } from "../base/collections.ts";
import { hashName, splitName } from "../base/words.ts";
import {
  type Definition,
  DEFINITION_KINDS,
  type DefinitionKind,
  type Import,
  type QuotedName,
} from "../model/tags.ts";
import { NO_POSTINGS } from "./packed/postings.ts";
import { Terms } from "./packed/terms.ts";
import { Uses } from "./packed/uses.ts";

const CONTENT_KINDS = ["text", "generated", "minified", "binary", "unread", "pointer"] as const;
export type Content = (typeof CONTENT_KINDS)[number];

/** A comment that flags debt or danger, such as `TODO` or `HACK`. */
export interface Remark {
  readonly line: number;
  readonly tag: string;
  readonly text: string;
}

export interface ParseResult {
  readonly content: Content;
  readonly lines?: number;
  readonly definitions?: readonly Definition[];
  readonly imports?: readonly Import[];
  readonly namespaces?: readonly string[];
  /** Both laid out as `Postings`. */
  readonly uses?: Uint32Array;
  readonly terms?: Uint32Array;
  /** The number of terms outside any definition, then in each one. */
  readonly termTotals?: Uint32Array;
  /** For each definition, the search term of its whole name. */
  readonly nameTerms?: Uint32Array;
  readonly wordFilter?: Uint32Array;
  readonly comments?: readonly number[];
  readonly quotedNames?: readonly QuotedName[];
  readonly remarks?: readonly Remark[];
  readonly manifest?: string;
  readonly problem?: string;
  readonly scriptLanguageId?: string;
  readonly hasSecrets?: boolean;
  readonly isLegacyEncoded?: boolean;
}

const HEADER = { lines: 0, content: 1, definitions: 2, terms: 3, problem: 4, termsAt: 5, outlineAt: 6 };
const OUTLINE_BYTES = 7;
const DETAIL_BYTES = 8;
const FLAGS = 9;
const IS_SCRIPT = 1, HAS_SECRETS = 2, IS_LEGACY_ENCODED = 4, HAS_QUOTED_NAMES = 8;
const FILTER_AT = 10;
const COMMENTS_AT = 11;
const HEADER_SIZE = 12;
const ROW = {
  name: 0,
  owner: 1,
  flags: 2,
  parent: 3,
  line: 4,
  startLine: 5,
  endLine: 6,
  terms: 7,
  nameTerm: 8,
};
const ROW_SIZE = 9;
const KIND_MASK = 31;
const EXPORTED = 32;
const DECLARATION_ONLY = 64;
const COMPOUND_NAME = 128;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

type ImportRow = [string, number, boolean, boolean, string];
type OutlineRow = [
  ImportRow[],
  readonly string[],
  string | null,
  string | null,
  string | null,
  [string, number][],
];
type DetailRow = [[string, string, string, string][], [number, string, string][]];

interface Outline {
  readonly imports: readonly Import[];
  readonly namespaces: readonly string[];
  readonly quotedNames: readonly QuotedName[];
  readonly manifest?: string;
  readonly problem?: string;
  readonly scriptLanguageId?: string;
}

/**
 * All that the index knows about one file's content, in one buffer that is cached as it is.
 * Numbers are read in place; the strings, in JSON at the end, are decoded when first wanted.
 */
export class ParsedFile {
  // What every refresh asks of every file is copied out of the buffer.
  readonly definitionCount: number;
  readonly lines: number;
  readonly content: Content;
  readonly isLegacyEncoded: boolean;
  readonly #hasProblem: boolean;
  readonly #isScript: boolean;
  readonly uses: Uses;
  readonly terms: Terms;
  #outline?: Outline;
  #owners?: Int32Array;
  #definitions?: readonly Definition[];

  constructor(readonly words: Uint32Array) {
    this.definitionCount = words[HEADER.definitions];
    this.lines = words[HEADER.lines];
    this.content = CONTENT_KINDS[words[HEADER.content]];
    this.#hasProblem = words[HEADER.problem] !== 0;
    this.#isScript = (words[FLAGS] & IS_SCRIPT) !== 0;
    this.isLegacyEncoded = (words[FLAGS] & IS_LEGACY_ENCODED) !== 0;
    this.uses = new Uses(words, HEADER_SIZE + this.definitionCount * ROW_SIZE);
    this.terms = new Terms(words, words[HEADER.termsAt]);
  }

  /** Whether its text needs masks. All that is in this record has them already. */
  get hasSecrets(): boolean {
    return (this.words[FLAGS] & HAS_SECRETS) !== 0;
  }

  get wordFilter(): Uint32Array {
    return this.words.subarray(this.words[FILTER_AT], this.words[COMMENTS_AT]);
  }

  isInComment(offset: number): boolean {
    return isInRanges(this.words.subarray(this.words[COMMENTS_AT], this.words[HEADER.outlineAt]), offset);
  }

  get hasQuotedNames(): boolean {
    return (this.words[FLAGS] & HAS_QUOTED_NAMES) !== 0;
  }

  get quotedNames(): readonly QuotedName[] {
    return this.hasQuotedNames ? this.#readOutline().quotedNames : [];
  }

  get termCount(): number {
    return this.words[HEADER.terms];
  }

  get imports(): readonly Import[] {
    return this.#readOutline().imports;
  }

  get namespaces(): readonly string[] {
    return this.#readOutline().namespaces;
  }

  /** The file's text, when import resolvers need it. */
  get manifest(): string | undefined {
    return this.#readOutline().manifest;
  }

  get problem(): string | undefined {
    return this.#hasProblem ? this.#readOutline().problem : undefined;
  }

  /** The language that the `#!` line names, in a file whose extension names none. */
  get scriptLanguageId(): string | undefined {
    return this.#isScript ? this.#readOutline().scriptLanguageId : undefined;
  }

  get definitions(): readonly Definition[] {
    return this.#definitions ??= this.#readDetails()[0].map(([name, receiver, signature, doc], i) => ({
      name,
      kind: this.kindOf(i),
      parent: this.parentOf(i),
      receiver,
      line: this.#cell(i, ROW.line),
      startLine: this.#cell(i, ROW.startLine),
      endLine: this.#cell(i, ROW.endLine),
      signature,
      doc,
      exported: this.isExported(i),
      declarationOnly: this.isDeclarationOnly(i),
    }));
  }

  /** The definitions without their being kept, for a pass over very many files. */
  peekDefinitions(): readonly Definition[] {
    return this.#definitions ?? (this.definitionCount === 0 ? [] : new ParsedFile(this.words).definitions);
  }

  get remarks(): Remark[] {
    return this.#readDetails()[1].map(([line, tag, text]) => ({ line, tag, text }));
  }

  nameHashOf(definition: number): number {
    return this.#cell(definition, ROW.name);
  }

  /** The search term of the whole name, in which letter case and separators do not count. */
  nameTermOf(definition: number): number {
    return this.#cell(definition, ROW.nameTerm);
  }

  /** The name hash of the type or function that holds the definition; 0 when only modules do. */
  ownerHashOf(definition: number): number {
    return this.#cell(definition, ROW.owner);
  }

  /** Names a definition in a way that survives edits around it. Overloads share one key. */
  keyOf(definition: number): number {
    return (this.nameHashOf(definition) ^ Math.imul(this.ownerHashOf(definition), 31)) & 0x7fffffff;
  }

  kindOf(definition: number): DefinitionKind {
    return DEFINITION_KINDS[this.kindIndexOf(definition)];
  }

  /** Its kind's place in `DEFINITION_KINDS`. */
  kindIndexOf(definition: number): number {
    return this.#cell(definition, ROW.flags) & KIND_MASK;
  }

  parentOf(definition: number): number {
    return this.#cell(definition, ROW.parent) - 1;
  }

  termCountOf(definition: number): number {
    return this.#cell(definition, ROW.terms);
  }

  isExported(definition: number): boolean {
    return (this.#cell(definition, ROW.flags) & EXPORTED) !== 0;
  }

  isDeclarationOnly(definition: number): boolean {
    return (this.#cell(definition, ROW.flags) & DECLARATION_ONLY) !== 0;
  }

  /** A name of several words is seldom the same by chance. */
  hasCompoundName(definition: number): boolean {
    return (this.#cell(definition, ROW.flags) & COMPOUND_NAME) !== 0;
  }

  definesHash(nameHash: number): boolean {
    for (let i = 0; i < this.definitionCount; i++) if (this.nameHashOf(i) === nameHash) return true;
    return false;
  }

  /** The innermost definition around a line, or -1. */
  definitionAt(line: number): number {
    if (!this.#owners) {
      this.#owners = new Int32Array(this.lines + 2).fill(-1);
      for (let i = 0; i < this.definitionCount; i++) {
        this.#owners.fill(i, this.#cell(i, ROW.startLine), this.#cell(i, ROW.endLine) + 1);
      }
    }
    return this.#owners[line] ?? -1;
  }

  /** A copy in which a definition without members has another name. The name is no search term. */
  renamed(definition: number, name: string, signature: string): ParsedFile {
    const [rows, remarks] = this.#readDetails(), [, receiver, , doc] = rows[definition];
    const details = encodeTail([rows.with(definition, [name, receiver, signature, doc]), remarks]);
    const detailsAt = this.words[HEADER.outlineAt] * 4 + this.words[OUTLINE_BYTES];
    const words = new Uint32Array(Math.ceil((detailsAt + details.length) / 4));
    words.set(this.words.subarray(0, Math.ceil(detailsAt / 4)));
    new Uint8Array(words.buffer).set(details, detailsAt);
    words[DETAIL_BYTES] = details.length;
    const at = HEADER_SIZE + definition * ROW_SIZE;
    words[at + ROW.name] = hashName(name);
    words[at + ROW.nameTerm] = 0;
    if (splitName(name).length > 1) words[at + ROW.flags] |= COMPOUND_NAME;
    return new ParsedFile(words);
  }

  #cell(definition: number, column: number): number {
    return this.words[HEADER_SIZE + definition * ROW_SIZE + column];
  }

  #decodeTail(skip: number, length: number): unknown {
    const start = this.words.byteOffset + this.words[HEADER.outlineAt] * 4 + skip;
    return JSON.parse(decoder.decode(new Uint8Array(this.words.buffer, start, length)));
  }

  #readDetails(): DetailRow {
    return this.#decodeTail(this.words[OUTLINE_BYTES], this.words[DETAIL_BYTES]) as DetailRow;
  }

  #readOutline(): Outline {
    if (this.#outline) return this.#outline;
    const [rows, namespaces, manifest, problem, scriptLanguageId, quoted] = this.#decodeTail(
      0,
      this.words[OUTLINE_BYTES],
    ) as OutlineRow;
    const imports = rows.map(importOfRow);
    return this.#outline = {
      imports,
      namespaces,
      quotedNames: quoted.map(([name, line]) => ({ name, line })),
      manifest: manifest ?? undefined,
      problem: problem ?? undefined,
      scriptLanguageId: scriptLanguageId ?? undefined,
    };
  }
}

function rowOfImport({ specifier, names, line, reexport, deferred, form }: Import): ImportRow {
  const words = [specifier, ...names.flatMap(({ name, alias }) => [name, alias ?? ""])];
  return [words.map((word) => word.replaceAll("\0", "")).join("\0"), line, reexport, deferred, form ?? ""];
}

/** Many files import the same things, and share one copy of their names. */
const readImported = remembered((joined): Pick<Import, "specifier" | "names"> => {
  const [specifier, ...pairs] = joined.split("\0");
  const nameAt = (_: unknown, i: number) => ({ name: pairs[2 * i], alias: pairs[2 * i + 1] || undefined });
  return { specifier, names: Array.from({ length: pairs.length / 2 }, nameAt) };
});

function importOfRow([joined, line, reexport, deferred, form]: ImportRow): Import {
  const { specifier, names } = readImported(joined);
  return { specifier, names, line, reexport, deferred, form: form || undefined };
}

/** V8 writes JSON several times as fast as a library can write msgpack. */
function encodeTail(row: OutlineRow | DetailRow): Uint8Array {
  return encoder.encode(JSON.stringify(row));
}

function ownerName(definitions: readonly Definition[], { parent, receiver, isUnscoped }: Definition): string {
  if (receiver) return receiver;
  if (isUnscoped && definitions[parent]?.kind === "enum") return ownerName(definitions, definitions[parent]);
  return parent >= 0 && definitions[parent].kind !== "module" ? definitions[parent].name : "";
}

export function packParsed(input: ParseResult): Uint32Array<ArrayBuffer> {
  const { definitions = [], imports = [], namespaces = [], remarks = [], termTotals } = input;
  const { uses = NO_POSTINGS, terms = NO_POSTINGS, wordFilter = [], comments = [], quotedNames = [] } = input;
  const outline = encodeTail(
    [
      imports.map(rowOfImport),
      namespaces,
      input.manifest ?? null,
      input.problem ?? null,
      input.scriptLanguageId ?? null,
      quotedNames.map(({ name, line }) => [name, line]),
    ],
  );
  const details = encodeTail(
    [
      definitions.map(({ name, receiver, signature, doc }) => [name, receiver, signature, doc]),
      remarks.map(({ line, tag, text }): [number, string, string] => [line, tag, text]),
    ],
  );
  const usesAt = HEADER_SIZE + definitions.length * ROW_SIZE;
  const termsAt = usesAt + uses.length;
  const filterAt = termsAt + terms.length;
  const commentsAt = filterAt + wordFilter.length;
  const outlineAt = commentsAt + comments.length;
  const words = new Uint32Array(outlineAt + Math.ceil((outline.length + details.length) / 4));

  words[HEADER.lines] = input.lines ?? 0;
  words[HEADER.content] = CONTENT_KINDS.indexOf(input.content);
  words[HEADER.definitions] = definitions.length;
  words[HEADER.terms] = termTotals?.reduce((sum, count) => sum + count, 0) ?? 0;
  words[HEADER.problem] = input.problem ? 1 : 0;
  words[FLAGS] = (input.scriptLanguageId ? IS_SCRIPT : 0) | (input.hasSecrets ? HAS_SECRETS : 0) |
    (input.isLegacyEncoded ? IS_LEGACY_ENCODED : 0) | (quotedNames.length > 0 ? HAS_QUOTED_NAMES : 0);
  words[FILTER_AT] = filterAt;
  words[COMMENTS_AT] = commentsAt;
  words[HEADER.termsAt] = termsAt;
  words[HEADER.outlineAt] = outlineAt;
  words[OUTLINE_BYTES] = outline.length;
  words[DETAIL_BYTES] = details.length;
  definitions.forEach((definition, i) => {
    const at = HEADER_SIZE + i * ROW_SIZE;
    const owner = ownerName(definitions, definition);
    words[at + ROW.name] = hashName(definition.name);
    words[at + ROW.nameTerm] = input.nameTerms?.[i] ?? 0;
    words[at + ROW.owner] = owner ? hashName(owner) : 0;
    words[at + ROW.flags] = DEFINITION_KINDS.indexOf(definition.kind) |
      (definition.exported ? EXPORTED : 0) |
      (definition.declarationOnly ? DECLARATION_ONLY : 0) |
      (splitName(definition.name).length > 1 ? COMPOUND_NAME : 0);
    words[at + ROW.parent] = definition.parent + 1;
    words[at + ROW.line] = definition.line;
    words[at + ROW.startLine] = definition.startLine;
    words[at + ROW.endLine] = definition.endLine;
    words[at + ROW.terms] = termTotals?.[i + 1] ?? 0;
  });
  words.set(uses, usesAt);
  words.set(terms, termsAt);
  words.set(wordFilter, filterAt);
  words.set(comments, commentsAt);
  const tail = new Uint8Array(words.buffer, outlineAt * 4);
  tail.set(outline);
  tail.set(details, outline.length);
  return words;
}
