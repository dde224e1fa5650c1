/**
 * Judges whether an import points inside the repository, from file names and a plain look at the text.
 * The judges share no code with the resolvers, and err towards "inside", so that the resolvers can fail them.
 */

import { JUDGES_BY_NAME } from "./judge_names.ts";
import { JUDGES_BY_PATH } from "./judge_paths.ts";
import type { Repository } from "./repository.ts";
import { type Judge, Survey } from "./survey.ts";

const JUDGES_BY_FAMILY = { ...JUDGES_BY_NAME, ...JUDGES_BY_PATH };

export function createJudge(repository: Repository): Judge {
  const survey = new Survey(repository);
  const judges = new Map<string, Judge>();
  return (resolved) => {
    const { family, name } = resolved.language;
    if (!Object.hasOwn(JUDGES_BY_FAMILY, family)) throw new Error(`no judge for ${name}`);
    if (!judges.has(family)) judges.set(family, JUDGES_BY_FAMILY[family](survey));
    return judges.get(family)!(resolved);
  };
}
