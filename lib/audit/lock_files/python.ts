/** The lock files of uv, Poetry, PDM and Pipenv, and the standard pylock.toml. */
import * as pep440 from "@renovatebot/pep440";
import { parseJson, parseToml, rowsOf, stringOf, type Table, tableOf } from "../../manifests/values.ts";
import { type Entry, fromRegistry, notUnderstood, ofFormat, unpinned } from "./entry.ts";

/** The keys by which these formats say that a package comes from no index. */
const PLACES = ["git", "hg", "svn", "bzr", "vcs", "url", "file", "path", "archive"];
const ARCHIVE = /\.(whl|zip|egg|tgz|tar(\.\w+)?)$/i;

export function pythonEntry(name: string, version: string | undefined): Entry {
  return version && pep440.valid(version) ? { name, version } : unpinned(name);
}

function entriesOf(packages: unknown, originOf: (row: Table) => Table): Entry[] {
  return rowsOf(packages).map(([index, row]) => {
    const name = stringOf(row.name);
    return name
      ? entryFrom(name, stringOf(row.version), originOf(row))
      : notUnderstood(`package ${+index + 1}`);
  });
}

function entryFrom(name: string, version: string | undefined, origin: Table): Entry {
  const folder = [
    origin.editable,
    origin.virtual,
    origin.directory,
    tableOf(origin.directory).path,
    origin.path,
  ]
    .map(stringOf).find(Boolean);
  if (folder && !ARCHIVE.test(folder)) return { name, folder };
  if (PLACES.some((key) => key in origin)) return unpinned(name);
  const [file] = [origin.wheels, origin.sdist, origin.files].flat().flatMap((each) =>
    tableOf(each).url ?? []
  );
  return fromRegistry(origin.registry ?? origin.index ?? file, pythonEntry(name, version));
}

export function uvLock(text: string): Entry[] {
  const lock = parseToml(text);
  if (lock.distribution) throw new Error("it is in the format of uv's previews");
  return ofFormat(lock.version, /^1$/, entriesOf(lock.package, ({ source }) => tableOf(source)));
}

export function poetryLock(text: string): Entry[] {
  const lock = parseToml(text);
  const entries = entriesOf(lock.package, ({ source }) => {
    const { type = "legacy", url } = tableOf(source);
    return type === "legacy" ? { index: url } : type === "directory" ? { path: url } : { url };
  });
  return ofFormat(tableOf(lock.metadata)["lock-version"], /^[12]\./, entries);
}

export function pdmLock(text: string): Entry[] {
  const lock = parseToml(text);
  return ofFormat(tableOf(lock.metadata).lock_version, /^[2-4](\.|$)/, entriesOf(lock.package, (row) => row));
}

export function pylock(text: string): Entry[] {
  const lock = parseToml(text);
  return ofFormat(lock["lock-version"], /^1(\.|$)/, entriesOf(lock.packages, (row) => row));
}

export function pipfileLock(text: string): Entry[] {
  // Beside `default` and `develop`, a project may have categories of its own.
  const { _meta, ...categories } = parseJson(text);
  const sources = rowsOf(tableOf(_meta).sources).map(([, source]) => source);
  const entries = Object.values(categories).flatMap(rowsOf).map(([name, row]) => {
    // Pipenv looks in the first source, unless the package names another.
    const source = row.index ? sources.find((each) => each.name === row.index) : sources[0];
    const index = source?.url ?? (row.index === "pypi" ? undefined : row.index);
    return entryFrom(name, stringOf(row.version)?.replace(/^===?/, ""), { ...row, index });
  });
  return ofFormat(tableOf(_meta)["pipfile-spec"], /^6$/, entries);
}
