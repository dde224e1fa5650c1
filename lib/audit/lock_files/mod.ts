/** Exact versions of third-party packages, from lock files. */
import { fileNameOf, folderOf } from "../../base/paths.ts";
import { cargoLock } from "./cargo.ts";
import type { Reader } from "./entry.ts";
import { goMod, goWork } from "./go.ts";
import { bunLock, denoLock, packageLock, pnpmLock } from "./npm.ts";
import { pdmLock, pipfileLock, poetryLock, pylock, uvLock } from "./python.ts";
import { requirements } from "./requirements.ts";
import { yarnLock } from "./yarn.ts";

/** As OSV spells them. */
export type Ecosystem = "npm" | "PyPI" | "crates.io" | "Go";

export interface Package {
  readonly ecosystem: Ecosystem;
  readonly name: string;
  readonly version: string;
}

export interface LockFormat {
  readonly ecosystem: Ecosystem;
  readonly read: Reader;
  /** The folder whose code the file is for. */
  readonly scope: string;
}

const READERS: readonly (readonly [RegExp, Ecosystem, Reader])[] = [
  [/^(package-lock|npm-shrinkwrap)\.json$/i, "npm", packageLock],
  [/^pnpm-lock\.yaml$/i, "npm", pnpmLock],
  [/^yarn\.lock$/i, "npm", yarnLock],
  [/^bun\.lock$/i, "npm", bunLock],
  [/^deno\.lock$/i, "npm", denoLock],
  [/^uv\.lock$/i, "PyPI", uvLock],
  [/^poetry\.lock$/i, "PyPI", poetryLock],
  [/^pdm\.lock$/i, "PyPI", pdmLock],
  [/^pylock(\..+)?\.toml$/i, "PyPI", pylock],
  [/^pipfile\.lock$/i, "PyPI", pipfileLock],
  [/^(.*[-_.])?requirements.*\.(txt|lock|pip)$/i, "PyPI", requirements],
  [/^cargo\.lock$/i, "crates.io", cargoLock],
  [/^go\.mod$/i, "Go", goMod],
  [/^go\.work$/i, "Go", goWork],
];
const IN_REQUIREMENTS_FOLDER = /(^|\/)requirements\/.*\.(txt|pip)$/i;

export function lockFormatOf(path: string): LockFormat | undefined {
  const inFolder = IN_REQUIREMENTS_FOLDER.exec(path);
  if (inFolder) return { ecosystem: "PyPI", read: requirements, scope: path.slice(0, inFolder.index) };
  const name = fileNameOf(path);
  const found = READERS.find(([pattern]) => pattern.test(name));
  return found && { ecosystem: found[1], read: found[2], scope: folderOf(path) };
}

/** PyPI takes `Foo_bar` and `foo-bar` for one name. */
export function canonicalName(ecosystem: string, name: string): string {
  return ecosystem === "PyPI" ? name.toLowerCase().replace(/[-_.]+/g, "-") : name;
}
