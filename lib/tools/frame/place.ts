/** Which repository a call means: a folder, or a repository on GitHub. */
export interface Place {
  /** A folder, or a GitHub URL. */
  readonly path?: string;
  readonly repo?: string;
  readonly ref?: string;
}

export const GITHUB_PARAMS = {
  repo: { type: "string", description: "Or GitHub owner/name or URL" },
  ref: { type: "string", description: "Its branch, tag or commit" },
} as const;

export const PLACE_PARAMS = {
  path: { type: "string", description: "Repository folder" },
  ...GITHUB_PARAMS,
} as const;
