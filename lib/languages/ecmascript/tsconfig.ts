import { folderOf, joinPath } from "../../base/paths.ts";
import { listOf, stringOf, stringsOf, type Table, tableOf } from "../manifests.ts";
import { cached } from "../resolving.ts";
import { targetsOf } from "./patterns.ts";

/** The options that bear on imports, with folders relative to the repository's root. */
interface Options {
  baseUrl?: string;
  paths?: { readonly table: Table; readonly folder: string };
}

/** Reads tsconfig.json and jsconfig.json files, with those that they extend and refer to. */
export class TsConfigs {
  constructor(
    private readonly read: (path: string) => Table,
    /** Finds the file that an `extends` or `references` entry names. */
    private readonly locate: (fromPath: string, specifier: string) => string | undefined,
  ) {}

  /** The paths that a bare specifier may stand for, best first. */
  candidates(configPath: string, specifier: string): string[] {
    return this.#projectsOf(configPath).flatMap(({ baseUrl, paths }) => [
      ...paths
        ? targetsOf(paths.table, specifier).map((target) =>
          inConfig(configPath, baseUrl ?? paths.folder, target)
        )
        : [],
      baseUrl === undefined ? undefined : joinPath(baseUrl, specifier),
    ]).filter((path) => path !== undefined);
  }

  /** A solution file, as Vite writes, keeps its options in the configurations that it refers to. */
  readonly #projectsOf = cached((path: string): Options[] => {
    const referred = listOf(this.read(path).references)
      .flatMap((reference) => stringsOf(tableOf(reference).path))
      .flatMap((target) => this.locate(path, `./${target}`) ?? [])
      .filter((other) => folderOf(other) === folderOf(path));
    return [path, ...referred].map((config) => this.#optionsOf(config, new Set()));
  });

  #optionsOf(path: string, seen: Set<string>): Options {
    if (seen.has(path)) return {};
    seen.add(path);
    const config = this.read(path);
    const options: Options = {};
    for (const base of stringsOf(config.extends).flatMap((specifier) => this.locate(path, specifier) ?? [])) {
      Object.assign(options, this.#optionsOf(base, seen));
    }
    const own = tableOf(config.compilerOptions);
    const baseUrl = stringOf(own.baseUrl);
    if (baseUrl !== undefined) options.baseUrl = joinPath(folderOf(path), baseUrl);
    if (own.paths !== undefined) options.paths = { table: tableOf(own.paths), folder: folderOf(path) };
    return options;
  }
}

function inConfig(configPath: string, folder: string, target: string): string | undefined {
  const rest = target.replace(/^\$\{configDir\}/, "");
  return joinPath(rest === target ? folder : folderOf(configPath), rest);
}
