import { resolve } from "node:path";
import { enclosingRepository, exists, relativeInside } from "../../base/confine.ts";
import { splitCitation } from "../../model/line_span.ts";
import { namesReferringTo, type Params } from "../../tools/frame/params.ts";
import type { Session } from "../../tools/frame/session.ts";

/** In a subfolder of the repository, `index.js` means the one that the shell completed, as it does to git. */
export async function fromWorkingFolder(
  params: Params,
  args: Readonly<Record<string, unknown>>,
  shell: Session,
): Promise<Readonly<Record<string, unknown>>> {
  const isGiven = (name: string) => String(args[name] ?? "") !== "";
  const names = namesReferringTo(params, "file").filter(isGiven);
  if (names.length === 0 || namesReferringTo(params, "repository", "github").some(isGiven)) return args;
  const here = Deno.realPathSync("."), root = enclosingRepository(here);
  if (root === undefined || root === here) return args;
  // The tool itself reports a default repository that cannot be found.
  if (root !== await shell.locate().catch(() => undefined)) return args;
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
