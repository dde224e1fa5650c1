import { join } from "node:path";
import { memoizeByKey } from "../../base/collections.ts";
import { joinPath } from "../../base/paths.ts";
import { GitRepository } from "../../git/repository.ts";
import { readSparseFiles, sparseRules } from "../../git/sparse.ts";
import { FactLog } from "../../memory/fact_log.ts";
import { MemoryFolder, type SparseStore, STORE_FILES } from "../../memory/store.ts";
import { MEMORY_FOLDER } from "../../model/memory.ts";
import type { NestedRepository } from "../../source/local_source.ts";
import type { Workspace } from "../workspace.ts";

const factLogOf = memoizeByKey((_: Workspace, _folder: string) => new FactLog());

/** The store in a folder of a local workspace, with what a sparse checkout keeps of it in git alone. */
export async function openStore(
  workspace: Workspace,
  { folder, git }: NestedRepository,
  signal?: AbortSignal,
): Promise<MemoryFolder> {
  let sparse: SparseStore | undefined;
  if (git instanceof GitRepository) {
    const isOutside = await sparseRules(git, signal);
    if (isOutside && STORE_FILES.some(isOutside)) {
      sparse = {
        ...await readSparseFiles(git, MEMORY_FOLDER, signal),
        folder: joinPath(git.prefix, MEMORY_FOLDER)!,
      };
    }
  }
  return new MemoryFolder(join(workspace.source.localRoot!, folder), factLogOf(workspace, folder), sparse);
}
