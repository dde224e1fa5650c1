/** What a project says about itself. It is quoted, never composed, and none is better than a wrong one. */
import { termsOfText } from "../../base/words.ts";
import { type Block, blocksOf } from "./document.ts";
import { lineOf, type Manifest } from "../../manifests/manifest.ts";
import { depthOf } from "./places.ts";

export interface Quote {
  readonly text: string;
  readonly path: string;
  readonly line?: number;
}

const PARAGRAPHS_WEIGHED = 4;
const SHORTEST = 25;
const LONGEST = 420;
const TITLE_LINES = 3;
const TAGLINE_WORDS = 5;
const TELLING_TITLE_WORDS = 3;
const ABOUT = /^\W*(about|overview|introduction|intro|description|summary|synopsis|what('s| is)\b.*)\W*$/i;
const DEFINING = /\b(is|are|provides|lets|helps|makes|allows|enables)\b/;
const ASIDE =
  /^\W*(note|warning|important|tip|caution)\b|\b(this (readme|document)|visit|please|licen[cs]ed|sponsor\w*|tidelift|commercial support|click|see the|check out|table of contents|powered by|special thanks)\b/i;
/** What a project generator leaves behind. */
const BOILERPLATE =
  /\bbootstrapped with\b|\bproject was generated (with|using)\b|^this template (provides|should help)|^add your description here|^(a )?(demo project for spring boot|new flutter project)/i;
/** News of a release names the project too, but with a version. */
const VERSION = /\b(v?\d+\.(\d+\.\d+|x)|what's new|breaking changes?)\b/i;

/** The README's opening and the manifest's description; failing both, a title that says something. */
export function purposeOf(
  name: string,
  readme: string | undefined,
  manifests: readonly Manifest[],
  texts: ReadonlyMap<string, string>,
): Quote[] {
  const atRoot = manifests.filter(({ path }) => depthOf(path) === 1);
  const names = [name, ...atRoot.flatMap((manifest) => manifest.name?.split(/[/:]/).at(-1) ?? [])];
  const blocks = readme === undefined ? [] : blocksOf(readme, texts.get(readme) ?? "");
  const first = blocks.find(({ text }) => text !== "");
  const title = first?.kind === "heading" ? first : undefined;
  const quote = (block?: Block) =>
    block ? [{ text: wholeSentences(block.text), path: readme!, line: block.line }] : [];
  const quotes: Quote[] = quote(
    definingBlock(blocks, title && title.line <= TITLE_LINES ? [...names, title.text] : names),
  );
  const described = manifests.filter(({ description }) => description && !BOILERPLATE.test(description));
  // A member's description is the project's only when it has the project's name, or no rival.
  const manifest = described.find((each) => atRoot.includes(each)) ??
    (quotes.length > 0 ? undefined : described.find((each) => each.name?.split(/[/:]/).at(-1) === name)) ??
    (described.length === 1 && atRoot.length === 0 ? described[0] : undefined);
  if (
    manifest?.description &&
    !quotes[0]?.text.toLowerCase().includes(manifest.description.slice(0, 60).toLowerCase())
  ) {
    const { path, description: text } = manifest;
    quotes.push({ text, path, line: lineOf(texts.get(path)!, text.slice(0, 20)) });
  }
  if (quotes.length > 0) return quotes;
  const isTelling = title !== undefined && wordCount(title.text) >= TELLING_TITLE_WORDS;
  return isTelling && namesOneOf(names, title.text) ? quote(title) : [];
}

const wordCount = (text: string) => text.split(" ").length;

function namesOneOf(names: readonly string[], text: string): boolean {
  const own = new Set(names.flatMap(termsOfText));
  return termsOfText(text).some((term) => own.has(term));
}

/** The block that says what the project is: in the opening or under "About", early, naming it, and defining it. */
function definingBlock(blocks: readonly Block[], names: readonly string[]): Block | undefined {
  const candidates: Block[] = [];
  let isOpening = true, isStart = true;
  for (const block of blocks) {
    const { kind, text, unlinked, isDisplay } = block;
    const isTagline = kind === "heading" && isDisplay && wordCount(unlinked) >= TAGLINE_WORDS;
    if (kind === "heading" && !isDisplay) {
      const isTitle = isStart &&
        (block.line <= TITLE_LINES || wordCount(text) === 1 || namesOneOf(names, text));
      isOpening = isTitle || ABOUT.test(text);
    }
    if (kind === "heading" || kind === "code") isStart = false;
    if (/\bsponsor/i.test(text) && text.length < SHORTEST * 2) isOpening = false;
    // A row of links has no words of its own.
    const isProse = text.length >= SHORTEST && unlinked.replace(/\P{L}/gu, "").length >= SHORTEST / 2;
    if (!isProse || BOILERPLATE.test(text) || (kind !== "paragraph" && !isTagline)) continue;
    const subject = /^((?:\S+ ){1,3})is an? /.exec(text)?.[1];
    if (isOpening || (subject && namesOneOf(names, subject) && candidates.length === 0)) {
      candidates.push(block);
    }
  }
  const [best] = candidates.slice(0, PARAGRAPHS_WEIGHED).filter(standsAlone).flatMap((block, place) => {
    const opening = firstSentence(block.text);
    const isNamed = namesOneOf(names, opening);
    // Further down, what does not name the project may well define something else.
    return isNamed || place === 0
      ? [{ block, score: +isNamed + +DEFINING.test(opening) - 0.55 * place }]
      : [];
  }).sort((a, b) => b.score - a.score);
  return best?.block;
}

const firstSentence = (text: string) => /^.{25,}?[.!?。](?=\s|$)/u.exec(text)?.[0] ?? text.slice(0, 120);

/** False for an aside, for news, and for what leans on the text before it or only leads to a list or a command. */
function standsAlone({ text }: Block): boolean {
  const opening = firstSentence(text);
  const leadsOn = wholeSentences(text).endsWith(":") && !/ is an? /.test(opening);
  const isNews = VERSION.test(opening) && !DEFINING.test(opening);
  return !ASIDE.test(opening) && !/^It /.test(opening) && !leadsOn && !isNews;
}

function wholeSentences(text: string): string {
  if (text.length <= LONGEST && !text.endsWith(":")) return text;
  const head = text.slice(0, LONGEST).toWellFormed();
  return /^.*[.!?。](?=\s)/u.exec(head)?.[0] ?? (text.length > LONGEST ? `${head}…` : text);
}
