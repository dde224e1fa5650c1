/** Writes the command that a client runs as our hook, and knows it again. */
import type { HookClientName } from "../hook_clients.ts";
import { updatedProgram } from "./merge_entry.ts";

/** Gemini CLI drops the prompt when a hook ends with 2 or more, as a program that has been moved does. */
const NEVER_FAILS = "; exit 0";

/** For the shell that runs hooks: a POSIX one, or on Windows PowerShell, except for Claude Code's Git Bash. */
export function hookCommandLine(
  client: HookClientName,
  program: readonly string[],
  os: string,
  after = "",
): string {
  const isPowerShell = os === "windows" && client !== "claude-code";
  const quote = (word: string) =>
    /^[\w./:-]+$/.test(word)
      ? word
      : `'${isPowerShell ? word.replace(/['\u2018-\u201b]/g, "$&$&") : word.replaceAll("'", "'\\''")}'`;
  return `${isPowerShell ? "& " : ""}${[...program, "hook", client].map(quote).join(" ")}${after}${
    client === "gemini" ? NEVER_FAILS : ""
  }`;
}

/** A word with nothing in it that would start another command. */
const WORD = String.raw`(?:'[^']*'|"[^"\x60]*"|\\.|[^\s'"\\;&|<>()\x60])+`;
const ONE_COMMAND = new RegExp(
  String.raw`^((?:\w+=(?:${WORD})? +)*)(?:& )?((?:${WORD} +)+?)hook ([\w-]+)((?: +(?:\d?>+&? ?)?${WORD})*)$`,
);

export interface OwnHook {
  /** The variables before the program, and the words after the client's name. They are the user's. */
  readonly before: string;
  readonly after: string;
  /** The program as it is today. */
  readonly program: readonly string[];
}

/** Undefined for a command that `install` did not write, such as one that also runs something else. */
export function readOwnHook(
  command: string,
  client: HookClientName,
  own: readonly string[],
): OwnHook | undefined {
  const plain = client === "gemini" && command.endsWith(NEVER_FAILS)
    ? command.slice(0, -NEVER_FAILS.length)
    : command;
  const [, before, written, named, after] = ONE_COMMAND.exec(plain) ?? [];
  if (named !== client) return undefined;
  const words = written.match(new RegExp(WORD, "g"))!.map(unquoted);
  const isRepolore = words.at(-1) === own.at(-1) ||
    /(?:^|[\\/])repolore(?:@[^\\/]*|\.exe|\.cmd)?$|repolore.*\.[cm]?js$|[\\/]main\.ts$/i.test(words.at(-1)!);
  const program = isRepolore && updatedProgram(words, own);
  return program ? { before, after, program } : undefined;
}

function unquoted(word: string): string {
  return word.replace(
    /'((?:[^']|'')*)'|"([^"]*)"|\\(')/g,
    (_, single, double, quote) => single?.replaceAll("''", "'") ?? double ?? quote,
  );
}
