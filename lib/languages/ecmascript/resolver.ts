import { isBuiltin } from "node:module";
import { lazy } from "../../base/collections.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/paths.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import { readJson, stringOf, tableOf } from "../manifests.ts";
import { cached, childPath, firstOf, moduleNamesIn, resolvedTo } from "../resolving.ts";
import { isBundlerConfig, readAliases } from "./aliases.ts";
import { packageNameOf, Packages } from "./packages.ts";
import { targetsOf } from "./patterns.ts";
import { probeFile, probeIndex } from "./probe.ts";
import { TsConfigs } from "./tsconfig.ts";

const RELATIVE = /^\.\.?(?:\/|$)/;
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const COMPUTED_ALIAS =
  "an alias here is computed or is a pattern, and the file is never run, so imports through it do not resolve. " +
  "Repeat it under `paths` in tsconfig.json or jsconfig.json.";
/** Aliases for the source folder that frameworks set up in files which are code, or are generated. */
const CONVENTIONAL_ALIASES = {
  "@/*": ["src/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  "$lib": "src/lib",
  "$lib/*": "src/lib/*",
};

/** The three languages of the family share one resolver, so that each manifest is read once. */
const resolvers = new WeakMap<ProjectView, ImportResolver>();

export function createEcmascriptResolver(project: ProjectView): ImportResolver {
  const resolver = resolvers.get(project) ?? buildResolver(project);
  resolvers.set(project, resolver);
  return resolver;
}

function buildResolver(project: ProjectView): ImportResolver {
  const read = cached((path: string) => readJson(project, path));
  const packages = new Packages(project, read);
  const tsConfigs = new TsConfigs(read, locateConfig);

  function locateConfig(fromPath: string, specifier: string): string | undefined {
    const inPackage = RELATIVE.test(specifier) ? undefined : packages.find(fromPath, specifier);
    const path = joinPath(folderOf(inPackage?.manifest ?? fromPath), inPackage?.subpath ?? specifier);
    if (path === undefined) return undefined;
    return [path, `${path}.json`, childPath(path, "tsconfig.json")].find((file) => project.has(file));
  }

  /** The files with one of these names in a folder or above it, nearest first. */
  const findAbove = (...names: string[]) =>
    cached((folder: string) =>
      foldersUpFrom(folder).flatMap((above) => names.map((name) => childPath(above, name)))
        .filter((path) => project.has(path))
    );
  const tsConfigsAbove = findAbove("tsconfig.json", "jsconfig.json");
  const denoConfigsAbove = findAbove("deno.json", "deno.jsonc");
  const packagesAbove = findAbove("package.json");

  function folderEntry(folder: string): string | undefined {
    const manifest = childPath(folder, "package.json");
    return (project.has(manifest) ? packages.entryOf(manifest, "") : undefined) ??
      probeIndex(project, folder);
  }

  const moduleAt = cached((path: string | undefined) =>
    path === undefined ? undefined : probeFile(project, path) ?? folderEntry(path)
  );

  function byImportMap(configPath: string, specifier: string): string | undefined {
    const separate = stringOf(read(configPath).importMap);
    const mapPath = separate === undefined ? configPath : joinPath(folderOf(configPath), separate);
    if (mapPath === undefined) return undefined;
    const targets = targetsOf(tableOf(read(mapPath).imports), specifier).filter((to) => RELATIVE.test(to));
    return firstOf(targets, (target) => moduleAt(joinPath(folderOf(mapPath), target)));
  }

  function byPackage(fromPath: string, specifier: string): string | undefined {
    const found = packages.find(fromPath, specifier);
    if (found !== undefined) return packages.entryOf(found.manifest, found.subpath);
    const own = packagesAbove(folderOf(fromPath)).at(0);
    if (own === undefined) return undefined;
    const table = specifier.startsWith("#") ? tableOf(read(own).imports) : CONVENTIONAL_ALIASES;
    return packages.sourceOf(folderOf(own), targetsOf(table, specifier));
  }

  /** A bundler's configuration holds for its whole package, even from a folder such as `config/`. */
  const bundlerRootOf = (config: string) => folderOf(packagesAbove(folderOf(config)).at(0) ?? config);
  const bundlersByRoot = lazy(() => Map.groupBy(project.paths.filter(isBundlerConfig), bundlerRootOf));
  const bundlersAbove = cached((folder: string) =>
    foldersUpFrom(folder).flatMap((above) => bundlersByRoot().get(above) ?? [])
  );
  const aliasesIn = cached((config: string) =>
    readAliases(project.manifest(config) ?? "", folderOf(config).slice(bundlerRootOf(config).length))
  );

  function byAlias(config: string, specifier: string): string | undefined {
    return firstOf(
      targetsOf(aliasesIn(config).table, specifier),
      (target) => moduleAt(joinPath(bundlerRootOf(config), target)) ?? byPackage(config, target),
    );
  }

  /** An import that is nowhere in the repository, and is no dependency either, may go through an unread alias. */
  function reportUnreadAliases(folder: string, specifier: string): undefined {
    const unread = bundlersAbove(folder).filter((config) => !aliasesIn(config).isComplete);
    if (unread.length === 0 || specifier.includes(":") || isBuiltin(specifier)) return;
    const name = packageNameOf(specifier);
    const isDependency = packagesAbove(folder).some((manifest) =>
      DEPENDENCY_FIELDS.some((field) => Object.hasOwn(tableOf(read(manifest), field), name))
    );
    if (!isDependency) { for (const config of unread) project.report(config, COMPUTED_ALIAS); }
  }

  const resolverIn = cached((folder: string) =>
    cached((written: string): string | undefined => {
      // Bundlers take options after a question mark.
      const specifier = written.split("?", 1)[0];
      if (RELATIVE.test(specifier)) {
        const path = joinPath(folder, specifier);
        return path !== undefined && /(?:^|\/)\.{0,2}$/.test(specifier) ? folderEntry(path) : moduleAt(path);
      }
      return firstOf(denoConfigsAbove(folder), (config) => byImportMap(config, specifier)) ??
        firstOf(tsConfigsAbove(folder), (config) =>
          firstOf(tsConfigs.candidates(config, specifier), moduleAt)) ??
        firstOf(bundlersAbove(folder), (config) =>
          byAlias(config, specifier)) ??
        byPackage(childPath(folder, "index"), specifier) ?? reportUnreadAliases(folder, specifier);
    })
  );

  const hasModuleNamed = moduleNamesIn(project);

  /** A name that no manifest lists may be an alias that only a bundler knows. */
  function isLibrary(fromPath: string, specifier: string): boolean {
    if (/^[a-z]+:/.test(specifier) || isBuiltin(specifier)) return true;
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/"),
      folder = folderOf(fromPath);
    if (!/^@?\w/.test(name) || packages.find(fromPath, specifier)) return false;
    const isListed = [...packagesAbove(folder), ...denoConfigsAbove(folder)].some((manifest) =>
      [...DEPENDENCY_FIELDS, "imports"].some((table) => Object.hasOwn(tableOf(read(manifest), table), name))
    );
    return isListed || (name === specifier && !hasModuleNamed(name));
  }

  return {
    resolve: (fromPath, { specifier }) => resolvedTo(resolverIn(folderOf(fromPath))(specifier)),
    isLibrary,
  };
}
