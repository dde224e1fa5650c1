/** The source files behind what a manifest or a command names. */

const BUILD_FOLDER = /^(dist|build|out|lib|esm|cjs)\//;
const SCRIPT_EXTENSION = /(\.d)?(\.(min|esm|cjs|umd))?\.[cm]?[jt]sx?$/;
const SOURCE_ENDINGS = [
  ".ts",
  ".tsx",
  ".mts",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
  "/index.ts",
  "/index.tsx",
  "/index.js",
];
const IMPORT_ROOTS = ["", "src/", "lib/"];

/** Built files are not in the repository; their sources are. A build adds folders, as in `dist/prod/index.js`. */
export function scriptFiles(target: string): string[] {
  const path = target.replace(/^\.?\//, "");
  const stem = path.replace(SCRIPT_EXTENSION, "");
  const below = BUILD_FOLDER.test(stem) ? stem.split("/").slice(1) : [];
  const tails = below.map((_, i) => below.slice(i).join("/"));
  const sources = [stem, ...tails.flatMap((tail) => [`src/${tail}`, `source/${tail}`, `lib/${tail}`, tail])]
    .flatMap((each) => SOURCE_ENDINGS.map((ending) => each + ending));
  return /^(dist|build|out)\//.test(path)
    ? [...sources.filter((each) => !each.startsWith(stem)), path]
    : [path, ...sources];
}

export function moduleFiles(module: string): string[] {
  const stem = module.replaceAll(".", "/");
  return IMPORT_ROOTS.flatMap((root) => [`${root}${stem}.py`, `${root}${stem}/__init__.py`]);
}

/** The files that a command may start, likeliest first: `node dist/main.js`, `uvicorn app.main:app`. */
export function launchedFiles(command: string): string[] {
  const words = command.split(/&&|;/).at(-1)!.split(/[\s"',[\]]+/);
  return words.flatMap((word, i) => {
    if (/^(-c|--config|-r|--require|--import)$/.test(words[i - 1] ?? "")) return [];
    if (/^[\w./-]+\.[cm]?[jt]sx?$|^(\.\/)?(dist|build)\/[\w/-]+$/.test(word)) return scriptFiles(word);
    if (/^[\w./-]+\.py$/.test(word)) return [word];
    if (words[i - 1] === "-m") return [...moduleFiles(`${word}.__main__`), ...moduleFiles(word)];
    const isServer = words.slice(0, i).some((each) => /(corn|daphne|granian|waitress-serve)$/.test(each));
    return isServer && /^[a-z_][\w.]*(:[a-z_]\w*(\(\))?|\.[aw]sgi)$/i.test(word)
      ? moduleFiles(word.split(":")[0])
      : [];
  });
}
