/** The least that each kind of work can cost on this machine. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText } from "../../lib/base/encoding.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { LIMITS } from "../../lib/model/limits.ts";
import { WorkerPool, workersFor } from "../../lib/index/threads/pool.ts";
import { contentKindOf } from "../../lib/index/content_kind.ts";
import { git } from "./checkout.ts";

export interface ListedFile {
  readonly path: string;
  readonly size: number;
}

export function listAndStat(root: string): ListedFile[] {
  return git(root, "ls-files", "-z", "-co", "--exclude-standard").split("\0").slice(0, -1).flatMap((name) => {
    const path = join(root, name);
    try {
      const { isFile, size } = Deno.lstatSync(path);
      return isFile ? [{ path, size }] : [];
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return [];
      throw error;
    }
  });
}

/** The files that repolore parses, so that the floor parses no more. */
export function parsedFiles(root: string): ListedFile[] {
  return listAndStat(root).filter(({ path, size }) => {
    const text = languageOf(path) && size <= LIMITS.fileBytes
      ? decodeText(Deno.readFileSync(path))
      : undefined;
    return text !== undefined && contentKindOf(text) !== "minified";
  });
}

export async function bareParseAndQuery(files: readonly ListedFile[]): Promise<void> {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const pool = new WorkerPool(new URL("./floor_worker.ts", import.meta.url), workersFor(bytes));
  try {
    await Promise.all(
      files.map(({ path, size }) => pool.run({ path, languageId: languageOf(path)!.id }, size)),
    );
  } finally {
    pool.close();
  }
}

export function bareGit(root: string, ...args: string[]): Promise<Deno.CommandOutput> {
  return new Deno.Command("git", { args, cwd: root, stdout: "piped", stderr: "null" }).output();
}

const MOST_RESTARTS = 8;

/** `git log --name-status -M` to its end. It stops at a commit whose blobs the clone lacks, and is started again after it. */
export async function bareLog(root: string): Promise<{ ms: number; restarts: number }> {
  const started = performance.now();
  for (let restarts = 0, done = 0; restarts <= MOST_RESTARTS; restarts++) {
    const { success, stdout } = await bareGit(root, "log", "--name-status", "-M", `--skip=${done}`);
    if (success) return { ms: performance.now() - started, restarts };
    done += (new TextDecoder().decode(stdout).match(/^commit /gm)?.length ?? 0) + 1;
  }
  throw new Error(`git log keeps failing in ${root}. Use a full clone.`);
}

/** Bundles a server that has no tools, and returns its script. */
export async function bundleEmptyServer(folder: string): Promise<string> {
  const script = join(folder, "empty.js");
  const args = ["bundle", "--quiet", "--minify", "--output", script, "empty_server.ts"];
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return script;
}
