import { isBuiltin } from "node:module";
import { lazy } from "../../base/collections.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/paths.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import { cached, childPath, filesAbove, firstOf, moduleNamesIn, resolvedTo } from "../resolving.ts";
import { isBundlerConfig, readAliases } from "./aliases.ts";
import { autoImportsIn, COMPONENTS } from "./auto_imports.ts";
import { packageNameOf, Packages } from "./packages.ts";
import { RELATIVE, targetsOf } from "./patterns.ts";
import { probeFile, probeIndex } from "./probe.ts";
import { TsConfigs } from "./tsconfig.ts";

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
  const packages = new Packages(project), tsConfigs = new TsConfigs(project, packages);
  const tsConfigsAbove = filesAbove(project, "tsconfig.json", "jsconfig.json");
  const denoConfigsAbove = filesAbove(project, "deno.json", "deno.jsonc");
  const packagesAbove = filesAbove(project, "package.json");
  const autoImports = autoImportsIn(project);

  /** Finds files under one setting of `moduleSuffixes`. */
  const finderFor = cached((suffixes: readonly string[] | undefined) => {
    function folderEntry(folder: string): string | undefined {
      const manifest = childPath(folder, "package.json");
      return (project.has(manifest) ? packages.entryOf({ manifest, subpath: "" }, suffixes) : undefined) ??
        probeIndex(project, folder, suffixes);
    }
    const moduleAt = cached((path: string | undefined) =>
      path === undefined ? undefined : probeFile(project, path, suffixes) ?? folderEntry(path)
    );
    return { folderEntry, moduleAt };
  });
  const { moduleAt } = finderFor(undefined);

  function byImportMap(configPath: string, specifier: string): string | undefined {
    const { importMap } = packages.read(configPath);
    const mapPath = importMap === undefined ? configPath : joinPath(folderOf(configPath), importMap);
    if (mapPath === undefined) return undefined;
    const targets = targetsOf(packages.read(mapPath).imports, specifier).filter((to) => RELATIVE.test(to));
    return firstOf(targets, (target) => moduleAt(joinPath(folderOf(mapPath), target)));
  }

  /** The targets of a `#name`: files of the package, or other packages. */
  function importTargets(folder: string, specifier: string): string[] {
    const [own] = packagesAbove(folder);
    return own && specifier.startsWith("#") ? targetsOf(packages.read(own).imports, specifier) : [];
  }

  function byPackage(folder: string, specifier: string, suffixes?: readonly string[]): string | undefined {
    const byName = (name: string) => {
      const found = packages.find(folder, name);
      return found && packages.entryOf(found, suffixes);
    };
    const [own] = packagesAbove(folder);
    if (own === undefined) return byName(specifier);
    const inPackage = (targets: string[]) => packages.sourceOf(folderOf(own), targets, suffixes);
    const { files = [], names = [] } = Object.groupBy(
      importTargets(folder, specifier),
      (to) => RELATIVE.test(to) ? "files" : "names",
    );
    return inPackage(files) ?? firstOf([...names, specifier], byName) ??
      inPackage(targetsOf(CONVENTIONAL_ALIASES, specifier));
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
      (target) => moduleAt(joinPath(bundlerRootOf(config), target)) ?? byPackage(folderOf(config), target),
    );
  }

  /** An import that is nowhere in the repository, and is no dependency either, may go through an unread alias. */
  function reportUnreadAliases(folder: string, specifier: string): undefined {
    const unread = bundlersAbove(folder).filter((config) => !aliasesIn(config).isComplete);
    if (unread.length === 0 || /:|^#components/.test(specifier) || isBuiltin(specifier)) return;
    if (packages.declaring(folder, packageNameOf(specifier))) return;
    for (const config of unread) project.report(config, COMPUTED_ALIAS);
  }

  const resolverIn = cached((folder: string) => {
    const configs = tsConfigsAbove(folder), [config] = configs;
    const suffixes = config ? tsConfigs.suffixesOf(config) : undefined, finder = finderFor(suffixes);
    return cached((written: string): string | undefined => {
      // Bundlers take options after a question mark.
      const specifier = written.split("?", 1)[0];
      if (RELATIVE.test(specifier)) {
        const path = joinPath(folder, specifier);
        if (path === undefined) return undefined;
        const find = /(?:^|\/)\.{0,2}$/.test(specifier) ? finder.folderEntry : finder.moduleAt;
        return find(path) ?? firstOf(config ? tsConfigs.twinsOf(config, path) : [], find);
      }
      const component = specifier.startsWith(`${COMPONENTS}/`) &&
        autoImports.component(folder, specifier.slice(COMPONENTS.length + 1));
      if (component) return component;
      return firstOf(denoConfigsAbove(folder), (each) => byImportMap(each, specifier)) ??
        firstOf(configs.flatMap((each) => tsConfigs.candidates(each, specifier)), finder.moduleAt) ??
        firstOf(bundlersAbove(folder), (each) => byAlias(each, specifier)) ??
        byPackage(folder, specifier, suffixes) ?? reportUnreadAliases(folder, specifier);
    });
  });

  const hasModuleNamed = moduleNamesIn(project);

  /** A name that no manifest lists may be an alias that only a bundler knows. */
  function isLibrary(fromPath: string, specifier: string): boolean {
    if (/^[a-z]+:/.test(specifier) || isBuiltin(specifier)) return true;
    const name = packageNameOf(specifier), folder = folderOf(fromPath);
    const targets = importTargets(folder, specifier);
    if (targets.length > 0) return targets.every((to) => !to.startsWith("#") && isLibrary(fromPath, to));
    if (!/^@?\w/.test(name) || packages.find(folder, specifier)) return false;
    const isListed = packages.declaring(folder, name) !== undefined ||
      denoConfigsAbove(folder).some((config) => Object.hasOwn(packages.read(config).imports, name));
    return isListed || (name === specifier && !hasModuleNamed(name));
  }

  return {
    resolve: (fromPath, { specifier }) => resolvedTo(resolverIn(folderOf(fromPath))(specifier)),
    isLibrary,
    siblings: autoImports.composables,
  };
}
