/** The tree that `mod` declarations make of a crate's files. */

import { lazy } from "../../base/collections.ts";
import { fileNameOf, folderOf, foldersUpFrom, joinPath, withoutExtension } from "../../base/paths.ts";
import type { ProjectView } from "../../model/resolution.ts";
import type { Import } from "../../model/tags.ts";
import { cached, childPath, firstOf } from "../resolving.ts";
import type { Crates } from "./crates.ts";

export function declaresModule({ form }: Import): boolean {
  return form === "mod" || form === "path";
}

export class Modules {
  constructor(private readonly project: ProjectView, private readonly crates: Crates) {}

  readonly #declarers = lazy(() => {
    const declarers = new Map<string, string>();
    for (const path of this.project.paths.filter((path) => path.endsWith(".rs"))) {
      for (const imported of this.project.importsOf(path).filter(declaresModule)) {
        const child = this.declaredBy(path, imported);
        if (child !== undefined && !declarers.has(child)) declarers.set(child, path);
      }
    }
    return declarers;
  });

  /** The file that a `mod` declaration loads. */
  declaredBy(path: string, { form, specifier }: Import): string | undefined {
    const relative = specifier.replaceAll("::", "/");
    // A file that `#[path]` loads keeps its modules beside it, so both folders are tried.
    const folders = [this.#folderOfChildren(path), folderOf(path)];
    if (form === "mod") return firstOf(folders, (folder) => this.#moduleAt(childPath(folder, relative)));
    return folders.reverse().map((folder) => joinPath(folder, specifier)).find((file) =>
      file && this.project.has(file)
    );
  }

  /** `name` may lead through inline modules, as `a::b` does. */
  childOf(path: string, name: string): string | undefined {
    const declaration = this.project.importsOf(path).find((imported) =>
      declaresModule(imported) && (imported.names[0]?.alias ?? imported.specifier) === name
    );
    return declaration && this.declaredBy(path, declaration);
  }

  /** The module by its place on disk, for when a macro holds the declaration. */
  undeclaredChildOf(path: string, name: string): string | undefined {
    if (this.project.defines(path, name)) return undefined;
    const child = this.#moduleAt(childPath(this.#folderOfChildren(path), name));
    return child === undefined || this.crates.isRoot(child) ? undefined : child;
  }

  parentOf(path: string): string | undefined {
    const declarer = this.#declarers().get(path);
    if (declarer !== undefined || this.crates.isRoot(path)) return declarer;
    return firstOf(
      foldersUpFrom(folderOf(path)),
      (folder) =>
        [`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => childPath(folder, name))]
          .find((file) => file !== path && this.project.has(file)),
    );
  }

  readonly rootOf = cached((path: string): string => {
    const climbed = new Set<string>();
    for (let at: string | undefined = path; at !== undefined && !climbed.has(at); at = this.parentOf(at)) {
      climbed.add(path = at);
    }
    return path;
  });

  #folderOfChildren(path: string): string {
    return fileNameOf(path) === "mod.rs" || this.crates.isRoot(path)
      ? folderOf(path)
      : withoutExtension(path);
  }

  #moduleAt(stem: string): string | undefined {
    return [`${stem}.rs`, `${stem}/mod.rs`].find((file) => this.project.has(file));
  }
}
