/** Importance as a tour takes it: the ways in rise, and what nobody here wrote, or reads first, sinks. */
import { memoize, memoizePair } from "../../base/collections.ts";
import { fileNameOf, folderOf, joinPath } from "../../base/paths.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexesWithin } from "../../index/indexed_file.ts";
import { isCodeLanguage } from "../../model/tags.ts";
import { definesMain } from "../rank/importance.ts";
import { sideRoleOf } from "../profile/places.ts";

const SIDELINED_FACTOR = 0.3;
/** Where the installer that `components.json` configures copies its components. */
const KIT_FOLDERS = ["", "src/", "app/", "src/lib/", "resources/js/"].map((root) => `${root}components/ui`);
const GENERATOR_MARKS: readonly string[] = [".openapi-generator-ignore", ".swagger-codegen-ignore"];
/** Frameworks and users call these, so the graph shows little use of them. */
const WAY_IN = /(^|\/)(main\.(py|[jt]sx?)|[^/]+[cC]ontroller\.\w+)$|^([^/]+\/)?src\/lib\.rs$/;
const WAY_IN_FACTOR = 1.2;
const GENERATED_SHARE = 0.75;
const LEAST_GENERATED = 3;
const SET_UP =
  /(^|\/)config\/initializers\/|-info\.java$|(^|\/)(db|prisma|database)\/seed(s|ers)?[./]|(^|\/)(db\/\w*migrat\w+|alembic)\/|(^|\/)[mM]igrations\/(.*\/)?\d{3}[^/]*$/;

/** The files of copied component kits, of generated clients, of set-up such as migrations, and of sites and samples. */
export const sidelinedIn = memoize(({ files }: Graph): ReadonlySet<number> => {
  const folders = new Set<string>(), withGenerated = new Set<string>(), sidelined = new Set<number>();
  const isSide = new Map<string, boolean>();
  files.forEach(({ path, role }, i) => {
    const folder = folderOf(path), name = fileNameOf(path);
    if (name === "components.json") KIT_FOLDERS.forEach((kit) => folders.add(joinPath(folder, kit)!));
    else if (GENERATOR_MARKS.includes(name) && folder !== "") folders.add(folder);
    else if (role === "generated") withGenerated.add(folder);
    if (role !== "source") return;
    if (!isSide.has(folder)) isSide.set(folder, sideRoleOf(folder) !== undefined);
    if (isSide.get(folder) || SET_UP.test(path)) sidelined.add(i);
  });
  // A generator leaves a few files, such as an index, without its notice.
  const isIndex = (i: number) => /(^|\/)(index|__init__|mod)\.\w+$/.test(files[i].path);
  for (const folder of withGenerated) {
    const code = indexesWithin(files, folder).filter((i) => isCodeLanguage(files[i].languageId));
    const generated = code.filter((i) => files[i].role === "generated").length;
    if (generated >= Math.max(LEAST_GENERATED, code.length * GENERATED_SHARE)) {
      for (const i of code) if (isIndex(i)) sidelined.add(i);
    }
  }
  for (const folder of folders) for (const i of indexesWithin(files, folder)) sidelined.add(i);
  return sidelined;
});

export const tourScores = memoizePair((graph: Graph, importance: Float64Array): Float64Array => {
  const scores = importance.slice();
  for (const file of sidelinedIn(graph)) scores[file] *= SIDELINED_FACTOR;
  graph.files.forEach((file, i) => {
    // One with a `main` function has been lifted for that.
    if (file.role === "source" && WAY_IN.test(file.path) && !definesMain(file)) scores[i] *= WAY_IN_FACTOR;
  });
  return scores;
});
