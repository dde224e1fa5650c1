import { Change } from "../../analysis/findings/change.ts";
import { findingsOf } from "../../analysis/findings/find.ts";
import type { Finding } from "../../analysis/findings/finding.ts";
import type { SubjectFile } from "../../analysis/impact/subject.ts";
import { publishedBy } from "../../analysis/uses/outside_callers.ts";
import { lazy } from "../../base/collections.ts";
import type { ToolContext } from "../frame/context.ts";
import type { Repository } from "../frame/repository.ts";
import { profileOf } from "../profile/open_profile.ts";

/** `repository` has the tree that the change leaves. */
export async function gatherFindings(
  { workspace, state, history }: Repository,
  subjects: readonly SubjectFile[],
  context: ToolContext,
  options: { onlyBroken?: boolean } = {},
): Promise<Finding[]> {
  const published = lazy(async () =>
    publishedBy(state.graph, await profileOf(state, workspace.source, context))
  );
  const references = await context.references(workspace, state), texts = context.texts(workspace, state);
  return await findingsOf(
    await Change.of(references, texts, history, subjects, async (id) => (await published())(id)),
    options,
  );
}
