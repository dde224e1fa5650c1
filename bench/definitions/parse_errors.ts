/**
 * How many files have parse errors, and how often syntax that no grammar knows costs another definition.
 * Usage: deno run -A bench/definitions/parse_errors.ts [--misses] LANGUAGE:FOLDER…
 */

import { join } from "node:path";
import { Language as Grammar, Parser } from "web-tree-sitter";
import { readGrammar, readRuntime } from "../../lib/base/assets.ts";
import { decodeText } from "../../lib/base/encoding.ts";
import { tagFile } from "../../lib/index/syntax/tagger.ts";
import { type Language, languageById, languageOf } from "../../lib/languages/mod.ts";
import type { Definition } from "../../lib/model/tags.ts";
import { listFiles } from "../imports/repository.ts";
import { sample } from "../support/random.ts";

const UNKNOWN_SYNTAX = [" ?? <% ", " ~> @@ ", "[R any] ", " if ", " (: x :) ", " class "];
const DAMAGED_FILES = 30;

async function definitionsOf(language: Language, text: string): Promise<Map<string, Definition>> {
  const { definitions } = await tagFile(language, text);
  return new Map(
    definitions.map((each) => [`${each.line} ${definitions[each.parent]?.name} ${each.name}`, each]),
  );
}

/** Puts each piece of unknown syntax after some word in a definition. Yields the line, and whether it spread. */
async function* damage(language: Language, text: string): AsyncGenerator<[string, boolean]> {
  const whole = [...await definitionsOf(language, text)];
  for (const syntax of UNKNOWN_SYNTAX) {
    const lines = text.split("\n");
    const places = lines.flatMap((line, row) => {
      const holder = whole.findLast(([, each]) => each.line <= row + 1 && row < each.endLine)?.[1];
      return holder ? [...line.matchAll(/\b[ (]/g)].map(({ index }) => ({ row, index, holder })) : [];
    });
    for (const { row, index, holder } of sample(places, 1, (at) => `${at.row}:${at.index}`, syntax)) {
      lines[row] = lines[row].slice(0, index) + syntax + lines[row].slice(index);
      const left = await definitionsOf(language, lines.join("\n"));
      const isOutside = ({ line }: Definition) => line < holder.startLine || line > holder.endLine;
      yield [
        `${row + 1}: ${lines[row].trim()}`,
        whole.some(([key, each]) => isOutside(each) && !left.has(key)),
      ];
    }
  }
}

await Parser.init({ wasmBinary: readRuntime() });
console.log("| Language | Folder | Files | With errors | Edits | That cost another definition |");
console.log("|---|---|--:|--:|--:|--:|");
for (const subject of Deno.args.filter((argument) => argument !== "--misses")) {
  const [id, root] = subject.split(/:(.*)/), language = languageById(id);
  if (typeof language?.grammar !== "string" || !root) throw new Error(`${subject} is not LANGUAGE:FOLDER`);
  const parser = new Parser().setLanguage(await Grammar.load(readGrammar(language.grammar)));
  const files = listFiles(root).filter((path) => languageOf(path) === language)
    .map((path) => ({ path, text: decodeText(Deno.readFileSync(join(root, path))) ?? "" }));
  const withErrors = files.filter(({ text }) => {
    const tree = parser.parse(language.prepare?.(text) ?? text)!, { hasError } = tree.rootNode;
    tree.delete();
    return hasError;
  });
  let edits = 0, spread = 0;
  for (const { path, text } of sample(files, DAMAGED_FILES, ({ path }) => path)) {
    for await (const [line, hasSpread] of damage(language, text)) {
      edits++;
      spread += +hasSpread;
      if (hasSpread && Deno.args.includes("--misses")) console.error(`  ${path}:${line}`);
    }
  }
  console.log(`| ${[id, root, files.length, withErrors.length, edits, spread].join(" | ")} |`);
}
