/** What the Cargo.toml files say: where each crate starts, and what it calls the others. */

import { lazy } from "../../base/collections.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { readCargoToml } from "../../manifests/cargo.ts";
import type { ProjectView } from "../../model/resolution.ts";
import {
  areSideBySide,
  cached,
  fileBeside,
  filesAbove,
  firstOf,
  manifestsOf,
  nearest,
} from "../resolving.ts";

const CONVENTIONAL_ROOT =
  /^(?:src\/(?:lib|main)|build|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

const asIdentifier = (name = "") => name.replaceAll("-", "_");

export type Crates = ReturnType<typeof cratesOf>;

export function cratesOf(project: ProjectView) {
  const read = manifestsOf(project, readCargoToml);
  const manifestsAbove = filesAbove(project, "Cargo.toml");
  const manifestsByLibrary = lazy(() =>
    Map.groupBy(project.filesNamed("Cargo.toml"), (manifest) => asIdentifier(read(manifest).library.name))
  );
  const declaredRoots = cached((manifest: string) =>
    read(manifest).targetPaths.map((path) => joinPath(folderOf(manifest), path))
  );

  /** The manifest of the crate that code in a folder knows by a name. */
  const manifestFor = cached((folder: string) =>
    cached((name: string): string | undefined => {
      const above = manifestsAbove(folder);
      const namesake = nearest(`${folder}/`, manifestsByLibrary().get(name) ?? []);
      // A library may have another name than its package.
      const aliases = [name, namesake && asIdentifier(read(namesake).name)];
      const entriesIn = (list: "dependencies" | "shared" | "patches", manifests: readonly string[]) =>
        manifests.flatMap((from) => read(from)[list].map((entry) => ({ ...entry, from })));
      const isWanted = ({ alias }: { alias: string }) => aliases.includes(asIdentifier(alias));
      const own = entriesIn("dependencies", above.slice(0, 1)).filter(isWanted);
      const declared = own.every((each) => each.isInherited)
        ? entriesIn("shared", above).filter(isWanted)
        : own;
      // A version means the registry, even beside a member of that name, unless a patch brings it home.
      const patches = entriesIn("patches", above).filter(({ name }) =>
        declared.some((each) => each.name === name)
      );
      const isItself = namesake === above[0] && own.length === 0;
      if (declared.length === 0 || isItself) return namesake;
      if (
        namesake && declared.every(({ folder }) => !folder) && areSideBySide(project, above[0], namesake)
      ) return namesake;
      return firstOf([...declared, ...patches], ({ from, folder }) =>
        folder && fileBeside(project, from, `${folder}/Cargo.toml`));
    })
  );

  return {
    /** Whether Cargo compiles this file as the top of a crate. */
    isRoot(path: string): boolean {
      const [manifest] = manifestsAbove(folderOf(path));
      if (manifest === undefined) return /(?:^|\/)(?:lib|main)\.rs$/.test(path);
      const relative = path.slice(manifest.length - "Cargo.toml".length);
      return CONVENTIONAL_ROOT.test(relative) || declaredRoots(manifest).includes(path);
    },

    /** The top file of the library that code in `fromPath` knows by this name. */
    libraryNamed(fromPath: string, name: string): string | undefined {
      const manifest = manifestFor(folderOf(manifestsAbove(folderOf(fromPath))[0] ?? fromPath))(name);
      return manifest && fileBeside(project, manifest, read(manifest).library.path);
    },
  };
}
