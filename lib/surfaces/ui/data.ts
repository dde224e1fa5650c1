/** What the server sends and the page draws. Types only, so that the page's bundle takes nothing else. */

/** Plain text, code, or the path of a file in the repository. */
export type Span = string | { readonly code: string } | { readonly path: string };

export interface Entry {
  readonly spans: readonly Span[];
  /** Lines that belong to it, such as a commit's body. */
  readonly details: string[];
}

export interface Panel {
  readonly heading: string;
  readonly notes: (readonly Span[])[];
  readonly entries: Entry[];
  /** How many entries the answer left out. */
  readonly omitted: number;
}

/** A tool's report, with a panel for each section. */
export interface Article {
  readonly intro: string;
  readonly panels: readonly Panel[];
  readonly footer: string;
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

export interface GraphNode {
  readonly id: string;
  readonly isFolder: boolean;
  readonly files: number;
  readonly lines: number;
  readonly centrality: number;
  readonly community: number;
  readonly cycle?: number;
  readonly x: number;
  readonly y: number;
}

export interface Dependencies {
  readonly open: readonly string[];
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly { from: string; to: string; weight: number; inCycle: boolean }[];
  readonly coChanges: readonly { from: string; to: string; commits: number }[];
  readonly omittedNodes: number;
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
  readonly reason?: string;
  readonly _warnings?: readonly string[];
}

export interface FileDetails {
  readonly lines: number;
  readonly role: string;
  readonly symbols: readonly { line: number; signature: string; isMember: boolean }[];
  readonly owners: readonly { author: string; commits: number; percent: number; hasLeft: boolean }[];
}

export interface TaskMap {
  readonly repo_map: string;
  readonly stats: { readonly est_tokens: number; readonly symbols_included: number };
  readonly explanation: readonly { path: string; signals: Record<string, number> }[];
  readonly warnings: readonly string[];
}

type Nothing = Record<string, never>;
type Ticked = { place: string; paths: string[] };

/** Each route's arguments and its result. */
export interface Api {
  name: [Nothing, string];
  progress: [Nothing, { done: number; total: number }];
  overview: [Nothing, Overview];
  risks: [Nothing, Article];
  graph: [{ open?: readonly string[] }, Dependencies];
  paths: [{ query: string }, { paths: string[]; total: number }];
  file: [{ path: string }, FileDetails];
  why: [{ path: string }, Article];
  impact: [{ path: string }, Article];
  map: [{ task: string; budget: number }, TaskMap];
  facts: [{ path?: string }, ShownFact[]];
  addFact: [{ claim: string; file: string; lines: string }, { fact_id: string }];
  updateFact: [{ id: string; action: "confirm" | "retract" }, { fact_id: string }];
  project: [{ place: string }, { label: string; paths: string[] }];
  tokens: [Ticked, { tokens: number }];
  pack: [Ticked, { text: string; tokens: number; files: number }];
}

/** What is written into the page. A report brings its answers along, and has no server to ask. */
export interface PageData {
  readonly answers?: { readonly [Route in "name" | "overview" | "graph" | "risks"]: Api[Route][1] };
}
