import { isAbsolute, join } from "node:path";
import { enclosingRepository, isHomeOrRoot, relativeInside } from "../base/confine.ts";
import type { Target } from "../base/safe_write.ts";
import { GITHUB_FOLDER } from "../cache/housekeeping.ts";
import { cacheRoot } from "../cache/location.ts";
import { LIMITS } from "../model/limits.ts";
import type { GitHubAddress } from "../source/github/address.ts";
import type { GitHubOptions } from "../source/github/client.ts";
import type { GitHub } from "../source/github/github.ts";
import type { Workspace } from "./workspace.ts";

const FILL_DELAY_MS = 200;

/** The open repositories of one process, shared by all its clients. */
export class Workspaces {
  readonly #open = new Map<string, Promise<Workspace>>();
  readonly #leftOut: string[] = [];
  #gitHub?: GitHub;
  #fillTimer?: ReturnType<typeof setTimeout>;
  #answers = 0;
  #pause?: PromiseWithResolvers<void>;

  /** `cacheRoot` stands in for the user's cache folder, and `gitHubOptions` for the environment. */
  constructor(private readonly cacheRoot?: string, private readonly gitHubOptions?: GitHubOptions) {}

  /** `root` is a real, absolute path. */
  local(root: string): Promise<Workspace> {
    let workspace = this.#open.get(root);
    if (!workspace) {
      workspace = this.#openLocal(root);
      workspace.catch(() => this.#open.delete(root));
      this.#open.set(root, workspace);
    }
    return workspace;
  }

  /** Loads the indexer and the languages, which a start does without. */
  async #openLocal(root: string): Promise<Workspace> {
    const { openLocalSource } = await import("../source/local_source.ts");
    const [source, { Workspace }] = await Promise.all([
      openLocalSource(root, { exclude: () => this.#excluded(root) }),
      import("./workspace.ts"),
    ]);
    return new Workspace(source, this.cacheRoot);
  }

  /** `ref` overrides the address's own. `file` is the file that the address names, if it names one. */
  async github(address: GitHubAddress, ref?: string): Promise<{ workspace: Workspace; file?: string }> {
    const { GitHub } = await import("../source/github/github.ts");
    const { Workspace } = await import("./workspace.ts");
    // Indexes lie beside the downloads, so that one bound covers both.
    const folder = join(this.cacheRoot ?? cacheRoot(), GITHUB_FOLDER);
    const { source, file } = await (this.#gitHub ??= new GitHub(folder, this.gitHubOptions)).open(
      address,
      ref,
    );
    if (!this.#open.has(source.label)) {
      this.#open.set(source.label, Promise.resolve(new Workspace(source, folder)));
    }
    return { workspace: await this.#open.get(source.label)!, file };
  }

  /** A file that the user names. It may be anywhere, but not behind a link in a repository or an open project. */
  outputFile(path: string): Target {
    const projects = [...this.#open.keys()].filter((root) => isAbsolute(root) && !isHomeOrRoot(root));
    return {
      path,
      guard: (folder) =>
        enclosingRepository(folder) !== undefined ||
        projects.some((root) => relativeInside(root, folder) !== undefined),
    };
  }

  /** Keeps a file out of every listing: an answer that is written into the repository must not be part of the next. */
  leaveOut(absolutePath: string): void {
    this.#leftOut.push(absolutePath);
  }

  #excluded(root: string): string[] {
    const own = this.#leftOut.flatMap((path) => relativeInside(root, path) || []);
    return own.map((path) => `/${path.replace(/[\\*?[\] ]/g, "\\$&")}`);
  }

  /** For a server, which fills syntax in between its answers. The wait lets an answer go out, and the next call come. */
  async answering<T>(work: () => Promise<T>): Promise<T> {
    clearTimeout(this.#fillTimer);
    this.#pause ??= Promise.withResolvers();
    this.#answers++;
    try {
      return await work();
    } finally {
      if (--this.#answers === 0) {
        this.#fillTimer = setTimeout(() => {
          this.#endPause();
          this.fillSyntax();
        }, FILL_DELAY_MS);
      }
    }
  }

  #endPause(): void {
    clearTimeout(this.#fillTimer);
    this.#pause?.resolve();
    this.#pause = undefined;
  }

  async fillSyntax(): Promise<void> {
    // One that failed to open has already told its caller.
    for (const opening of this.#open.values()) {
      await (await opening.catch(() => undefined))?.fillSyntax(() => this.#pause?.promise);
    }
  }

  /** Lets go of the repositories that no call has used for `idleMs`. */
  async closeIdle(idleMs: number = LIMITS.idleMs): Promise<void> {
    for (const [key, opening] of this.#open) {
      // One that failed to open has already told its caller.
      const workspace = await opening.catch(() => undefined);
      if (workspace && workspace.idleMs >= idleMs && this.#open.delete(key)) await workspace.close();
    }
  }

  async close(): Promise<void> {
    this.#endPause();
    const opened = await Promise.allSettled(this.#open.values());
    this.#open.clear();
    await Promise.all(opened.map((each) => each.status === "fulfilled" && each.value.close()));
    this.#gitHub?.close();
  }
}
