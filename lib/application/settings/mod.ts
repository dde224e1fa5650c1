import { isTemplateLanguage } from "../../model/tags.ts";
import type { Code } from "../code.ts";
import type { Place, Setting } from "../entities.ts";
import { isHandWritten, mayMention } from "../files.ts";
import { FRAMEWORKS } from "../frameworks/mod.ts";
import { fieldsOfSettingsClass, settingsInCode, type SettingUse } from "./in_code.ts";
import { formatOf, settingsInConfig } from "./in_config.ts";

/** By name, those that the product reads first. With `only`, the files that lack that name are spared. */
export async function settingsOf(code: Code, only: string): Promise<Setting[]> {
  const { files } = code.graph,
    all = code.filesWhere((file) => isHandWritten(file) && mayMention(file, only));
  const sources = await code.filesSaying(
    /env|@Value|export (?<=^\s*export )\w+=/im,
    all.filter((file) => files[file].languageId),
  );
  const classes = await code.typesFrom(
    code.resolver.graph.usersOf("BaseSettings"),
    (type) => code.inherits(type, /\bBaseSettings$/),
  );
  const found = [
    ...(await code.syntaxOf(sources)).flatMap((syntax) => settingsInCode(code, syntax)),
    ...await code.flatMap(classes, (type) => fieldsOfSettingsClass(code, type)),
  ];
  for (const file of all) {
    if (
      (!files[file].languageId || isTemplateLanguage(files[file].languageId)) && formatOf(files[file].path)
    ) {
      found.push(...await settingsInConfig(code, file));
    }
  }
  const mentions = found.filter(({ name }) => only ? name === only : /^[A-Z][A-Z0-9_]+$/.test(name));
  const direct = mentions.filter(({ isSet }) => !isSet);
  for (const framework of FRAMEWORKS) {
    for (const read of await framework.keyedReads?.(code, direct) ?? []) mentions.push(read);
  }
  const isProduct = ({ file }: Place) => files[file].role === "source";
  const placesOf = (all: readonly SettingUse[]) =>
    [...new Map(all.map(({ file, line, key }) => [`${file} ${line}`, { file, line, key }])).values()]
      .sort((a, b) => +isProduct(b) - +isProduct(a) || a.file - b.file || a.line - b.line);
  return Array.from(Map.groupBy(mentions, ({ name }) => name), ([name, own]) => {
    const reads = placesOf(own.filter(({ isSet }) => !isSet));
    const holders = reads.filter(({ key }) => !key).map(({ file, line }) => ({
      file,
      definition: files[file].parsed.definitionAt(line),
    }))
      .filter(({ file, definition }) =>
        definition >= 0 && /^(constant|variable|field)$/.test(files[file].parsed.kindOf(definition))
      );
    return { name, reads, setIn: placesOf(own.filter(({ isSet }) => isSet)), holders };
  }).sort((a, b) => +b.reads.some(isProduct) - +a.reads.some(isProduct) || (a.name < b.name ? -1 : 1));
}
