/** Files that ask for packages without settling their versions. */
import { parse as parseToml } from "smol-toml";
import { roleOfPath } from "../model/file_role.ts";
import { fileNameOf } from "../base/paths.ts";
import type { Entry } from "./lock_files/entry.ts";
import type { Ecosystem } from "./lock_files/mod.ts";
import { requirement, requirements } from "./lock_files/requirements.ts";
import { json, rowsOf, tableOf, textOf } from "./lock_files/tables.ts";

/** The manifest's own name, and the packages that it asks a registry for. */
interface Declared {
  readonly name?: unknown;
  readonly wanted: readonly string[];
}

const keysOf = (...tables: unknown[]) => tables.map(tableOf).flatMap(Object.keys);
const namesOf = (entries: Entry[]) => entries.flatMap((entry) => "name" in entry ? entry.name : []);

function packageJson(text: string): Declared {
  const { name, dependencies, devDependencies, optionalDependencies } = json(text);
  const asked = [dependencies, devDependencies, optionalDependencies].map(tableOf).flatMap(Object.entries);
  return {
    name,
    wanted: asked.flatMap(([key, range]) =>
      /^(workspace|jsr):/.test(range) ? [] : /^npm:(@?[a-z][^@]*)/i.exec(range)?.[1] ?? key
    ),
  };
}

function cargoToml(text: string): Declared {
  const manifest = parseToml(text);
  const asked = [manifest, ...rowsOf(manifest.target).map(([, target]) => target)]
    .flatMap((table) => [table.dependencies, table["dev-dependencies"], table["build-dependencies"]])
    .flatMap(rowsOf).filter(([, { path, workspace }]) => !path && !workspace);
  return { wanted: asked.map(([key, row]) => textOf(row.package) ?? key) };
}

function pyproject(text: string): Declared {
  const { project, tool, "dependency-groups": groups } = parseToml(text);
  const { name, dependencies, "optional-dependencies": extras } = tableOf(project);
  const lines = [dependencies, ...[extras, groups].map(tableOf).flatMap(Object.values)].flat()
    .flatMap((line) => textOf(line) ?? []);
  const poetry = keysOf(tableOf(tableOf(tool).poetry).dependencies).filter((key) => key !== "python");
  return { name, wanted: [...namesOf(lines.map((line) => requirement(line, line))), ...poetry] };
}

function pipfile(text: string): Declared {
  const manifest = parseToml(text);
  return { wanted: keysOf(manifest.packages, manifest["dev-packages"]) };
}

/** One without a reader only needs a lock file at or above its folder. */
const MANIFESTS: readonly (readonly [RegExp, Ecosystem, ((text: string) => Declared)?])[] = [
  [/^package\.json$/i, "npm", packageJson],
  [/^deno\.jsonc?$/i, "npm"],
  [/^pyproject\.toml$/i, "PyPI", pyproject],
  [/^pipfile$/i, "PyPI", pipfile],
  [/requirements.*\.in$/i, "PyPI", (text) => ({ wanted: namesOf(requirements(text)) })],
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
