/** Small pieces of wording, and the means to keep other people's text from passing as ours. */

import { clip } from "./text.ts";

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}

const LINE_BREAKS_AND_CONTROLS = /[\p{Cc}\u2028\u2029]+/gu;

/** Text from a repository, made unable to start a line of its own or to steer a terminal. */
export function oneLine(text: string, length = Infinity): string {
  return clip(text.replace(LINE_BREAKS_AND_CONTROLS, " ").trim(), length);
}

/** A path as it is, or quoted as in JSON when it could be misread. */
export function showPath(path: string): string {
  return /^[\s"]|\s$|\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}

/** `a, b, c and 4 more` */
export function listSome(items: readonly string[], most: number): string {
  const rest = items.length - most;
  return rest > 0 ? `${items.slice(0, most).join(", ")} and ${rest} more` : items.join(", ");
}

/** A Markdown code block that its content cannot close. */
export function fenced(content: string, info = ""): string {
  const longest = (content.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${content}${content === "" || content.endsWith("\n") ? "" : "\n"}${fence}`;
}

/** `YYYY-MM-DD`, in UTC. */
export function isoDay(epochMs: number): string {
  return new Date(epochMs).toISOString().slice(0, 10);
}

/** `YYYY-MM-DDTHH:MM:SSZ` */
export function isoTime(epochMs: number): string {
  return `${new Date(epochMs).toISOString().slice(0, 19)}Z`;
}
