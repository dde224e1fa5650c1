/** Registers `repolore hook` in a client's file of hooks, beside the hooks that are there. */
import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { HOOK_CLIENTS, type HookClientName } from "../hook_clients.ts";
import { hookCommandLine, readOwnHook } from "./hook_command_line.ts";
import { inline, insertFirst, leadOf, parseObject, removeProperty, splice } from "./json_edits.ts";

/** The client's own limit. A hook gives up long before. */
const TIMEOUT_S = 10;

function entryFor(client: HookClientName, isEdit: boolean, command: string): object {
  const matching = isEdit && { matcher: HOOK_CLIENTS[client].editTools };
  if (client === "cursor") return { command, timeout: TIMEOUT_S, ...matching };
  const handler = { type: "command", command, timeout: client === "gemini" ? TIMEOUT_S * 1000 : TIMEOUT_S };
  return client === "vscode" ? handler : { ...matching, hooks: [handler] };
}

/** The commands that call our hook, whoever wrote them: those of one event, or of all. */
function callsIn(root: Node | undefined, client: HookClientName, ...event: string[]): Node[] {
  const calls = (node?: Node): Node[] => {
    const command = node?.type === "object" ? findNodeAtLocation(node, ["command"]) : undefined;
    if (typeof command?.value !== "string") return node?.children?.flatMap(calls) ?? [];
    return command.value.includes(` hook ${client}`) ? [command] : [];
  };
  return calls(root && findNodeAtLocation(root, ["hooks", ...event]));
}

/** A command of the user's own that runs repolore among other things. */
function wrapsOurs({ value }: Node, program: readonly string[]): boolean {
  return /repolore/i.test(value) || value.includes(program.at(-1));
}

const leftAlone = ({ value }: Node) => `Left alone, since install did not write it: ${value}`;

/** Takes out our handlers, and whatever that leaves empty. */
function withoutHooks(text: string, client: HookClientName, program: readonly string[]): string {
  const root = parseObject(text);
  let node = callsIn(root, client).find(({ value }) => readOwnHook(value, client, program))?.parent?.parent;
  if (!node) return text;
  // A list goes with its last item, and a matcher's group with its list.
  // Cursor's file must keep its `hooks`.
  const top = client === "cursor" ? findNodeAtLocation(root!, ["hooks"]) : root;
  while (node.parent !== top) {
    const parent: Node = node.parent!, isGroup = node.type === "property" && parent.parent?.type === "array";
    if (parent.type !== "property" && !isGroup && parent.children!.length > 1) break;
    node = parent;
  }
  return withoutHooks(removeProperty(text, node), client, program);
}

function ownFile(content: unknown): string {
  return `${JSON.stringify(content, null, 2)}\n`;
}

/** Undefined when the file is just as `addHooks` created it, and so can go. */
export function removeHooks(
  text: string,
  client: HookClientName,
  program: readonly string[],
  say: (line: string) => void,
): string | undefined {
  const rest = withoutHooks(text, client, program);
  new Set(callsIn(parseObject(rest), client).filter((call) => wrapsOurs(call, program)).map(leftAlone))
    .forEach((line) => say(line));
  const isEmptied = rest !== text && /^\{("version":1,"hooks":\{\})?\}$/.test(rest.replace(/\s/g, ""));
  return isEmptied && text === ownFile(getNodeValue(parseObject(text)!)) ? undefined : rest;
}

/** Adds the hook to each event that lacks it. Of one that is there, only the program's path is brought up to date. */
export function addHooks(
  text = "",
  client: HookClientName,
  program: readonly string[],
  os: string,
  say: (line: string) => void,
): string {
  const wanted: (readonly [event: string, entry: object])[] = [];
  for (const [moment, event] of Object.entries(HOOK_CLIENTS[client].events)) {
    let isThere = false;
    for (const call of callsIn(parseObject(text), client, event).reverse()) {
      const own = readOwnHook(call.value, client, program);
      if (!own && !wrapsOurs(call, program)) continue;
      isThere = true;
      const command = own && own.before + hookCommandLine(client, own.program, os, own.after);
      if (command === undefined) say(`${event}: ${leftAlone(call)}`);
      else if (command !== call.value) {
        say(`${event}: ${call.value} → ${command}`);
        text = splice(text, call.offset, call.offset + call.length, JSON.stringify(command));
      }
    }
    if (isThere) continue;
    const command = hookCommandLine(client, program, os);
    say(`${event}: ${command}`);
    wanted.push([event, entryFor(client, moment === "edit", command)]);
  }
  if (text.trim() === "") {
    const hooks = Object.fromEntries(wanted.map(([event, entry]) => [event, [entry]]));
    return ownFile({ ...client === "cursor" && { version: 1 }, hooks });
  }
  return wanted.reduceRight((edited, [event, entry]) => {
    const root = parseObject(edited);
    if (!root) throw new Error("it is not a JSON object");
    const [hooks, list] = [["hooks"], ["hooks", event]].map((path) => findNodeAtLocation(root, path));
    if (hooks && hooks.type !== "object") throw new Error("hooks is not an object");
    if (list && list.type !== "array") throw new Error(`${event} is not a list`);
    if (list) return insertFirst(edited, list, inline(entry));
    const property = `"${event}": [${inline(entry)}]`;
    if (hooks) return insertFirst(edited, hooks, property);
    const lead = leadOf(edited, root);
    return insertFirst(edited, root, `"hooks": {${lead}${lead.replace(/^\r?\n/, "")}${property}${lead}}`);
  }, text);
}
