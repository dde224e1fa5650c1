/** What an application wires together with strings. Files are named by their position in the graph. */

import type { DefinitionId } from "../graph/definition_id.ts";

export interface Place {
  readonly file: number;
  readonly line: number;
}

export interface Handler extends Place {
  readonly name: string;
  readonly endLine: number;
  /** Absent for a page, and for a function that has neither a name nor a path beside it. */
  readonly id?: DefinitionId;
}

/** Its place is where it is declared. */
export interface Route extends Place {
  /** In capitals, or `ANY`. */
  readonly method: string;
  /** With its prefixes. `UNKNOWN_PART` stands for what could not be worked out. */
  readonly route: string;
  /** Absent when it is a library's, or was not found. */
  readonly handler?: Handler;
  /** What code may call it in place of its URL. */
  readonly names?: readonly string[];
}

export interface Client extends Place {
  /** Its URL fits, but its method or its base is not known, or another route fits as well. */
  readonly isGuess: boolean;
}

/** A task that is queued or an event that is sent, at its place, with one function that gets it. */
export interface Message extends Place {
  readonly kind: "task" | "event";
  /** How the two were joined, as in "Celery's delay". */
  readonly via: string;
  readonly handler: DefinitionId;
}

/** An environment variable. Its values are never kept. */
export interface Setting {
  readonly name: string;
  /** With a `key`, it is the config key that holds its value that is read there. */
  readonly reads: readonly (Place & { readonly key?: string })[];
  readonly setIn: readonly Place[];
  /** The fields and constants that take its value. */
  readonly holders: readonly DefinitionId[];
}

export interface Table {
  readonly name: string;
  /** Its schema: SQL, migrations and models. */
  readonly defined: readonly (Place & { readonly by: "model" | "migration" | "schema" })[];
  /** The queries that name it. */
  readonly queries: readonly Place[];
  readonly models: readonly DefinitionId[];
}

/** Some of each kind. */
export interface RoutesSettingsTables {
  readonly routes?: readonly Route[];
  readonly settings?: readonly Setting[];
  readonly tables?: readonly Table[];
}
