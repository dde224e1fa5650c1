/** What a file is for, where its content or the rest of the repository says more than its path. */

import { withoutExtension } from "../base/paths.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import type { ParsedFile } from "../index/parsed_file.ts";
import type { Language } from "../languages/mod.ts";
import { type FileRole, roleOfPath } from "../model/file_role.ts";
import { isCodeLanguage } from "../model/tags.ts";

export function roleOf(
  path: string,
  { content, scriptLanguageId }: ParsedFile,
  language?: Language,
): FileRole {
  const role = roleOfPath(path);
  if (role === "lock" || role === "vendored") return role;
  if (content === "generated" || content === "minified") return "generated";
  if ((role === "source" || role === "script") && language?.isTestPath?.(path)) return "test";
  return role === "source" && scriptLanguageId !== undefined ? "script" : role;
}

/** Scripts are the source of a repository that has more lines of them than of other code. Changes `files`. */
export function settleScriptRoles(files: IndexedFile[]): void {
  const scripts: number[] = [];
  let surplus = 0;
  files.forEach((file, i) => {
    if (isScriptAmongSource(file)) {
      scripts.push(i);
      surplus += file.parsed.lines;
    } else if (file.role === "source" && isCodeLanguage(file.languageId)) surplus -= file.parsed.lines;
  });
  const role = surplus > 0 ? "source" : "script";
  for (const i of scripts) if (files[i].role !== role) files[i] = { ...files[i], role };
}

/** Those in `scripts/`, `.github/` and their like serve the product in any repository. */
function isScriptAmongSource({ path, role, languageId, parsed }: IndexedFile): boolean {
  return (languageId === "bash" || parsed.scriptLanguageId !== undefined) &&
    (role === "script" || role === "source") && roleOfPath(withoutExtension(path)) === "source";
}
