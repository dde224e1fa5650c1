/** What the server sends and the page draws. Types only, so that the page's bundle takes nothing else. */
import type { NamedPlace } from "../../analysis/calls/places.ts";
import type { RouteRow } from "../../analysis/entities.ts";
import type { FileGraph } from "../../analysis/modules/file_graph.ts";
import type { ModuleGraph } from "../../analysis/modules/module_graph.ts";
import type { NameLink } from "../../analysis/uses/name_links.ts";
import type { FoundDefinition, SymbolAnswer, Target } from "../../render/symbol.ts";
import type { LeftOut } from "../project.ts";

/** Plain text, a file of the repository, or code, which may stand for something. */
export type Span = string | { readonly path: string; readonly line?: number; readonly text?: string } | {
  readonly code: string;
  readonly folder?: string;
  readonly definition?: NamedPlace;
  readonly commit?: string;
  /** The items that a list left out. */
  readonly rest?: readonly Span[];
};

export interface Entry {
  readonly spans: readonly Span[];
  /** Lines that belong to it, such as a commit's body: as text, and with links. */
  readonly details: string[];
  readonly detailSpans: (readonly Span[])[];
}

export interface Panel {
  readonly heading: string;
  readonly notes: (readonly Span[])[];
  readonly entries: Entry[];
  /** No entry is left out. */
  readonly omitted: 0;
}

/** A tool's report, with a panel for each section. */
export interface Article {
  readonly intro: string;
  readonly introSpans: readonly Span[];
  readonly panels: readonly Panel[];
  readonly footer: string;
  readonly footerSpans: readonly Span[];
  readonly warnings: readonly string[];
}

export interface FileMeasures {
  readonly path: string;
  readonly lines: number;
  /** From 0 to 100; absent where it is not known. */
  readonly churn?: number;
  readonly risk?: number;
  readonly coverage?: number;
  readonly owner?: string;
}

export interface Overview {
  readonly summary: Article;
  readonly files: readonly FileMeasures[];
  /** Every month from the first commit's to the last's, as `2024-01`. */
  readonly activity: readonly { readonly month: string; readonly commits: number }[];
}

export interface ShownFact {
  readonly id: string;
  readonly ts: string;
  readonly claim: string;
  readonly status: string;
  readonly tags: readonly string[];
  readonly added_by: string | null;
  readonly evidence: { readonly file?: string; readonly lines?: string };
  readonly current: { readonly file: string; readonly lines: string | null } | null;
  /** True where an agent cited a folder. */
  readonly isFolder?: true;
  readonly seen?: string;
  readonly reason?: string;
  readonly _warnings?: readonly string[];
}

export interface FactChange extends Warned {
  readonly current: ShownFact["current"];
  /** True when the lines of `current` are a guess. */
  readonly isEstimate: boolean;
  readonly commits: readonly { readonly hash: string; readonly subject: string }[];
  readonly hasUncommittedChange: boolean;
  /** The cited lines as they were, if git has them. */
  readonly verified?: readonly NumberedLine[];
  /** The file as it is, and the value by which a confirmation names it. */
  readonly source?: Api["source"][1];
  readonly seen?: string;
}

export interface FileDetails {
  readonly lines: number;
  readonly role: string;
  /** Its name in the last commit, where it was moved since. */
  readonly movedFrom?: string;
  readonly symbols: readonly { name: string; line: number; signature: string; isMember: boolean }[];
  readonly owners: readonly { author: string; commits: number; percent: number; hasLeft: boolean }[];
}

/** Runs of text, each plain or with its kind, such as `keyword`. */
export type CodeLine = (string | [kind: string, text: string])[];

export interface NumberedLine {
  readonly number: number;
  readonly code: CodeLine;
}

export interface Warned {
  readonly warnings: readonly string[];
}

export type DefinitionDetails =
  & FoundDefinition
  & Target
  & Omit<SymbolAnswer, "definitions" | "targets">
  & {
    /** The others that share its uses. */
    readonly overloads: readonly FoundDefinition[];
    /** How the lists add up to the lines that have its name. */
    readonly sum?: string;
  }
  & Warned;

export interface CommitDetails {
  readonly hash: string;
  readonly subject: string;
  readonly body: readonly Span[];
  readonly authors: readonly string[];
  readonly date: string;
  readonly parents: readonly string[];
  /** By their paths then. `today` is absent for a file that is gone. */
  readonly files: readonly {
    readonly path: string;
    readonly status: string;
    readonly today?: string;
    readonly renamedFrom?: string;
  }[];
}

export interface TaskCode extends Warned {
  readonly results: readonly {
    readonly path: string;
    readonly line: number;
    /** Absent for lines outside any definition. */
    readonly name?: string;
    readonly signature: string;
    readonly why: readonly Span[];
    readonly notes: readonly (readonly Span[])[];
    readonly lines: readonly NumberedLine[];
  }[];
  readonly isGuess: boolean;
  readonly leftOut: number;
  /** As an agent gets it. */
  readonly text: string;
  readonly tokens: number;
}

export interface TaskMap {
  readonly repo_map: string;
  readonly stats: { readonly est_tokens: number; readonly symbols_included: number };
  readonly explanation: readonly { path: string; signals: Record<string, number> }[];
  readonly warnings: readonly string[];
}

type Nothing = Record<string, never>;
/** Without `skipGone`, a path that is not there is an error. */
type Ticked = { place: string; paths: string[]; skipGone?: boolean };
type Weighed = { tokens: number; leftOut: readonly LeftOut[] };

/** Each route's arguments and its result. */
export interface Api {
  name: [Nothing, string];
  progress: [Nothing, { done: number; total: number }];
  /** Another text whenever the files, the commit or the memory have changed; with `place`, that folder's files. */
  revision: [{ place?: string }, string];
  overview: [Nothing, Overview];
  risks: [Nothing, Article];
  graph: [{ open?: readonly string[] }, ModuleGraph];
  dependencies: [Nothing, FileGraph & Warned];
  paths: [{ query: string; limit?: number }, { paths: string[]; total: number }];
  file: [{ path: string }, FileDetails];
  source: [{ path: string }, { lines: readonly CodeLine[] | null } & Warned];
  names: [{ path: string; start?: number; end?: number }, readonly NameLink[]];
  /** Null where the file has no such definition, as for a heading or a handler without a name. */
  definition: [NamedPlace, DefinitionDetails | null];
  routes: [{ query?: string }, { routes: readonly (RouteRow & { role: string })[]; total: number } & Warned];
  commit: [{ hash: string }, CommitDetails];
  patch: [{ hash: string; path: string }, { patch: string; note?: string }];
  code: [{ task: string; budget: number }, TaskCode];
  why: [{ path: string; lines?: string }, Article];
  impact: [{ path: string }, Article];
  change: [{ hash?: string }, Article];
  map: [{ task: string; budget: number }, TaskMap];
  facts: [{ path?: string }, ShownFact[]];
  factChange: [{ id: string }, FactChange];
  addFact: [
    { claim: string; file: string; lines: string },
    { fact_id: string; cautions: string[] } & Partial<Warned>,
  ];
  updateFact: [
    { id: string; action: "confirm" | "retract"; lines?: string; seen?: string },
    { fact_id: string },
  ];
  project: [{ place: string }, { label: string; paths: string[]; isLocal: boolean }];
  tokens: [Ticked, Weighed];
  pack: [Ticked, Weighed & { text: string; files: number }];
}

/** What is written into the page. A report brings its answers along, and has no server to ask. */
export interface PageData {
  readonly answers?: { readonly [Route in "name" | "overview" | "dependencies" | "risks"]: Api[Route][1] };
  /** Those that the answers name. */
  readonly commits?: readonly CommitDetails[];
}
