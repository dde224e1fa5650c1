/** The command that runs just some tests, for the usual runners. */

import { fileNameOf, folderOf, joinPath, withoutExtension } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import { type IndexedFile, indexOfPath } from "../../index/indexed_file.ts";
import type { TestToRun } from "./tests_to_run.ts";

export interface TestCommand {
  /** Where to run it. */
  readonly folder: string;
  readonly command: string;
}

/** A test file, by its path below the runner's folder. Without names, all its tests are meant. */
interface Chosen {
  readonly path: string;
  readonly names: readonly string[];
  readonly lines: readonly number[];
}

interface Runner {
  readonly files: RegExp;
  /** Its folder is the nearest one above the test that has one of these files. */
  readonly markers: readonly string[];
  /** Where several runners share a marker: whether this is the one, by the test's imports or else the marker's text. */
  readonly package?: string;
  words(tests: readonly Chosen[]): string[];
}

const MOST_FILES = 6;
const MOST_NAMES = 8;

const pathsOf = (tests: readonly Chosen[]) => tests.map(({ path }) => path);
const stemOf = (path: string) => withoutExtension(fileNameOf(path));
const lastPart = (name: string) => name.slice(name.lastIndexOf(".") + 1);
/** One word for each test, or else for its file. */
const each = (
  tests: readonly Chosen[],
  ofName: (path: string, name: string) => string,
  ofFile = (path: string) => path,
) =>
  tests.flatMap(({ path, names }) =>
    names.length > 0 ? names.map((name) => ofName(path, name)) : [ofFile(path)]
  );
/** A filter by name holds for all files, so it is given only when each has names. */
const filter = (tests: readonly Chosen[], flag: string, around = (pattern: string) => pattern) =>
  tests.every(({ names }) => names.length > 0)
    ? [
      flag,
      around(
        [...new Set(tests.flatMap(({ names }) => names))].map((name) =>
          name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
        ).join("|"),
      ),
    ]
    : [];
const moduleOf = (path: string) => withoutExtension(path).replaceAll("/", ".");
const SCRIPT = /\.[cm]?[jt]sx?$/;
const node = (name: string, words: Runner["words"]): Runner => ({
  files: SCRIPT,
  markers: ["package.json"],
  package: name,
  words,
});

const RUNNERS: readonly Runner[] = [
  { files: /\.py$/, markers: ["pytest.ini"], words: pytest },
  {
    files: /\.py$/,
    markers: ["manage.py"],
    words: (tests) => [
      "python",
      "manage.py",
      "test",
      ...each(tests, (path, name) => `${moduleOf(path)}.${name}`, moduleOf),
    ],
  },
  { files: /\.py$/, markers: ["pyproject.toml", "setup.py", "setup.cfg", "tox.ini"], words: pytest },
  {
    files: /\.go$/,
    markers: ["go.mod"],
    words: (
      tests,
    ) => [
      "go",
      "test",
      ...new Set(tests.map(({ path }) => `./${folderOf(path)}`)),
      ...filter(tests, "-run", (names) => `^(${names})$`),
    ],
  },
  {
    files: /\.rs$/,
    markers: ["Cargo.toml"],
    words: (
      tests,
    ) => [
      "cargo",
      "test",
      ...tests.every(({ path }) => /^tests\/[^/]+$/.test(path))
        ? tests.flatMap(({ path }) => ["--test", stemOf(path)])
        : [],
    ],
  },
  node(
    "@playwright/test",
    (tests) => ["npx", "playwright", "test", ...pathsOf(tests), ...filter(tests, "-g")],
  ),
  node(
    "node:test",
    (tests) => ["node", "--test", ...filter(tests, "--test-name-pattern"), ...pathsOf(tests)],
  ),
  node("vitest", (tests) => ["npx", "vitest", "run", ...pathsOf(tests), ...filter(tests, "-t")]),
  node("jest", (tests) => ["npx", "jest", ...pathsOf(tests), ...filter(tests, "-t")]),
  node("mocha", (tests) => ["npx", "mocha", ...pathsOf(tests), ...filter(tests, "-g")]),
  {
    files: SCRIPT,
    markers: ["deno.json", "deno.jsonc"],
    words: (
      tests,
    ) => ["deno", "test", "-A", ...pathsOf(tests), ...filter(tests, "--filter", (names) => `/${names}/`)],
  },
  {
    files: /\.(java|kt)$/,
    markers: ["pom.xml"],
    words: (tests) => [
      "mvn",
      "test",
      `-Dtest=${each(tests, (path, name) => `${stemOf(path)}#${lastPart(name)}`, stemOf)}`,
    ],
  },
  {
    files: /\.(java|kt)$/,
    markers: ["build.gradle", "build.gradle.kts"],
    words: (
      tests,
    ) => [
      "gradle",
      "test",
      ...each(tests, (path, name) => `*${stemOf(path)}*.${lastPart(name)}`, (path) => `*${stemOf(path)}`)
        .flatMap((word) => ["--tests", word]),
    ],
  },
  {
    files: /\.cs$/,
    markers: [],
    words: (tests) => [
      "dotnet",
      "test",
      "--filter",
      each(tests, (path, name) => `${stemOf(path)}.${lastPart(name)}`, stemOf).join("|"),
    ],
  },
  {
    files: /_spec\.rb$/,
    markers: ["Gemfile"],
    words: (
      tests,
    ) => ["bundle", "exec", "rspec", ...tests.map(({ path, lines }) => [path, ...lines].join(":"))],
  },
  {
    files: /_test\.rb$/,
    markers: ["bin/rails"],
    words: (tests) => ["bin/rails", "test", ...tests.map(({ path, lines }) => [path, ...lines].join(":"))],
  },
  {
    files: /\.php$/,
    markers: ["phpunit.xml", "phpunit.xml.dist"],
    words: (tests) => ["vendor/bin/phpunit", ...pathsOf(tests)],
  },
];

function pytest(tests: readonly Chosen[]): string[] {
  return ["pytest", ...each(tests, (path, name) => `${path}::${name.replaceAll(".", "::")}`)];
}

/** For the likeliest tests. One whose runner is not known gets none. */
export function testCommands(files: readonly IndexedFile[], tests: readonly TestToRun[]): TestCommand[] {
  const likely = tests.filter(({ confidence, functions }, i) =>
    confidence === "high" || functions || (i === 0 && confidence !== "low")
  );
  const chosen = likely.slice(0, MOST_FILES).flatMap(({ path, functions = [] }) => {
    const home = runnerOf(files, files[indexOfPath(files, path)]),
      few = functions.length <= MOST_NAMES ? functions : [];
    if (!home) return [];
    // A file's name must not be taken for a flag.
    const below = path.slice(home.folder ? home.folder.length + 1 : 0).replace(/^-/, "./-");
    return [{ ...home, path: below, names: few.map(({ name }) => name), lines: few.map(({ line }) => line) }];
  });
  return Array.from(
    Map.groupBy(chosen, ({ runner, folder }) => `${RUNNERS.indexOf(runner)} ${folder}`).values(),
    (own) => ({
      folder: own[0].folder || ".",
      command: own[0].runner.words(own).map(shellWord).join(" "),
    }),
  );
}

function runnerOf(
  files: readonly IndexedFile[],
  { path, parsed }: IndexedFile,
): { runner: Runner; folder: string } | undefined {
  const fitting = RUNNERS.filter((runner) => runner.files.test(path));
  const imported = fitting.find((runner) =>
    parsed.imports.some(({ specifier }) => specifier === runner.package)
  );
  for (let folder = folderOf(path);; folder = folderOf(folder)) {
    const runner = (imported ? [imported] : fitting).find(({ markers, package: name }) =>
      markers.length === 0 ? folder === "" : markers.some((marker) => {
        const found = files[indexOfPath(files, joinPath(folder, marker)!)];
        // Playwright's tests always import it, and lie beside those of another runner.
        return found &&
          (!name || imported || (!name.includes("/") && found.parsed.terms.has(hashName(name))));
      })
    );
    if (runner || folder === "") return runner && { runner, folder };
  }
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
