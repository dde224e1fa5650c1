import { listSome, oneLine, plural, showPath } from "../../base/wording.ts";
import type { References } from "../../graph/references.ts";
import { isCallableKind, qualifiedName } from "../../model/tags.ts";
import { isFix, shortHash } from "../history/commit_kind.ts";
import { closeTestsOf } from "../impact/tests_of.ts";
import type { Clues } from "../rank/clues.ts";
import type { Unit } from "./units.ts";

const NAMED = 3;
const LEAST_SIMILARITY = 0.25;
/** Resolving more than this would take longer than the search itself. */
const MOST_BYTES_RESOLVED = 200_000;

/** A line each on a result's callers, its tests, and the earlier fix to its file that is most like the task. */
export async function notesOn(
  clues: Clues,
  references: References,
  unit: Unit,
  signal?: AbortSignal,
): Promise<string[]> {
  const { graph, files, history } = clues, { parsed, path, family, role } = files[unit.file];
  const isFunction = unit.definition >= 0 && isCallableKind(parsed.kindOf(unit.definition));
  const users = isFunction
    ? files.filter((file) =>
      file.family === family && file.parsed.uses.has(parsed.nameHashOf(unit.definition))
    )
    : [];
  const isCheap = users.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES_RESOLVED;
  const uses = isFunction && isCheap
    ? (await references.to(unit, signal)).filter(({ verdict, isImport }) =>
      verdict !== "possible" && !isImport
    )
    : [];
  const { product = [], test = [] } = Object.groupBy(
    uses,
    ({ file }) => files[file].role === "test" ? "test" : "product",
  );
  const cite = (found: typeof uses) =>
    Array.from(
      Map.groupBy(found, ({ file, within }) => `${file} ${within}`).values(),
      ([{ file, within, line }]) => {
        const name = within < 0
          ? ""
          : `${oneLine(qualifiedName(files[file].parsed.definitions, within), 60)} `;
        return `${name}${file === unit.file ? "" : showPath(files[file].path)}:${line}`;
      },
    );
  const tests = test.length > 0
    ? cite(test)
    : role === "source"
    ? [...new Set(closeTestsOf(graph, history, unit.file).map((each) => showPath(each.path)))]
    : [];
  const fix = clues.commits().find(({ commit, similarity }) =>
    similarity >= LEAST_SIMILARITY && isFix(commit) && history.pathsOf(commit).includes(path)
  );
  return [
    product.length > 0 && `Callers: ${listSome(cite(product), NAMED)}`,
    !isCheap && `Callers: its name is in ${plural(users.length, "file")}; find_symbol sorts them out`,
    tests.length > 0 && `Tests${test.length > 0 ? "" : " of its file"}: ${listSome(tests, NAMED - 1)}`,
    fix &&
    `Earlier fix to its file: ${shortHash(fix.commit)} ${JSON.stringify(oneLine(fix.commit.subject, 100))}`,
  ].filter((note) => typeof note === "string");
}
