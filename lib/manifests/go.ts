import { type ManifestReader, needs } from "./manifest.ts";

const OTHER_DIRECTIVE = /^(toolchain|godebug|exclude|retract|tool|ignore)$/;

export interface GoModule {
  name?: string;
  go?: string;
  readonly required: { name: string; version: string; isIndirect: boolean }[];
  /** By `name`, or by `name version`. A replacement without a version is a folder. */
  readonly replaced: Map<string, { target: string; version?: string }>;
  /** The folders that a go.work uses. */
  readonly members: string[];
  /** The numbers of the lines that are not understood. */
  readonly faults: number[];
  /** The directive whose block is never closed. */
  openBlock?: string;
}

/** A go.mod or a go.work. */
export function readGoModule(text: string): GoModule {
  const module: GoModule = { required: [], replaced: new Map(), members: [], faults: [] };
  for (const [at, line] of text.split("\n").entries()) {
    const tokens = line.replace(/\/\/.*/, "").match(/"[^"]*"|`[^`]*`|=>|[()]|[^\s()]+/g) ?? [];
    const words = tokens.map((token) => token.replace(/["`]/g, ""));
    const verb = module.openBlock ?? words.shift()!, arrow = words.indexOf("=>");
    if (tokens.length === 0) continue;
    if (words.at(-1) === ")" && words.length <= 2) module.openBlock = undefined;
    else if (words[0] === "(" && words.length === 1) module.openBlock = verb;
    else if (verb === "module") module.name = words[0];
    else if (verb === "use") module.members.push(...words.filter((word) => !"()".includes(word)));
    else if (verb === "go" && words.length === 1) module.go = words[0];
    else if (verb === "require" && words.length === 2) {
      module.required.push({ name: words[0], version: words[1], isIndirect: /\/\/\s*indirect/.test(line) });
    } else if (verb === "replace" && arrow > 0 && arrow < words.length - 1) {
      module.replaced.set(words.slice(0, arrow).join(" "), {
        target: words[arrow + 1],
        version: words[arrow + 2],
      });
    } else if (!OTHER_DIRECTIVE.test(verb)) module.faults.push(at + 1);
  }
  return module;
}

export const goMod: ManifestReader = {
  ecosystem: "Go",
  matches: /\/go\.(mod|work)$/,
  read({ path, text }) {
    const { name, go, required, members, openBlock } = readGoModule(text);
    if (path.endsWith(".work")) return { members };
    if (!name) throw new Error("not a valid go.mod (no module line)");
    if (openBlock) throw new Error("not a valid go.mod (a block is not closed)");
    return {
      name,
      requires: [needs("Go", go)],
      dependencies: required.flatMap((each) => each.isIndirect ? [] : { ...each, scope: "runtime" }),
      tasks: [{ goal: "build", command: "go build ./..." }, { goal: "test", command: "go test ./..." }],
    };
  },
};
