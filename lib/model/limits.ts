/** The limits that docs/limits.md states. */
export const LIMITS = {
  /** A larger file is listed, but neither parsed nor searched. */
  fileBytes: 16 * 1024 * 1024,
  /** A larger tree is refused. */
  files: 500_000,
  /** A file that takes longer to parse is listed without its definitions. */
  parseMs: 20_000,
  /** How long an answer waits for a first index before it goes ahead with what is ready. */
  indexWaitMs: 20_000,
} as const;
