import { isTypeKind } from "../../model/tags.ts";
import { countOfTerm } from "../../model/use.ts";
import type { Graph } from "../graph/graph.ts";

const README = /^readme(\.\w+)?$/i;
/** A name that many types share, such as `Error`, is in the README by chance. */
const MOST_DEFINERS = 6;

/**
 * The source files whose types the README talks about most, from 0 to 1. That is usually the type that the
 * project is named after, and it does not depend on what the folder happens to be called.
 */
export function namesakesOf({ files, symbols }: Graph): Map<number, number> {
  const readme = files.find(({ path }) => README.test(path));
  const mentions = new Map<number, number>();
  if (!readme) return mentions;
  files.forEach((file, index) => {
    if (file.role !== "source") return;
    let most = 0;
    for (let i = 0; i < file.facts.definitionCount; i++) {
      const term = file.facts.nameTermOf(i);
      if (!isTypeKind(file.facts.kindOf(i)) || readme.facts.terms.find(term) < 0) continue;
      const { start, end } = symbols.range(file.facts.nameHashOf(i));
      if (end - start > MOST_DEFINERS) continue;
      most = Math.max(
        most,
        readme.facts.terms.valuesOf(term).reduce((sum, value) => sum + countOfTerm(value), 0),
      );
    }
    if (most > 1) mentions.set(index, most);
  });
  const most = mentions.values().reduce((a, b) => Math.max(a, b), 8);
  return new Map(mentions.entries().map(([file, count]) => [file, count / most]));
}
