/** What a file is for, where its content or the rest of the repository says more than its path. */

import { languageOf } from "../languages/mod.ts";
import type { FileFacts } from "../index/parsed_file.ts";
import { type FileRole, roleOfPath } from "../model/file_role.ts";
import { type IndexedFile, isCodeLanguage } from "../index/indexed_file.ts";
import { withoutExtension } from "../base/paths.ts";

export function roleOf(path: string, { content, scriptLanguageId }: FileFacts): FileRole {
  const role = roleOfPath(path);
  if (role === "lock" || role === "vendored") return role;
  if (content === "generated" || content === "minified") return "generated";
  if ((role === "source" || role === "script") && languageOf(path)?.isTestPath?.(path)) return "test";
  return role === "source" && scriptLanguageId !== undefined ? "script" : role;
}

/** Scripts are the source of a repository that has more lines of them than of other code. Changes `files`. */
export function settleScriptRoles(files: IndexedFile[]): void {
  const scripts: number[] = [];
  let surplus = 0;
  files.forEach((file, i) => {
    if (isScriptAmongSource(file)) {
      scripts.push(i);
      surplus += file.facts.lines;
    } else if (file.role === "source" && isCodeLanguage(file.languageId)) surplus -= file.facts.lines;
  });
  const role = surplus > 0 ? "source" : "script";
  for (const i of scripts) if (files[i].role !== role) files[i] = { ...files[i], role };
}

/** Those in `scripts/`, `.github/` and their like serve the product in any repository. */
function isScriptAmongSource({ path, role, languageId, facts }: IndexedFile): boolean {
  return (languageId === "bash" || facts.scriptLanguageId !== undefined) &&
    (role === "script" || role === "source") && roleOfPath(withoutExtension(path)) === "source";
}
