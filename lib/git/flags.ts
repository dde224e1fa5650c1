/** For every command that compares files: no configured program runs, and no setting changes the output. */
export const PLAIN_DIFF = [
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--ignore-submodules=dirty",
  "--submodule=short",
  "--src-prefix=a/",
  "--dst-prefix=b/",
] as const;

export const PLAIN_LOG = [
  "--no-show-signature",
  "--no-use-mailmap",
  "--no-notes",
  "--encoding=UTF-8",
] as const;

/** Paths beyond this many may not fit on a command line. */
export const MAX_PATHSPECS = 100;
