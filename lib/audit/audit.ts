import { append } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import type { IndexedFile } from "../model/indexed_file.ts";
import { fileNameOf, isWithin } from "../model/paths.ts";
import { describeProblem } from "../model/problem.ts";
import { decodeText } from "../model/text.ts";
import { listSome } from "../render/text.ts";
import type { Source } from "../source/source.ts";
import { bySeverity, type Finding, findingOf } from "./findings.ts";
import {
  type Ecosystem,
  ecosystemOfLockFile,
  type Package,
  readLockFile,
  scopeOfLockFile,
} from "./lock_files.ts";
import { askOsv } from "./osv_api.ts";
import { askArchives } from "./osv_archive.ts";

export interface Audit {
  /** Where the advisories came from. */
  readonly against: string;
  readonly lockFiles: readonly string[];
  readonly packagesChecked: number;
  readonly findings: readonly Finding[];
  /** Each says what, and why. Nothing is known about these. */
  readonly notChecked: readonly string[];
}

/** Manifests that give only ranges, and those of ecosystems that are not read. */
const NEEDS_LOCK: ReadonlyMap<string, Ecosystem> = new Map([
  ["package.json", "npm"],
  ["pyproject.toml", "PyPI"],
  ["setup.py", "PyPI"],
  ["cargo.toml", "crates.io"],
]);
const UNREAD_MANIFEST =
  /^(pom\.xml|build\.gradle(\.kts)?|.*\.csproj|gemfile|composer\.json|pubspec\.yaml|mix\.exs|package\.swift|pipfile|bun\.lockb?)$/;

function some(names: readonly string[]): string {
  return listSome(names, 3);
}

function uncheckable(files: readonly IndexedFile[], lockFiles: readonly string[]): string[] {
  const manifests = files.filter(({ role }) => role === "config" || role === "lock").map((
    { path },
  ) => [path, fileNameOf(path).toLowerCase()]);
  const isLocked = (path: string, ecosystem?: Ecosystem) =>
    lockFiles.some((lock) =>
      ecosystemOfLockFile(lock) === ecosystem &&
      isWithin(path, scopeOfLockFile(lock))
    );
  const unlocked = manifests.filter(([path, name]) =>
    NEEDS_LOCK.has(name) && !isLocked(path, NEEDS_LOCK.get(name))
  ).map(([path]) => path);
  const unread = manifests.filter(([, name]) => UNREAD_MANIFEST.test(name)).map(([path]) => path);
  return [
    ...unlocked.length > 0
      ? [`${some(unlocked)}: no lock file that can be read gives the exact versions`]
      : [],
    ...unread.length > 0 ? [`${some(unread)}: this kind of file is not read`] : [],
  ];
}

/** With `archives`, no network is used. */
export async function audit(
  source: Source,
  files: readonly IndexedFile[],
  { archives, osvUrl, signal }: { archives: readonly string[]; osvUrl: string; signal?: AbortSignal },
): Promise<Audit> {
  const packages = new Map<string, Package>();
  const lockedIn = new Map<Package, string[]>();
  const lockFiles: string[] = [];
  const notChecked: string[] = [];
  for (const { path } of files.filter(({ path, role }) => ecosystemOfLockFile(path) && role !== "vendored")) {
    try {
      const text = decodeText(await source.read(path, signal));
      if (text === undefined) throw new Error("it is not text");
      const locked = readLockFile(path, text);
      lockFiles.push(path);
      for (const pack of locked.packages) {
        const key = `${pack.ecosystem} ${pack.name} ${pack.version}`;
        if (!packages.has(key)) packages.set(key, pack);
        if (lockedIn.get(packages.get(key)!)?.at(-1) !== path) append(lockedIn, packages.get(key)!, path);
      }
      if (locked.skipped.length > 0) {
        notChecked.push(`${some(locked.skipped)} in ${path}: no exact version from a known registry`);
      }
    } catch (error) {
      signal?.throwIfAborted();
      notChecked.push(`${path}: it cannot be read (${messageOf(error).split("\n")[0]})`);
    }
  }

  const all = [...packages.values()];
  const { verdicts, problems } = archives.length > 0
    ? await askArchives(all, archives, signal)
    : { verdicts: await askOsv(all, osvUrl, signal), problems: [] };
  const findings: Finding[] = [];
  const unjudged = new Map<string, string[]>();
  for (const [pack, verdict] of verdicts) {
    if (typeof verdict === "string") append(unjudged, verdict, `${pack.name} ${pack.version}`);
    else if (verdict.length > 0) findings.push(findingOf(pack, verdict, lockedIn.get(pack)!, files));
  }
  return {
    against: archives.length > 0 ? archives.join(", ") : osvUrl,
    lockFiles,
    packagesChecked: all.length - [...unjudged.values()].flat().length,
    findings: findings.sort((a, b) => bySeverity(a, b) || b.importedBy.length - a.importedBy.length),
    notChecked: [
      ...unjudged.entries().map(([reason, names]) => `${some(names)}: ${reason}`),
      ...notChecked,
      ...uncheckable(files, lockFiles),
      ...problems.map(describeProblem),
    ],
  };
}
