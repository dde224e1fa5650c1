import { fileNameOf } from "../base/paths.ts";
import { lineAt } from "../base/text.ts";
import { type DeclaredCommand, type Dependency, goalOfName, type ManifestReader, needs } from "./manifest.ts";

/** The arguments of each call of a command. */
function calls(text: string, command: string): string[][] {
  const pattern = new RegExp(`^[ \\t]*${command}[ \\t]*\\(((?:"[^"]*"|[^)"])*)\\)`, "gim");
  return [...text.matchAll(pattern)].map(([, body]) =>
    (body.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""))
  );
}

const isLiteral = (word?: string) => word !== undefined && !word.includes("${");

export const cmakeLists: ManifestReader = {
  ecosystem: "CMake",
  matches: /\/CMakeLists\.txt$/,
  read(file) {
    const text = file.text.replace(/("(?:\\.|[^"\\])*")|#\[(=*)\[[^]*?\]\2\]|#.*/g, "$1");
    const [project = []] = calls(text, "project");
    const after = (words: readonly string[], key: string) =>
      words.find((word, i) => words[i - 1] === key && isLiteral(word));
    const settings = calls(text, "set").flat();
    const test: DeclaredCommand[] = /\b(enable_testing|add_test|CTest)\b/i.test(text)
      ? [{ goal: "test", command: "ctest --test-dir build" }]
      : [];
    return {
      name: isLiteral(project[0]) ? project[0] : undefined,
      version: after(project, "VERSION"),
      description: after(project, "DESCRIPTION"),
      requires: [
        needs("CMake", after(calls(text, "cmake_minimum_required").flat(), "VERSION")),
        needs("C++", after(settings, "CMAKE_CXX_STANDARD")),
      ],
      dependencies: [
        ...calls(text, "find_package").map((words): Dependency => ({
          name: words[0],
          version: words[1]?.match(/^\d.*/)?.[0],
          scope: words.includes("REQUIRED") ? "runtime" : "optional",
        })),
        ...calls(text, "FetchContent_Declare").map((words): Dependency => ({
          name: words[0],
          version: after(words, "GIT_TAG"),
          scope: "build",
        })),
      ].filter(({ name }) => isLiteral(name)),
      tasks: [{ goal: "build", command: "cmake -B build && cmake --build build" }, ...test],
    };
  },
};

export const makefile: ManifestReader = {
  ecosystem: "Make",
  matches: /\/((GNU)?makefile|justfile)$/i,
  read({ path, text }) {
    const runner = /^justfile$/i.test(fileNameOf(path)) ? "just" : "make";
    const tasks = [...text.matchAll(/^([\w-]+)[ \t]*:(?!=)(.*)/gm)].flatMap((target): DeclaredCommand[] => {
      const goal = target[1] === "check" && runner === "make" ? "test" : goalOfName(target[1]);
      // `all: lint test` builds nothing.
      const needed = target[2].match(/\S+/g)?.map(goalOfName);
      if (goal === "build" && needed?.every((each) => each === "test" || each === "lint")) return [];
      return goal ? [{ goal, command: `${runner} ${target[1]}`, line: lineAt(text, target.index) }] : [];
    });
    return { tasks };
  },
};
