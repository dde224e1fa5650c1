import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  destinationOf,
  enclosingRepository,
  entersGitFolder,
  isHomeOrRoot,
  LONGEST_PATH,
  realFolder,
  relativeInside,
} from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import { isRemoteUrl, parseAddress } from "../../source/github/address.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Workspaces } from "../../workspace/workspaces.ts";
import type { OpenPlace, Place } from "./place.ts";
import type { ToolSpec } from "./tool_spec.ts";

/** Returns its answer, or undefined to pass. `call` runs a tool that only reads, on that repository. */
export type QuestionHandler = (
  asked: {
    question: string;
    root: string;
    call(tool: string, args?: Record<string, unknown>): Promise<string>;
  },
) => unknown;

export interface SessionOptions {
  readonly questionHandlers?: readonly QuestionHandler[];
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
  /** The problems of the index that this client has been told of. */
  readonly toldOf = new Set<string>();

  constructor(
    readonly workspaces: Workspaces,
    readonly tools: readonly ToolSpec[],
    readonly options: SessionOptions = {},
  ) {}

  /** By its own name or its command's. */
  toolNamed(name: string): ToolSpec | undefined {
    return this.tools.find((tool) => tool.name === name || tool.command.name === name);
  }

  async open(where?: string | Place): Promise<Workspace> {
    return (await this.openPlace(typeof where === "object" ? where : { path: where })).workspace;
  }

  /** Like `open`, with what else a GitHub URL names: a file, its lines, a commit or a pull request. */
  async openPlace({ path, repo, ref }: Place): Promise<OpenPlace> {
    if (path !== undefined && repo !== undefined) {
      throw new RepoloreError("invalid_argument", "Give a folder's path or a GitHub repo, not both.");
    }
    const named = path ?? this.options.repo;
    const url = repo ?? (named !== undefined && isRemoteUrl(named) ? named : undefined);
    if (url === undefined) {
      if (ref === undefined) return { workspace: await this.workspaces.local(await this.locate(path)) };
      throw new RepoloreError("invalid_argument", "ref goes with repo. A folder is read as it is on disk.");
    }
    if (this.options.allow) throw this.#outside("GitHub");
    const address = parseAddress(url), { lines, commit, pull } = address;
    return { ...await this.workspaces.github(address, ref), lines, commit, pull };
  }

  /** The real path of the folder that `path` means. A relative one starts from the default repository. */
  async locate(path?: string): Promise<string> {
    if (isRemoteUrl(path ?? this.options.repo ?? "")) {
      throw new RepoloreError(
        "invalid_argument",
        "This needs a folder on this machine. Clone the repository first.",
      );
    }
    const written = path === undefined ? undefined : expand(path);
    if (written !== undefined && (isAbsolute(written) || this.options.fromShell)) {
      return this.#admit(resolve(written), path);
    }
    const configured = this.options.repo || Deno.env.get("REPO_MEMORY_ROOT");
    let base = resolve(expand(
      configured || (await this.options.roots?.())?.[0] || Deno.env.get("CLAUDE_PROJECT_DIR") || Deno.cwd(),
    ));
    // A client may start the server anywhere, and then means the folder that it was given.
    if (!configured && !this.allows(destinationOf(base))) base = this.options.allow![0] ?? base;
    if (written !== undefined) return this.#admit(resolve(base, written), path);
    const folder = this.#admit(base);
    if (configured) return folder;
    if (isHomeOrRoot(folder)) {
      throw new RepoloreError(
        "invalid_argument",
        `No repository was named, and ${folder} is a home or root folder. Pass the project's path, or start the server with --repo.`,
      );
    }
    const top = enclosingRepository(folder);
    return top !== undefined && this.allows(top) ? top : folder;
  }

  allows(realPath: string): boolean {
    return this.options.allow?.some((folder) => relativeInside(folder, realPath) !== undefined) ?? true;
  }

  /** A folder is judged before it is looked for, so that the error is the same whether or not it exists. */
  #admit(folder: string, written = folder): string {
    if (folder.length > LONGEST_PATH || folder.includes("\0")) {
      throw new RepoloreError(
        "invalid_argument",
        "That is not the path of a folder: it is too long, or holds a NUL.",
      );
    }
    const destination = destinationOf(folder);
    if (!this.allows(destination)) throw this.#outside(written);
    if (entersGitFolder(destination.replaceAll("\\", "/"))) {
      throw new RepoloreError("path_traversal", `${written} leads into .git. Give the project's own folder.`);
    }
    return realFolder(folder);
  }

  #outside(path: string): RepoloreError {
    return new RepoloreError(
      "path_traversal",
      `${path} is outside the allowed folders: ${this.options.allow?.join(", ")}.`,
    );
  }
}

/** The real paths of the folders given to `--allow`; undefined, which allows all, when there are none. */
export function allowedFolders(written: readonly string[]): string[] | undefined {
  return written.length === 0 ? undefined : written.map((folder) => realFolder(resolve(expand(folder))));
}

/** A path as a user writes it, with `~` or as a file URL. */
export function expand(path: string): string {
  if (path.startsWith("file://")) return fileURLToPath(path);
  return /^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path;
}
