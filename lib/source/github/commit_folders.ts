import { Buffer } from "node:buffer";
import { join } from "node:path";
import { ignoringAbsence, reasonOf, removeIfPresent } from "../../base/confine.ts";
import { createFile, replaceFile } from "../../base/safe_write.ts";
import { MARKER_FILE } from "../../cache/housekeeping.ts";
import type { Problem } from "../../model/problem.ts";

/** The disk space for everything that is kept of GitHub: one folder for each commit, and one for each index. */
export class CommitFolders {
  readonly problems: Problem[] = [];
  #temporary?: string;

  constructor(readonly root: string, private readonly mostBytes: number) {}

  /** Makes the folder if need be, and marks it as just used. */
  open(commit: string): string {
    const folder = join(this.#temporary ?? this.root, commit);
    try {
      Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
      replaceFile({ path: join(folder, "used") }, Buffer.from("\n"));
      createFile({ path: join(folder, "..", MARKER_FILE) }, Buffer.from("Downloads from GitHub\n"));
      return folder;
    } catch (error) {
      if (this.#temporary) throw error;
      this.problems.push({ message: `Downloads are not kept in ${this.root}: ${reasonOf(error)}.` });
      this.#temporary = Deno.makeTempDirSync({ prefix: "repolore-github-" });
      return this.open(commit);
    }
  }

  /** Deletes the folders that were used longest ago, until `bytes` more would stay within the bound. */
  makeRoom(bytes: number, kept: string): void {
    const root = this.#temporary ?? this.root;
    try {
      const folders = [...Deno.readDirSync(root)].filter(({ isDirectory }) => isDirectory).map(({ name }) =>
        measure(join(root, name))
      );
      let total = folders.reduce((sum, { size }) => sum + size, bytes);
      for (const { path, size } of folders.sort((a, b) => a.usedAt - b.usedAt)) {
        if (total <= this.mostBytes) return;
        if (path === kept) continue;
        removeIfPresent(path);
        total -= size;
      }
    } catch (error) {
      this.problems.push({ message: `Old downloads in ${root} could not be deleted: ${reasonOf(error)}.` });
    }
  }

  close(): void {
    if (this.#temporary) removeIfPresent(this.#temporary);
  }
}

function measure(path: string): { path: string; size: number; usedAt: number } {
  let size = 0, usedAt = 0;
  ignoringAbsence(() => {
    for (const { name } of Deno.readDirSync(path)) {
      const info = Deno.lstatSync(join(path, name));
      size += info.size;
      usedAt = Math.max(usedAt, info.mtime?.getTime() ?? 0);
    }
  });
  return { path, size, usedAt };
}
