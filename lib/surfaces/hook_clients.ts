/** The hooks of each client that has them, as its docs give them. `hook` answers these, and `install` registers them. */

import type { Moment } from "../tools/hints/hints.ts";

export interface HookClient {
  /** The client's name for each moment at which a hook can add context. */
  readonly events: Readonly<Partial<Record<Moment["kind"], string>>>;
  /** Matches the whole name of each tool that edits a file. */
  readonly editTools: string;
}

const COMMON_EVENTS = {
  start: "SessionStart",
  prompt: "UserPromptSubmit",
  edit: "PostToolUse",
  finish: "Stop",
};

export const HOOK_CLIENTS = {
  "claude-code": { events: COMMON_EVENTS, editTools: "Edit|MultiEdit|Write|NotebookEdit" },
  "cursor": {
    events: { start: "sessionStart", edit: "postToolUse", finish: "stop" },
    editTools: "Write|Delete",
  },
  // Copilot CLI runs these too, and names its tools as Claude Code does.
  "vscode": {
    events: COMMON_EVENTS,
    editTools:
      "Edit|Write|editFiles|create_file|apply_patch|insert_edit_into_file|replace_string_in_file|multi_replace_string_in_file|edit_notebook_file",
  },
  "codex": { events: COMMON_EVENTS, editTools: "apply_patch" },
  "gemini": {
    events: { start: "SessionStart", prompt: "BeforeAgent", edit: "AfterTool", finish: "AfterAgent" },
    editTools: "replace|write_file",
  },
} as const satisfies Record<string, HookClient>;

export type HookClientName = keyof typeof HOOK_CLIENTS;
