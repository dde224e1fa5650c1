import { GitRepository } from "../../git/repository.ts";
import { readSparseFiles, sparseRules } from "../../git/sparse.ts";
import { FactLog } from "../../memory/fact_log.ts";
import { MemoryFolder, type SparseStore, STORE_FILES } from "../../memory/store.ts";
import { memoize } from "../../base/collections.ts";
import { MEMORY_FOLDER } from "../../model/memory.ts";
import { joinPath } from "../../base/paths.ts";
import type { Workspace } from "../workspace.ts";

const factLogOf = memoize((_: Workspace) => new FactLog());

/** The store of a local workspace, with what a sparse checkout keeps of it in git alone. */
export async function openStore(workspace: Workspace, signal?: AbortSignal): Promise<MemoryFolder> {
  const { git, source } = workspace;
  let sparse: SparseStore | undefined;
  if (git instanceof GitRepository) {
    const isOutside = await sparseRules(git, signal);
    if (isOutside && STORE_FILES.some(isOutside)) {
      const folder = joinPath(git.prefix, MEMORY_FOLDER)!;
      sparse = { ...await readSparseFiles(git, MEMORY_FOLDER, signal), folder };
    }
  }
  return new MemoryFolder(source.localRoot!, factLogOf(workspace), sparse);
}
