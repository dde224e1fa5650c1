/** A client's hook event, and the reply in its format. */
import { resolve } from "node:path";

import { HINTS_LEAD } from "../../render/hints.ts";
import type { Moment } from "../../tools/hints/hints.ts";
import { HOOK_CLIENTS, type HookClient, type HookClientName } from "../hook_clients.ts";

export interface HookEvent {
  readonly name: string;
  readonly moment: Moment;
  /** Where the agent works. */
  readonly folder: string;
  /** Tells conversations apart. A sub-agent has not heard what its parent was told. */
  readonly conversation: string;
  /** True after the client has cleared or compacted the conversation. */
  readonly hasForgotten: boolean;
}

const PATH_KEY = /path$|^files$/i;
const PATCH_HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\s*$/gm;

/** The files that a tool's input names, as arguments or in the headers of a patch. */
function filesIn(value: unknown, key = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => filesIn(each, key));
  if (typeof value === "string") {
    return PATH_KEY.test(key) ? [value] : Array.from(value.matchAll(PATCH_HEADER), ([, path]) => path);
  }
  return Object.entries(value ?? {}).flatMap(([name, each]) => filesIn(each, name));
}

/** Gemini CLI puts the start hooks' text before the prompt, and what a finish hook said may come back as one. */
function usersWords(prompt: string): string {
  const words = prompt.replace(/<hook_context>.*?<\/hook_context>/gs, "").trim();
  return words.startsWith(HINTS_LEAD) ? "" : words;
}

/** An agent that a hook has sent back once may then stop, and so may one that its user has stopped. */
function isFirstFinish(
  { stop_hook_active, loop_count, status = "completed" }: Record<string, unknown>,
): boolean {
  return !stop_hook_active && !loop_count && status === "completed";
}

/** Undefined for an event that is none of ours. */
export function readEvent(client: HookClientName, json: string): HookEvent | undefined {
  const given: Record<string, unknown> = JSON.parse(json);
  const textOf = (...values: unknown[]) =>
    values.find((each): each is string => typeof each === "string" && !!each);
  const { events, editTools }: HookClient = HOOK_CLIENTS[client], name = textOf(given.hook_event_name);
  const folder = textOf(given.cwd, ...[given.workspace_roots].flat()) ?? Deno.cwd();
  // VS Code has no matchers, and calls after every tool.
  const isEdit = name === events.edit && editTools.split("|").includes(String(given.tool_name));
  const moment: Moment | undefined = isEdit
    ? { kind: "edit", files: filesIn(given.tool_input).map((path) => resolve(folder, path)) }
    : name === events.prompt
    ? { kind: "prompt", prompt: usersWords(textOf(given.prompt) ?? "") }
    : name === events.start
    ? { kind: "start" }
    : name === events.finish && isFirstFinish(given)
    ? { kind: "finish" }
    : undefined;
  if (name === undefined || !moment) return undefined;
  return {
    name,
    moment,
    folder,
    conversation: `${textOf(given.conversation_id, given.session_id) ?? folder} ${
      textOf(given.agent_id) ?? ""
    }`,
    hasForgotten: moment.kind === "start" && given.source !== "resume",
  };
}

export function replyTo(client: HookClientName, { name, moment }: HookEvent, text: string): object {
  // At the finish, a client passes text on only as the reason to go on.
  const isFinish = moment.kind === "finish";
  const reason = `${text}\nMend what is a mistake, or say why it is none. This is said once.`;
  if (client === "cursor") return isFinish ? { followup_message: reason } : { additional_context: text };
  const flat = isFinish ? { decision: "block", reason } : { additionalContext: text };
  const nested = { hookSpecificOutput: { hookEventName: name, ...flat } };
  // VS Code reads the nested keys, and Copilot CLI those at the top.
  return client === "vscode" ? { ...flat, ...nested } : isFinish ? flat : nested;
}
