import { RepoloreError } from "../base/errors.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { readConfig } from "../config/read_config.ts";
import type { Problem } from "../model/problem.ts";
import { Exclusions, OWN_IGNORE } from "./exclusions.ts";
import type { IgnoreFiles } from "./ignore_files.ts";
import { foldersDownTo } from "./path_finder.ts";

/** The rules as they are on disk now. `root` is absolute, with a final slash. */
export function localExclusions(root: string, ignoreFiles: IgnoreFiles, problems: Problem[]): Exclusions {
  const report = (file: string, message: string) =>
    void problems.push({ path: file.startsWith(root) ? file.slice(root.length) : file, message });
  return new Exclusions(foldersDownTo(root)[0], root, {
    ignoreFileIn: (folder) =>
      ignoreFiles.read(folder + OWN_IGNORE, (message) => report(folder + OWN_IGNORE, message))?.matcher,
    configIn(folder) {
      try {
        return readConfig(folder);
      } catch (error) {
        if (!(error instanceof RepoloreError) || folder === root) throw error;
        if (root.startsWith(folder)) throw new RepoloreError(error.code, folder + error.message);
        // One further down may be a test's fixture, and must not stop every answer.
        return report(folder + CONFIG_FILE, `Its rules are not applied: ${error.message}`);
      }
    },
  });
}
