import { maskSecrets } from "./mask.ts";

/** Memory is committed, so it refuses more than a mask would hide. Prose about passwords must still pass. */
const CREDENTIALS: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["a private key", /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----/],
  ["an AWS access key", /\b(AKIA|ASIA)[A-Z0-9]{16}\b/],
  ["a GitHub token", /\b(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,})/],
  ["a GitLab token", /\bglpat-[\w-]{20,}/],
  ["a Slack token", /\bxox[abeprs]-\d[\w-]{10,}/],
  ["an API key", /\b(sk-(?=[\w-]*\d)[\w-]{24,}|[sr]k_live_\w{16,}|AIza[\w-]{35}|npm_[A-Za-z0-9]{36})/],
  ["a JSON web token", /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/],
  ["a bearer token", /\bBearer (?=[\w.~+/-]*\d)[\w.~+/-]{24,}/],
  [
    "a password in a URL",
    /:\/\/[^\s:/@]{1,64}:(?!(pass(word)?|pwd|secret|x+|\*+)@|[$<{%])[^\s:/@]{3,128}@\w/i,
  ],
  [
    "a password or secret",
    /(password|passwd|secret|api[_-]?key|access[_-]?key|token)["']?\s?[:=]\s?["']?(?=[\w+/!@#%^&*-]{0,80}\d)(?=[\w+/!@#%^&*-]{0,80}[a-z])[\w+/!@#%^&*-]{12,}(?![\w(.[])/i,
  ],
];

/** What kind of credential the text holds, if it plainly holds one. */
export function credentialIn(text: string): string | undefined {
  return CREDENTIALS.find(([, pattern]) => pattern.test(text))?.[0] ??
    (maskSecrets(text) === text ? undefined : "a token");
}
