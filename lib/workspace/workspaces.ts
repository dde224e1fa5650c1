import { readConfig } from "../config/read_config.ts";
import { LIMITS } from "../model/limits.ts";
import { relativeInside } from "../source/confine.ts";
import { openLocalSource } from "../source/local_source.ts";
import { Workspace } from "./workspace.ts";

/** The open repositories of one process, shared by all its clients. */
export class Workspaces {
  readonly #open = new Map<string, Promise<Workspace>>();
  readonly #leftOut: string[] = [];

  /** `cacheRoot` stands in for the user's cache folder. */
  constructor(private readonly cacheRoot?: string) {}

  /** `root` is a real, absolute path. */
  local(root: string): Promise<Workspace> {
    let workspace = this.#open.get(root);
    if (!workspace) {
      workspace = openLocalSource(root, { exclude: () => this.#excluded(root) }).then((source) =>
        new Workspace(source, this.cacheRoot)
      );
      workspace.catch(() => this.#open.delete(root));
      this.#open.set(root, workspace);
    }
    return workspace;
  }

  /** Keeps a file out of every listing: an answer that is written into the repository must not be part of the next. */
  leaveOut(absolutePath: string): void {
    this.#leftOut.push(absolutePath);
  }

  #excluded(root: string): string[] {
    const own = this.#leftOut.flatMap((path) => relativeInside(root, path) || []);
    return [...readConfig(root).exclude, ...own.map((path) => `/${path.replace(/[\\*?[\] ]/g, "\\$&")}`)];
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
    const opened = await Promise.allSettled(this.#open.values());
    this.#open.clear();
    await Promise.all(opened.map((each) => each.status === "fulfilled" && each.value.close()));
  }
}
