import { addTo } from "../base/collections.ts";
import { folderOf } from "../base/paths.ts";
import { HASH_SEED, hashName, hashStep } from "../base/words.ts";
import type { UseForm } from "../index/packed/uses.ts";
import { isCodeLanguage, isTemplateLanguage } from "../model/tags.ts";
import type { Modules, ResolvedImport } from "./modules.ts";
import { mayNameFiles } from "./named_files.ts";
import { FileView, type LinkEvidence, MOST_PACKAGE_FILES_SCANNED } from "./file_view.ts";

/** What one file depends on. */
export interface FileLinks {
  /** Differs when its imports lead elsewhere. */
  readonly resolution: number;
  /** The definitions that it uses, as parallel lists: the file, `ParsedFile.keyOf`, and the weight of use. */
  readonly symbolFiles: Int32Array;
  readonly symbolKeys: Int32Array;
  readonly symbolWeights: Float32Array;
  /** The other files that it uses or imports, ascending, and how much. */
  readonly targets: Int32Array;
  readonly weights: Float32Array;
  /** The files that it imports, renders or names by a dotted path. Of a whole package, these are the files whose names it uses. */
  readonly imports: readonly ImportLink[];
}

export interface ImportLink {
  readonly file: number;
  readonly line: number;
  readonly deferred: boolean;
}

const CONFIDENCE: Record<LinkEvidence, number> = {
  "same file": 1,
  "import": 1,
  "same package": 0.9,
  "member of a used type": 0.5,
  "name only": 0.2,
};
/** `x.get()` is as likely to be a library's method as the repository's. */
const COMMON_MEMBER_CONFIDENCE = 0.15;
const IMPORT_WEIGHT = 0.5;

const NO_LINKS: FileLinks = {
  resolution: 0,
  symbolFiles: new Int32Array(0),
  symbolKeys: new Int32Array(0),
  symbolWeights: new Float32Array(0),
  targets: new Int32Array(0),
  weights: new Float32Array(0),
  imports: [],
};

export function linkFile(modules: Modules, file: number): FileLinks {
  const { parsed, languageId } = modules.files[file];
  const usesNames = isCodeLanguage(languageId) || isTemplateLanguage(languageId);
  if (!usesNames && !mayNameFiles(modules.files[file])) return NO_LINKS;
  const scope = new FileView(modules, file);
  const symbolFiles: number[] = [];
  const symbolKeys: number[] = [];
  const symbolWeights: number[] = [];
  const useOfFile = new Map<number, number>();
  const importedByUse = new Set<number>();
  const { uses } = parsed;

  for (const nameHash of uses.keys()) {
    if (!scope.mayBind(nameHash)) continue;
    const counts = new Map<UseForm, number>();
    for (const { form } of uses.of(nameHash)) addTo(counts, form);
    const firstRow = symbolFiles.length;
    for (const [form, count] of counts) {
      const binding = scope.bind(nameHash, form);
      if (!binding) continue;
      const { symbols, evidence } = binding;
      for (const symbol of symbols) {
        const target = modules.symbols.file[symbol];
        const isCommon = evidence === "member of a used type" && !modules.symbols.isCompound(symbol);
        const confidence = (isCommon ? COMMON_MEMBER_CONFIDENCE : CONFIDENCE[evidence]) / symbols.length;
        const key = modules.files[target].parsed.keyOf(modules.symbols.definition[symbol]);
        let row = firstRow;
        while (row < symbolFiles.length && (symbolFiles[row] !== target || symbolKeys[row] !== key)) row++;
        symbolFiles[row] = target;
        symbolKeys[row] = key;
        symbolWeights[row] = (symbolWeights[row] ?? 0) + confidence * count;
        if (evidence === "import") importedByUse.add(target);
      }
    }
    for (let row = firstRow; row < symbolFiles.length; row++) {
      symbolWeights[row] = dampen(symbolWeights[row]);
      if (symbolFiles[row] !== file) addTo(useOfFile, symbolFiles[row], symbolWeights[row]);
    }
  }

  const named = modules.namedBy(file), imports = linkImports(scope, file, importedByUse, named);
  const imported = new Set(imports.map((link) => link.file));
  const targets = [...imported.union(useOfFile)].sort((a, b) => a - b);
  const weightOf = (target: number) =>
    dampen(useOfFile.get(target) ?? 0) + (imported.has(target) ? IMPORT_WEIGHT : 0);

  return {
    resolution: resolutionOf(modules, file, scope.imports, named),
    symbolFiles: new Int32Array(symbolFiles),
    symbolKeys: new Int32Array(symbolKeys),
    symbolWeights: new Float32Array(symbolWeights),
    targets: new Int32Array(targets),
    weights: new Float32Array(targets.map(weightOf)),
    imports,
  };
}

/** A hash of where a file's imports lead. Of a package it takes only the place and the rough size: names cover the rest. */
export function resolutionOf(
  modules: Modules,
  file: number,
  imports: readonly ResolvedImport[] = modules.importsOf(file),
  named = modules.namedBy(file),
): number {
  const sizeClass = ({ size }: ReadonlySet<number>) =>
    Math.min(size, 2) + +(size > MOST_PACKAGE_FILES_SCANNED);
  let hash = hashStep(HASH_SEED, sizeClass(modules.siblingsOf(file)));
  for (const { files, wholePackage } of imports) {
    hash = hashStep(hash, sizeClass(files));
    for (const target of files) {
      hash = hashStep(
        hash,
        wholePackage ? hashName(folderOf(modules.files[target].path)) : modules.pathHashOf(target),
      );
      if (wholePackage) break;
    }
  }
  return named.reduce((sum, { file }) => hashStep(sum, modules.pathHashOf(file)), hash);
}

/** The hundredth use says less than the first; weak evidence stays weak. */
function dampen(weight: number): number {
  return weight > 1 ? Math.sqrt(weight) : weight;
}

function linkImports(
  scope: FileView,
  file: number,
  importedByUse: ReadonlySet<number>,
  named: readonly Omit<ImportLink, "deferred">[],
): ImportLink[] {
  const links = new Map<number, ImportLink>();
  for (const { imported: { line, deferred }, files, wholePackage } of scope.imports) {
    for (const target of wholePackage ? importedByUse.intersection(files) : files) {
      const earlier = links.get(target);
      if (target !== file && (!earlier || (earlier.deferred && !deferred))) {
        links.set(target, { file: target, line, deferred });
      }
    }
  }
  for (const { file: target, line } of named) {
    if (target !== file && !links.has(target)) links.set(target, { file: target, line, deferred: true });
  }
  return [...links.values()].sort((a, b) => a.file - b.file);
}
