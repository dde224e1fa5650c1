import { destinationOf, relativeInside } from "../../base/confine.ts";
import { findingHint, type Hint, memoryHints } from "../../render/hints.ts";
import type { ToolContext } from "../frame/context.ts";
import { openRepository } from "../frame/repository.ts";
import { findSubjects } from "../impact/find_subjects.ts";
import { gatherFindings } from "../impact/findings.ts";
import { factsAtStake } from "../memory/facts_at_stake.ts";

/** What an edit of these files has broken or put in doubt. The paths are absolute. */
export async function hintsAfterEdit(files: readonly string[], context: ToolContext): Promise<Hint[]> {
  const root = await context.session.locate();
  const paths = new Set(files.flatMap((file) => relativeInside(root, destinationOf(file)) ?? []));
  if (paths.size === 0) return [];
  const repository = await openRepository(undefined, context);
  const { subjects } = await findSubjects(repository, {}, context);
  const edited = subjects.filter(({ path, vacated = path }) => paths.has(path) || paths.has(vacated));
  if (edited.length === 0) return [];
  return [
    ...(await gatherFindings(repository, edited, context, { onlyBroken: true })).map(findingHint),
    ...memoryHints(await factsAtStake(repository.workspace, context, edited, true)),
  ];
}

/** The findings for all uncommitted work, however it was made. */
export async function hintsAtFinish(context: ToolContext): Promise<Hint[]> {
  const repository = await openRepository(undefined, context);
  const { subjects } = await findSubjects(repository, {}, context);
  return subjects.length === 0 ? [] : (await gatherFindings(repository, subjects, context)).map(findingHint);
}
