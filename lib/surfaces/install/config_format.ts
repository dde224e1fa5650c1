export const SERVER_NAME = "repolore";

export interface ServerEntry {
  readonly type?: "stdio" | "local";
  readonly command: string;
  readonly args: readonly string[];
  /** Added to what the entry has. The user's own values stay. */
  readonly env?: Readonly<Record<string, string>>;
  /** Codex's list of variables to pass on, which is added to in the same way. */
  readonly env_vars?: readonly string[];
  /** These two choose what the model is shown, and are written only where the user has not chosen. */
  readonly omit_tools_from?: readonly string[];
  readonly tools?: readonly string[];
}

/** Edits text in place, so that `remove` after `add` gives back the same bytes. Each throws on text that it cannot parse. */
export interface ConfigFormat {
  read(text: string, section: string): Partial<ServerEntry> | undefined;
  /** `text` is undefined for a file that does not exist yet. */
  add(text: string | undefined, section: string, entry: object): string;
  /** Undefined when the file is just as `add` created it, and so can go. */
  remove(text: string, section: string): string | undefined;
}

/** From a file's text to its new text. Undefined stands for no file. It says what it changes, and what it leaves. */
export type Edit = (text: string | undefined, say: (line: string) => void) => string | undefined;

export function newlineOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
