import { memoize } from "../base/collections.ts";
import { RepoloreError } from "../base/errors.ts";
import type { Config } from "../config/config.ts";
import { readConfig } from "../config/read_config.ts";
import type { Problem } from "../model/problem.ts";
import { Exclusions, OWN_IGNORE } from "./exclusions.ts";
import type { IgnoreFiles } from "./ignore_files.ts";
import { compilePatterns } from "./ignore_rules.ts";
import { foldersDownTo } from "./path_finder.ts";

const matcherOf = memoize(({ exclude }: Config) => compilePatterns(exclude));

/** The rules as they are on disk now. `root` is absolute, with a final slash. */
export function localExclusions(root: string, ignoreFiles: IgnoreFiles, problems: Problem[]): Exclusions {
  return new Exclusions(foldersDownTo(root)[0], root, (folder, name) => {
    const file = folder + name, path = file.startsWith(root) ? file.slice(root.length) : file;
    const report = (message: string) => void problems.push({ path, message });
    if (name === OWN_IGNORE) return ignoreFiles.read(file, report)?.matcher;
    try {
      const config = readConfig(folder);
      return config.exclude.length > 0 ? matcherOf(config) : undefined;
    } catch (error) {
      if (!(error instanceof RepoloreError) || folder === root) throw error;
      if (root.startsWith(folder)) throw new RepoloreError(error.code, folder + error.message);
      // One further down may be a test's fixture, and must not stop every answer.
      return report(`Its rules are not applied: ${error.message}`);
    }
  });
}
