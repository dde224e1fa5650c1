import semver from "semver";
import { readGoModule } from "../../manifests/go.ts";
import { type Entry, notUnderstood, unpinned } from "./entry.ts";

const VERSION = /^v\d+\.\d+\.\d+[\w.+-]*$/;
/** What a module requires of one that exists only as a folder. */
const PLACEHOLDER = /^v\d+\.0\.0-00010101000000-|^v0\.0\.0$/;

function parse(text: string) {
  // Go takes a module that states no version for one of 1.16.
  const { go = "1.16", required, replaced, faults, openBlock } = readGoModule(text);
  const entryOf = ([name, version = ""]: string[]): Entry => {
    const { target, version: built } = replaced.get(`${name} ${version}`) ?? replaced.get(name) ??
      { target: name, version };
    if (built === undefined) return PLACEHOLDER.test(version) ? { name, folder: target } : unpinned(name);
    return VERSION.test(built) ? { name: target, version: built.slice(1) } : unpinned(target);
  };
  const unread = [
    ...faults.map((line) => `line ${line}`),
    ...openBlock ? [`the unclosed ${openBlock} block`] : [],
  ];
  return { go, required, replaced, faults: unread.map(notUnderstood), entryOf };
}

export function goMod(text: string): Entry[] {
  if (!text.trim()) throw new Error("it is empty");
  const { go, required, faults, entryOf } = parse(text);
  const entries = [...required.map(({ name, version }) => entryOf([name, version])), ...faults];
  if (required.length === 0 || !/^1\.(\d|1[0-6])(?!\d)/.test(go)) return entries;
  // Before Go 1.17, go.mod leaves out most of the indirect modules.
  const settled = new Set(required.map(({ name }) => name));
  for (const entry of entries) if ("version" in entry) settled.add(entry.name);
  return [...entries, { include: "go.sum", read: (sums) => goSum(sums, settled, entryOf) }];
}

function goSum(text: string, settled: ReadonlySet<string>, entryOf: (words: string[]) => Entry): Entry[] {
  if (!text.trim()) throw new Error("it is empty");
  const faults: Entry[] = [], modules: string[][] = [];
  for (const [at, line] of text.split("\n").entries()) {
    const words = line.match(/\S+/g) ?? [];
    // Where only go.mod has a sum, Go weighed that version and used none of its code.
    if (words.length === 0 || words[1]?.endsWith("/go.mod")) continue;
    if (words.length !== 3 || !semver.valid(words[1])) faults.push(notUnderstood(`line ${at + 1}`));
    else if (!settled.has(words[0])) modules.push(words);
  }
  return [
    ...Map.groupBy(modules, ([name]) => name).values().flatMap((versions) => {
      const [newest, ...older] = versions.sort((a, b) => semver.rcompare(a[1], b[1]));
      const reason = "Go is taken to build the newer version that is listed too";
      return [entryOf(newest), ...older.map(([name, version]) => ({ name: `${name} ${version}`, reason }))];
    }),
    ...faults,
  ];
}

/** A workspace's replacements are built in place of what its modules require. */
export function goWork(text: string): Entry[] {
  const { replaced, faults, entryOf } = parse(text);
  return [...[...replaced.keys()].map((key) => entryOf(key.split(" "))), ...faults];
}
