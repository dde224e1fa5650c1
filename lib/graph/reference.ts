/** What `References` answers with. */

import type { DefinitionId } from "./definition_id.ts";
import type { LinkEvidence } from "./file_view.ts";

/** How a use stands to a definition. Undefined means that it is known to be something else. */
export type Verdict = "bound" | "dispatched" | "possible";

/** One use of a name that is not known to mean something else. */
export interface NameOnLine {
  readonly line: number;
  /** The name as it is written there. */
  readonly spelling: string;
  readonly isCall: boolean;
  readonly isImport?: boolean;
  readonly verdict: Verdict;
  readonly evidence:
    | LinkEvidence
    | "receiver's type"
    | "dispatch"
    | "route"
    | "task"
    | "event"
    | "key"
    | "fixture"
    | "declaration"
    | "string"
    | "unresolved";
}

/**
 * A definition; a variable or a parameter; a member that is no definition, as of a literal; or a library's name.
 * Of "form", only how it is written is known, which is all that `References.to` needs to rule some out.
 */
export type KnownMeaning = DefinitionId | "local" | "member" | "library" | "form";

export interface MeaningOnLine {
  readonly line: number;
  readonly means?: KnownMeaning;
  /** For a local, or a member that is no definition, the line of this file that declares it. */
  readonly declaredAt?: number;
}

/** One for each line, with the strongest verdict there. */
export interface Reference extends NameOnLine {
  readonly file: number;
  /** The definition around the use, or -1. */
  readonly within: number;
}

export interface Callees {
  /** In order of line. */
  readonly known: readonly {
    readonly id: DefinitionId;
    readonly line: number;
    readonly isDispatched: boolean;
    /** True where it is passed or stored, and not called. */
    readonly isPassed?: boolean;
    /** Set where it is reached by a request. */
    readonly route?: string;
    /** Set where it is queued as a task, or gets an event. */
    readonly message?: { readonly kind: "task" | "event"; readonly via: string };
  }[];
  /** Calls that may lead to code of the repository's, though nothing says where. */
  readonly unknown: readonly { readonly name: string; readonly line: number }[];
}

/** The type or the module that was looked in. */
export interface Lacking {
  readonly file: number;
  readonly line: number;
  /** A type's. */
  readonly name?: string;
  /** Whether it inherits from no library, and answers to no names at run time. */
  readonly isKnown: boolean;
  /** Whether nothing can add to its members either, so that the use would fail. */
  readonly isClosed: boolean;
}

/** A use of a name that means nothing known. */
export interface Dangling {
  readonly line: number;
  readonly isMember: boolean;
  readonly lacking?: Lacking;
}

export interface UnfitCall {
  readonly line: number;
  readonly callee: DefinitionId;
  /** Said of the callee: "needs 2 arguments, but is given 1". */
  readonly fault: string;
}
