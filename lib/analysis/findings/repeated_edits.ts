/** An edit that was made in all copies but a few: a renamed word, a changed value, an argument more. */

import { diffArrays } from "diff";
import { extensionOf } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import { neighboursOf } from "../../graph/edges.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { plural } from "../../base/wording.ts";
import { probeForWords } from "../../index/packed/word_filter.ts";
import { MASK } from "../../secrets/mask.ts";
import type { WordLine } from "../uses/word_lines.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Change, Edit, Run } from "./change.ts";
import { alsoAt, cite, type Found, quote } from "./finding.ts";

/** One place where tokens were replaced, with the unchanged tokens beside them, nearest first. */
interface Swap {
  readonly edit: Edit;
  readonly line: number;
  readonly from: readonly string[];
  readonly to: readonly string[];
  readonly left: readonly string[];
  readonly right: readonly string[];
  /** Whether it is all that its run of lines changed. */
  readonly isAlone: boolean;
}

const LONGEST_LINE = 300;
const LONGEST_RUN = 40;
const MOST_SWAPS = 200;
const MOST_FILES_LEFT = 2;
const FEWEST_WORDS = 2;
/** So many edits are a sweep, which may have passed by one file more. */
const MANY = 5;
/** A line that one edit alone changed is a copy of another only from this many tokens. */
const FEWEST_TOKENS_ALONE = 12;
/** Patterns that no token equals. */
const START = "^\\s*", END = "\\s*$";

const tokensOf = (text: string): string[] => text.match(/\w+|\S/g) ?? [];
const isWord = (token: string) => /^\w/.test(token), isName = (token: string) => /^[A-Za-z_]/.test(token);

export async function repeatedEdits(change: Change): Promise<Found[]> {
  const swaps = change.edits.filter(isKeptUp).flatMap((edit) =>
    edit.runs.flatMap((run) => swapsIn(edit, run))
  );
  const groups = [...Map.groupBy(swaps, ({ from, to }) => `${from.join(" ")}\n${to.join(" ")}`).values()]
    .sort((a, b) => b.length - a.length).slice(0, MOST_SWAPS);
  const found = new Map<string, Found>();
  for (const group of groups) {
    const [{ from, to, edit, line }] = group,
      made = new Set(group.map((each) => `${each.edit.path}:${each.line}`)).size;
    const [old] = from,
      isSwapOfWords = made > 1 && from.length === 1 && to.length === 1 && isName(old) && isName(to[0]);
    if (from.length === 1 && to.length === 1) {
      for (const each of await unrenamedDefinition(change, group)) found.set(each.path, each);
    }
    const inContext = [
      ...shared(group.map(({ left }) => left)).reverse(),
      ...from,
      ...shared(group.map(({ right }) => right)),
    ];
    const leftOf = async (pattern: readonly string[]) =>
      (await linesLike(change, pattern)).filter((each) => !change.isAdded(each));
    // A word that is all but gone was renamed, whatever stands beside it.
    const stragglers = isSwapOfWords ? await leftOf(from) : [];
    const isDefined = change.graph.symbols.has(hashName(old ?? "")) &&
      change.graph.symbols.has(hashName(to[0] ?? ""));
    const isRename = stragglers.length > 0 && 2 * stragglers.length <= made && !isDefined;
    const isTelling = inContext.filter(isWord).length >= (made > 2 ? FEWEST_WORDS : FEWEST_WORDS + 1) &&
      (made > 1 ||
        (inContext[0] === START && inContext.at(-1) === END && inContext.length >= FEWEST_TOKENS_ALONE &&
          group[0].isAlone));
    // A test has its own reasons.
    const left = isRename
      ? stragglers
      : isTelling
      ? (await leftOf(inContext)).filter(({ file }) => change.files[file].role !== "test")
      : [];
    // Its author has seen the other copies in a file that the change edits.
    const isCopy = ({ path }: IndexedFile) =>
      !change.editOf(path)?.runs.length &&
      group.some((each) => extensionOf(each.edit.path) === extensionOf(path));
    const byFile = Map.groupBy(left, ({ file }) => file);
    if (byFile.size > (isRename ? MOST_FILES_LEFT : 1) + +(made >= MANY) || left.length > made + 1) continue;
    for (const [file, own] of byFile) {
      const { path } = change.files[file];
      if (found.has(path) || !(isRename || isCopy(change.files[file]))) continue;
      const what = to.length === 0
        ? `${quote(joined(from))} was taken out`
        : from.length === 0
        ? `${quote(joined(to))} was put in`
        : `${quote(joined(from))} became ${quote(joined(to))}`;
      const message = `${what} at ${cite(edit, line)}${
        made > 1 ? ` and ${plural(made - 1, "more place")}` : ""
      }, but not here.`;
      found.set(path, { level: "likely", path, line: own[0].line, message: message + alsoAt(own) });
    }
  }
  return [...found.values()];
}

/** Uses were given a name that nothing defines, while the definition that they had keeps the old one. */
async function unrenamedDefinition(change: Change, group: readonly Swap[]): Promise<Found[]> {
  const [{ from: [old], to: [name], edit, line }] = group,
    { files, graph: { symbols, dependencies } } = change;
  const isUse = ({ edit, line }: Swap) => files[edit.file].parsed.uses.linesOf(hashName(name)).includes(line);
  const users = group.filter(isUse).map(({ edit }) => edit.file);
  if (users.length === 0 || symbols.has(hashName(name)) || !symbols.has(hashName(old))) return [];
  const homes = symbols.named(hashName(old)).filter((symbol) =>
    users.some((user) =>
      user === symbols.file[symbol] || neighboursOf(dependencies, user).includes(symbols.file[symbol])
    ) ||
    symbols.named(hashName(old)).length === 1
  );
  // A name that is older than the change, or that an added line assigns, is some other thing.
  const isNew = (await change.linesWith(name)).every((each) =>
    change.isAdded(each) || !isKeptUp(files[each.file])
  );
  const isDeclared = group.some((swap) =>
    new RegExp(`\\b${name}\\s*:?=[^=>]`).test(swap.edit.lines[swap.line - 1])
  );
  const [home] = homes.map((symbol) => ({
    file: symbols.file[symbol],
    definition: symbols.definition[symbol],
  }));
  if (homes.length !== 1 || !isNew || isDeclared) return [];
  const isStillUsed = (await change.references.to(home, change.texts.signal)).some(({ verdict }) =>
    verdict === "bound"
  );
  const { path, parsed } = files[home.file];
  return isStillUsed ? [] : [{
    level: "likely",
    path,
    line: parsed.definitions[home.definition].line,
    message: `${quote(old)} became ${quote(name)} at ${
      cite(edit, line)
    }, but not here, and nothing defines that.`,
  }];
}

function swapsIn(edit: Edit, { removed, added }: Run): Swap[] {
  if (removed.length > LONGEST_RUN || added.length > LONGEST_RUN) return [];
  const candidates = added.filter(({ text }) => text.length < LONGEST_LINE).map(({ line, text }) => ({
    line,
    tokens: tokensOf(text),
  }));
  return removed.filter(({ text }) => text.length < LONGEST_LINE).flatMap(({ text }) => {
    const before = tokensOf(text), known = new Set(before);
    const likeness = ({ tokens }: { tokens: string[] }) =>
      2 * tokens.filter((token) => known.has(token)).length / (tokens.length + before.length + 1);
    const [twin] = candidates.filter((each) => likeness(each) >= 0.4).sort((a, b) =>
      likeness(b) - likeness(a)
    );
    // What a secret replaced is likely one too, and the message would quote it.
    if (!twin || edit.lines[twin.line - 1]?.includes(MASK)) return [];
    candidates.splice(candidates.indexOf(twin), 1);
    const parts = diffArrays([START, ...before, END], [START, ...twin.tokens, END]);
    return parts.flatMap((part, i): Swap[] => {
      if (part.added || part.removed || i === parts.length - 1) return [];
      const next = parts.findIndex((each, at) => at > i && !each.added && !each.removed),
        between = parts.slice(i + 1, next);
      const [from, to] = (["removed", "added"] as const).map((side) =>
        between.filter((each) => each[side]).flatMap(({ value }) => value)
      );
      return [{
        edit,
        line: twin.line,
        from,
        to,
        left: part.value.toReversed(),
        right: parts[next].value,
        isAlone: removed.length === 1 && added.length === 1,
      }];
    });
  });
}

/** The tokens that all the lists begin with. */
function shared([first, ...others]: readonly (readonly string[])[]): string[] {
  const differs = first.findIndex((token, i) => others.some((other) => other[i] !== token));
  return first.slice(0, differs < 0 ? undefined : differs);
}

function patternOf(tokens: readonly string[]): RegExp {
  const parts = tokens.map((token) =>
    token === START || token === END ? token : isWord(token) ? `\\b${token}\\b` : RegExp.escape(token)
  );
  return new RegExp(parts.join("\\s*"));
}

async function linesLike({ files, linesWith }: Change, tokens: readonly string[]): Promise<WordLine[]> {
  const words = [...new Set(tokens.filter(isWord))].sort((a, b) => b.length - a.length).slice(0, 3);
  const countOf = (word: string) => {
    const mayHold = probeForWords(word);
    return files.filter(({ parsed }) => mayHold(parsed.wordFilter)).length;
  };
  const [rarest] = words.map((word) => ({ word, count: countOf(word) })).sort((a, b) => a.count - b.count);
  const pattern = patternOf(tokens);
  return rarest
    ? (await linesWith(rarest.word)).filter(({ file, text }) => isKeptUp(files[file]) && pattern.test(text))
    : [];
}

function joined(tokens: readonly string[]): string {
  return tokens.map((token, i) =>
    i > 0 && isWord(token) && /^[\w,]/.test(tokens[i - 1]) ? ` ${token}` : token
  ).join("");
}
