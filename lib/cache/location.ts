import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { createHash } from "../base/hashing.ts";

/** The folder that holds every repository's cache. */
export function cacheRoot(
  variable: (name: string) => string | undefined = (name) => Deno.env.get(name),
  os: typeof Deno.build.os = Deno.build.os,
): string {
  const chosen = variable("REPOMAP_CACHE_DIR");
  if (chosen) return resolve(chosen);
  const home = () => variable("HOME") || homedir();
  if (os === "windows") return join(variable("LOCALAPPDATA") || join(home(), "AppData", "Local"), "repolore");
  if (os === "darwin") return join(home(), "Library", "Caches", "repolore");
  return join(variable("XDG_CACHE_HOME") || join(home(), ".cache"), "repolore");
}

/** One repository's folder: its name for people, and a hash of the whole key to tell namesakes apart. */
export function cacheFolder(repositoryKey: string, root: string = cacheRoot()): string {
  const name = repositoryKey.split(/[\\/]/).findLast((segment) => segment !== "") ?? "";
  const readable = name.replace(/[^\w-]+/g, "_").slice(0, 40) || "root";
  return join(root, `${readable}-${createHash("sha256").update(repositoryKey).digest("hex").slice(0, 12)}`);
}
