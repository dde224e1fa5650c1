/** The only code that starts git. It runs nothing that a repository configures, and writes nothing. */
import { messageOf, RepoloreError } from "../base/errors.ts";

export type Environment = Readonly<Record<string, string>>;

export interface GitOptions {
  readonly signal?: AbortSignal;
  /** Sent to git's standard input. */
  readonly input?: string;
  /** Settings that outrank every config file. */
  readonly config?: Readonly<Record<string, string>>;
  /** Laid over the process's environment. */
  readonly env?: Environment;
}

export interface GitResult {
  readonly code: number;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

/** Git ran and failed. */
export class GitError extends RepoloreError {
  constructor(args: readonly string[], readonly stderr: string) {
    super("git_unavailable", `git ${args[0]} failed: ${complaintOf(stderr)}`);
  }

  /** Whether git needed an object that this clone lacks. */
  get lacksObject(): boolean {
    return /promisor|lazy fetch|unable to read|could not read|cannot read blob|bad object/i.test(this.stderr);
  }
}

const PINNED_CONFIG = {
  // Each of these would start a program or rewrite the index.
  "core.fsmonitor": "",
  "core.hooksPath": "/dev/null",
  "diff.autoRefreshIndex": "false",
  "log.showSignature": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "submodule.recurse": "false",
  // Each of these would change an answer.
  "color.ui": "false",
  "core.quotePath": "false",
  "diff.algorithm": "myers",
  "diff.indentHeuristic": "true",
  "diff.interHunkContext": "0",
  "diff.orderFile": "/dev/null",
  "diff.renameLimit": "5000",
  "diff.suppressBlankEmpty": "false",
  "i18n.logOutputEncoding": "UTF-8",
  "log.follow": "false",
  "log.showRoot": "true",
  "mailmap.blob": "",
  "mailmap.file": "/dev/null",
  "trailer.separators": ":",
};

const PINNED_ENVIRONMENT = {
  LC_ALL: "C",
  GIT_ALLOW_PROTOCOL: "",
  GIT_NO_LAZY_FETCH: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  // Git otherwise flushes a pipe after every commit.
  GIT_FLUSH: "0",
};

/** These say where the user's config is, so `safe.directory` and global excludes keep working. */
const INHERITED_GIT_VARIABLE =
  /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|EXEC_PATH|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM)$/i;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function gitText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** The fields of `-z` output. */
export function nulFields(text: string): string[] {
  const fields = text.split("\0");
  if (fields.at(-1) === "") fields.pop();
  return fields;
}

/** The line of git's error output that names the cause. */
export function complaintOf(stderr: string): string {
  const lines = stderr.trim().split("\n");
  return (lines.find((line) => line.startsWith("fatal: ")) ?? lines[0]).replace(/^(fatal|error): /, "") ||
    "it gave no reason";
}

/** Runs git in `dir` to its end. A non-zero exit is a result, not an error. */
export async function runGit(
  dir: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const child = start(dir, args, options);
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), feed(child, options.input)]);
  options.signal?.throwIfAborted();
  return { code, stdout, stderr: gitText(stderr) };
}

/** Yields git's output as it comes, and throws `GitError` on a non-zero exit. Leaving early ends git. */
export async function* streamGit(
  dir: string,
  args: readonly string[],
  options: GitOptions & { readonly onStderr?: (text: string) => void } = {},
): AsyncGenerator<Uint8Array> {
  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  const child = start(dir, args, { ...options, signal });
  const ending = Promise.all([child.status, new Response(child.stderr).text(), feed(child, options.input)]);
  let drained = false;
  try {
    for await (const chunk of child.stdout) {
      signal.throwIfAborted();
      yield chunk;
    }
    drained = true;
  } finally {
    if (!drained) stop.abort();
    await ending;
  }
  const [status, stderr] = await ending;
  signal.throwIfAborted();
  if (!status.success) throw new GitError(args, stderr);
  options.onStderr?.(stderr);
}

function start(dir: string, args: readonly string[], options: GitOptions): Deno.ChildProcess {
  options.signal?.throwIfAborted();
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...Deno.env.toObject(), ...options.env })) {
    if (!/^GIT_/i.test(name) || INHERITED_GIT_VARIABLE.test(name)) env[name] = value;
  }
  const settings: string[] = [];
  for (const [key, value] of Object.entries({ ...PINNED_CONFIG, ...options.config })) {
    if (!key.includes("=")) settings.push("-c", `${key}=${value}`);
    else {
      // `-c` cuts at the first "=", which a filter's name may hold.
      const slot = Number(env.GIT_CONFIG_COUNT ?? 0);
      env[`GIT_CONFIG_KEY_${slot}`] = key;
      env[`GIT_CONFIG_VALUE_${slot}`] = value;
      env.GIT_CONFIG_COUNT = String(slot + 1);
    }
  }
  try {
    // `-C` in place of a working directory, so that no PATH entry resolves inside the repository.
    return new Deno.Command("git", {
      args: ["-C", dir, "--no-pager", "--literal-pathspecs", ...settings, ...args],
      clearEnv: true,
      env: { ...env, ...PINNED_ENVIRONMENT },
      stdin: options.input === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
      signal: options.signal,
    }).spawn();
  } catch (cause) {
    const message = cause instanceof Deno.errors.NotFound
      ? "git is not on the PATH. Install git to get history."
      : `git could not be started: ${messageOf(cause)}`;
    throw new RepoloreError("git_unavailable", message, { cause });
  }
}

async function feed(child: Deno.ChildProcess, input: string | undefined): Promise<void> {
  if (input === undefined) return;
  const writer = child.stdin.getWriter();
  // A write fails only when git has gone, and then its exit status says why.
  await Promise.allSettled([writer.write(new TextEncoder().encode(input)), writer.close()]);
}
