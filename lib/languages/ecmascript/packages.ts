import { lazy } from "../../base/collections.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import type { ProjectView } from "../../model/resolution.ts";
import { stringOf, stringsOf, type Table, tableOf } from "../manifests.ts";
import { firstOf, nearest } from "../resolving.ts";
import { targetsOf } from "./patterns.ts";
import { probeFile, probeIndex } from "./probe.ts";

export const PACKAGE_MANIFESTS = ["package.json", "deno.json", "deno.jsonc"];
const ENTRY_FIELDS = ["source", "module", "main", "types", "typings"];
const BUILD_FOLDER = /^(?:\.\/)?(?:(?:dist|build|out|lib|esm?|cjs|types)\/)(?:(?:esm?|cjs|mjs|types|src)\/)?/;

export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** The packages of the repository, which import each other, and themselves, by name. */
export class Packages {
  constructor(private readonly project: ProjectView, private readonly read: (path: string) => Table) {}

  readonly #manifestsByName = lazy(() =>
    Map.groupBy(
      PACKAGE_MANIFESTS.flatMap((name) => this.project.filesNamed(name)),
      (path) => stringOf(this.read(path).name),
    )
  );

  /** Splits `@scope/name/sub` into the manifest of that package and the subpath. */
  find(fromPath: string, specifier: string): { manifest: string; subpath: string } | undefined {
    const name = packageNameOf(specifier);
    const manifest = nearest(fromPath, this.#manifestsByName().get(name) ?? []);
    return manifest === undefined ? undefined : { manifest, subpath: specifier.slice(name.length + 1) };
  }

  entryOf(manifestPath: string, subpath: string): string | undefined {
    const manifest = this.read(manifestPath);
    const hasSubpaths = Object.keys(tableOf(manifest.exports)).some((key) => key.startsWith("."));
    const exports = hasSubpaths ? tableOf(manifest.exports) : { ".": manifest.exports };
    const targets = subpath === ""
      ? [...targetsOf(exports, "."), ...ENTRY_FIELDS.flatMap((field) => stringsOf(manifest[field])), "index"]
      : [...targetsOf(exports, `./${subpath}`), subpath];
    return this.sourceOf(folderOf(manifestPath), targets);
  }

  /** The first target that exists. A manifest names built files, so their sources are tried as well. */
  sourceOf(folder: string, targets: readonly string[]): string | undefined {
    const unbuilt = (target: string) => target.replace(BUILD_FOLDER, "").replace(/(?:\.d)?\.[cm]?[jt]s$/, "");
    const probe = (...parts: string[]) => {
      const path = joinPath(folder, ...parts);
      return path === undefined ? undefined : probeFile(this.project, path) ?? probeIndex(this.project, path);
    };
    const isDeclaration = (target: string) => Number(/\.d\.[cm]?ts$/.test(target));
    const ordered = targets.toSorted((a, b) => isDeclaration(a) - isDeclaration(b));
    return firstOf(
      ordered,
      (target) => probe(target) ?? probe("src", unbuilt(target)) ?? probe(unbuilt(target)),
    );
  }
}
