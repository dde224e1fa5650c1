/** The ways in which the files on disk can differ from the repository without anyone having edited them. */
import { isWithin } from "../base/paths.ts";
import type { ChangedFile } from "./change.ts";
import type { Problem } from "./problem.ts";

export const UNMERGED = "It is unmerged, so it may hold both sides of a conflict.";
export const LFS_POINTER = "It is a Git LFS pointer, and its content is not here. `git lfs pull` fetches it.";

/** A cheap sign that git is worth asking whether a file is unmerged. */
export function hasConflictMarkers(text: string): boolean {
  return /^<{7,}( |$)/m.test(text);
}

/** What limits the lines of changed files. */
export function problemsOfChanged(files: readonly ChangedFile[]): Problem[] {
  return files.flatMap(({ path, unmerged, filter }) =>
    [
      unmerged && UNMERGED,
      filter &&
      `Its lines are not compared: git stores it through the filter ${filter}, which repolore does not run.`,
    ].flatMap((message) => message ? [{ path, message }] : [])
  );
}

/** The SHA-256 of the content that an LFS pointer stands for; undefined for any other text. */
export function lfsObjectOf(text: string): string | undefined {
  return /^version https:\/\/git-lfs\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize \d+\n?$/.exec(text)
    ?.[1];
}

/** Paths are relative to the root. */
export class WorkTree {
  /** Tracked files outside a sparse checkout. */
  readonly sparse: string[] = [];
  /** Files on disk whose edits git has been told to overlook. */
  readonly overlooked: string[] = [];
  readonly unmerged: string[] = [];
  /** Submodules that are not initialised. */
  readonly emptySubmodules: string[] = [];
  /** Submodules and clones inside the tree, whose files are listed. Outer ones come first. */
  readonly repositories: string[] = [];

  /** Why a path that git knows is not on disk; undefined when nothing but deleting it explains that. */
  whyAbsent(path: string): string | undefined {
    if (this.sparse.some((file) => isWithin(file, path))) return `${path} is outside the sparse checkout`;
    const submodule = this.emptySubmodules.find((folder) => isWithin(path, folder));
    return submodule && `the submodule ${submodule} is not initialised`;
  }

  /** What any answer about the whole tree leaves out, a miss included. */
  get gaps(): Problem[] {
    const { sparse, emptySubmodules } = this;
    const some = (paths: readonly string[]) => paths.slice(0, 3).join(", ") + (paths.length > 3 ? ", …" : "");
    const places = [...new Set(sparse.map((path) => path.split("/", 2).join("/")))];
    return [
      sparse.length > 0 &&
      `Part of the tree is not checked out: the sparse checkout leaves out ${sparse.length} of its files (${
        some(places)
      }), and so does this answer. \`git sparse-checkout add FOLDER\` brings more.`,
      emptySubmodules.length > 0 &&
      `Submodules that are not initialised are left out: ${
        some(emptySubmodules)
      }. \`git submodule update --init\` brings them.`,
    ].flatMap((message) => message ? [{ message }] : []);
  }

  get problems(): Problem[] {
    return [
      ...this.gaps,
      ...this.unmerged.map((path) => ({ path, message: UNMERGED })),
    ];
  }
}
