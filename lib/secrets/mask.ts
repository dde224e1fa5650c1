/** Puts a mask in the place of each secret. Lines stay where they are, and so does all that is around a secret. */
import { type SettingsKind, settingsKindOf } from "./files.ts";
import { findPrivateKeys } from "./private_keys.ts";
import { findSecretSettings, findUrlPasswords } from "./settings.ts";
import type { Span } from "./spans.ts";
import { findTokens } from "./tokens.ts";

export const MASK = "[masked]";

/** `settings` says how to read a config file. Without it, only credentials of a known form are found. */
export function maskSecrets(text: string, settings?: SettingsKind, more: readonly Span[] = []): string {
  // An escaped line break ends a word as a real one does.
  const spaced = text.replace(/\\[\\nrt]/g, "  ");
  const spans = [
    ...findTokens(spaced),
    ...findPrivateKeys(spaced),
    ...findUrlPasswords(text, settings),
    ...settings ? findSecretSettings(text, settings) : [],
    ...more,
  ].sort(([a], [b]) => a - b);
  let masked = "", at = 0;
  for (const [start, end] of spans) {
    if (end <= at) continue;
    const [first, ...rest] = text.slice(Math.max(at, start), end).split("\n");
    const lines = [
      first && start >= at ? MASK : "",
      ...rest.map((line) => line.replace(/(?<=^\s+)\S.*/, MASK)),
    ];
    masked += text.slice(at, start) + lines.join("\n");
    at = end;
  }
  return masked + text.slice(at);
}

export function maskFile(path: string, text: string): string {
  return maskSecrets(text, settingsKindOf(path));
}

/** Each string is masked alone, so that the JSON stays valid. */
export function maskJson(json: string): string {
  if (maskSecrets(json) === json) return json;
  return JSON.stringify(
    JSON.parse(json),
    (_, value) => typeof value === "string" ? maskSecrets(value) : value,
  );
}
