import { oneLine } from "../../base/wording.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import { shortHash } from "../history/commit_kind.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { isFiller } from "../rank/task.ts";
import type { Field } from "./signals.ts";
import { type Unit, unitOfDefinition } from "./units.ts";

type Reason = (field: Field, row: number, caller?: string) => string | undefined | false;

const REASONS_GIVEN = 2;
const WORDS_NAMED = 3;
const LEAST_AMOUNT = 0.25;
/** A word that over about a third of the files have says nothing. */
const LEAST_RARITY = 1;
/** From here a commit is like the task. */
export const LEAST_SIMILARITY = 0.25;

/** The task's terms that can be given as evidence, the rarest first. */
export function tellingTermsOf({ text }: ParsedQuery) {
  return text().terms.filter(({ word }) => !isFiller(word));
}

/** `has a, b`: the rarest of the task's words that the unit holds, or without a definition its whole file. */
export function wordsHeldBy(
  parsedQuery: ParsedQuery,
  { file, definition }: Pick<Unit, "file"> & Partial<Unit>,
): string | undefined {
  const { parsed } = parsedQuery.files[file], terms = tellingTermsOf(parsedQuery);
  const bar = Math.min(
    LEAST_RARITY,
    ...terms.slice(0, WORDS_NAMED).map(({ rarity, weight }) => rarity / weight),
  );
  const held = terms.filter(({ hash, rarity, weight }) =>
    rarity / weight >= bar &&
    parsed.terms.of(hash).some((each) =>
      definition === undefined || unitOfDefinition(parsed, each.definition) === definition
    )
  );
  const all = [...new Map(held.map(({ word }) => [word.toLowerCase(), word])).values()];
  // "access token" says nothing more after "access" and "token".
  const isRepeat = (word: string) => all.some((other) => other !== word && word.split(" ").includes(other));
  const words = all.filter((word) => !isRepeat(word)).slice(0, WORDS_NAMED);
  return words.length > 0 ? `has ${words.join(", ")}` : undefined;
}

const hasWords: Reason = ({ evidence, candidates }, row) =>
  wordsHeldBy(evidence.parsedQuery, candidates[row]);
const quotes: Reason = (field, row) => {
  const { quote } = field.wordings()[row];
  return quote && `has the quoted ${JSON.stringify(oneLine(quote, 60))}`;
};
const isNamed: Reason = (field, row) => {
  const mention = field.evidence.mentions().get(
    hashName(field.definitionOf(field.candidates[row])?.name ?? ""),
  );
  return mention && mention.strength >= 0.3 && "named in the query";
};
const typeIsNamed: Reason = (field, row) => {
  const name = field.typeNameOf(field.candidates[row]);
  return name !== field.definitionOf(field.candidates[row])?.name && `${name} is named in the query`;
};
const inTraceback: Reason = () => "in the traceback or a link";

const REASONS: Readonly<Record<string, Reason>> = {
  words: hasWords,
  wordsInFile: hasWords,
  proseWords: hasWords,
  coverage: hasWords,
  lines: quotes,
  literals: quotes,
  named: isNamed,
  namedInTitle: isNamed,
  namedWithOwner: isNamed,
  typeNamedInTitle: typeIsNamed,
  frame: inTraceback,
  lastFrame: inTraceback,
  calledByNamed: (_, __, caller) => caller && `called by ${oneLine(caller, 60)}`,
  "file.named": () => "its file is named in the query",
};

/** `amounts` are what each signal added to the score. */
export function reasonsFor(
  field: Field,
  row: number,
  amounts: readonly (readonly [string, number])[],
  caller?: string,
): string {
  const strongest = amounts.filter(([, amount]) => amount >= LEAST_AMOUNT).sort((a, b) => b[1] - a[1]);
  const reasons = [...strongest.map(([name]) => REASONS[name]), hasWords].flatMap((reason) =>
    reason?.(field, row, caller) || []
  );
  return [...new Set(reasons)].slice(0, REASONS_GIVEN).join("; ") ||
    reasonForFile(field.evidence.parsedQuery, field.candidates[row].file);
}

/** For a unit with no evidence of its own. */
export function reasonForFile(parsedQuery: ParsedQuery, file: number): string {
  const words = wordsHeldBy(parsedQuery, { file }), { history, files } = parsedQuery;
  if (words) return `its file ${words}`;
  const like = parsedQuery.commits().find(({ commit, similarity }) =>
    similarity >= LEAST_SIMILARITY && history.pathsOf(commit).includes(files[file].path)
  );
  if (like) return `its file changed in ${shortHash(like.commit)}, which has words of the query`;
  const inPath = new Set(termsOfText(files[file].path).map(hashName));
  const term = tellingTermsOf(parsedQuery).find(({ hash }) => inPath.has(hash));
  return term ? `its path has ${term.word}` : "a guess";
}
