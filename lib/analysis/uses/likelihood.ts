/** Orders the uses of which nothing is known for sure. */

import { hashName, splitName } from "../../base/words.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import { canUseNamesOf, qualifiedName } from "../../model/tags.ts";

const RECEIVER = /([$@]?\w+)(\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])?\s*(?:[?!&]?\.|\??->|::)\s*$/;
const LONGEST_RECEIVER = 200;

/** What stands before the name at a column: `order`, or `table()`. Empty for a bare name. */
export function receiverAt(text: string, column: number): string {
  const [, name = "", brackets] = RECEIVER.exec(text.slice(Math.max(0, column - LONGEST_RECEIVER), column)) ??
    [];
  return brackets ? name + brackets[0] + brackets.at(-1) : name;
}

/** Higher for a use that is likelier to be of one of the targets. */
export function likelihoodOf(
  graph: Graph,
  targets: readonly DefinitionId[],
): (file: number, receiver: string) => number {
  const { files, links } = graph;
  const homes = targets.map(({ file, definition }) => {
    const owner = qualifiedName(files[file].parsed.definitions, definition).split(".").at(-2) ?? "";
    return { file, owner, words: splitName(owner) };
  });
  return (file, receiver) => {
    const { family, parsed, role } = files[file], written = splitName(receiver);
    const scores = homes.map(({ file: home, owner, words }) => {
      const shared = written.filter((word) =>
        words.some((each) => word === each || word === `${each}s`)
      ).length;
      const knowsType = file === home || parsed.uses.has(hashName(owner)) ||
        links[file].imports.some((each) => each.file === home);
      return 8 * shared / Math.max(1, written.length, words.length) + 3 * +knowsType +
        4 * +canUseNamesOf(family, files[home].family);
    });
    return Math.max(0, ...scores) + +(role === "source");
  };
}
