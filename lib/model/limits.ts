/** The limits that docs/limits.md states. */
export const LIMITS = {
  /** A larger file is listed, but neither parsed nor searched. */
  fileBytes: 16 * 1024 * 1024,
  /** The same for a notebook on disk, whose size is mostly outputs. */
  notebookBytes: 128 * 1024 * 1024,
  /** A larger tree is refused. */
  files: 500_000,
  /** A file that takes longer to parse is listed without its definitions. */
  parseMs: 20_000,
  /** How long an answer waits for a first index before it goes ahead with what is ready. */
  indexWaitMs: 20_000,
  /** A larger manifest, configuration file or README is left out of the profile. */
  manifestBytes: 1024 * 1024,
  /** The profile reads this many of them, shallowest first. */
  manifests: 3_000,
  /** Lines added and removed are counted for this many of the newest commits in question. */
  lineCountCommits: 1000,
  /** `why_is_this_weird` reads the bodies of this many commits of each kind. */
  commitBodies: 150,
  /** `get_impact` names the changed definitions of this many files of a diff. */
  impactFiles: 300,
  /** For the impact of a past commit, this many files may differ from today's. */
  pastTreeFiles: 5000,

  /** Of a claim, a gotcha, a command or a reason. */
  claimChars: 4000,
  decisionChars: 50_000,
  /** Of a title, a tag, a tool's or an author's name. */
  labelChars: 300,
  tags: 32,
  /** A longer question to `ask_repo` is refused. */
  questionCharacters: 2_000,
  /** Of the content in an answer of `project_get_file`, `project_get_files` or `project_overview`. */
  contentCharacters: 400_000,
  diffCharacters: 200_000,
  filesPerRead: 50,
  /** Of a search's query, and of a glob. */
  queryCharacters: 2_000,
  matchesPerPage: 20_000,
  contextLines: 20,
  /** A glob or a regular expression gets this long at a stretch, and a whole search by one this long. */
  patternMs: 2_000,
  regexSearchMs: 20_000,
  /** Text kept in memory for the next search. Past it, files are read again. */
  keptTextBytes: 64 * 1024 * 1024,
  /** Of the source whose syntax is kept for the next question about names. Past it, that is loaded again. */
  keptSyntaxBytes: 64 * 1024 * 1024,
  configBytes: 1024 * 1024,
  /** Of all repositories' caches together. */
  cacheBytes: 2 * 1024 ** 3,
  /** Of one HTTP request. */
  requestBytes: 4 * 1024 * 1024,
  httpSessions: 256,
  /** A repository that no call has used for this long leaves memory. */
  idleMs: 15 * 60_000,
  github: {
    /** A repository that unpacks to more can be listed and read file by file, but not searched or mapped. */
    archiveBytes: 1024 ** 3,
    /** Of all downloads and their indexes together. */
    diskBytes: 2 * 1024 ** 3,
    /** Files that an archive omits, or versions that a diff needs, are fetched one by one up to this many. */
    singleFiles: 20,
    /** How long a ref is taken to stay at its commit. */
    pinMs: 60_000,
    /** A connection that sends nothing for this long has failed. */
    silenceMs: 15_000,
    retryMs: 300,
  },
} as const;
