/**
 * Of the functions, methods and types that Universal Ctags finds, the share that repolore finds too.
 * Usage: deno run -A bench/definitions/accuracy.ts [--misses] LANGUAGE:FOLDER…
 */

import { join } from "node:path";
import { decodeText } from "../../lib/base/encoding.ts";
import { languageById, languageOf } from "../../lib/languages/mod.ts";
import { type Definition, isCallableKind, isTypeKind } from "../../lib/model/tags.ts";
import { tagFile } from "../../lib/index/syntax/tagger.ts";
import { CTAGS_LANGUAGES, ctagsVersion, exclusionOf, runCtags, type Tag } from "./ctags.ts";
import { listFiles } from "../imports/repository.ts";

const REQUIRED_SHARE = 0.95;
/** Of what is no miss. Misses are all listed. */
const EXAMPLES_PER_KIND = 8;

/** One way in which the two disagree, such as "missed function", and where. */
type Disagreements = Map<string, string[]>;

/** The tools differ in whether a name carries its qualifier, its selector's later words, an anchor, or spaces. */
function comparable(name: string, languageId: string): string {
  if (languageId === "markdown") {
    return name.replace(/\{#[^}]*\}$|\]\([^)]*\)|\]\[[^\]]*\]|[^\p{L}\p{N}]/gu, "");
  }
  if (languageId === "objc") return name.split(":", 1)[0];
  if (languageId === "bash") return name;
  const written = name.replace(/\[["'](.*)["']\]$/, ".$1").replace(/[\s`]/g, "");
  return written.startsWith("operator") ? written : written.split(/[.:]/).at(-1)!.replace(/^#/, "");
}

function isSame(tag: Tag, definition: Definition, languageId: string): boolean {
  if (tag.line < definition.startLine || tag.line > definition.endLine) return false;
  // Ctags names a test after its macro, and a category after its label; we name the case, and the class.
  if (definition.kind === "test" || definition.kind === "extension") {
    return definition.signature.includes(tag.name);
  }
  // Ctags names `module.exports = function` after the property; we name it as its importers do.
  if (tag.name === "exports" && definition.signature.startsWith("module.exports =")) return true;
  return comparable(tag.name, languageId) === comparable(definition.name, languageId);
}

/** `typedef struct a {…} a`, `@interface A (B)` and `b.a = function a` are each two tags of one definition. */
function isSecondTag({ kind, name }: Tag, sourceLine: string): boolean {
  return kind === "typedef" || kind === "category" ||
    /[:=] *(?:async )?function\*? (\w+)/.exec(sourceLine)?.[1] === name;
}

async function compare(languageId: string, root: string) {
  const texts = new Map<string, string>();
  for (const path of listFiles(root)) {
    const language = languageOf(path);
    if (language === undefined || language.family !== languageById(languageId)!.family) continue;
    const text = decodeText(Deno.readFileSync(join(root, path)));
    if (text === undefined) continue;
    if ((language.dialectOf?.(text) ?? language).id === languageId) texts.set(path, text);
  }
  const tagsByPath = Map.groupBy(await runCtags(root, languageId, [...texts.keys()]), ({ path }) => path);
  const counts = { files: texts.size, tags: 0, found: 0, excluded: 0 };
  const disagreements: Disagreements = new Map();
  for (const [path, text] of texts) {
    const lines = text.split("\n");
    const note = (label: string, { name, line }: Tag | Definition) => {
      if (!disagreements.has(label)) disagreements.set(label, []);
      disagreements.get(label)!.push(`${path}:${line} ${name} | ${lines[line - 1]?.trim().slice(0, 100)}`);
    };
    const { definitions, problem } = await tagFile(languageById(languageId)!, text);
    if (problem) console.error(`${path}: ${problem}`);
    const unmatched = new Set(definitions);
    for (const tag of tagsByPath.get(path) ?? []) {
      counts.tags++;
      // The nearest, and each only once, so that a class cannot stand in for its constructor.
      const same = definitions.filter((definition) => isSame(tag, definition, languageId))
        .sort((a, b) => Math.abs(a.line - tag.line) - Math.abs(b.line - tag.line))
        .find((definition) => unmatched.has(definition) || isSecondTag(tag, lines[tag.line - 1] ?? ""));
      if (same) unmatched.delete(same);
      const exclusion = exclusionOf(tag, languageId, lines[tag.line - 1] ?? "");
      if (same) counts.found++;
      else if (exclusion === undefined) note(`missed ${tag.kind}`, tag);
      else {
        counts.excluded++;
        note(`left out: ${exclusion}`, tag);
      }
    }
    for (const definition of unmatched) {
      const { kind, declarationOnly } = definition;
      if (declarationOnly || !(isCallableKind(kind) || isTypeKind(kind) || kind === "heading")) continue;
      note(`ours only: ${kind}`, definition);
    }
  }
  return { ...counts, disagreements };
}

const subjects = Deno.args.filter((argument) => argument !== "--misses").map((argument) =>
  argument.split(/:(.*)/)
);
if (subjects.length === 0 || subjects.some(([id, root]) => !Object.hasOwn(CTAGS_LANGUAGES, id) || !root)) {
  console.error("Usage: deno run -A bench/definitions/accuracy.ts [--misses] LANGUAGE:FOLDER…");
  console.error(`LANGUAGE is one of ${Object.keys(CTAGS_LANGUAGES).join(", ")}.`);
  Deno.exit(2);
}

const percent = (share: number) => `${(Math.floor(1000 * share) / 10).toFixed(1)}%`;
console.log(`${ctagsVersion()}\n`);
console.log(
  "| Language | Folder | Files | Ctags' tags | Found | Of all | Left out | Of the rest | Disagreements |",
);
console.log("|---|---|--:|--:|--:|--:|--:|--:|---|");
for (const [languageId, root] of subjects) {
  const { files, tags, found, excluded, disagreements } = await compare(languageId, root);
  const share = found / (tags - excluded);
  const kinds = [...disagreements].sort(([a], [b]) => a.localeCompare(b));
  const summary = kinds.map(([label, places]) => `${label} ${places.length}`).join(", ");
  const cells = [
    languageId,
    root,
    files,
    tags,
    found,
    percent(found / tags),
    excluded,
    percent(share),
    summary,
  ];
  console.log(`| ${cells.join(" | ")} |`);
  // A folder in which Ctags finds nothing gives no share, and fails too.
  if (!(share >= REQUIRED_SHARE)) Deno.exitCode = 1;
  if (!Deno.args.includes("--misses")) continue;
  for (const [label, places] of kinds) {
    const step = label.startsWith("missed") ? 1 : Math.ceil(places.length / EXAMPLES_PER_KIND);
    for (let i = 0; i < places.length; i += step) console.error(`  ${label}: ${places[i]}`);
  }
}
