/** The registry of languages. Importing it loads no grammar. */

import { extensionOf } from "../model/paths.ts";
import { c, cpp } from "./c_family/mod.ts";
import { csharp } from "./csharp.ts";
import { javascript, tsx, typescript } from "./ecmascript/mod.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import type { Language } from "./language.ts";
import { python } from "./python/mod.ts";
import { rust } from "./rust/mod.ts";

export type { Language };

export const LANGUAGES: readonly Language[] = [
  python,
  javascript,
  typescript,
  tsx,
  go,
  rust,
  java,
  csharp,
  c,
  cpp,
];

const BY_ID = new Map(LANGUAGES.map((language) => [language.id, language]));
const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language] as const)),
);
const MANIFEST_TESTS = [...new Set(LANGUAGES.flatMap((language) => language.isManifest ?? []))];

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

export function languageById(id: string): Language | undefined {
  return BY_ID.get(id);
}

/** Whether some import resolver needs the text of this file. */
export function isManifestPath(path: string): boolean {
  return MANIFEST_TESTS.some((isManifest) => isManifest(path));
}
