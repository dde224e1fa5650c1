import { join } from "node:path";
import { lstatIfPresent, realPathInside, relativeInside } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import { folderOf } from "../../base/paths.ts";
import { clip } from "../../base/text.ts";
import { plural } from "../../base/wording.ts";
import type { MemberRepository } from "../../git/member_repository.ts";
import { makeAnchor } from "../../memory/anchor.ts";
import { parseLineSpan, showLineSpan } from "../../model/line_span.ts";
import type { Anchor } from "../../model/memory.ts";
import { hasConflictMarkers } from "../../model/work_tree.ts";
import { maskFile } from "../../secrets/mask.ts";
import { parseCited } from "../../workspace/memory/cited_files.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { findPath, toRepositoryPath } from "../frame/find_path.ts";

export interface Cited {
  readonly file: string;
  readonly lines?: string;
  /** Absent for a folder or a binary file. */
  readonly anchor?: Anchor;
  /** The repository that holds the file. */
  readonly member?: MemberRepository;
  /** The cited lines, with their secrets masked. */
  readonly text?: string;
  /** Names the content of the file that was read. */
  readonly version?: string;
}

function refuse(message: string): never {
  throw new RepoloreError("invalid_argument", `${message} Nothing was written.`);
}

/** The tree is listed only when a repository lies on the way to the file: it may be one that is left out. */
async function memberHolding(
  workspace: Workspace,
  file: string,
  signal?: AbortSignal,
): Promise<MemberRepository | undefined> {
  for (let folder = folderOf(file); folder !== ""; folder = folderOf(folder)) {
    if (!lstatIfPresent(join(workspace.source.localRoot!, folder, ".git"))) continue;
    await workspace.nestedRepositories(performance.now(), signal);
    return workspace.memberOf(file);
  }
  return workspace.memberOf("");
}

/** Checks that a citation points at something, and anchors it. It reads one file and waits for no index. */
export async function cite(
  workspace: Workspace,
  written: string,
  lines?: string,
  signal?: AbortSignal,
): Promise<Cited> {
  const { source } = workspace, root = source.localRoot!;
  const span = lines === undefined ? undefined : parseLineSpan(lines) ??
    refuse(`lines must be like 42 or 42-50; got ${JSON.stringify(clip(lines, 40))}.`);
  const exact = toRepositoryPath(written, root);
  let found = exact;
  if (exact.includes("\0") || !lstatIfPresent(join(root, exact))) {
    const { files, workTree } = await source.list(signal), absence = workTree.whyAbsent(exact);
    if (absence) {
      throw new RepoloreError("not_found", `${exact} cannot be cited: ${absence}. Nothing was written.`);
    }
    found = findPath(files, written, root).path;
  }
  const file = relativeInside(root, realPathInside(root, found)) || ".";
  const member = await memberHolding(workspace, file, signal);
  const cited = Deno.statSync(join(root, file)).isDirectory
    ? undefined
    : await parseCited(source, file, await source.read(file, signal));
  if (!cited) return span ? refuse(`${file} is not a text file, so it has no lines.`) : { file, member };

  if (hasConflictMarkers(cited.text) && (await source.list(signal)).workTree.unmerged.includes(file)) {
    refuse(`${file} is unmerged, and holds both sides of a conflict. Resolve that first.`);
  }
  const { squeezed } = cited.file;
  if (span && span.end > squeezed.lines) {
    refuse(`${file} has ${plural(squeezed.lines, "line")}, so ${showLineSpan(span)} is past its end.`);
  }
  if (span && squeezed.textOf(span) === "") {
    refuse(`${file}:${showLineSpan(span)} is blank. Cite the lines that show the claim.`);
  }
  const commit = await member?.git.head(signal);
  return {
    file,
    member,
    lines: span && showLineSpan(span),
    anchor: { ...makeAnchor(cited.file, cited.text, span), commit },
    version: cited.file.version,
    text: span && (await maskFile(file, cited.text)).split("\n").slice(span.start - 1, span.end).join("\n"),
  };
}
