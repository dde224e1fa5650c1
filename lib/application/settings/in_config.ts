import { fileNameOf } from "../../base/paths.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { hitsIn } from "../scan.ts";
import type { SettingUse } from "./in_code.ts";

const NAME = "(?<name>[A-Z][A-Z0-9_]+)";
const pattern = (source: string) => new RegExp(source, "dgm");
const PLACEHOLDER = pattern(String.raw`(?<!\$)\$\{${NAME}[-:?}]`);

/** By a file's name: what sets a variable there, and what reads one. */
const KINDS: readonly { readonly files: RegExp; readonly sets?: RegExp; readonly reads?: RegExp }[] = [
  { files: /^\.?env([._-]|$)|\.env([._-]|$)/, sets: pattern(String.raw`^(?:export )?${NAME}=`) },
  {
    files: /^(docker|container)file|\.dockerfile$/,
    sets: pattern(String.raw`(?:^(?:ENV|ARG) +|(?<=^ENV (?:.*\\\n)*.*)\s(?=\w+=))${NAME}\b`),
  },
  { files: /\.(ba)?sh$|^makefile$/, sets: pattern(String.raw`\bexport ${NAME} ?[:?]?=`) },
  { files: /compose.*\.ya?ml$|^application.*\.(properties|ya?ml)$/, reads: PLACEHOLDER },
  { files: /\.(prisma|erb|ya?ml)$/, reads: pattern(String.raw`\b(?:env\(|ENV\[|ENV\.fetch\()["']${NAME}`) },
];

export function isSettingsFile({ path }: IndexedFile): boolean {
  return KINDS.some(({ files }) => files.test(fileNameOf(path).toLowerCase()));
}

export function settingsInConfig(text: string, { path }: IndexedFile): SettingUse[] {
  const name = fileNameOf(path).toLowerCase();
  const found = (wanted: RegExp | undefined, isSet: boolean) =>
    wanted
      ? Array.from(hitsIn(text, wanted), ({ line, groups }) => ({ name: groups.name, line, isSet }))
      : [];
  const sets = /\.ya?ml$/.test(name) ? setInYaml(text) : [];
  const others = KINDS.filter(({ files }) => files.test(name)).flatMap((
    { sets, reads },
  ) => [...found(sets, true), ...found(reads, false)]);
  // `A: ${A}` only passes it on.
  return [
    ...sets,
    ...others.filter(({ name, line }) => !sets.some((each) => each.name === name && each.line === line)),
  ];
}

const BLOCK = /^(\s*(?:- )?)(environment|env|variables|args):\s*(&\S+\s*)?(#.*)?$/;
const ENTRY = new RegExp(String.raw`^\s*(?:- (?:name: )?)?["']?${NAME}["']?\s*(?:[:=]|$)`);

/** Line by line, since a template or an unknown tag would stop a parser. */
function setInYaml(text: string): SettingUse[] {
  let depth: number | undefined;
  return text.split("\n").flatMap((line, i) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const indent = /^\s*(- )?/.exec(line)![0].length;
    if (depth !== undefined && indent <= depth) depth = undefined;
    const name = depth === undefined ? undefined : ENTRY.exec(line)?.groups?.name;
    depth ??= BLOCK.exec(line)?.[1].length;
    return name ? [{ name, line: i + 1, isSet: true }] : [];
  });
}
