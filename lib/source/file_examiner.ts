import { destinationOf, isAbsence, reasonOf, relativeInside } from "../base/confine.ts";
import type { Problem } from "../model/problem.ts";
import { parentOf } from "./ignore_rules.ts";
import type { FileEntry } from "./source.ts";

/** Looks at what each found path really is, for one listing, and names what has to be left out. */
export class FileExaminer {
  readonly #realFolders = new Map([["", true]]);
  #lastRealFolder = "";

  /** `root` ends with a slash. */
  constructor(private readonly root: string, private readonly problems: Problem[]) {}

  examine(path: string): FileEntry | "folder" | undefined {
    const folder = parentOf(path);
    // Paths come folder by folder, and comparing a string is cheaper than hashing it.
    if (folder !== this.#lastRealFolder && !this.#isRealFolder(folder)) return undefined;
    this.#lastRealFolder = folder;
    const info = this.#lstat(path);
    if (info === undefined) return undefined;
    if (info.isFile) {
      const modified = info.mtime?.getTime() ?? 0, changed = info.ctime?.getTime() ?? 0;
      const stamp = `${info.size}:${modified}:${changed}:${info.ino}`;
      return { path, size: info.size, stamp, changedAt: Math.max(modified, changed, 1) };
    }
    if (info.isDirectory) return "folder";
    const message = info.isSymlink ? this.#faultOfLink(path) : "Left out: it is a pipe, socket or device.";
    if (message) this.problems.push({ path, message });
    return undefined;
  }

  /** Git still lists the tracked files of a folder that has been replaced by a symlink. */
  #isRealFolder(folder: string): boolean {
    let real = this.#realFolders.get(folder);
    if (real === undefined) {
      real = this.#isRealFolder(parentOf(folder)) && !!this.#lstat(folder.slice(0, -1))?.isDirectory;
      this.#realFolders.set(folder, real);
    }
    return real;
  }

  #lstat(path: string): Deno.FileInfo | undefined {
    try {
      return Deno.lstatSync(this.root + path);
    } catch (error) {
      if (!isAbsence(error)) this.problems.push({ path, message: `Left out: ${reasonOf(error)}.` });
      else if (path.includes("\uFFFD")) {
        this.problems.push({ path, message: "Left out: its name is not UTF-8." });
      }
      return undefined;
    }
  }

  /** A link within the tree hides nothing: its target is listed under its own name. */
  #faultOfLink(path: string): string | undefined {
    if (relativeInside(this.root, destinationOf(this.root + path)) === undefined) {
      return "Left out: it is a symlink that leads outside the repository.";
    }
    try {
      Deno.realPathSync(this.root + path);
      return undefined;
    } catch (error) {
      return `Left out: it is a symlink that cannot be followed (${reasonOf(error)}).`;
    }
  }
}
