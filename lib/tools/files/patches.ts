import { decodeText } from "../../base/encoding.ts";
import { showPath } from "../../base/wording.ts";
import type { ChangedFile, Changes } from "../../model/change.ts";
import { fileKindOf, isConfig, isSecretFile } from "../../secrets/files.ts";
import { maskPatch } from "../../secrets/patch.ts";
import type { Source } from "../../source/source.ts";

/** A side that cannot be read is no fault of the answer: its hunks are then masked by themselves. */
export async function maskedPatches(
  source: Source,
  changes: Changes,
  files: readonly ChangedFile[],
  signal?: AbortSignal,
): Promise<Map<ChangedFile, string>> {
  const shown = files.filter((file) => file.patch !== "" && !isSecret(file));
  // The patch of an added or a deleted file is the whole of it. On GitHub each side costs a request,
  // which only a config file is worth: there, any line may give a secret away.
  const edited = shown.filter(({ status, path }) =>
    (status === "modified" || status === "renamed") &&
    (source.localRoot !== undefined || isConfig(fileKindOf(path)))
  );
  const [before, after] = await Promise.all([
    source.readSide?.(changes, "before", edited.map(({ path, oldPath }) => oldPath ?? path), signal),
    source.readSide?.(changes, "after", edited.map(({ path }) => path), signal),
  ]);
  const side = (read: typeof before, path: string) => {
    const bytes = read?.files.get(path);
    return { path, text: bytes && decodeText(bytes) };
  };
  const patches = new Map<ChangedFile, string>();
  for (const file of shown) {
    patches.set(
      file,
      await maskPatch(file.patch, side(before, file.oldPath ?? file.path), side(after, file.path)),
    );
  }
  return patches;
}

export function isSecret({ path, oldPath = path, patch }: ChangedFile): boolean {
  return isSecretFile(path, patch.includes("PRIVATE KEY") ? patch.replace(/^(@@.*|\\.*|.)/gm, "") : "") ||
    isSecretFile(oldPath);
}

export function headerOf(file: ChangedFile): string {
  const { path, oldPath, status, binary, patch } = file;
  const before = showPath(`a/${oldPath ?? path}`), after = showPath(`b/${path}`);
  const from = status === "added" ? "/dev/null" : before, to = status === "deleted" ? "/dev/null" : after;
  return [
    `diff --git ${before} ${after}`,
    oldPath !== undefined && `rename from ${showPath(oldPath)}\nrename to ${showPath(path)}`,
    binary && `Binary files ${from} and ${to} differ`,
    patch !== "" && (isSecret(file) ? "Lines left out as a likely secret" : `--- ${from}\n+++ ${to}`),
  ].filter(Boolean).join("\n") + "\n";
}
