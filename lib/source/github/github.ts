import { RepoloreError } from "../../base/errors.ts";
import { joinPath } from "../../base/paths.ts";
import { checkedRef, type GitHubAddress } from "./address.ts";
import { GitHubClient, type GitHubOptions } from "./client.ts";
import { CommitFolders } from "./commit_folders.ts";
import { GitHubSource } from "./github_source.ts";
import { RemoteRepository } from "./remote_repository.ts";

/** One process's access to GitHub. */
export class GitHub {
  readonly #client: GitHubClient;
  readonly #folders: CommitFolders;
  readonly #remotes = new Map<string, RemoteRepository>();

  constructor(cacheFolder: string, options?: GitHubOptions) {
    this.#client = new GitHubClient(options);
    this.#folders = new CommitFolders(cacheFolder, this.#client.limits.diskBytes);
  }

  /** A folder's URL gives a source for that folder. A file's gives one for the repository, and the file's path. */
  async open(
    address: GitHubAddress,
    ref?: string,
    signal?: AbortSignal,
  ): Promise<{ source: GitHubSource; file?: string }> {
    const { host, owner, name, within } = address;
    this.#client.checkHost(host);
    if (ref !== undefined) checkedRef(ref);
    const key = `${owner}/${name}`;
    const remote = this.#remotes.get(key) ?? new RemoteRepository(this.#client, owner, name);
    this.#remotes.set(key, remote);
    const split = within && await remote.splitRef(within.segments, within.isFile, signal);
    const path = joinPath(split?.path ?? "");
    if (path === undefined) {
      throw new RepoloreError("path_traversal", "The URL leads outside the repository.");
    }
    const chosen = checkedRef(ref ?? split?.ref ?? address.ref ?? "HEAD");
    const source = new GitHubSource(remote, this.#folders, chosen, within?.isFile ? "" : path);
    return { source, file: within?.isFile ? path : undefined };
  }

  close(): void {
    this.#folders.close();
  }
}
