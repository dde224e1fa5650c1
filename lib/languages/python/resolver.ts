import { lazy } from "../../base/collections.ts";
import { folderOf, foldersUpFrom, isWithin, joinPath } from "../../base/paths.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import { PYTHON_PROJECTS, type PythonProject } from "../../manifests/python.ts";
import {
  cached,
  childPath,
  firstOf,
  manifestsOf,
  moduleNamesIn,
  nearestBy,
  UNRESOLVED,
} from "../resolving.ts";

/** Those whose names projects often give to modules of their own. */
const STANDARD_MODULES = new Set(
  "abc ast code collections dataclasses enum http io json logging os pathlib random re string sys time types typing unittest warnings"
    .split(" "),
);
const MODULE_ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];

export function createPythonResolver(project: ProjectView): ImportResolver {
  const moduleAt = cached((stem: string) =>
    MODULE_ENDINGS.map((ending) => (stem + ending).replace(/^\//, "")).find((path) => project.has(path))
  );
  const isPackage = (folder: string) => project.has(childPath(folder, "__init__.py"));

  /** The folders that a script in `folder` is likely to have on its path. No package is one. */
  const rootsAbove = cached((folder: string) =>
    foldersUpFrom(folder).filter((above) => above === "" || !isPackage(above))
      .flatMap((above) => [above, childPath(above, "src")])
  );

  /** What any file can import once a project is installed: its folder, its `src`, and the folders that it names. */
  const installed = lazy(() =>
    Object.entries(PYTHON_PROJECTS).flatMap(([fileName, reader]) => {
      const read = manifestsOf<PythonProject>(project, reader);
      return project.filesNamed(fileName).flatMap((path) =>
        [["", ""], ["", "src"], ...read(path).packageFolders].map(([name, folder]) => ({
          prefix: name.replaceAll(".", "/"),
          folder: joinPath(folderOf(path), folder),
        }))
      );
    }).sort((a, b) => b.prefix.length - a.prefix.length)
  );

  /** The folders that hold a top-level package, by its name. */
  const packageRoots = lazy(() => {
    const packages = project.filesNamed("__init__.py").map(folderOf)
      .filter((folder) =>
        folder !== "" && !foldersUpFrom(folderOf(folder)).some((up) => up && isPackage(up))
      );
    return Map.groupBy(packages, (folder) => folder.slice(folder.lastIndexOf("/") + 1));
  });

  const distantStems = cached((relative: string) => {
    const packages = packageRoots().get(relative.split("/")[0]) ?? [];
    const stems = installed().flatMap(({ prefix, folder }) =>
      folder !== undefined && isWithin(relative, prefix)
        ? joinPath(folder, relative.slice(prefix.length))!
        : []
    );
    return [...new Set([...stems, ...packages.map((folder) => childPath(folderOf(folder), relative))])];
  });

  const hasModuleNamed = moduleNamesIn(project, (path) => path.endsWith(".py"));

  return {
    // A script may have put any folder on its path.
    isLibrary: (_, specifier) => {
      const [top] = specifier.split(".");
      return top !== "" && (!hasModuleNamed(top) || STANDARD_MODULES.has(top));
    },
    resolve(fromPath, { specifier, names }) {
      /** `from package import name` takes a submodule where there is one, and else a name in the package. */
      function filesAt(stem: string | undefined): string[] | undefined {
        if (stem === undefined) return undefined;
        const own = moduleAt(stem);
        const files = names.length === 0 ? [own] : names.map(({ name }) => {
          if (own !== undefined && (name === "*" || project.defines(own, name))) return own;
          return moduleAt(childPath(stem, name)) ?? own;
        });
        const found = [...new Set(files)].filter((file) => file !== undefined);
        return found.length > 0 ? found : undefined;
      }

      const dots = specifier.length - specifier.replace(/^\.+/, "").length;
      const relative = specifier.slice(dots).replaceAll(".", "/");
      const folder = folderOf(fromPath);
      if (dots > 0) return { files: filesAt(joinPath(folder, "../".repeat(dots - 1), relative)) ?? [] };

      const files = firstOf(rootsAbove(folder), (root) => {
        const stem = childPath(root, relative);
        // `import json` in a script named json.py means the other one.
        return moduleAt(stem) === fromPath ? undefined : filesAt(stem);
      }) ?? nearestBy(
        fromPath,
        distantStems(relative).flatMap((stem) => {
          const found = filesAt(stem);
          return found === undefined || found[0] === fromPath ? [] : [found];
        }),
        (found) => found[0],
      );
      return files === undefined ? UNRESOLVED : { files };
    },
  };
}
