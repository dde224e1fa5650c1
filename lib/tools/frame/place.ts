import type { GitHubAddress } from "../../source/github/address.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Which repository a call means: a folder, or a repository on GitHub. */
export interface Place {
  /** A folder, or a GitHub URL. */
  readonly path?: string;
  readonly repo?: string;
  readonly ref?: string;
}

export interface OpenPlace extends Pick<GitHubAddress, "lines" | "commit" | "pull"> {
  readonly workspace: Workspace;
  readonly file?: string;
}

export const REPOSITORY_PARAM = {
  type: "string",
  refersTo: "repository",
  description: "Repository folder",
} as const;

export const GITHUB_PARAMS = {
  repo: { type: "string", refersTo: "github", description: "Or GitHub owner/name or URL" },
  ref: { type: "string", refersTo: "github", description: "Branch, tag or commit" },
} as const;

export const PLACE_PARAMS = { path: REPOSITORY_PARAM, ...GITHUB_PARAMS } as const;
