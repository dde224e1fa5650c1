/** A repository's own rules on what to leave out hold on GitHub as they do in its checkout. */
import { decodeText } from "../../base/encoding.ts";
import { CONFIG_FILE, parseConfig } from "../../config/config.ts";
import { messageOf } from "../../base/errors.ts";
import { fileNameOf, folderOf } from "../../base/paths.ts";
import type { Problem } from "../../model/problem.ts";
import { compilePatterns, IgnoreRules } from "../ignore_rules.ts";
import { OWN_IGNORE } from "../path_finder.ts";
import { isRegular, type Snapshot } from "./snapshot.ts";

/** Takes paths from the top of the repository. `prefix` is the folder being listed, with its slash, or "". */
export async function leftOutOf(
  snapshot: Snapshot,
  prefix: string,
  problems: Problem[],
  signal?: AbortSignal,
): Promise<(path: string) => boolean> {
  const isIgnored = await ownIgnoreRules(snapshot, signal),
    config = snapshot.byPath.get(prefix + CONFIG_FILE);
  if (!config || !isRegular(config)) return isIgnored;
  const text = decodeText(await snapshot.readOne(config, signal)) ?? "";
  try {
    const excluded = compilePatterns(parseConfig(text).exclude);
    return (path) => isIgnored(path) || excluded.ignores(path.slice(prefix.length));
  } catch (error) {
    // The reader cannot fix someone else's file, so it costs a warning and not the answer.
    problems.push({ path: CONFIG_FILE, message: `Its rules are not applied: ${messageOf(error)}` });
    return isIgnored;
  }
}

async function ownIgnoreRules(snapshot: Snapshot, signal?: AbortSignal): Promise<(path: string) => boolean> {
  const texts = new Map<string, string>();
  for (
    const entry of snapshot.entries.filter((each) => fileNameOf(each.path) === OWN_IGNORE && isRegular(each))
  ) {
    texts.set(folderOf(entry.path), decodeText(await snapshot.readOne(entry, signal)) ?? "");
  }
  if (texts.size === 0) return () => false;
  const known = new Map<string, IgnoreRules | undefined>();
  const rulesIn = (folder: string): IgnoreRules | undefined => {
    if (!known.has(folder)) {
      const key = folder === "" ? "/" : `/${folder}/`, text = texts.get(folder);
      const outer = folder === "" ? IgnoreRules.NONE : rulesIn(folderOf(folder))?.enter(key);
      known.set(folder, outer?.with(key, text === undefined ? undefined : compilePatterns(text)));
    }
    return known.get(folder);
  };
  return (path) => rulesIn(folderOf(path))?.ignores(`/${path}`) ?? true;
}
