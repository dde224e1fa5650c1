/** Judges for the languages that import a file by its path. */

import { fileNameOf } from "../../lib/base/paths.ts";
import { type Judges, startsWithOne } from "./survey.ts";

/** In angle brackets these mean the system's ISO C or POSIX header, even where a file has the same name. */
const STANDARD_HEADERS = new Set(
  "assert ctype errno float inttypes limits locale math poll signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd"
    .split(" ").map((name) => `${name}.h`),
);
/** These mean Ruby's own library, even where a file has the same name. */
const STANDARD_RUBY = new Set(
  "base64 date digest erb json logger pathname set socket tempfile time timeout uri yaml zlib".split(" "),
);

export const JUDGES_BY_PATH: Judges = {
  ecmascript(survey) {
    const packages = survey.declared("package.json", /"name":\s*"([^"]+)"/);
    return ({ imported: { specifier } }) =>
      /^(?:\.|#|[@~]\/|\$lib\b)/.test(specifier) || startsWithOne(packages, specifier, "/");
  },

  c(survey) {
    // `<Shop/Cart.h>` names a header of the pod Shop, in whichever folder.
    const pods = survey.declared(".podspec", /\.name\s*=\s*["'](\w+)/);
    return ({ imported: { specifier, form } }) =>
      form !== "system" || (survey.pathTails.has(specifier) && !STANDARD_HEADERS.has(specifier)) ||
      startsWithOne(pods, specifier, "/");
  },

  ruby: ({ pathTails }) => ({ imported: { specifier, form } }) =>
    form === "relative" || specifier.startsWith(".") ||
    (pathTails.has(specifier.replace(/(?:\.rb)?$/, ".rb")) && !STANDARD_RUBY.has(specifier)),

  dart(survey) {
    const packages = survey.declared("pubspec.yaml", /^name: (\w+)/m);
    return ({ imported: { specifier } }) =>
      !specifier.includes(":") || packages.has(/^package:(\w+)/.exec(specifier)?.[1] ?? "");
  },

  lua(survey) {
    const tops = new Set(
      survey.filesEnding(".lua").map((path) => /^(?:lua\/|src\/)?([^/.]*)/.exec(path)![1]),
    );
    return ({ imported: { specifier } }) => tops.has(specifier.split(/[./]/)[0]);
  },

  shell: ({ pathTails }) => ({ imported: { specifier } }) =>
    !/^[/~]/.test(specifier) && ["", ".bash"].some((ending) => pathTails.has(fileNameOf(specifier) + ending)),

  zig(survey) {
    const modules = survey.declared("build.zig", /addModule\("([^"]+)"/g)
      .union(survey.declared("build.zig", /b\.path\("[^"]*?(\w+)\.zig"/g));
    return ({ imported: { specifier } }) => /\.(?:zig|zon)$/.test(specifier) || modules.has(specifier);
  },

  // Whatever a remapping makes of the first two segments, the rest is the end of a path.
  solidity: ({ pathTails }) => ({ imported: { specifier } }) =>
    specifier.startsWith(".") || pathTails.has(specifier.replace(/^(?:@[^/]+\/)?[^/]+\//, "")),
};
