import { fileNameOf } from "../../base/paths.ts";
import { lineFinder } from "../../base/text.ts";
import { fileKindOf } from "../../secrets/files.ts";
import { treeOf } from "../../secrets/formats/mod.ts";
import type { Setting as Entry } from "../../secrets/formats/tree.ts";
import type { Code } from "../code.ts";
import type { SettingUse } from "./in_code.ts";

const PLACEHOLDER = /(?<!\$)\$\{(\w+)[-:?}]/dg;
const LOOKUP = /\b(?:env\(|ENV\[|ENV\.fetch\()["'](\w+)/dg;
/** The keys below which variables are listed. */
const VARIABLES = /^(env|environment|environmentVariables|variables|args|php)$/;

/** By a file's name: the lines that set a variable in a format that is made of lines, and how a value reads one. */
const FORMATS: readonly { readonly files: RegExp; readonly sets?: RegExp; readonly reads?: RegExp }[] = [
  { files: /^\.?env([._-]|$)|\.env([._-]|$)/, sets: /^(?:export )?(\w+)=/dgm },
  {
    files: /^(docker|container)file|\.dockerfile$/,
    sets: /(?:^(?:ENV|ARG) +|(?<=^ENV (?:.*\\\n)*.*)\s(?=\w+=))(\w+)/dgm,
  },
  { files: /^makefile$/, sets: /\bexport (\w+) ?[:?]?=/dg },
  { files: /compose.*\.ya?ml$|^application.*\.(properties|ya?ml)$/, reads: PLACEHOLDER },
  { files: /\.(prisma|erb|haml|slim|blade\.php|ya?ml)$/, reads: LOOKUP },
  { files: /^(phpunit\.xml|launchsettings\.json$|fly\.toml$)/ },
];

export function formatOf(path: string): (typeof FORMATS)[number] | undefined {
  return FORMATS.find(({ files }) => files.test(fileNameOf(path).toLowerCase()));
}

export async function settingsInConfig(code: Code, file: number): Promise<SettingUse[]> {
  const { path } = code.graph.files[file], { sets, reads } = formatOf(path)!;
  const written = await code.textOf(file) ?? "", lineOf = lineFinder(written);
  const text = written.replace(
    /(?<=^|\s)(#(?!\{)|\/\/ ).*|<%#.*?%>/g,
    (comment) => " ".repeat(comment.length),
  );
  const matched = (pattern: RegExp | undefined, isSet: boolean) =>
    pattern
      ? Array.from(
        text.matchAll(pattern),
        ({ 1: name, indices }) => ({ name, file, line: lineOf(indices![1]![0]), isSet }),
      )
      : [];
  const setIn = ({ key, children = [] }: Entry): SettingUse[] =>
    children.flatMap((child) => {
      // `A: 1`, `- A=1`, or `name: A` beside a value.
      const { span, at = span?.[0] } = child.children?.find((each) => each.key === "name") ?? child;
      const name = /^[A-Z]/.test(child.key) ? child.key : span && written.slice(...span).split("=")[0];
      return VARIABLES.test(key) && name && at !== undefined
        ? { name, file, line: lineOf(at), isSet: true }
        : setIn(child);
    });
  const { settings } = await treeOf(written, fileKindOf(path)?.syntax ?? "lines");
  const set = [...settings.flatMap(setIn), ...matched(sets, true)],
    passedOn = new Set(set.map(({ name, line }) => `${name} ${line}`));
  // `A: ${A}` only passes it on.
  return [...set, ...matched(reads, false).filter(({ name, line }) => !passedOn.has(`${name} ${line}`))];
}
