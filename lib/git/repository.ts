import { join, relative, resolve, sep } from "node:path";
import { ignoringAbsence } from "../base/confine.ts";
import { messageOf, RepoloreError } from "../base/errors.ts";
import {
  complaintOf,
  type Environment,
  GitError,
  type GitOptions,
  type GitResult,
  gitText,
  nulFields,
  runGit,
  streamGit,
} from "./run.ts";

/** Why a folder has no usable repository, as a sentence. */
export interface GitUnavailable {
  readonly unavailable: string;
}

export interface FindOptions {
  /** Laid over the process's environment for every command in this repository. */
  readonly env?: Environment;
  readonly signal?: AbortSignal;
}

const FULL_HASH = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

export async function findRepository(
  dir: string,
  { env, signal }: FindOptions = {},
): Promise<GitRepository | GitUnavailable> {
  let real: string, found: GitResult;
  try {
    real = Deno.realPathSync(dir);
    const questions = ["--is-inside-work-tree", "--show-cdup", "--git-dir", "--git-common-dir"];
    found = await runGit(real, ["rev-parse", ...questions], { env, signal });
  } catch (error) {
    signal?.throwIfAborted();
    const known = error instanceof RepoloreError;
    return { unavailable: known ? error.message : `${dir} cannot be opened: ${messageOf(error)}` };
  }
  if (found.code !== 0) return { unavailable: explainRefusal(real, found.stderr) };
  const [inside, up, gitDir, commonDir] = gitText(found.stdout).split("\n");
  if (inside !== "true") return { unavailable: `${real} is not inside the work tree of a git repository.` };
  return new GitRepository(real, resolve(real, up), resolve(real, gitDir), resolve(real, commonDir), env);
}

function explainRefusal(dir: string, stderr: string): string {
  if (/dubious ownership|unsafe repository/.test(stderr)) {
    const top = /repository (?:at |\()'(.*)'/.exec(stderr)?.[1] ?? dir;
    return `The repository belongs to another user, so git refuses to read it. If you trust it, run: git config --global --add safe.directory ${
      JSON.stringify(top)
    }`;
  }
  if (/not a git repository \(or any/.test(stderr)) return `${dir} is not in a git repository.`;
  return `git cannot read the repository at ${dir}: ${complaintOf(stderr)}`;
}

/** A work tree, seen from `dir`. Commands run there, and the paths of lib/git are relative to it. */
export class GitRepository {
  /** `dir` relative to `top`: "" or "a/b". */
  readonly prefix: string;
  #packedHead?: { readonly key: string; readonly hash: string | undefined };

  constructor(
    readonly dir: string,
    readonly top: string,
    readonly gitDir: string,
    /** Where refs and objects are. It differs from `gitDir` in a linked work tree. */
    readonly commonDir: string,
    readonly env?: Environment,
  ) {
    this.prefix = relative(top, dir).split(sep).join("/");
  }

  /** Runs a command, whatever its exit code. */
  attempt(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    return runGit(this.dir, args, { env: this.env, ...options });
  }

  /** Runs a command that must succeed. Throws `GitError`. */
  async bytes(args: readonly string[], options?: GitOptions): Promise<Uint8Array> {
    const { code, stdout, stderr } = await this.attempt(args, options);
    if (code !== 0) throw new GitError(args, stderr);
    return stdout;
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return gitText(await this.bytes(args, options));
  }

  /** The output of a command that exits with 1 to say "there is none". */
  async textIfAny(args: readonly string[], options?: GitOptions): Promise<string | undefined> {
    const { code, stdout, stderr } = await this.attempt(args, options);
    if (code > 1) throw new GitError(args, stderr);
    return code === 0 ? gitText(stdout) : undefined;
  }

  stream(args: readonly string[], options?: Parameters<typeof streamGit>[2]): AsyncGenerator<Uint8Array> {
    return streamGit(this.dir, args, { env: this.env, ...options });
  }

  /** The `config` that turns off every content filter. A command that reads the work tree needs it. */
  async withoutFilters(signal?: AbortSignal): Promise<Record<string, string>> {
    const keys = await this.textIfAny(["config", "-z", "--name-only", "--get-regexp", "^filter\\."], {
      signal,
    });
    const config: Record<string, string> = {};
    for (const key of nulFields(keys ?? "")) {
      if (key.includes("\uFFFD")) {
        throw new RepoloreError(
          "git_unavailable",
          "The git config has a filter whose name is not UTF-8, so it cannot be turned off. Rename or remove it.",
        );
      }
      const driver = key.slice(0, key.lastIndexOf("."));
      config[`${driver}.clean`] = config[`${driver}.smudge`] = config[`${driver}.process`] = "";
      config[`${driver}.required`] = "false";
    }
    return config;
  }

  /** The commit that is checked out; undefined before the first one. It rarely starts a process. */
  async head(signal?: AbortSignal): Promise<string | undefined> {
    const pointer = readRefFile(join(this.gitDir, "HEAD"));
    if (FULL_HASH.test(pointer)) return pointer;
    const branch = /^ref: (refs\/heads\/[^.](?!.*\.\.).*)$/.exec(pointer)?.[1];
    let key: string | undefined;
    if (branch !== undefined) {
      const loose = readRefFile(join(this.commonDir, branch));
      if (FULL_HASH.test(loose)) return loose;
      if (loose === "") key = `${branch} ${stampOfFile(join(this.commonDir, "packed-refs"))}`;
    }
    if (key !== undefined && this.#packedHead?.key === key) return this.#packedHead.hash;
    const hash = (await this.textIfAny(["rev-parse", "-q", "--verify", "HEAD"], { signal }))?.trim();
    if (key !== undefined) this.#packedHead = { key, hash };
    return hash;
  }
}

/** Differs when the file is rewritten; "" when there is none. */
export function stampOfFile(path: string): string {
  const info = ignoringAbsence(() => Deno.statSync(path));
  return info ? `${info.size}:${info.ino}:${info.mtime?.getTime()}:${info.ctime?.getTime()}` : "";
}

/** "" when the file cannot be read: git is then asked, and reports any real fault. */
function readRefFile(path: string): string {
  try {
    return Deno.statSync(path).isFile ? Deno.readTextFileSync(path).trim() : "";
  } catch {
    return "";
  }
}
