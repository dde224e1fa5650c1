import { lazy } from "../../base/collections.ts";
import { fileNameOf, folderOf, joinPath } from "../../base/paths.ts";
import { memberTest } from "../../manifests/members.ts";
import {
  type NpmPackage,
  originOf,
  readDenoJson,
  readLernaJson,
  readPackageJson,
  readPnpmWorkspace,
} from "../../manifests/npm.ts";
import type { ProjectView } from "../../model/resolution.ts";
import { areSideBySide, cached, childPath, filesAbove, firstOf, manifestsOf, nearest } from "../resolving.ts";
import { targetsOf } from "./patterns.ts";
import { probeFile, probeIndex } from "./probe.ts";

const PACKAGE_MANIFESTS = ["package.json", "deno.json", "deno.jsonc"];
const BUILD_FOLDER = /^(?:\.\/)?(?:(?:dist|build|out|lib|esm?|cjs|types)\/)(?:(?:esm?|cjs|mjs|types|src)\/)?/;

export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

interface InPackage {
  readonly manifest: string;
  readonly subpath: string;
}

/** The packages of the repository, which import each other, and themselves, by name. */
export class Packages {
  /** Any file but a package.json is read as Deno's configuration or import map. */
  readonly read: (path: string) => NpmPackage;
  readonly above: (folder: string) => readonly string[];
  readonly #workspacesAbove: (folder: string) => readonly ((member: string) => boolean)[];

  constructor(private readonly project: ProjectView) {
    const [npm, deno] = [readPackageJson, readDenoJson].map((read) => manifestsOf(project, read));
    const [pnpm, lerna] = [readPnpmWorkspace, readLernaJson].map((read) => manifestsOf(project, read));
    this.read = (path) => (fileNameOf(path) === "package.json" ? npm : deno)(path);
    this.above = filesAbove(project, ...PACKAGE_MANIFESTS);
    const listsAbove = filesAbove(project, ...PACKAGE_MANIFESTS, "pnpm-workspace.yaml", "lerna.json");
    const membersOf = (path: string) =>
      path.endsWith(".yaml")
        ? pnpm(path)
        : path.endsWith("lerna.json")
        ? lerna(path)
        : this.read(path).members;
    const testOf = cached((path: string) => cached(memberTest(path, membersOf(path))));
    this.#workspacesAbove = (folder) => listsAbove(folder).map(testOf);
  }

  readonly #manifestsByName = lazy(() =>
    Map.groupBy(
      PACKAGE_MANIFESTS.flatMap((name) => this.project.filesNamed(name)),
      (path) => this.read(path).name,
    )
  );

  /** A peer's range says only what would do, so any other entry wins. */
  readonly #dependenciesOf = cached((manifest: string) =>
    new Map(
      this.read(manifest).dependencies.toSorted((a, b) => +(b.scope === "peer") - +(a.scope === "peer"))
        .map((each) => [each.name, each]),
    )
  );

  /** The nearest manifest that depends on a package. */
  declaring(folder: string, name: string): string | undefined {
    return this.above(folder).find((manifest) => this.#dependenciesOf(manifest).has(name));
  }

  /** Splits `@scope/name/sub` into the manifest of that package, if it is the repository's, and the subpath. */
  find(folder: string, specifier: string): InPackage | undefined {
    const name = packageNameOf(specifier), manifest = this.#manifestOf(folder, name);
    return manifest === undefined ? undefined : { manifest, subpath: specifier.slice(name.length + 1) };
  }

  #manifestOf(folder: string, written: string): string | undefined {
    const [own] = this.above(folder), declaring = this.declaring(folder, written);
    if (own && this.read(own).name === written && this.read(own).json.exports) return own;
    const origin = declaring ? originOf(this.#dependenciesOf(declaring).get(written)!) : undefined;
    const named = this.#manifestsByName().get(origin?.name ?? written) ?? [],
      from = childPath(folder, "index");
    if (origin?.folder !== undefined) {
      const path = joinPath(folderOf(declaring!), origin.folder, "package.json");
      // What is linked may be a build or an archive, which is made from the package of that name.
      return path === undefined || this.project.has(path) ? path : nearest(from, named) ?? path;
    }
    const listed = named.filter((path) =>
      this.#workspacesAbove(folder).some((lists) => lists(folderOf(path)))
    );
    if (!origin || origin.protocol === "workspace") return nearest(from, listed) ?? nearest(from, named);
    // A range means the registry, unless a workspace lists the folder. An alias or a URL always does.
    if (!/^(catalog|)$/.test(origin.protocol ?? "")) return undefined;
    return nearest(from, listed) ?? named.find((path) => areSideBySide(this.project, declaring!, path));
  }

  /** The paths in a package that a subpath may mean. `mainsOf` gives those of the package as a whole. */
  targetsIn({ manifest, subpath }: InPackage, mainsOf: (declared: NpmPackage) => string[]): string[] {
    const declared = this.read(manifest);
    return subpath === ""
      ? [...targetsOf(declared.exports, "."), ...mainsOf(declared), "."]
      : [...targetsOf(declared.exports, `./${subpath}`), subpath];
  }

  entryOf(found: InPackage, suffixes?: readonly string[]): string | undefined {
    const targets = this.targetsIn(found, ({ mains }) => mains).map((each) => each === "." ? "index" : each);
    return this.sourceOf(folderOf(found.manifest), targets, suffixes);
  }

  /** The first target that exists. A manifest names built files, so their sources are tried as well. */
  sourceOf(folder: string, targets: readonly string[], suffixes?: readonly string[]): string | undefined {
    const unbuilt = (target: string) => target.replace(BUILD_FOLDER, "").replace(/(?:\.d)?\.[cm]?[jt]s$/, "");
    const probe = (...parts: string[]) => {
      const path = joinPath(folder, ...parts);
      return path === undefined
        ? undefined
        : probeFile(this.project, path, suffixes) ?? probeIndex(this.project, path, suffixes);
    };
    const isDeclaration = (target: string) => Number(/\.d\.[cm]?ts$/.test(target));
    const ordered = targets.toSorted((a, b) => isDeclaration(a) - isDeclaration(b));
    return firstOf(
      ordered,
      (target) => probe(target) ?? probe("src", unbuilt(target)) ?? probe(unbuilt(target)),
    );
  }
}
