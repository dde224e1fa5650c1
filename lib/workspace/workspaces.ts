import { openLocalSource } from "../source/local_source.ts";
import { Workspace } from "./workspace.ts";

/** The open repositories of one process, shared by all its clients. */
export class Workspaces {
  readonly #open = new Map<string, Promise<Workspace>>();

  /** `cacheRoot` stands in for the user's cache folder. */
  constructor(private readonly cacheRoot?: string) {}

  /** `root` is a real, absolute path. */
  local(root: string): Promise<Workspace> {
    let workspace = this.#open.get(root);
    if (!workspace) {
      workspace = openLocalSource(root).then((source) => new Workspace(source, this.cacheRoot));
      workspace.catch(() => this.#open.delete(root));
      this.#open.set(root, workspace);
    }
    return workspace;
  }

  async close(): Promise<void> {
    const opened = await Promise.allSettled(this.#open.values());
    this.#open.clear();
    await Promise.all(opened.map((each) => each.status === "fulfilled" && each.value.close()));
  }
}
