import type { GitRepository } from "./repository.ts";

/** Hosts whose addresses of issues are known. A self-hosted one is known by its name. */
const FORGE = /(?:^|\.)(?:github|gitlab|gitea|forgejo|codeberg|bitbucket)\./;
/** Only the host and the path are taken, so a token in the URL never reaches an answer. */
const REMOTE_URL =
  /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?(?:ssh\.)?([a-z\d.-]+)(?::\d+(?=\/))?[:/]\/?([\w.-]+(?:\/[\w.-]+?)+?)(?:\.git)?\/?$/i;

/** The project's page, such as `https://github.com/owner/name`. A fork's numbers are those of `upstream`. */
export async function readProjectUrl(git: GitRepository, signal?: AbortSignal): Promise<string | undefined> {
  for (const remote of ["upstream", "origin"]) {
    const url = await git.textIfAny(["config", "--get", `remote.${remote}.url`], { signal });
    const [, host, path] = REMOTE_URL.exec(url?.trim() ?? "") ?? [];
    if (host && FORGE.test(host)) return `https://${host}/${path}`;
  }
}
