/** What an application wires together with strings. Files are named by their position in the graph. */

import type { DefinitionId } from "../graph/definition_id.ts";

export interface Place {
  readonly file: number;
  readonly line: number;
}

export interface Handler extends Place {
  readonly name: string;
  readonly endLine: number;
  /** Absent for a function that is written into the route's declaration. */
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
}

export interface Client extends Place {
  /** Its URL fits, but its method or its base is not known, or another route fits as well. */
  readonly isGuess: boolean;
}

/** An environment variable. Its values are never kept. */
export interface Setting {
  readonly name: string;
  readonly reads: readonly Place[];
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
