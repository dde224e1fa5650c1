/** Puts a mask in the place of each secret. Lines stay where they are, and so does all that is around a secret. */
import { findCommandPasswords } from "./commands.ts";
import { type FileKind, fileKindOf, isConfig } from "./files.ts";
import { findSecretLiterals } from "./literals.ts";
import { findPrivateKeys } from "./private_keys.ts";
import { findSecretSettings } from "./settings.ts";
import type { Span } from "./spans.ts";
import { findTokens, findUrlPasswords } from "./tokens.ts";

export const MASK = "[masked]";
export const MASK_NOTICE = "Secrets are masked here, so those lines differ from the original.";

/** For any text: only credentials of a known form are found. */
export function maskSecrets(text: string, more: readonly Span[] = []): string {
  // An escaped line break ends a word as a real one does.
  const spaced = text.replace(/\\[\\nrt]/g, "  ");
  const spans = [...findTokens(spaced), ...findPrivateKeys(spaced), ...findUrlPasswords(text), ...more]
    .sort(([a, aEnd], [b, bEnd]) => a - b || bEnd - aEnd);
  let masked = "", at = 0;
  for (const [start, end] of spans) {
    if (end <= at) continue;
    const secret = text.slice(Math.max(at, start), end);
    masked += text.slice(at, start) +
      (start < at ? secret.replace(/^.*/, "") : secret).replace(/\S[^\n]*/g, MASK);
    at = end;
  }
  return masked + text.slice(at);
}

export function maskFile(path: string, text: string): Promise<string> {
  return maskAs(fileKindOf(path), text);
}

/** Also masks what only its place in such a file gives away. */
export async function maskAs(
  kind: FileKind | undefined,
  text: string,
  more: readonly Span[] = [],
): Promise<string> {
  if (!kind) return maskSecrets(text, more);
  const isCode = !isConfig(kind);
  return maskSecrets(text, [
    ...more,
    ...isCode || kind.syntax === "hcl"
      ? findSecretLiterals(text, kind)
      : await findSecretSettings(text, kind),
    ...findCommandPasswords(text, !isCode),
    ...kind.holds === "settings" || kind.holds === "secrets" ? findUrlPasswords(text, true) : [],
  ]);
}

/** Each string is masked alone, so that the JSON stays valid. */
export function maskJson(json: string): string {
  if (maskSecrets(json) === json) return json;
  return JSON.stringify(
    JSON.parse(json),
    (_, value) => typeof value === "string" ? maskSecrets(value) : value,
  );
}
