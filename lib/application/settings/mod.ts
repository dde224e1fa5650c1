import type { Code } from "../code.ts";
import type { Place, Setting } from "../entities.ts";
import { isScanned, scanner } from "../scan.ts";
import { settingsInCode } from "./in_code.ts";
import { isSettingsFile, settingsInConfig } from "./in_config.ts";

const scan = scanner((text, file) =>
  isSettingsFile(file) ? settingsInConfig(text, file) : settingsInCode(text, file)
);

/** By name, those that the product reads first. */
export async function settingsOf(code: Code): Promise<Setting[]> {
  const { files } = code.graph;
  const mentions = await scan(
    code,
    code.filesWhere((file) => isScanned(file) && (isSettingsFile(file) || !!file.languageId)),
  );
  const isProduct = ({ file }: Place) => files[file].role === "source";
  const placesOf = (all: readonly Place[]) =>
    [...new Map(all.map(({ file, line }) => [`${file} ${line}`, { file, line }])).values()]
      .sort((a, b) => +isProduct(b) - +isProduct(a) || a.file - b.file || a.line - b.line);
  return Array.from(Map.groupBy(mentions, ({ name }) => name), ([name, own]) => ({
    name,
    reads: placesOf(own.filter(({ isSet }) => !isSet)),
    setIn: placesOf(own.filter(({ isSet }) => isSet)),
    holders: own.flatMap(({ file, holder }) => holder === undefined ? [] : [{ file, definition: holder }]),
  })).sort((a, b) => +b.reads.some(isProduct) - +a.reads.some(isProduct) || (a.name < b.name ? -1 : 1));
}
