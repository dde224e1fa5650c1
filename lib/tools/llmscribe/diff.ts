/** `project_diff` as LLMScribe means it: `commit` is compared with the working tree, or on GitHub with `ref`. */
import { RepoloreError } from "../../base/errors.ts";
import { parseRange, resolveCommit } from "../../git/revisions.ts";
import { readStatus } from "../../git/status.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { headerOf, maskedPatches } from "../files/patches.ts";
import { projectDiff } from "../files/project_diff.ts";
import { firstCharacters, lengthOf } from "./layout.ts";
import { defineScribeTool, Refusal, refuseWith } from "./reply.ts";

async function localChanges(
  workspace: Workspace,
  staged: boolean,
  commit?: string,
  signal?: AbortSignal,
) {
  const { source, git } = workspace, isExcluded = workspace.excluder();
  if ("unavailable" in git) throw new RepoloreError("git_unavailable", git.unavailable);
  const request = !commit
    ? { staged }
    : parseRange(commit).kind === "commit"
    ? { since: await resolveCommit(git, commit, signal) }
    : { commit };
  const [changes, status] = await Promise.all([
    source.changes({ ...request, signal }),
    readStatus(git, signal),
  ]);
  return {
    changes,
    status: status.filter(({ path }) => !isExcluded(path)),
    title: "Git Status & Diff",
  };
}

async function remoteChanges({ source }: Workspace, commit?: string, ref = "HEAD", signal?: AbortSignal) {
  if (!commit) throw new Refusal("invalid_ref", "On GitHub, give as commit the base to compare with.");
  const range = parseRange(commit).kind === "commit" ? `${commit}...${ref}` : commit;
  const changes = await source.changes({ commit: range, signal });
  const status = changes.files.map(({ path }) => ({ path, line: `M ${path}` }));
  return { changes, status, title: `GitHub Diff (${range})` };
}

export const scribeDiff = defineScribeTool(
  projectDiff,
  "Git's status, and the diff of what is uncommitted, of what is staged, or of everything since a commit.",
  { staged: { type: "boolean", default: false }, commit: { type: "string" } },
  async ({ staged, commit, ref }, workspace, context) => {
    const { source } = workspace, { signal } = context, base = commit?.trim();
    const { changes, status, title } = source.localRoot === undefined
      ? await remoteChanges(workspace, base, ref, signal).catch(
        refuseWith({ invalid_argument: "invalid_ref" }),
      )
      : await localChanges(workspace, staged, base, signal)
        .catch(refuseWith({ invalid_argument: "invalid_ref", not_found: "invalid_ref" }));
    const files = changes.files.filter(({ untracked }) => !untracked);
    context.report(changes.problems);
    const patches = await maskedPatches(source, changes, files, signal);
    const whole = files.map((file) => headerOf(file) + (patches.get(file) ?? "")).join("");
    const most = LIMITS.diffCharacters, truncated = lengthOf(whole) > most;
    const diff = truncated
      ? `${firstCharacters(whole, most)}\n\n[Diff truncated after ${most.toLocaleString("en-US")} characters]`
      : whole;
    const paths = [...new Set(status.map(({ path }) => path))];
    return {
      data: {
        staged,
        commit: commit ?? null,
        changed_files: paths,
        status_lines: status.map(({ line }) => line),
        diff,
        truncated,
      },
      metadata: { changed_file_count: paths.length, character_count: lengthOf(diff), truncated },
      markdown: [
        `### ${title}`,
        paths.length > 0 ? ["Changed Files:", ...paths].join("\n- ") : "No changed files.",
        diff ? `\nDiff:\n\`\`\`diff\n${diff}\n\`\`\`` : "\nDiff is empty.",
      ].join("\n\n"),
    };
  },
);
