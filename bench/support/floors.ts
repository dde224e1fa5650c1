/** The least that each kind of work can cost on this machine. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { languageOf } from "../../lib/languages/mod.ts";
import { LIMITS } from "../../lib/model/limits.ts";
import { decodeText } from "../../lib/model/text.ts";
import { WorkerPool, workersFor } from "../../lib/parse/pool.ts";
import { contentKindOf } from "../../lib/source/content_kind.ts";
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

/** Runs git, throws its output away, and says whether it succeeded. */
export async function bareGit(root: string, ...args: string[]): Promise<boolean> {
  return (await new Deno.Command("git", { args, cwd: root, stdout: "piped", stderr: "null" }).output())
    .success;
}

/** In a clone that lacks some blobs, `-M` stops git halfway. Exact renames need no blobs, and cost less. */
export async function bareLog(root: string): Promise<{ command: string; ms: number }> {
  for (const renames of ["-M", "-M100%"]) {
    const args = ["log", "--name-status", renames];
    const started = performance.now();
    if (await bareGit(root, ...args)) return { command: args.join(" "), ms: performance.now() - started };
  }
  throw new Error(`git log fails in ${root}. Use a clone that has all its trees.`);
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
