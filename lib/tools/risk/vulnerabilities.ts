import { resolve } from "node:path";
import type { Audit } from "../../audit/audit.ts";
import { destinationOf } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";

const OSV_API = "https://api.osv.dev";

export async function gatherAudit(
  { source }: Workspace,
  state: RepoState,
  written: readonly string[],
  { session, signal }: ToolContext,
  namesShown = 3,
): Promise<Audit> {
  const archives = written.map((path) =>
    resolve(session.options.fromShell ? "." : source.localRoot ?? ".", path)
  );
  const outside = archives.find((path) => !session.allows(destinationOf(path)));
  if (outside) throw new RepoloreError("path_traversal", `${outside} is outside the allowed folders.`);
  const { audit } = await import("../../audit/audit.ts");
  return await audit(source, state, {
    archives,
    osvUrl: Deno.env.get("OSV_API_URL") || OSV_API,
    mirrors: Deno.env.get("REPOLORE_MIRRORS")?.match(/[^\s,]+/g) ?? [],
    namesShown,
    signal,
  });
}
