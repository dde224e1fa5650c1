/** The remarks inside a map. Each states a count, a commit or a word that can be checked. */
import type { Route } from "../../application/entities.ts";
import { showRoute } from "../../application/routes/find_route.ts";
import { fileNameOf, isWithin } from "../../base/paths.ts";
import { listSome } from "../../base/wording.ts";
import { hashName } from "../../base/words.ts";
import type { MapNote } from "../../model/map.ts";
import type { CheckedFact, Memory } from "../../model/memory.ts";
import { type Definition, isTypeKind } from "../../model/tags.ts";
import { isFix, shortHash } from "../history/commit_kind.ts";
import { couplingOf } from "../history/coupling.ts";
import { fragilityOf } from "../history/fragility.ts";
import { recencyOf } from "../history/recency.ts";
import type { Located } from "../locate/why.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { isCode } from "../../index/indexed_file.ts";
import { pathIndexOf } from "../rank/path_index.ts";
import { isFiller } from "../rank/task.ts";
import { mentions } from "../recall.ts";
import type { WorkFile } from "./work_order.ts";

/** Notes compete for their share of the budget by these, divided by the file's place. */
const VALUES = { belief: 15, fact: 12, route: 11, commit: 10, why: 4, fragile: 3, companions: 2.5 };
const FILES_EXPLAINED = 5;
const FILES_WARNED_OF = 2;
const LEAST_SIMILARITY = 0.3;
const LEAST_AMOUNT = 0.05;
const FRAGILE_SHARE = 0.1;
const LONGEST_QUOTE = 110;

function quote(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return JSON.stringify(
    line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE).toWellFormed()}…` : line,
  );
}

/** What a file's main type is for, where its doc comment says so in one line. */
export function purposeNotes(
  definitions: readonly Definition[],
  definition: number | undefined,
  value: number,
): MapNote[] {
  if (definition === undefined || !isTypeKind(definitions[definition].kind)) return [];
  const sentence = /^\p{L}.{15,}?[.。](?=\s|$)/u.exec(definitions[definition].doc)?.[0];
  return sentence ? [{ text: sentence, value, definition }] : [];
}

export function beliefNote({ definition, chance, why }: Located): MapNote {
  return {
    definition,
    text: `likely here: ${why().replaceAll("query", "task")}`,
    value: VALUES.belief + chance,
  };
}

/** For each handler in the file. Those that are written inline share one note. */
export function routeNotes(routes: readonly Route[], file: number, place: number): MapNote[] {
  const own = Map.groupBy(
    routes.filter(({ handler }) => handler?.file === file),
    ({ handler }) => handler!.id?.definition,
  );
  return Array.from(own, ([definition, served]) => ({
    definition,
    text: listSome(served.map(showRoute), definition === undefined ? 6 : 2),
    value: VALUES.route / (1 + place / 4),
  }));
}

export function factNotes(facts: readonly CheckedFact[], path: string, place: number): MapNote[] {
  return facts.filter(({ current }) => current?.file === path)
    .map(({ fact }, i) => ({
      text: `fact ${fact.id}: ${quote(fact.claim)}`,
      value: VALUES.fact / (1 + place / 4) / (1 + i),
    }));
}

/** The gotchas and decisions that name the file. */
export function cautionNotes(
  { gotchas = [], decisions = [] }: Cautions,
  path: string,
  place: number,
): MapNote[] {
  const names = (text: string, repository = "") => isWithin(path, repository) && mentions(text, path);
  return [
    ...gotchas.filter(({ note, repository }) => names(note, repository)).map(({ note }) =>
      `gotcha: ${quote(note)}`
    ),
    ...decisions.filter(({ title, body, repository }) => names(`${title} ${body}`, repository)).map((
      { title },
    ) => `decision: ${quote(title)}`),
  ].map((text, i) => ({ text, value: VALUES.fact / (1 + place / 4) / (1 + i) }));
}

export type Cautions = Partial<Pick<Memory, "gotchas" | "decisions">>;

/** The notes for each of the files, by position. */
export function workNotes(order: readonly WorkFile[]): MapNote[][] {
  const notes = order.map((each, place): MapNote[] => {
    const texts = [
      [place < FILES_EXPLAINED && reasonFor(each), VALUES.why],
      [place < FILES_WARNED_OF && fragilityNote(each), VALUES.fragile],
      [place === 0 && companionsNote(each), VALUES.companions],
    ] as const;
    return texts.flatMap(([text, value]) => text ? [{ text, value: value / (1 + place) }] : []);
  });
  for (const { place, text } of earlierCommits(order.slice(0, FILES_EXPLAINED))) {
    notes[place].push({ text, value: VALUES.commit });
  }
  return notes;
}

/** The commit most like the task among those of the leading files, and the likest fix if that is another. */
function earlierCommits(leading: readonly WorkFile[]): { place: number; text: string }[] {
  if (leading.length === 0) return [];
  const { files, history, commits } = leading[0].ranking.parsedQuery;
  const found = commits().filter(({ similarity }) => similarity >= LEAST_SIMILARITY).flatMap(
    ({ commit, similarity }) => {
      const place = leading.findIndex(({ file }) => history.pathsOf(commit).includes(files[file].path));
      return place < 0
        ? []
        : [{ commit, place, score: similarity * (1 + recencyOf(history, commit, 1500)) / (1 + place / 5) }];
    },
  ).sort((a, b) => b.score - a.score);
  const fix = found.find(({ commit, score }) => isFix(commit) && score >= found[0].score * 0.6);
  return [...new Set([found[0], fix])].flatMap((each) =>
    each
      ? [{
        place: each.place,
        text: `${isFix(each.commit) ? "earlier fix" : "earlier"} ${shortHash(each.commit)}: ${
          quote(each.commit.subject)
        }`,
      }]
      : []
  );
}

function fragilityNote({ file, ranking: { parsedQuery: { history, files } } }: WorkFile): string | undefined {
  const { byPath, ranked } = fragilityOf(history, files);
  const fragile = byPath.get(files[file].path);
  const fixes = fragile?.evidence.find(({ type }) => type === "frequent-fixes");
  return fixes && fragile!.rank <= Math.ceil(ranked.length * FRAGILE_SHARE)
    ? `fragile: ${fixes.detail}`
    : undefined;
}

function companionsNote(
  { file, ranking: { parsedQuery: { history, files } } }: WorkFile,
): string | undefined {
  const companions = couplingOf(history, files[file].path).filter(({ path }) => {
    const companion = pathIndexOf(files).byPath.get(path);
    return companion !== undefined && isCode(files[companion]);
  });
  const shown = companions.slice(0, 2).map(({ path, shared, seedCommits }) =>
    `${path} (${shared.length}/${seedCommits} commits)`
  );
  return shown.length > 0 ? `changes with ${shown.join(", ")}` : undefined;
}

type Reason = (parsedQuery: ParsedQuery, file: number) => string | undefined;

const matchedWords: Reason = ({ text, files }, file) => {
  const held = text().terms.filter(({ hash, weight, word }) =>
    weight >= 0.45 && !isFiller(word) && files[file].parsed.terms.has(hash)
  );
  const words = [...new Set(held.map(({ word }) => word))].slice(0, 3);
  return words.length > 0 ? `has ${words.join(", ")}` : undefined;
};

/** Names the focus file that `isRelated` holds for. */
function towardFocus(
  verb: string,
  isRelated: (parsedQuery: ParsedQuery, file: number, seed: number) => unknown,
): Reason {
  return (parsedQuery, file) => {
    const seed = parsedQuery.focus.find((each) => isRelated(parsedQuery, file, each));
    return seed === undefined ? undefined : `${verb} ${fileNameOf(parsedQuery.files[seed].path)}`;
  };
}

const usesFocus = towardFocus("uses", ({ graph }, file, seed) => graph.links[file].targets.includes(seed));
const changesWithFocus: Reason = ({ focus, history, files }, file) => {
  const companion = focus.flatMap((seed) => couplingOf(history, files[seed].path)).find(({ path }) =>
    path === files[file].path
  );
  return companion &&
    `in ${companion.shared.length} of ${fileNameOf(companion.seed)}'s ${companion.seedCommits} commits`;
};

const isNamed: Reason = ({ mentions }, file) =>
  mentions().some((each) => each.file === file && each.line) ? "in the traceback" : "named in the task";

const definesName: Reason = ({ task, graph }, file) =>
  `defines ${
    task.names.filter((name) => graph.symbols.namedIn(hashName(name), file).length > 0).slice(0, 2).join(", ")
  }`;

/** The signals that can be put into words. */
const REASONS: Readonly<Record<string, Reason>> = {
  named: isNamed,
  namedOutright: isNamed,
  "best.lastFrame": isNamed,
  definesName,
  definesOutright: definesName,
  text: matchedWords,
  bestDefinition: matchedWords,
  changesWithFocus,
  everChangedWithFocus: changesWithFocus,
  usesFocus,
  testsFocus: usesFocus,
  usedByFocus: towardFocus("used by", ({ graph }, file, seed) => graph.links[seed].targets.includes(file)),
};

function reasonFor({ file, ranking }: WorkFile): string | undefined {
  if (ranking.parsedQuery.focus.includes(file)) return undefined;
  const reasons = ranking.contributionsOf(file).flatMap(([signal, amount]) =>
    amount >= LEAST_AMOUNT && REASONS[signal]?.(ranking.parsedQuery, file) || []
  );
  return reasons.length > 0 ? `why: ${[...new Set(reasons)].slice(0, 2).join("; ")}` : undefined;
}
