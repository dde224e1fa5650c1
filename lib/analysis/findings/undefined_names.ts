/** A name that an added line uses, and that nothing defines. */

import { hashName, splitName } from "../../base/words.ts";
import type { Dangling } from "../../graph/reference.ts";
import { isCodeLanguage } from "../../model/tags.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Change, Edit } from "./change.ts";
import { cite, type Found, quote } from "./finding.ts";

export async function undefinedNames(change: Change): Promise<Found[]> {
  const { edits, files, references, texts } = change, found = new Map<string, Found>();
  const removed = new Set(
    edits.flatMap(({ definitions }) => definitions).filter(({ change }) => change === "removed").map((
      { name },
    ) => name.split(".").at(-1)),
  );
  for (const edit of edits.filter((each) => isKeptUp(each) && isCodeLanguage(files[each.file]?.languageId))) {
    const names = edit.runs.flatMap(({ added }) => added).flatMap(({ text }) => text.match(/[\w$]+/g) ?? []);
    for (const name of new Set(names).difference(removed)) {
      for (const use of (await references.dangling(name, [edit.file], texts.signal)).filter(change.isAdded)) {
        const { line, lacking } = use, key = `${lacking?.file} ${name}`;
        if (found.has(key) || !await wouldFail(change, edit, name, use)) continue;
        const owner = lacking?.name ? quote(lacking.name) : "This module";
        found.set(
          key,
          lacking
            ? {
              level: "broken",
              path: files[lacking.file].path,
              line: lacking.line,
              message: `${owner} has no ${quote(name)}, which ${cite(edit, line)} now uses.`,
            }
            : {
              level: "broken",
              path: edit.path,
              line,
              message: `Nothing in the package defines ${quote(name)}.`,
            },
        );
      }
    }
  }
  return [...found.values()];
}

async function wouldFail(
  change: Change,
  { file }: Edit,
  name: string,
  { lacking, isMember }: Dangling,
): Promise<boolean> {
  const { graph, files } = change, isDefined = graph.symbols.has(hashName(name));
  if (lacking?.isClosed && (lacking.name || isDefined)) return true;
  // In Go, a bare name is the package's own, unless an import opens another.
  const isOwn = !isMember && files[file].family === "go" && splitName(name).length > 1 &&
    !/^\s*(import )?\. "/m.test(await change.texts.read(file) ?? "");
  // A word that only added lines have is no library's, and is not set anywhere at run time.
  return (lacking?.isKnown ?? isOwn) && (!!lacking?.isClosed || splitName(name).length > 1) && !isDefined &&
    (await change.linesWith(name)).every(change.isAdded) && !await isAssigned(change, name);
}

async function isAssigned({ linesWith }: Change, name: string): Promise<boolean> {
  return (await linesWith(name)).some(({ text, hits }) =>
    hits.some(({ column }) =>
      /^\s*(:?=[^=]|["'])/.test(text.slice(column + name.length)) || text[column - 1] === ":"
    )
  );
}
