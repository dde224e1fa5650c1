import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import { fileBeside, nearest, resolvedTo, searchByEnding } from "../resolving.ts";

/** Projects reuse these names for their own headers, and for stand-ins on other platforms. */
const PLATFORM_HEADER = new RegExp(
  "^(?:(?:sys|linux|net|netinet|arpa|asm|mach)/.*|std\\w+\\.h|[a-z_]+|(?:" +
    "assert|complex|ctype|dirent|dlfcn|endian|errno|error|fcntl|features|float|getopt|glob|inttypes|io|" +
    "limits|locale|malloc|math|memory|poll|process|pthread|regex|sched|search|semaphore|setjmp|signal|" +
    "string|strings|syslog|termios|threads|time|unistd|wchar|windows)\\.h)$",
);

/** The build writes `config.h` from `config.h.in`, and only the latter is in the repository. */
const TEMPLATE_ENDINGS = [".in", ".cmake", ".cmake.in"];

const FRAMEWORK_HEADER = /^([A-Z]\w*)\/([^/]+\.h)$/;

/** The include path is in the build's flags, so a header is found by how its own path ends. */
export function createIncludeResolver(project: ProjectView): ImportResolver {
  const endingWith = searchByEnding(project);

  return {
    resolve(fromPath, imported) {
      const specifier = imported.specifier.replaceAll("\\", "/");
      const isSystem = imported.form === "system";
      const beside = isSystem ? undefined : fileBeside(project, fromPath, specifier);
      if (beside !== undefined) return resolvedTo(beside);

      let candidates = endingWith(specifier).filter((path) => path !== fromPath);
      if (isSystem && PLATFORM_HEADER.test(specifier)) {
        // Only a kernel or a C library has these in its own top-level `include`.
        candidates = candidates.filter((path) => path === `include/${specifier}`);
      }
      if (candidates.length === 0 && !isSystem) {
        candidates = TEMPLATE_ENDINGS.flatMap((ending) => endingWith(specifier + ending));
      }
      if (candidates.length === 0) {
        // Xcode gathers a framework's headers from any folder. A framework has a header of its own name.
        const [, framework, header] = FRAMEWORK_HEADER.exec(specifier) ?? [];
        if (framework && endingWith(`${framework}.h`).length > 0) {
          candidates = endingWith(header).filter((path) => path !== fromPath);
        }
      }
      return resolvedTo(nearest(fromPath, candidates));
    },
  };
}
