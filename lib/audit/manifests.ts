/** Files that ask for packages without settling their versions. */
import { roleOfPath } from "../model/file_role.ts";
import { fileNameOf } from "../base/paths.ts";
import { readCargoToml } from "../manifests/cargo.ts";
import { originOf, readPackageJson } from "../manifests/npm.ts";
import { readPipfile, readPyproject } from "../manifests/python.ts";
import type { Ecosystem } from "./lock_files/mod.ts";
import { requirements } from "./lock_files/requirements.ts";

/** The manifest's own name, and the packages that a lock file should have. */
interface Declared {
  readonly name?: string;
  readonly wanted: readonly { readonly name: string }[];
}

function packageJson(text: string): Declared {
  const { name, dependencies } = readPackageJson(text);
  const origins = dependencies.filter(({ scope }) => scope !== "peer").map(originOf);
  return { name, wanted: origins.filter(({ protocol }) => protocol !== "workspace" && protocol !== "jsr") };
}

function cargoToml(text: string): Declared {
  return { wanted: readCargoToml(text).dependencies.filter((each) => !each.folder && !each.isInherited) };
}

function pyproject(text: string): Declared {
  const { name, dependencies } = readPyproject(text);
  return { name, wanted: dependencies.filter(({ scope }) => scope !== "build") };
}

/** One without a reader only needs a lock file at or above its folder. */
const MANIFESTS: readonly (readonly [RegExp, Ecosystem, ((text: string) => Declared)?])[] = [
  [/^package\.json$/i, "npm", packageJson],
  [/^deno\.jsonc?$/i, "npm"],
  [/^pyproject\.toml$/i, "PyPI", pyproject],
  [/^pipfile$/i, "PyPI", (text) => ({ wanted: readPipfile(text).dependencies })],
  [
    /requirements.*\.in$/i,
    "PyPI",
    (text) => ({ wanted: requirements(text).filter((entry) => "name" in entry) }),
  ],
  [/^setup\.py$/i, "PyPI"],
  [/^cargo\.toml$/i, "crates.io", cargoToml],
  [/^go(\.work)?\.sum$/i, "Go"],
];
const UNREAD =
  /^(pom\.xml|build\.sbt|.*\.(gradle(\.kts)?|versions\.toml|(cs|fs|vb)proj|gemspec|cabal)|packages\.config|gemfile|gems\.(rb|locked)|podfile|cartfile\.resolved|composer\.json|pubspec\.yaml|mix\.exs|package\.swift|conanfile\.(txt|py)|(vcpkg|bower)\.json|(environment|conda-lock|shrinkwrap)\.ya?ml|(.*[-_.])?constraints.*\.txt|.+[-.]lock\.json)$/i;

export function manifestOf(path: string) {
  const name = fileNameOf(path.replace(/requirements\/(?=[^/]*\.in$)/i, "requirements-"));
  const found = MANIFESTS.find(([pattern]) => pattern.test(name));
  return found && { ecosystem: found[1], read: found[2] };
}

/** Whether the name is that of any lock file, or of a manifest that has no reader. */
export function listsPackages(path: string): boolean {
  const name = fileNameOf(path);
  return UNREAD.test(name) || roleOfPath(name) === "lock";
}
