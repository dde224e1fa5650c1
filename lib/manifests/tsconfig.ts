import { listOf, type OnFault, parseJson, stringOf, stringsOf, tableOf } from "./values.ts";

/** A tsconfig.json or jsconfig.json as it is written. An option that it leaves out is undefined. */
export function readTsConfig(text: string, onFault?: OnFault) {
  const json = parseJson(text.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, "").trim() ? text : "{}", onFault);
  const options = tableOf(json.compilerOptions);
  const list = (key: string) => options[key] === undefined ? undefined : stringsOf(options[key]);
  return {
    extends: stringsOf(json.extends),
    references: listOf(json.references).flatMap((reference) => stringsOf(tableOf(reference).path)),
    include: stringsOf(json.include),
    exclude: stringsOf(json.exclude),
    baseUrl: stringOf(options.baseUrl),
    paths: options.paths === undefined ? undefined : tableOf(options.paths),
    rootDirs: list("rootDirs"),
    moduleSuffixes: list("moduleSuffixes"),
    options,
  };
}
