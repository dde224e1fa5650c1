import { resolve } from "node:path";
import { enclosingRepository, relativeInside } from "../../base/confine.ts";
import { splitCitation } from "../../model/line_span.ts";
import { exists } from "../../source/path_finder.ts";
import { Session } from "../../tools/frame/session.ts";
import type { CommandContext } from "./command.ts";

const FILE_ARGUMENTS = [
  "file",
  "file_path",
  "file_paths",
  "files",
  "focus_files",
  "changed_files",
  "source_file",
];

/** In a subfolder of the repository, `index.js` means the one that the shell completed, as it does to git. */
export async function fromWorkingFolder(
  args: Readonly<Record<string, unknown>>,
  { workspaces }: CommandContext,
): Promise<Readonly<Record<string, unknown>>> {
  const names = FILE_ARGUMENTS.filter((name) => String(args[name] ?? "") !== "");
  if (names.length === 0 || args.path !== undefined || args.repo !== undefined) return args;
  const here = Deno.realPathSync("."), root = enclosingRepository(here);
  if (root === undefined || root === here) return args;
  // The tool itself reports a default repository that cannot be found.
  if (root !== await new Session(workspaces, { fromShell: true }).locate().catch(() => undefined)) {
    return args;
  }
  const rooted = (written: string) =>
    exists(splitCitation(written)?.path ?? written)
      ? relativeInside(root, resolve(here, written)) ?? written
      : written;
  const moved = names.map((name) => {
    const value = args[name] as string | string[];
    return [name, Array.isArray(value) ? value.map((each) => rooted(each) || ".") : rooted(value) || "."];
  });
  return { ...args, ...Object.fromEntries(moved) };
}
