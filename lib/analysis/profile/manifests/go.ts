import { type Dependency, type ManifestReader, needs } from "./manifest.ts";

/** The arguments of each `keyword` directive, whether alone or in a block. */
function directives(text: string, keyword: string): string[] {
  const pattern = new RegExp(`^[ \\t]*${keyword}(?:[ \\t]*\\(([^]*?)^[ \\t]*\\)|[ \\t]+([^(\\n].*))`, "gm");
  return [...text.matchAll(pattern)].flatMap(([, block, single]) => (block ?? single).split("\n"))
    .map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("//"));
}

const firstWord = (line = "") => line.split(/\s/)[0].replaceAll('"', "");

export const goMod: ManifestReader = {
  ecosystem: "Go",
  matches: /\/go\.mod$/,
  read({ text }) {
    const name = firstWord(directives(text, "module")[0]);
    if (!name) throw new Error("not a valid go.mod (no module line)");
    if ((text.match(/^\w+ *\(\s*$/gm)?.length ?? 0) > (text.match(/^[ \t]*\)/gm)?.length ?? 0)) {
      throw new Error("not a valid go.mod (a block is not closed)");
    }
    return {
      name,
      requires: [needs("Go", firstWord(directives(text, "go")[0]))],
      dependencies: directives(text, "require").filter((line) => !/\/\/\s*indirect/.test(line))
        .map((line): Dependency => ({
          name: firstWord(line),
          version: line.split(/\s+/)[1],
          scope: "runtime",
        })),
      tasks: [{ goal: "build", command: "go build ./..." }, { goal: "test", command: "go test ./..." }],
    };
  },
};

export const goWork: ManifestReader = {
  ecosystem: "Go",
  matches: /\/go\.work$/,
  read: ({ text }) => ({ members: directives(text, "use").map(firstWord) }),
};
