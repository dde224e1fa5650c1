/** What Nuxt and Vue's plugins bring into view with no import. */

import { lazy } from "../../base/collections.ts";
import { folderOf, isWithin, withoutExtension } from "../../base/paths.ts";
import { pascalCase, splitName } from "../../base/words.ts";
import type { ProjectView } from "../../model/resolution.ts";
import type { Import } from "../../model/tags.ts";
import { cached, childPath, filesAbove } from "../resolving.ts";

export const COMPONENTS = "#components";
const COMPOSABLE_FOLDERS = ["composables", "utils", "stores", "app/composables", "app/utils", "app/stores"];

export function componentImport(name: string, line: number, alias = name): Import {
  const names = [{ name: "default", alias }];
  return {
    specifier: `${COMPONENTS}/${name}`,
    names,
    line,
    reexport: false,
    deferred: true,
    form: "component",
  };
}

export function autoImportsIn(project: ProjectView) {
  const packagesAbove = filesAbove(project, "package.json");
  const nuxtAbove = filesAbove(project, "nuxt.config.ts", "nuxt.config.js");
  const components = lazy(() => project.paths.filter((path) => /(^|\/)components\/.*\.vue$/.test(path)));
  const componentsIn = cached((root: string) => {
    const own = components().filter((path) => isWithin(path, root));
    return [nameWithFolders, (path: string) => partsOf(path).at(-1)!].map((nameOf) =>
      Map.groupBy(own, (path) => pascalCase(nameOf(path)).toLowerCase())
    );
  });
  const modulesIn = cached((folder: string) =>
    project.filesIn(folder).filter((path) => /\.[jt]s$/.test(path))
  );
  const composablesIn = cached((root: string) =>
    COMPOSABLE_FOLDERS.flatMap((folder) => modulesIn(childPath(root, folder)))
  );
  return {
    /** The one file that a tag can mean. */
    component(folder: string, name: string): string | undefined {
      const tables = componentsIn(folderOf(packagesAbove(folder).at(0) ?? ""));
      const found = [name, name.replace(/^Lazy/, "")]
        .flatMap((each) => tables.map((table) => table.get(each.toLowerCase()))).find(Boolean);
      return found?.length === 1 ? found[0] : undefined;
    },
    composables(path: string): readonly string[] {
      const [config] = nuxtAbove(folderOf(path));
      if (!config) return [];
      const server = childPath(folderOf(config), "server");
      return isWithin(path, server) ? modulesIn(`${server}/utils`) : composablesIn(folderOf(config));
    },
  };
}

function partsOf(path: string): string[] {
  return withoutExtension(path).replace(/^(.*?\/)??components\/(global\/)?|\.(client|server|global)$/g, "")
    .replace(/\/index$/, "").split("/");
}

/** Nuxt names `shop/PriceTag.vue` ShopPriceTag, and leaves out the folders that a file's name repeats. */
function nameWithFolders(path: string): string {
  const parts = partsOf(path).map((part) => splitName(part).join("-")), name = parts.pop()!;
  const repeated = parts.findIndex((_, i) => `${name}-`.startsWith(`${parts.slice(i).join("-")}-`));
  return [...repeated < 0 ? parts : parts.slice(0, repeated), name].join("-");
}
