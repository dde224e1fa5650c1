import type { Problem } from "./problem.ts";

/** What `.ai-memory/` holds. Keys in snake case are those on disk; docs/memory.md has the format. */

export const MEMORY_FOLDER = ".ai-memory";
/** Of a line of `facts.jsonl`. */
export const MEMORY_FORMAT = 1;

export interface FactEvidence {
  readonly file?: string;
  readonly lines?: string;
  readonly tool?: string;
  readonly command?: string;
  readonly verified_at?: string;
}

/** Enough to find the cited text again without history, and too little to recover the text. */
export interface Anchor {
  /** Of the text without its layout. */
  readonly hash: string;
  readonly length: number;
  /** Of the layout that has a meaning, such as Python's indentation and the spaces in a string. */
  readonly layout?: string;
  /** The innermost definition around the lines, as `Class.method`, and how far into it they start. */
  readonly symbol?: string;
  readonly offset?: number;
  /** How often the same text stood in the file, where that was more than once. */
  readonly copies?: number;
  /** Of the lines just before and after, to tell copies apart. */
  readonly around?: readonly [string, string];
  /** How many of the copies had these same neighbours, where that was more than one. */
  readonly twins?: number;
  /** Blank lines at the start and end of the range. */
  readonly padding?: readonly [number, number];
  /** Search terms of the text, to narrow the files that it may have moved to. */
  readonly hints?: readonly number[];
  readonly commit?: string;
}

/** One line of `facts.jsonl`. */
export interface FactRecord {
  readonly id: string;
  readonly ts: string;
  readonly claim: string;
  readonly evidence: FactEvidence;
  readonly tags: readonly string[];
  readonly added_by: string | null;
  readonly v?: number;
  readonly anchor?: Anchor;
  readonly supersedes?: string;
  /** Set on a line that is no fact, but updates the fact `target`. */
  readonly action?: "confirm" | "retract";
  readonly target?: string;
}

/** Never stored: it says where an entry was read. */
interface Stored {
  /** The folder of the clone or submodule whose store has it; absent for the tree's own store. */
  readonly repository?: string;
}

/** A fact with its confirmations applied. */
export interface Fact extends FactRecord, Stored {
  /** Its line in `facts.jsonl`. */
  readonly line: number;
}

export interface Decision extends Stored {
  readonly path: string;
  readonly title: string;
  /** "" when the file does not say. */
  readonly ts: string;
  readonly body: string;
}

export interface Gotcha extends Stored {
  readonly ts: string;
  readonly note: string;
}

export interface Memory {
  /** In file order, without those superseded or retracted. */
  readonly facts: readonly Fact[];
  readonly decisions: readonly Decision[];
  readonly gotchas: readonly Gotcha[];
  readonly problems: readonly Problem[];
}

export const FACT_STATUSES = ["fresh", "moved", "changed", "gone", "unanchored"] as const;
export type FactStatus = (typeof FACT_STATUSES)[number];

export interface FactPlace {
  readonly file: string;
  /** `42` or `42-50`; null for a whole file. */
  readonly lines: string | null;
}

export interface FactCheck {
  readonly status: FactStatus;
  /** Where the cited code is today. */
  readonly current: FactPlace | null;
  /** True when the lines of `current` are a guess. */
  readonly isEstimate?: boolean;
  /** Why it is gone or unanchored, where that needs saying. */
  readonly reason?: string;
  /** Names the content of the file that was checked. */
  readonly version?: string;
}

export interface CheckedFact extends FactCheck {
  readonly fact: Fact;
  /** For a changed fact, the commits that touched the place since it was verified, newest first. */
  readonly changedBy?: readonly { readonly hash: string; readonly subject: string }[];
  readonly hasUncommittedChange?: boolean;
  /** For an intact fact, the later commits that changed the rest of the definition around its lines. */
  readonly changedAround?: CheckedFact["changedBy"];
  /** For a changed fact, its lines as they were when it was verified, if git has them. */
  readonly verified?: { readonly start: number; readonly text: string };
}

export function isDoubtful({ status }: FactCheck): boolean {
  return status === "changed" || status === "gone";
}

export function isIntact({ status }: FactCheck): boolean {
  return status === "fresh" || status === "moved";
}

export interface Related {
  /** `current.file` is relative to the workspace that was asked about. */
  readonly facts: readonly CheckedFact[];
  readonly decisions: readonly Decision[];
  readonly gotchas: readonly Gotcha[];
}

export const NOTHING_RELATED: Related = { facts: [], decisions: [], gotchas: [] };
