/**
 * Judges whether an import points inside the repository, from file names and a plain look at the text.
 * It shares no code with the resolvers, and errs towards "inside", so that they can fail it.
 */

import { fileNameOf, folderOf, withoutExtension } from "../lib/model/paths.ts";
import type { Repository, ResolvedImport } from "./imports_repository.ts";

/** In angle brackets these mean the system's ISO C or POSIX header, even where a file has the same name. */
const STANDARD_HEADERS = new Set(
  "assert ctype errno float inttypes limits locale math poll signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd"
    .split(" ").map((name) => `${name}.h`),
);

export function createJudge({ paths, read }: Repository): (resolved: ResolvedImport) => boolean {
  const ending = (suffix: string) => paths.filter((path) => path.endsWith(suffix));
  const declared = (suffix: string, pattern: RegExp) =>
    new Set(ending(suffix).flatMap((path) => pattern.exec(read(path))?.[1] ?? []));
  const tailsOf = (path: string) => path.split("/").map((_, index, parts) => parts.slice(index).join("/"));
  const startsWithOne = (names: Set<string>, specifier: string, separator: string) =>
    specifier.split(separator).some((_, index, parts) =>
      names.has(parts.slice(0, index + 1).join(separator))
    );

  const npmPackages = declared("package.json", /"name":\s*"([^"]+)"/);
  const goModules = declared("go.mod", /^module (\S+)/m);
  const crates = new Set(
    [...declared("Cargo.toml", /^name = "([^"]+)"/m)].map((name) => name.replaceAll("-", "_")),
  );
  const namespaces = declared(".cs", /^namespace ([\w.]+)/m);
  const javaFolders = new Set([...new Set(ending(".java").map(folderOf))].flatMap(tailsOf));
  const pathTails = new Set(paths.flatMap(tailsOf));
  const pythonPackages = new Set(ending("/__init__.py").map(folderOf));
  const pythonTops = new Set(
    [...pythonPackages, ...ending(".py").map(withoutExtension)]
      .filter((module) => !pythonPackages.has(folderOf(module))).map(fileNameOf),
  );

  return ({ from, language, imported: { specifier, form } }) => {
    switch (language.family) {
      case "ecmascript":
        return /^(?:\.|#|[@~]\/)/.test(specifier) || startsWithOne(npmPackages, specifier, "/");
      case "python":
        return specifier.startsWith(".") || pythonTops.has(specifier.split(".")[0]);
      case "go":
        return startsWithOne(goModules, specifier, "/");
      case "rust": {
        const first = specifier.split("::")[0];
        return form === "mod" || form === "path" || /^(?:crate|self|super)$/.test(first) ||
          crates.has(first) ||
          new RegExp(`\\bmod ${first.replace(/\W/g, "")}\\b`).test(read(from));
      }
      case "jvm":
        return javaFolders.has(specifier.replace(/\.[A-Z].*/, "").replaceAll(".", "/"));
      case "dotnet":
        return startsWithOne(namespaces, specifier, ".");
      case "c":
        return form !== "system" || (pathTails.has(specifier) && !STANDARD_HEADERS.has(specifier));
      default:
        throw new Error(`no judge for ${language.name}`);
    }
  };
}

export const JUDGED_FAMILIES = ["ecmascript", "python", "go", "rust", "jvm", "dotnet", "c"];
