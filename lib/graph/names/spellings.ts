import { isScope, isUse } from "../../model/syntax.ts";
import type { DefinitionId } from "../definition_id.ts";
import type { Resolver } from "./resolver.ts";

export interface Spelling {
  readonly text: string;
  /** The one file where it is so called; without it, any file. */
  readonly file?: number;
}

const MOST_SPELLINGS = 500;

/** Each name that imports and exports may give a definition. Too many do no harm: each use is then resolved. */
export function spellingsOf(resolver: Resolver, target: DefinitionId): Spelling[] {
  const { graph } = resolver, { files } = graph, { parsed, family } = files[target.file];
  const { name, kind } = parsed.definitions[target.definition];
  const spellings = new Map<string, Spelling>();
  const add = (text: string, file?: number) => spellings.set(`${file} ${text}`, { text, file });
  const defaults = new Set<number>();
  const addDefault = (exporter: number) => {
    if (defaults.has(exporter)) return;
    defaults.add(exporter);
    for (const { file } of graph.importersOf(exporter)) {
      for (const { imported, files: sources } of graph.modules.importsOf(file)) {
        for (const { name, alias } of sources.has(exporter) ? imported.names : []) {
          if (name !== "default" && name !== "*") continue;
          if (alias === undefined || alias === "default") imported.reexport && addDefault(file);
          else addAlias(alias, file, imported.reexport);
        }
      }
      // `const load = require("./load")`
      for (const { name, value } of resolver.syntaxOf(file)?.declarations ?? []) {
        if (value?.kind === "module") addAlias(name, file, false);
      }
    }
  };
  const addAlias = (alias: string, file: number, isShared: boolean) =>
    alias === "default" ? addDefault(file) : add(alias, isShared ? undefined : file);

  add(name);
  if (name === "default" || kind === "component") addDefault(target.file);
  const isMember = parsed.ownerHashOf(target.definition) !== 0;
  for (const synonym of isMember && resolver.rulesOfFile(target.file)?.synonymsOf?.(name) || []) {
    for (const file of graph.usersOf(synonym)) {
      if (files[file].languageId !== files[target.file].languageId) add(synonym, file);
    }
  }
  for (const { text, file: only } of spellings.values()) {
    if (spellings.size > MOST_SPELLINGS) break;
    for (const file of new Set([target.file, ...graph.usersOf(text)])) {
      if (files[file].family !== family || (only ?? file) !== file) continue;
      for (const { names, reexport } of files[file].parsed.imports) {
        for (const { name, alias } of names) if (name === text && alias) addAlias(alias, file, reexport);
      }
      if (isMember || !resolver.rulesOfFile(file)?.modules.exportsByStatement) continue;
      const exports = resolver.syntaxOf(file)?.exports, whole = exports?.get("default")?.at(-1)?.value;
      // `module.exports = { charge: levy }`
      const members = isScope(whole) && whole.kind === "object" ? whole.members : undefined;
      for (const [exported, declarations] of [...exports ?? [], ...members ?? []]) {
        const isRename = declarations.some(({ value }) =>
          (isUse(value) ? value : isScope(value) ? value.declaration : undefined)?.name === text
        );
        if (isRename) addAlias(exported, file, true);
      }
    }
  }
  return [...spellings.values()];
}
