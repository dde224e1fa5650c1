import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RepoloreError } from "../../model/errors.ts";
import { isAbsence, readFailure, relativeInside } from "../../source/confine.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Workspaces } from "../../workspace/workspaces.ts";

export interface SessionOptions {
  /** The server's `--repo`. */
  readonly repo?: string;
  /** The folders that the client says it has open. */
  readonly roots?: () => Promise<string[]>;
  /** Real paths. When given, no folder outside them can be opened. */
  readonly allow?: readonly string[];
  /** The client's own name, as the author of what it writes. */
  readonly clientName?: () => string | undefined;
  /** True on the command line, where a relative path starts from the working directory. */
  readonly fromShell?: boolean;
  /** How long a call waits for a first index. Without it, a call waits to the end. */
  readonly indexWaitMs?: number;
}

/** What belongs to one client: which repository it means when it names none. */
export class Session {
  /** The folder of the last `analyze_repo`, which the history tools default to. */
  lastAnalysed?: string;

  constructor(readonly workspaces: Workspaces, readonly options: SessionOptions = {}) {}

  async open(path?: string): Promise<Workspace> {
    return await this.workspaces.local(await this.locate(path));
  }

  /** The real path of the folder that `path` means. A relative one starts from the default repository. */
  async locate(path?: string): Promise<string> {
    const folder = await this.#find(path);
    if (this.allows(folder)) return folder;
    throw this.#outside(path ?? folder);
  }

  allows(realPath: string): boolean {
    return this.options.allow?.some((folder) => relativeInside(folder, realPath) !== undefined) ?? true;
  }

  #outside(path: string): RepoloreError {
    return new RepoloreError(
      "path_traversal",
      `${path} is outside the allowed folders: ${this.options.allow?.join(", ")}.`,
    );
  }

  async #find(path?: string): Promise<string> {
    const written = path === undefined ? undefined : expand(path);
    if (written !== undefined && (isAbsolute(written) || this.options.fromShell)) {
      return realFolder(resolve(written));
    }
    const configured = this.options.repo || Deno.env.get("REPO_MEMORY_ROOT");
    const base = configured || Deno.env.get("CLAUDE_PROJECT_DIR") || (await this.options.roots?.())?.[0] ||
      Deno.cwd();
    if (written !== undefined) return realFolder(resolve(expand(base), written));
    const folder = realFolder(resolve(expand(base)));
    if (configured) return folder;
    if (isTooWide(folder)) {
      throw new RepoloreError(
        "invalid_argument",
        `No repository was named, and ${folder} is a home or root folder. Pass the project's path, or start the server with --repo.`,
      );
    }
    return enclosingRepository(folder) ?? folder;
  }
}

function expand(path: string): string {
  if (path.startsWith("file://")) return fileURLToPath(path);
  return /^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path;
}

function realFolder(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch (cause) {
    if (!isAbsence(cause)) throw readFailure(path, cause);
    throw new RepoloreError("not_found", `The folder ${path} does not exist. Check the path.`, { cause });
  }
}

function isTooWide(folder: string): boolean {
  return dirname(folder) === folder || folder === resolve(homedir()) ||
    /^(\/home|\/Users|.:\\Users)$/i.test(folder);
}

/** The nearest folder with a `.git`. A home folder kept in git is nobody's project. */
export function enclosingRepository(folder: string): string | undefined {
  for (let at = folder; !isTooWide(at); at = dirname(at)) {
    try {
      Deno.lstatSync(join(at, ".git"));
      return at;
    } catch (error) {
      if (!isAbsence(error)) return undefined;
    }
  }
  return undefined;
}
