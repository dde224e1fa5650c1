import { memoize } from "../../base/collections.ts";
import { oneLine } from "../../base/wording.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import { shortHash } from "../history/commit_kind.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { isFiller } from "../rank/task.ts";
import type { Evidence } from "../rank/evidence.ts";
import { typeNameOf } from "../rank/file_units.ts";
import type { RankedUnit, Ranking } from "../rank/ranker.ts";
import { keyOfUnit, type Unit, unitOfDefinition } from "../rank/units.ts";

export interface Located extends RankedUnit {
  /** The line that it is given for, if that is known. */
  readonly citedLine?: number;
  /** What the task names that likely calls it. That is a guess, so it is a reason only once it is confirmed. */
  readonly likelyCaller?: Unit;
  /** The strongest evidence, in words. `caller` is the name of that caller, if it is confirmed. */
  why(caller?: string): string;
}

type Reason = (evidence: Evidence, unit: Unit, caller?: string) => string | undefined | false;

const REASONS_GIVEN = 2;
const WORDS_NAMED = 3;
const LEAST_AMOUNT = 0.25;
/** A word that over about a third of the files have says nothing. */
const LEAST_RARITY = 1;
/** From here a commit is like the task. */
export const LEAST_SIMILARITY = 0.25;

/** The task's terms that can be given as evidence, the rarest first. */
export const tellingTermsOf = memoize(({ text }: ParsedQuery) =>
  text().terms.filter(({ word }) => !isFiller(word))
);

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

const nameOf = ({ parsedQuery }: Evidence, { file, definition }: Unit) =>
  parsedQuery.files[file].parsed.definitions[definition]?.name ?? "";
const hasWords: Reason = ({ parsedQuery }, unit) => wordsHeldBy(parsedQuery, unit);
const quotes: Reason = ({ wordings }, unit) => {
  const quote = wordings.get(keyOfUnit(unit))?.quote;
  return quote && `has the quoted ${JSON.stringify(oneLine(quote, 60))}`;
};
const isNamed: Reason = (evidence, unit) => {
  const mention = evidence.mentions().get(hashName(nameOf(evidence, unit)));
  return mention && mention.strength >= 0.3 && "named in the query";
};
const typeIsNamed: Reason = (evidence, unit) => {
  const name = typeNameOf(evidence.parsedQuery.files[unit.file].parsed, unit.definition);
  return name !== nameOf(evidence, unit) && `${name} is named in the query`;
};
const inTraceback: Reason = () => "in the traceback or a link";

const REASONS: Readonly<Record<string, Reason>> = {
  "unit.words": hasWords,
  "unit.wordsInFile": hasWords,
  "unit.proseWords": hasWords,
  "unit.lines": quotes,
  "unit.literals": quotes,
  "unit.named": isNamed,
  "unit.nameCovered": isNamed,
  "unit.namedInTitle": isNamed,
  "unit.namedWithOwner": isNamed,
  "unit.typeNamedInTitle": typeIsNamed,
  "unit.frame": inTraceback,
  "unit.lastFrame": inTraceback,
  "unit.calledByNamed": (_, __, caller) => caller && `called by ${oneLine(caller, 60)}`,
  namedOutright: () => "its file is named in the query",
};

export function withReasons(ranking: Ranking, unit: RankedUnit): Located {
  const { evidence } = ranking;
  const why = (caller?: string) => {
    const strongest = [...ranking.contributionsOfUnit(unit), ...ranking.contributionsOf(unit.file)]
      .filter(([, amount]) => amount >= LEAST_AMOUNT);
    const reasons = [...strongest.map(([name]) => REASONS[name]), hasWords]
      .flatMap((reason) => reason?.(evidence, unit, caller) || []);
    return [...new Set(reasons)].slice(0, REASONS_GIVEN).join("; ") ||
      reasonForFile(evidence.parsedQuery, unit.file);
  };
  return { ...unit, why, likelyCaller: evidence.calledByNamed().get(keyOfUnit(unit))?.from };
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
