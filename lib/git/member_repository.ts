import { below } from "../base/paths.ts";
import { problemsBelow } from "../model/problem.ts";
import { type FilesAtRevision, readFilesAt } from "./objects.ts";
import type { GitRepository } from "./repository.ts";

/** One of a tree's repositories: its own, whose folder is "", or a clone or submodule inside it. */
export class MemberRepository {
  constructor(readonly folder: string, readonly git: GitRepository) {}

  /** A path of the tree, as this repository has it. */
  inner(path: string): string {
    return this.folder === "" ? path : path.slice(this.folder.length + 1);
  }

  /** A path of this repository, as the tree has it. */
  outer(path: string): string {
    return below(this.folder, path);
  }

  /** `readFilesAt`, by the tree's paths. */
  async readFilesAt(
    revision: string,
    paths: readonly string[],
    signal?: AbortSignal,
  ): Promise<FilesAtRevision> {
    const { files, problems } = await readFilesAt(
      this.git,
      revision,
      paths.map((path) => this.inner(path)),
      signal,
    );
    return {
      files: new Map(files.entries().map(([path, bytes]) => [this.outer(path), bytes])),
      problems: problemsBelow(this.folder, problems),
    };
  }
}
