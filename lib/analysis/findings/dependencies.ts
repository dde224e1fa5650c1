/** A manifest that the imports or the lock file have left behind. */

import { fileNameOf, folderOf, foldersUpFrom } from "../../base/paths.ts";
import { showPath } from "../../base/wording.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { childPath } from "../../languages/resolving.ts";
import type { Change, Edit, Line } from "./change.ts";
import { cite, type Found, quote } from "./finding.ts";

/** Where a library must be declared under the name that it is imported by. */
const ECOSYSTEMS: Readonly<Record<string, { manifest: string; lock: RegExp; packageOf: RegExp }>> = {
  go: {
    manifest: "go.mod",
    lock: /^go\.sum$/,
    packageOf: /^[\w-]+\.[\w.-]+\/[\w.-]+(?:(?<=^git\w+\.\w+\/.*|\/x)\/[\w.-]+)?/,
  },
  rust: {
    manifest: "Cargo.toml",
    lock: /^Cargo\.lock$/,
    packageOf: /^(?!(?:std|core|alloc|crate|self|super|proc_macro|test)\b)[a-z]\w*/,
  },
  ecmascript: {
    manifest: "package.json",
    lock: /^(package-lock\.json|yarn\.lock|pnpm-lock\.yaml)$/,
    packageOf: /^(?:@[\w.-]+\/)?[a-z][\w.-]*(?=\/|$)/,
  },
  ruby: { manifest: "Gemfile", lock: /^Gemfile\.lock$/, packageOf: /(?!)/ },
};

export async function dependenciesOutOfStep(change: Change): Promise<Found[]> {
  const found: Found[] = [];
  for (const edit of change.edits.filter(({ file }) => file >= 0)) {
    found.push(
      ...await undeclared(change, edit),
      ...await unlocked(change, edit),
      ...await ofCrates(change, edit),
    );
  }
  return found;
}

function manifestsAbove({ files }: Change, path: string, name: string): number[] {
  return foldersUpFrom(folderOf(path)).map((folder) => indexOfPath(files, childPath(folder, name))).filter((
    file,
  ) => file >= 0);
}

async function undeclared(change: Change, edit: Edit): Promise<Found[]> {
  const { files, graph } = change,
    { family = "" } = files[edit.file],
    ecosystem = ECOSYSTEMS[family],
    found: Found[] = [];
  const manifests = ecosystem ? manifestsAbove(change, edit.path, ecosystem.manifest) : [];
  for (
    const { imported: { specifier, line }, files: targets } of manifests.length > 0
      ? graph.modules.importsOf(edit.file)
      : []
  ) {
    const name = ecosystem.packageOf.exec(specifier)?.[0];
    if (
      !name || targets.size > 0 || !edit.added.has(line) || !graph.modules.isLibrary(edit.file, specifier)
    ) continue;
    const lines = await change.linesSpelling(name.replace(/^@/, ""));
    const exact = await change.linesWith(name), all = [...lines, ...exact];
    const own = family === "rust" ? manifests.slice(0, 1) : manifests;
    // Without a new line in the lock file, it may be an alias, or come with the platform.
    const isLocked = all.some((each) => files[each.file].role === "lock" && change.isAdded(each));
    if (all.some(({ file }) => own.includes(file)) || !(isLocked || family === "go")) continue;
    const message = `It does not declare ${quote(name)}, which ${cite(edit, line)} now imports.`;
    found.push({ level: "broken", path: files[manifests[0]].path, line: 1, message });
  }
  return found;
}

/** A package that the lock file dropped, or moved off the very version that the manifest names. */
async function unlocked(change: Change, edit: Edit): Promise<Found[]> {
  const ecosystem = Object.values(ECOSYSTEMS).find(({ lock }) => lock.test(fileNameOf(edit.path)));
  const [manifest] = ecosystem ? manifestsAbove(change, edit.path, ecosystem.manifest) : [];
  if (manifest === undefined || change.editOf(change.files[manifest].path)) return [];
  const removed = edit.runs.flatMap((run) => run.removed.map(({ text }) => text)).join("\n"),
    now = edit.lines.join("\n");
  const rows = (await change.texts.read(manifest))?.split("\n") ?? [];
  const at = rows.findIndex((row) => {
    const name = /^\s*(?:gem )?["']?([\w@./-]+(?: v\S+)?)["']?\s*(?:[=:,]|\/\/|$)/.exec(row)?.[1];
    const word = name && new RegExp(`(?<![\\w./-])${RegExp.escape(name)}(?![\\w.-])`);
    return word && word.test(removed) && !word.test(now);
  });
  const message = `${showPath(edit.path)} no longer has ${quote(rows[at] ?? "")}.`;
  return at < 0 ? [] : [{ level: "likely", path: change.files[manifest].path, line: at + 1, message }];
}

/** Cargo's lock file lists what each crate of the workspace needs, and a crate may take a version from the workspace. */
async function ofCrates(change: Change, { path, lines, runs }: Edit): Promise<Found[]> {
  const { files } = change, found: Found[] = [];
  const declares = async (file: number, name: string) =>
    (await change.linesWith(name)).find((each) =>
      each.file === file && new RegExp(`^(\\[.*\\.)?${name}\\b(?!-)|package = "${name}"`).test(each.text)
    );
  if (fileNameOf(path) === "Cargo.toml") {
    const root = manifestsAbove(change, path, "Cargo.toml").at(-1)!;
    for (const { line, text } of runs.flatMap(({ added }) => added)) {
      const name = /^([\w-]+)(?: = \{.*|\.)workspace = true/.exec(text)?.[1];
      if (!name || await declares(root, name)) continue;
      const message = `The workspace does not declare ${quote(name)}, which ${
        cite({ path }, line)
      } now takes from it.`;
      found.push({ level: "broken", path: files[root].path, line: 1, message });
    }
  }
  for (const { added, removed, at } of fileNameOf(path) === "Cargo.lock" ? runs : []) {
    const namesIn = (rows: readonly Line[]) =>
      new Set(rows.flatMap(({ text }) => /^ "([\w-]+)/.exec(text)?.[1] ?? []));
    if ([...added, ...removed].some(({ text }) => !text.startsWith(' "'))) continue;
    const crate = lines.slice(0, at).findLast((text) => text.startsWith("name = "));
    const manifest = files.findIndex(({ path, parsed }) =>
      fileNameOf(path) === "Cargo.toml" && /^name = .*/m.exec(parsed.manifest ?? "")?.[0] === crate
    );
    const [gained, lost] = [namesIn(added), namesIn(removed)];
    for (const name of manifest < 0 ? [] : gained.symmetricDifference(lost)) {
      const declared = await declares(manifest, name);
      if (!!declared === gained.has(name)) continue;
      const message = `${showPath(path)} ${declared ? "no longer lists" : "now lists"} ${
        quote(name)
      } for this crate.`;
      found.push({ level: "likely", path: files[manifest].path, line: declared?.line ?? 1, message });
    }
  }
  return found;
}
