/** Answers one hook event: in time, with context or with nothing, and never with a failure. */
import process from "node:process";
import { buffer } from "node:stream/consumers";
import { enclosingRepository, isHomeOrRoot, realFolder } from "../../base/confine.ts";
import { decode } from "../../base/encoding.ts";
import { messageOf } from "../../base/errors.ts";
import { oneLine } from "../../base/wording.ts";
import { fitHints, type Hint } from "../../render/hints.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { ToolContext } from "../../tools/frame/context.ts";
import { openRepository } from "../../tools/frame/repository.ts";
import { Session } from "../../tools/frame/session.ts";
import { hintsFor } from "../../tools/hints/hints.ts";
import { type CommandContext, EXIT } from "../command.ts";
import type { HookClientName } from "../hook_clients.ts";
import { writeData, writeMessage } from "../output.ts";
import { ownCommand } from "../own_command.ts";
import { readEvent, replyTo } from "./events.ts";
import { isBeingIndexed, lockIndexing, Told } from "./hook_files.ts";

/** From the start of the process, and short of two seconds by the time it takes to end. */
const DEADLINE_MS = Number(Deno.env.get("REPOLORE_HOOK_MS")) || 1900;
/** The finish comes once in a turn, and has the whole change to read. */
const FINISH_FACTOR = 4;
/** With more files than this to read, the cache counts as cold. */
const MOST_NEW_FILES = 100;

export async function answerHook(
  client: HookClientName,
  { workspaces, shell, signal }: CommandContext,
): Promise<void> {
  let isAnswered = false, root: string | undefined;
  // Some clients show stderr to the user when stdout is empty.
  const answer = (reply: object = {}) => {
    if (!isAnswered) writeData(JSON.stringify(reply));
    isAnswered = true;
  };
  const giveUp = (): never => {
    try {
      answer();
      if (root !== undefined) startIndexing(client, root);
    } finally {
      Deno.exit(EXIT.ok.code);
    }
  };
  // It stays set, so that it bounds the storing of the cache too.
  const deadline = setTimeout(giveUp, DEADLINE_MS - performance.now());
  try {
    const event = readEvent(client, decode(await buffer(process.stdin)));
    if (!event) return;
    if (event.moment.kind === "finish") {
      clearTimeout(deadline);
      setTimeout(giveUp, FINISH_FACTOR * DEADLINE_MS - performance.now());
    }
    // An agent may be started anywhere, and a folder outside git may be a whole disk.
    const top = enclosingRepository(realFolder(event.folder));
    if (top === undefined || isHomeOrRoot(top)) return;
    if (event.hasForgotten) Told.forget(event.conversation);
    if (event.moment.kind === "start") startIndexing(client, top);
    else root = top;

    const onProgress = (_done: number, total: number) => total > MOST_NEW_FILES && giveUp();
    const context = new ToolContext(new Session(workspaces, shell.tools, { repo: top }), {
      signal,
      onProgress,
    });
    const text = await untold(await hintsFor(event.moment, context), event.conversation);
    if (text !== undefined) answer(replyTo(client, event, text));
    for (const warning of context.warnings) writeMessage(`Warning: ${oneLine(warning)}`);
  } catch (error) {
    writeMessage(`repolore hook: ${messageOf(error)}`);
  } finally {
    answer();
  }
}

/** The text of the hints that are new to the conversation, which from now on counts as told. */
async function untold(hints: readonly Hint[], conversation: string): Promise<string | undefined> {
  if (hints.length === 0) return undefined;
  const tokenizer = await loadTokenizer();
  using told = new Told(conversation);
  const fresh = hints.filter((hint) => !told.has(hint)).map((hint) => ({
    ...hint,
    text: maskSecrets(hint.text),
  }));
  const { text, shown } = fitHints(fresh, tokenizer);
  told.add(shown);
  return shown.length > 0 ? text : undefined;
}

/** The client waits for this process and its pipes, so the work goes to another that has neither. */
function startIndexing(client: HookClientName, root: string): void {
  if (isBeingIndexed(root)) return;
  const [command, ...args] = ownCommand();
  new Deno.Command(command, {
    args: [...args, "hook", client, "--index", root],
    stdin: "null",
    stdout: "null",
    stderr: "null",
    detached: true,
  }).spawn().unref();
}

/** Stores the index, the links, the history and the syntax, so that the next hook finds them. */
export async function indexForHooks(
  root: string,
  { workspaces, shell, signal }: CommandContext,
): Promise<void> {
  using lock = lockIndexing(realFolder(root));
  if (!lock) return;
  const { state } = await openRepository(root, new ToolContext(shell, { signal }));
  void state.graph;
  await workspaces.fillSyntax();
  await workspaces.close();
}
