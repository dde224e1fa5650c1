/** A file that nearly always changes with one that the change edits. */

import { showPath } from "../../base/wording.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { shortHash } from "../history/commit_kind.ts";
import { steadyCompanions } from "../history/coupling.ts";
import { nameInHistory } from "../impact/companions.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Change } from "./change.ts";
import type { Found } from "./finding.ts";

export function absentCompanions(change: Change): Found[] {
  const { history, files, edits } = change;
  const absent = edits.filter(({ role }) => role !== "test").flatMap((edit) =>
    steadyCompanions(history, nameInHistory(history, edit))
  )
    .filter(({ path }) =>
      indexOfPath(files, path) >= 0 && isKeptUp(files[indexOfPath(files, path)]) && !change.editOf(path)
    );
  // Where several stay behind, as the manifests of a release do, this is another kind of change.
  return (new Set(absent.map(({ path }) => path)).size > 1 ? [] : absent.slice(0, 1))
    .map(({ path, seed, shared, seedCommits }) => ({
      level: "likely",
      path,
      line: 1,
      message: `It changed in ${shared.length} of the last ${seedCommits} commits of ${
        showPath(seed)
      }, last in ${shortHash(shared[0])}.`,
    }));
}
