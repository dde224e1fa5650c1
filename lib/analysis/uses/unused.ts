/** The definitions and files that no line uses or mentions. Where in doubt, it lists nothing. */

import { fileNameOf, withoutExtension } from "../../base/paths.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import { neighboursOf } from "../../graph/edges.ts";
import type { References } from "../../graph/references.ts";
import { type DefinitionKind, isCodeLanguage } from "../../model/tags.ts";
import { accountFor } from "./account.ts";
import { isCalledFromOutside } from "./outside_callers.ts";
import { linesWithSpellings, linesWithWord, type Texts } from "./word_lines.ts";

export interface Unused {
  readonly name: string;
  readonly kind: DefinitionKind | "file";
  readonly path: string;
  readonly line: number;
}

/** `isPublished` tells what a package offers to others. */
export async function findUnused(
  references: References,
  texts: Texts,
  isPublished: (id: DefinitionId) => boolean,
): Promise<Unused[]> {
  const { graph } = references, found: Unused[] = [];
  for (const [file, { path, role, languageId, parsed }] of graph.files.entries()) {
    if (role !== "source" || !isCodeLanguage(languageId) || parsed.problem) continue;
    const users = neighboursOf(graph.dependents, file), usage = graph.usageOf(file, users);
    const unused = new Set<number>();
    for (let definition = 0; definition < parsed.definitionCount; definition++) {
      const id = { file, definition };
      const { startLine, endLine } = parsed.definitions[definition];
      const isNamedHere = parsed.uses.linesOf(parsed.nameHashOf(definition)).some((line) =>
        line < startLine || line > endLine
      );
      if (isNamedHere || usage.has(parsed.keyOf(definition)) || isPublished(id)) continue;
      if (await isUnused(references, texts, id)) unused.add(definition);
    }
    if (unused.size === 0) continue;
    const isWhole = users.length === 0 &&
      parsed.definitions.every(({ parent }, i) => parent >= 0 || unused.has(i));
    if (isWhole && await isNeverNamed(texts, file)) {
      found.push({ name: fileNameOf(path), kind: "file", path, line: 1 });
    } else {
      for (const definition of unused) {
        const { kind, line, parent } = parsed.definitions[definition];
        if (!unused.has(parent)) found.push({ name: nameOf(graph, { file, definition }), kind, path, line });
      }
    }
  }
  return found;
}

/** Whether every line with its name is its own, or is shown to mean something else. */
export async function isUnused(references: References, texts: Texts, id: DefinitionId): Promise<boolean> {
  const { graph } = references, { parsed } = graph.files[id.file];
  const { name, startLine, endLine } = parsed.definitions[id.definition];
  if (await isCalledFromOutside(graph, texts, id)) return false;
  const isElsewhere = ({ file, line }: { file: number; line: number }) =>
    file !== id.file || line < startLine || line > endLine;
  const { lines, unsearched } = await linesWithWord(texts, name), others = lines.filter(isElsewhere);
  if (unsearched.some((file) => graph.files[file].role === "source")) return false;
  // A member may stand in for its namesake in another type.
  if (others.length > 0 && parsed.ownerHashOf(id.definition) !== 0) return false;
  if ((await references.to(id, texts.signal)).some(isElsewhere)) return false;
  const { possible, mentions } = await accountFor(references, name, others, [id], texts.signal);
  return possible.length + mentions.length === 0;
}

async function isNeverNamed(texts: Texts, file: number): Promise<boolean> {
  const { lines } = await linesWithSpellings(texts, withoutExtension(fileNameOf(texts.files[file].path)));
  return lines.every((each) => each.file === file);
}
