import { publishedBy } from "../../analysis/uses/outside_callers.ts";
import { findUnused } from "../../analysis/uses/unused.ts";
import { oneLine, showPath } from "../../base/wording.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import type { Listing } from "./application_sections.ts";
import { profileOf } from "./open_profile.ts";

export async function listUnused(
  workspace: Workspace,
  state: RepoState,
  context: ToolContext,
): Promise<Listing> {
  const rows = await findUnused(
    await context.references(workspace, state),
    context.texts(workspace, state),
    publishedBy(state.graph, await profileOf(state, workspace.source, context)),
  );
  return {
    section: "unused",
    rows,
    lines: rows.map(({ name, kind, path, line }) =>
      kind === "file"
        ? `- ${showPath(path)}: the whole file`
        : `- ${showPath(path)}:${line} ${kind} ${oneLine(name)}`
    ),
    note:
      "No other line uses or mentions these. Left out: fields, what a package exports, and what a framework may call. A name that is put together at run time is not seen.",
  };
}
