import { folderOf, isWithin, joinPath } from "../../base/paths.ts";
import { readTsConfig } from "../../manifests/tsconfig.ts";
import type { Table } from "../../manifests/values.ts";
import type { ProjectView } from "../../model/resolution.ts";
import { cached, manifestsOf } from "../resolving.ts";
import type { Packages } from "./packages.ts";
import { RELATIVE, targetsOf } from "./patterns.ts";

/** The options that bear on imports, with folders relative to the repository's root. */
interface Options {
  baseUrl?: string;
  paths?: { readonly table: Table; readonly folder: string };
  rootDirs?: readonly string[];
  moduleSuffixes?: readonly string[];
}

/** Follows tsconfig.json and jsconfig.json files to those that they extend and refer to. */
export class TsConfigs {
  readonly #read: (path: string) => ReturnType<typeof readTsConfig>;

  constructor(private readonly project: ProjectView, private readonly packages: Packages) {
    this.#read = manifestsOf(project, readTsConfig);
  }

  /** The paths that a bare specifier may stand for, best first. */
  candidates(config: string, specifier: string): string[] {
    return this.#projectsOf(config).flatMap(({ baseUrl, paths }) => [
      ...paths
        ? targetsOf(paths.table, specifier).map((to) => inConfig(config, baseUrl ?? paths.folder, to))
        : [],
      baseUrl === undefined ? undefined : joinPath(baseUrl, specifier),
    ]).filter((path) => path !== undefined);
  }

  /** The same place in the other `rootDirs`, which count as one folder. */
  twinsOf(config: string, path: string): string[] {
    return this.#projectsOf(config).flatMap(({ rootDirs = [] }) => {
      const [own] = rootDirs.filter((root) => isWithin(path, root)).sort((a, b) => b.length - a.length);
      return own === undefined
        ? []
        : rootDirs.flatMap((root) => joinPath(root, path.slice(own.length)) ?? []);
    });
  }

  suffixesOf(config: string): readonly string[] | undefined {
    return this.#projectsOf(config).find((options) => options.moduleSuffixes)?.moduleSuffixes;
  }

  /** A solution file, as Vite writes, keeps its options in the configurations that it refers to. */
  readonly #projectsOf = cached((path: string): Options[] => {
    const referred = this.#read(path).references.flatMap((target) => this.#locate(path, `./${target}`) ?? [])
      .filter((other) => folderOf(other) === folderOf(path));
    return [path, ...referred].map((config) => this.#optionsOf(config, config, new Set()));
  });

  #optionsOf(path: string, config: string, seen: Set<string>): Options {
    if (seen.has(path)) return {};
    seen.add(path);
    const { extends: bases, baseUrl, paths, rootDirs, moduleSuffixes } = this.#read(path);
    const options: Options = {}, folder = folderOf(path);
    for (const base of bases.flatMap((specifier) => this.#locate(path, specifier) ?? [])) {
      Object.assign(options, this.#optionsOf(base, config, seen));
    }
    if (baseUrl !== undefined) options.baseUrl = inConfig(config, folder, baseUrl);
    if (paths) options.paths = { table: paths, folder };
    if (rootDirs) options.rootDirs = rootDirs.flatMap((root) => inConfig(config, folder, root) ?? []);
    if (moduleSuffixes) options.moduleSuffixes = moduleSuffixes;
    return options;
  }

  /** The file that an `extends` or `references` entry names. */
  #locate(fromPath: string, specifier: string): string | undefined {
    const found = RELATIVE.test(specifier) ? undefined : this.packages.find(folderOf(fromPath), specifier);
    const targets = found ? this.packages.targetsIn(found, ({ tsconfig }) => tsconfig) : [specifier];
    return targets.flatMap((target) => [target, `${target}.json`, `${target}/tsconfig.json`])
      .map((target) => joinPath(folderOf(found?.manifest ?? fromPath), target))
      // A package's `exports` may lead to code as well.
      .find((path) => path !== undefined && !/\.[cm]?[jt]s$/.test(path) && this.project.has(path));
  }
}

function inConfig(config: string, folder: string, target: string): string | undefined {
  const rest = target.replace(/^\$\{configDir\}/, "");
  return joinPath(rest === target ? folder : folderOf(config), rest);
}
