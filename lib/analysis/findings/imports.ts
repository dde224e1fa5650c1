/** An import of a file that is gone, and a new module that nothing declares. */

import { fileNameOf, folderOf, withoutExtension } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import { showPath } from "../../base/wording.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { brokenImports } from "../impact/leftovers.ts";
import type { Change, Edit } from "./change.ts";
import { cite, type Found } from "./finding.ts";

export function unresolvedImports(change: Change): Found[] {
  return change.edits.flatMap((edit) => [
    ...(edit.vacated === undefined ? [] : brokenImports(change.graph, edit.vacated)).map((
      { file, line },
    ): Found => ({
      level: "broken",
      path: change.files[file].path,
      line,
      message: `${showPath(edit.vacated!)} is ${
        edit.file < 0 ? "deleted" : `now ${showPath(edit.path)}`
      }, and is still imported here.${usesOfModule(change, edit, file, line)}`,
    })),
    ...undeclaredModule(change, edit),
  ]);
}

/** The first line that goes through the module's name, which has to go with the import. */
function usesOfModule({ files }: Change, { vacated }: Edit, file: number, line: number): string {
  const name = withoutExtension(fileNameOf(vacated!));
  const use = files[file].parsed.uses.linesOf(hashName(name)).find((each) => each > line);
  return use ? ` It is used at ${cite(files[file], use)}.` : "";
}

/** Rust compiles only the files that a `mod` names. */
function undeclaredModule({ graph, files }: Change, { path, file, isNew }: Edit): Found[] {
  if (!isNew || !/(^|\/)src\/(?!bin\/).*\.rs$/.test(path) || /\/(main|lib)\.rs$/.test(path) || file < 0) {
    return [];
  }
  const module = fileNameOf(path) === "mod.rs" ? folderOf(path) : withoutExtension(path),
    folder = folderOf(module);
  const parents = [`${folder}/mod.rs`, `${folder}.rs`, `${folder}/lib.rs`, `${folder}/main.rs`]
    .map((each) => indexOfPath(files, each)).filter((each) => each >= 0);
  const declarationsIn = (parent: number) =>
    files[parent].parsed.imports.filter(({ form }) => form === "mod");
  const isDeclared =
    graph.importersOf(file).some(({ file: user, line }) =>
      declarationsIn(user).some((each) => each.line === line)
    ) ||
    parents.some((parent) => graph.links[parent].targets.includes(file));
  if (isDeclared || parents.length === 0) return [];
  return [{
    level: "likely",
    path: files[parents[0]].path,
    line: declarationsIn(parents[0]).at(-1)?.line ?? 1,
    message: `${showPath(path)} is new, and no \`mod\` declares it, so it is not compiled.`,
  }];
}
