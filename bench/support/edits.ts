import { tagFile } from "../../lib/index/syntax/tagger.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { isCallableKind, isCodeLanguage } from "../../lib/model/tags.ts";
import type { ListedFile } from "./floors.ts";

/** Edits that each rename a function and move every line, in a file of code that is larger than `share` of them. */
export async function renamingEdits(
  files: readonly ListedFile[],
  count: number,
  share = 0.75,
): Promise<(() => void)[]> {
  const code = files.filter(({ path }) => isCodeLanguage(languageOf(path)?.id)).sort((a, b) =>
    a.size - b.size
  );
  for (const { path } of code.slice(Math.floor(code.length * share))) {
    const text = Deno.readTextFileSync(path);
    const { definitions } = await tagFile(languageOf(path)!, text);
    const name = definitions.findLast(({ kind, name }) => isCallableKind(kind) && /^\w+$/.test(name))?.name;
    if (name === undefined) continue;
    const renamed = (run: number) => text.replace(new RegExp(`\\b${name}\\b`, "g"), `${name}${run}`);
    return Array.from(
      { length: count },
      (_, run) => () => Deno.writeTextFileSync(path, "\n".repeat(run + 1) + renamed(run)),
    );
  }
  throw new Error("The repository has no function to rename.");
}
