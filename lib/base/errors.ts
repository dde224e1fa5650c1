/** Every code a tool can fail with. The set is public API: codes are added, never changed. */
export const ERROR_CODES = {
  invalid_argument: "An argument is missing, malformed or out of range.",
  not_found: "The folder, file, symbol, commit or fact does not exist.",
  path_traversal: "The path leaves the repository or the allowed folders, or enters `.git`.",
  unreadable: "The file exists but cannot be read as text.",
  too_large: "The input is past a documented limit.",
  git_unavailable: "The answer needs git history, and git or the history is missing.",
  write_failed: "A file could not be written.",
  unauthorized: "The remote service wants a token, or refused the one given.",
  rate_limited: "The remote service's rate limit is used up.",
  network: "The remote service could not be reached, or gave an unusable reply.",
  cancelled: "The caller cancelled the call.",
  internal: "A fault in repolore.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

/** A failure that the caller can act on. The message names the cause and the way out. */
export class RepoloreError extends Error {
  constructor(readonly code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = "RepoloreError";
  }
}

/** The repository has no such name. The message says what comes nearest, or what to try. */
export class Miss extends RepoloreError {
  constructor(message: string) {
    super("not_found", message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A path that leads to the wrong kind of thing. Other programs' interfaces have a code for each. */
export class WrongKind extends RepoloreError {
  constructor(readonly wanted: "folder" | "file" | "text", code: ErrorCode, message: string) {
    super(code, message);
  }
}
