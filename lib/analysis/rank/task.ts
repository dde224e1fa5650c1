/** What a task's text offers to search by: one line, or a pasted report with its traceback. */
import { addTo } from "../../base/collections.ts";
import { hashName, namesIn, splitName, termsOfName, termsOfText } from "../../base/words.ts";
import { shortened } from "./long_report.ts";
import { withoutBoilerplate } from "./report.ts";

export interface Term {
  readonly hash: number;
  /** As the task wrote it. */
  readonly word: string;
  readonly weight: number;
}

export interface PathMention {
  readonly path: string;
  /** Set for a stack frame. */
  readonly line?: number;
  /** The function of a stack frame. */
  readonly name?: string;
  /** 1 for the frame nearest to the failure, less for its callers. */
  readonly weight: number;
}

export interface Task {
  readonly title: string;
  /** What follows the first line, without boilerplate. */
  readonly body: string;
  /** Says what was left out of a long report. */
  readonly notice?: string;
  readonly terms: readonly Term[];
  /** Words that are written like code. */
  readonly names: readonly string[];
  readonly paths: readonly PathMention[];
  /** Hashes of commits, and numbers such as `#12`. */
  readonly cited: readonly string[];
  /** The terms of each quoted message. */
  readonly messages: readonly (readonly number[])[];
  /** The terms of a prefix such as `fix(router):` or `tsdb/wal:`. */
  readonly scope: readonly number[];
}

const MOST_TERMS = 72;
const MOST_NAMES = 24;
const MOST_CITED = 6;
const MOST_PATHS = 30;
const BODY_WEIGHT = 0.35;
const REPEAT_BONUS = 0.5;
const MOST_BODY_WEIGHT = 0.95;
const PAIR_WEIGHT = 0.5;
const FILLER_WEIGHT = 0.2;

/** These say what kind of work it is, not where. */
const FILLER: ReadonlySet<string> = new Set(termsOfText(
  "add adjust after allow also avoid before better bug change chore cleanup correct correctly docs don ensure feat feature fix " +
    "implement improve instead introduce issue make minor more need new now only perf please properly refactor " +
    "remove simplify some support update use using want traceback recent last file line",
));

/** Words of any report or question. They are never given as evidence. */
const CHATTER: ReadonlySet<string> = new Set(termsOfText(
  "about all any come does doesn each else even every get go happen here isn just know least like look lot off one other out " +
    "down over part same see seem still such take think too try up very way work",
));

export function isFiller(word: string): boolean {
  return word.length < 3 || termsOfText(word).every((term) => FILLER.has(term) || CHATTER.has(term));
}

const CODE_NAME =
  /`([\w$.:]+)(?:\(\))?`|([\w$]+)\(|([\w$]*(?:[a-z\d][A-Z]|\w_\w|[A-Z]{2}[a-z]{2})[\w$]*)|(?<=\w(?:\.|::|#|->))(\w+)|(\w+)(?=(?:\.|::|#|->)\w)/g;
/** Too long for a name, and `CODE_NAME` takes the square of its length. */
const DATA = /[\w$]{200,}/g;
const PATH =
  /((?:[\w@.-]{1,80}[\\/]){0,20}[\w@-][\w@.-]{0,80}\.[A-Za-z]\w{0,9})(?![\w(])(?:", line (\d+)|:line (\d+)|[:(](\d+))?/g;
const FRAME_NAME_AFTER = /^[,:]? in (?:\w+\.)*(\w+)(?=\(|$)/m;
const FRAME_NAME_BEFORE = /\bat (?:new )?(?:[\w$<>]+\.)*([\w$]+) \(\S*$/;
const JVM_FRAME = /\bat (?:[\w.]+\/)?([\w.]+)\.[\w$]+\.[\w$<>]+\(([\w.]+:\d+)\)/g;
const PHP_FRAME = /(\.php)\((\d+)\)/g;
const MESSAGE =
  /"([^"\n]{12,200})"|(?<!\w)'([^'\n]{12,200})'|(?:Error|Exception|panic|error)(?:\[\w+\])?: (.{12,200})/g;
const CITATION =
  /(?:(?<![\w&])#|\/(?:pull|issues|ticket)\/)(\d{2,6})\b|(?<![\w-])(?=[a-f]*\d)[\da-f]{7,40}(?![\w-])/g;
const SCOPE = /^\s*(?:\w+\(([^)]{1,40})\)!?:|\[([^\]]{1,40})\]|([\w/., -]{1,30}?):\s)/;

export function parseTask(written: string): Task {
  const { text: clipped, notice } = shortened(written);
  const [title] = clipped.split("\n", 1), body = withoutBoilerplate(clipped.slice(title.length + 1)).trim();
  const text = body ? `${title}\n${body}` : title;
  const hashes = (words: string) =>
    [...new Set(termsOfText(words))].filter((term) => !FILLER.has(term)).map(hashName);
  const names = [...text.replace(DATA, " ").matchAll(CODE_NAME)].flatMap((match) =>
    namesIn(match.slice(1).find(Boolean) ?? "")
  );
  const messages = [...text.matchAll(MESSAGE)].map((match) => match.slice(1).find(Boolean)!).filter((quote) =>
    /\S \S+ \S/.test(quote)
  );
  return {
    title,
    body,
    notice,
    terms: termsOf(text, messages),
    names: [...new Set(names)].filter((name) => name.length > 2).slice(0, MOST_NAMES),
    paths: pathsIn(text),
    cited: [
      ...new Set(Array.from(clipped.matchAll(CITATION), ([whole, number]) => number ? `#${number}` : whole)),
    ].slice(0, MOST_CITED),
    messages: messages.slice(0, 4).map(hashes).filter((terms) => terms.length >= 3),
    scope: hashes(SCOPE.exec(text)?.slice(1).find(Boolean) ?? ""),
  };
}

function termsOf(text: string, messages: readonly string[]): Term[] {
  const terms = new Map<string, Term>();
  const add = (term: string, word: string, weight: number) => {
    const scaled = FILLER.has(term) ? weight * FILLER_WEIGHT : weight;
    if (scaled > (terms.get(term)?.weight ?? 0)) {
      terms.set(term, { hash: hashName(term), word, weight: scaled });
    }
  };
  const [title, ...body] = text.split("\n");
  const words = namesIn(title);
  for (const word of [...words, ...messages.flatMap(namesIn)]) {
    for (const term of termsOfName(word)) add(term, word, 1);
  }
  // The folders of someone else's machine say nothing about this repository.
  const rest = namesIn(body.join("\n").replace(/(?<!\S)\S{0,300}[\\/]/g, " "));
  const counts = new Map<string, number>();
  for (const term of rest.flatMap((word) => termsOfName(word))) addTo(counts, term);
  for (const word of rest) {
    const weight = splitName(word).length > 1 ? BODY_WEIGHT * 1.3 : BODY_WEIGHT;
    const repeated = (term: string) =>
      Math.min(MOST_BODY_WEIGHT, weight * (1 + REPEAT_BONUS * Math.log(counts.get(term)!)));
    if (!/^\d+$/.test(word)) { for (const term of termsOfName(word)) add(term, word, repeated(term)); }
  }
  // "content length" may be spelt `contentLength` in the code.
  for (let i = 1; i < Math.min(words.length, 16); i++) {
    const pair = [words[i - 1], words[i]];
    const isPlain = pair.every((word) => termsOfName(word).length === 1 && !FILLER.has(termsOfName(word)[0]));
    if (isPlain) add(termsOfName(pair.join("_")).at(-1)!, pair.join(" "), PAIR_WEIGHT);
  }
  return [...terms.values()].sort((a, b) => b.weight - a.weight).slice(0, MOST_TERMS);
}

function pathsIn(text: string): PathMention[] {
  const spelt = text.replace(
    JVM_FRAME,
    (_, pack: string, place: string) => ` ${pack.replaceAll(".", "/")}/${place}`,
  ).replace(PHP_FRAME, "$1:$2");
  const mentions = [...spelt.matchAll(PATH)].map(({ 0: whole, 1: path, index, ...lines }) => {
    const end = index + whole.length;
    const name = FRAME_NAME_AFTER.exec(spelt.slice(end, end + 100))?.[1] ??
      FRAME_NAME_BEFORE.exec(spelt.slice(Math.max(0, index - 160), index))?.[1];
    return {
      path: path.replaceAll("\\", "/"),
      line: Number(lines[2] ?? lines[3] ?? lines[4]) || undefined,
      name,
    };
  });
  // Python prints the failing frame last, and the others print it first.
  if (/File ".*", line \d|most recent call last/.test(text)) mentions.reverse();
  let depth = 0;
  return (mentions.length > MOST_PATHS ? framesFirst(mentions) : mentions).map((mention) => ({
    ...mention,
    weight: mention.line || mention.name ? 1 / (1 + 0.25 * depth++) : 1,
  }));
}

/** Every frame, since a library's may outnumber the project's, and a few of the paths that logs are full of. */
function framesFirst<T extends Omit<PathMention, "weight">>(mentions: readonly T[]): T[] {
  const distinct = [...new Map(mentions.map((each) => [`${each.path}:${each.line}`, each])).values()];
  return [
    ...distinct.filter(({ name }) => name),
    ...distinct.filter(({ name, line }) => !name && line),
    ...distinct.filter(({ name, line }) => !name && !line).slice(0, MOST_PATHS),
  ];
}
