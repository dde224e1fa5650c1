import type { IndexedFile } from "../../index/indexed_file.ts";
import type { Call, Expression } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Message, Route } from "../entities.ts";
import type { SettingUse } from "../settings/in_code.ts";

/** All that is known of one framework. */
export interface Framework {
  readonly name: string;
  routes?(code: Code): Promise<Route[]>;
  /** A cheap guess, by which an answer that only decorates handlers can skip reading the routes. */
  hasHandlers?(file: IndexedFile): boolean;
  /** Finds a route's `name` in code or a template. The word `verb` must be used there, and be no part of a comment. */
  readonly namedUrl?: RegExp;
  readonly messages?: Messages;
  /** Where the config keys that hold the values of these variables are read. */
  keyedReads?(code: Code, reads: readonly SettingUse[]): Promise<SettingUse[]>;
}

/** How tasks are queued or events are sent. */
export interface Messages {
  readonly kind: Message["kind"];
  readonly paths: RegExp;
  /** The calls that send one. */
  readonly verbs: readonly string[];
  /** Whether a definition is worth a search for what is sent to it. */
  mayHandle(file: IndexedFile, name: string): boolean;
  handlersOf(call: Call, code: Code): readonly (Expression | undefined)[];
}
