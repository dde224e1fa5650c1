/**
 * Every rule of a language, in one module beside its query. This is their registry.
 * Importing it loads no grammar.
 * @module
 */

import { extensionOf, withoutExtension } from "../base/paths.ts";
import { LIMITS } from "../model/limits.ts";
import { isCodeLanguage, isTemplateLanguage } from "../model/tags.ts";
import { bash } from "./bash.ts";
import { c, cpp, objectiveC } from "./c_family/mod.ts";
import { csharp } from "./csharp.ts";
import { dart } from "./dart/mod.ts";
import { astro, svelte, vue } from "./ecmascript/components.ts";
import { javascript, tsx, typescript } from "./ecmascript/mod.ts";
import { elixir } from "./elixir/mod.ts";
import { go } from "./go.ts";
import { haskell } from "./haskell.ts";
import { java } from "./java.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua.ts";
import { markdown } from "./markdown.ts";
import { php } from "./php/mod.ts";
import { powershell } from "./powershell.ts";
import { python } from "./python/mod.ts";
import { notebook } from "./python/notebook.ts";
import { r } from "./r.ts";
import { ruby } from "./ruby/mod.ts";
import { rust } from "./rust/mod.ts";
import { scala } from "./scala.ts";
import { SCHEMAS } from "./schemas.ts";
import { solidity } from "./solidity.ts";
import { swift } from "./swift.ts";
import { TEMPLATES } from "./templates/mod.ts";
import { terraform } from "./terraform.ts";
import { zig } from "./zig.ts";

export type { Language };

export const LANGUAGES: readonly Language[] = [
  python,
  notebook,
  javascript,
  typescript,
  tsx,
  go,
  rust,
  java,
  csharp,
  c,
  cpp,
  objectiveC,
  ruby,
  php,
  kotlin,
  swift,
  scala,
  dart,
  elixir,
  lua,
  bash,
  zig,
  solidity,
  terraform,
  haskell,
  r,
  powershell,
  vue,
  svelte,
  astro,
  markdown,
];

const ALL = [...LANGUAGES, ...SCHEMAS, ...TEMPLATES];
const BY_ID = new Map(ALL.map((language) => [language.id, language]));
const BY_EXTENSION = new Map(
  ALL.flatMap((language) => language.extensions.map((extension) => [extension, language] as const)),
);
const LONGEST_SHEBANG = 256;
const MANIFEST_TESTS = [...new Set(LANGUAGES.flatMap((language) => language.isManifest ?? []))];

/** `configuredId` is the language that a config gives the file. */
export function languageOf(path: string, configuredId?: string): Language | undefined {
  if (configuredId !== undefined) return BY_ID.get(configuredId);
  const extension = extensionOf(path);
  return BY_EXTENSION.get(extensionOf(withoutExtension(path)) + extension) ?? BY_EXTENSION.get(extension);
}

export function isTemplatePath(path: string): boolean {
  return isTemplateLanguage(languageOf(path)?.id);
}

export function isCodePath(path: string): boolean {
  return isCodeLanguage(languageOf(path)?.id);
}

/** The language of a script, by the program that its `#!` line names. */
export function languageOfScript(text: string): Language | undefined {
  const program = /^#![ \t]*(?:\S*\/)?(?:env[ \t]+(?:-\S+[ \t]+)*)?([a-z]+)[\d.]*(?!\S)/.exec(
    text.slice(0, LONGEST_SHEBANG),
  )?.[1];
  return program === undefined
    ? undefined
    : LANGUAGES.find(({ interpreters }) => interpreters?.includes(program));
}

export function languageById(id: string): Language | undefined {
  return BY_ID.get(id);
}

/** A tsconfig that others extend, and an import map, may have any name. So these are known by their keys. */
export function isManifestText(text: string): boolean {
  return text.length <= LIMITS.manifestBytes && /^\s*(\{|\/[/*])/.test(text) &&
    /"(compilerOptions|extends|imports)"\s*:/.test(text);
}

/** Whether some import resolver needs the text of this file. */
export function isManifestPath(path: string): boolean {
  return MANIFEST_TESTS.some((isManifest) => isManifest(path));
}
