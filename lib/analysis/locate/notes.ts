import { listSome, oneLine, showPath } from "../../base/wording.ts";
import type { References } from "../../graph/references.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { isCallableKind, qualifiedName } from "../../model/tags.ts";
import { isFix, shortHash } from "../history/commit_kind.ts";
import { closeTestsOf } from "../impact/tests_of.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { keyOfUnit, type Unit } from "../rank/units.ts";
import { LEAST_SIMILARITY, type Located } from "./why.ts";

const NAMED = 3;

/** The name of the result's likely caller, if the resolver agrees that it is one. */
export async function confirmedCaller(
  references: References,
  unit: Located,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { likelyCaller: caller } = unit;
  if (!caller || caller.definition < 0) return undefined;
  const { name } = references.graph.files[caller.file].parsed.definitions[caller.definition];
  if (unit.why(name) === unit.why()) return undefined;
  const { known } = await references.calleesOf(caller, signal);
  return known.some(({ id }) => keyOfUnit(id) === keyOfUnit(unit)) ? name : undefined;
}

/** A line each on a result's callers, its tests, and the earlier fix to its file that is most like the task. */
export async function notesOn(
  parsedQuery: ParsedQuery,
  references: References,
  unit: Unit,
  signal?: AbortSignal,
): Promise<string[]> {
  const { graph, files, history } = parsedQuery, { parsed, path, family, role } = files[unit.file];
  const isFunction = unit.definition >= 0 && isCallableKind(parsed.kindOf(unit.definition));
  const uses = isFunction
    ? (await references.to(unit, signal)).filter(({ verdict, isImport, isCall, file, within }) =>
      verdict !== "possible" && !isImport &&
      // Neither its own recursion nor its export is a caller.
      !(file === unit.file && (within === unit.definition || (within < 0 && !isCall)))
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
  const links = test.length === 0 && role === "source"
    ? closeTestsOf(graph, history, unit.file).filter((each) =>
      files[indexOfPath(files, each.path)].family === family
    )
    : [];
  const tied = links.filter(({ confidence }) => confidence === "high");
  const pathsOf = (found: typeof links) => [...new Set(found.map((each) => showPath(each.path)))];
  const [heading, tests] = test.length > 0
    ? ["Tests", cite(test)]
    : tied.length > 0
    ? ["Tests of its file", pathsOf(tied)]
    : ["Likely tests of its file", pathsOf(links)];
  const fix = parsedQuery.commits().find(({ commit, similarity }) =>
    similarity >= LEAST_SIMILARITY && isFix(commit) && history.pathsOf(commit).includes(path)
  );
  return [
    product.length > 0 && `Callers: ${listSome(cite(product), NAMED)}`,
    tests.length > 0 && `${heading}: ${listSome(tests, NAMED - 1)}`,
    fix &&
    `Earlier fix to its file: ${shortHash(fix.commit)} ${JSON.stringify(oneLine(fix.commit.subject, 100))}`,
  ].filter((note) => typeof note === "string");
}
