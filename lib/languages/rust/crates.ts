/** What the Cargo.toml files say: where each crate starts, and what it calls the others. */

import { lazy } from "../../base/collections.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/paths.ts";
import type { ProjectView } from "../../model/resolution.ts";
import { listOf, readToml, stringOf, stringsOf, type Table, tableOf } from "../manifests.ts";
import { cached, childPath, firstOf, nearest } from "../resolving.ts";

const TARGET_TABLES = ["lib", "bin", "test", "example", "bench"];
const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];
const CONVENTIONAL_ROOT =
  /^(?:src\/(?:lib|main)|build|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

const asIdentifier = (name: string) => name.replaceAll("-", "_");

export class Crates {
  constructor(private readonly project: ProjectView) {}

  readonly #read = cached((manifest: string) => readToml(this.project, manifest));

  readonly #manifestsAbove = cached((folder: string) =>
    foldersUpFrom(folder).map((above) => childPath(above, "Cargo.toml")).filter((path) =>
      this.project.has(path)
    )
  );

  readonly #declaredRoots = cached((manifest: string) =>
    TARGET_TABLES.flatMap((table) => listOf(this.#read(manifest)[table]))
      .flatMap((target) => stringsOf(tableOf(target).path))
      .map((path) => joinPath(folderOf(manifest), path))
  );

  readonly #manifestsByCrate = lazy(() =>
    Map.groupBy(this.project.filesNamed("Cargo.toml"), (manifest) => {
      const table = this.#read(manifest);
      return asIdentifier(stringOf(tableOf(table, "lib").name ?? tableOf(table, "package").name) ?? "");
    })
  );

  readonly #dependenciesOf = cached((manifest: string) => {
    const own = this.#read(manifest);
    const sections = [tableOf(own, "workspace"), own, ...Object.values(tableOf(own, "target"))];
    return new Map<string, Table>(
      sections.flatMap((section) =>
        DEPENDENCY_TABLES.flatMap((table) => Object.entries(tableOf(section, table)))
      )
        .map(([name, dependency]) => [asIdentifier(name), tableOf(dependency)]),
    );
  });

  /** Whether Cargo compiles this file as the top of a crate. */
  isRoot(path: string): boolean {
    const manifest = this.#manifestsAbove(folderOf(path)).at(0);
    if (manifest === undefined) return /(?:^|\/)(?:lib|main)\.rs$/.test(path);
    const relative = path.slice(manifest.length - "Cargo.toml".length);
    return CONVENTIONAL_ROOT.test(relative) || this.#declaredRoots(manifest).includes(path);
  }

  /** The top file of the library that code in `fromPath` knows by this name. */
  libraryNamed(fromPath: string, name: string): string | undefined {
    // The manifests above are the crate's own and that of its workspace, where it may inherit the entry.
    const manifest = firstOf(this.#manifestsAbove(folderOf(fromPath)), (above) => {
      const folder = stringOf(this.#dependenciesOf(above).get(name)?.path);
      return folder === undefined ? undefined : joinPath(folderOf(above), folder, "Cargo.toml");
    }) ?? nearest(fromPath, this.#manifestsByCrate().get(name) ?? []);
    if (manifest === undefined) return undefined;
    const path = joinPath(
      folderOf(manifest),
      stringOf(tableOf(this.#read(manifest), "lib").path) ?? "src/lib.rs",
    );
    return path !== undefined && this.project.has(path) ? path : undefined;
  }
}
