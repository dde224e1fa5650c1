/** Signals from the words of the task. */
import { largest } from "../../../base/collections.ts";
import { layoutOf } from "../../../graph/layout.ts";
import { fileNameOf } from "../../../base/paths.ts";
import { hashName } from "../../../base/words.ts";
import { churnByPosition, recencyOf } from "../../history/recency.ts";
import { inverseFrequency } from "../bm25.ts";
import type { ParsedQuery, Signal } from "../query.ts";
import { pathIndexOf } from "../path_index.ts";
import { pathTraitsOf } from "../path_traits.ts";
import { scaleToOne } from "../scale.ts";
import type { PathMention } from "../task.ts";
import { holdsMessage } from "../text_match.ts";

/** Scaled to the best file of code, so that a changelog, which has every word, does not set the bar. */
function amongCode({ files }: ParsedQuery, values: Float64Array): Float64Array {
  let most = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > most && files[i].role === "source") most = values[i];
  }
  most ||= largest(values) || 1;
  return values.map((value) => Math.min(1.2, value / most));
}

export const text: Signal = (parsedQuery) => amongCode(parsedQuery, parsedQuery.text().bm25);
const definedWords: Signal = (parsedQuery) => amongCode(parsedQuery, parsedQuery.text().names);

/** The words stand together in one definition, rather than scattered over the file. */
export const bestDefinition: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  for (const file of parsedQuery.shortlist()) values[file] = largest(parsedQuery.definitionsOf(file).body);
  return amongCode(parsedQuery, values);
};

export const fileName: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  for (const { hash, weight } of parsedQuery.task.terms) {
    const holders = pathIndexOf(parsedQuery.files).byNameTerm().get(hash) ?? [];
    const rarity = weight * inverseFrequency(values.length, holders.length);
    for (const file of holders) {
      values[file] += rarity / Math.sqrt(pathTraitsOf(parsedQuery.files[file]).nameTerms.length);
    }
  }
  // Against a fixed bar too, so that one common word in a name is not full marks.
  const bar = Math.max(largest(values), inverseFrequency(values.length, 2));
  return values.map((value) => value / bar);
};

const SHORTEST_PART = 4;

/** A task's word lies within a run-together name such as `hyperloglog`, or that name within the word. */
const partOfName: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  const byName = pathIndexOf(parsedQuery.files).byTwinKey();
  const words = new Set(
    parsedQuery.task.terms.filter(({ weight }) => weight === 1).map(({ word }) =>
      word.toLowerCase().replace(/_|s$/g, "")
    ),
  );
  for (const word of words.values().filter(({ length }) => length >= SHORTEST_PART).take(12)) {
    const names = byName.keys().filter((name) =>
      name.includes(word) || (name.length >= SHORTEST_PART && word.includes(name))
    ).toArray();
    for (const name of names) {
      const fit = Math.min(name.length, word.length) / Math.max(name.length, word.length) /
        names.length ** 0.25;
      for (const file of byName.get(name)!) values[file] = Math.max(values[file], fit);
    }
  }
  return values;
};

const folderName: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  for (const { hash, weight } of parsedQuery.task.terms) {
    const holders = pathIndexOf(parsedQuery.files).byFolderTerm().get(hash) ?? [];
    const rarity = weight * inverseFrequency(values.length, holders.length);
    for (const file of holders) values[file] += rarity;
  }
  const bar = Math.max(largest(values), inverseFrequency(values.length, 10));
  return values.map((value) => value / bar);
};

/** The file lies where a prefix such as `fix(router):` points. */
const scope: Signal = (parsedQuery) => {
  const { scope } = parsedQuery.task;
  if (scope.length === 0) return parsedQuery.zeros();
  return scaleToOne(Float64Array.from(parsedQuery.files, (file) => {
    const { nameTerms, folderTerms } = pathTraitsOf(file);
    return scope.filter((term) => nameTerms.includes(term) || folderTerms.includes(term)).length;
  }));
};

/** The file defines a name that the task spells exactly. */
export const definesName: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  const { symbols } = parsedQuery.graph;
  for (const name of parsedQuery.task.names) {
    const definers = new Set(symbols.named(hashName(name)).map((symbol) => symbols.file[symbol]));
    for (const file of definers) values[file] = Math.min(1, values[file] + 1 / Math.sqrt(definers.size));
  }
  return values;
};

/** A name among a few words is meant, whereas a report mentions many in passing. */
const definesOutright: Signal = (parsedQuery) =>
  parsedQuery.task.body === "" && parsedQuery.focus.length === 0
    ? parsedQuery.of(definesName)
    : parsedQuery.zeros();

const usesName: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  for (const nameHash of parsedQuery.task.names.map(hashName)) {
    const users = parsedQuery.shortlist().filter((file) => parsedQuery.files[file].parsed.uses.has(nameHash));
    for (const file of users) values[file] = Math.min(1, values[file] + users.length ** -0.35);
  }
  return values;
};

function naming(counts: (mention: PathMention, parsedQuery: ParsedQuery) => boolean): Signal {
  return (parsedQuery) => {
    const values = parsedQuery.zeros();
    for (const mention of parsedQuery.mentions().filter((each) => counts(each, parsedQuery))) {
      values[mention.file] = Math.max(values[mention.file], mention.weight);
    }
    return values;
  };
}

/** The task names the file, or its traceback passes through it. */
export const named = naming(() => true);
/** In the first line; or anywhere beside focus files, where no closer look would see a frame. */
const namedOutright = naming(({ path }, { task, focus }) =>
  focus.length > 0 || task.title.includes(fileNameOf(path))
);

/** It was in a commit that the task cites by its hash, or by the number in its subject. */
const citedCommits: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros(), { history, task: { cited } } = parsedQuery;
  for (const citation of cited) {
    const number = new RegExp(`${citation}\\b`);
    const commits = history.commits.filter(({ hash, subject }) =>
      citation.startsWith("#") ? number.test(subject) : hash.startsWith(citation)
    );
    for (const commit of commits) {
      const share = 2 / commits.length / Math.sqrt(history.sizeOf(commit));
      parsedQuery.credit(values, history.pathsOf(commit), share);
    }
  }
  return values.map((value) => Math.min(1, value));
};

/** The file holds a message that the task quotes. */
export const message: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  for (const terms of parsedQuery.task.messages) {
    const holders = parsedQuery.shortlist().filter((file) =>
      holdsMessage(parsedQuery.files[file].parsed, terms)
    );
    for (const file of holders) values[file] = Math.max(values[file], 1 / Math.sqrt(holders.length));
  }
  return values;
};

const NEAREST_COMMITS = 25;
const SUBJECT_HALF_LIFE_DAYS = 900;

function filesOfCommits(parsedQuery: ParsedQuery, count: number, sharpness: number): Float64Array {
  const values = parsedQuery.zeros();
  const { history } = parsedQuery;
  for (const { commit, similarity } of parsedQuery.commits().slice(0, count)) {
    const weight = similarity ** sharpness * (0.1 + recencyOf(history, commit, SUBJECT_HALF_LIFE_DAYS));
    parsedQuery.credit(values, history.pathsOf(commit), weight / Math.sqrt(history.sizeOf(commit)));
  }
  return values;
}

/** The few most similar past commits touched it. */
export const nearestCommits: Signal = (parsedQuery) =>
  amongCode(parsedQuery, filesOfCommits(parsedQuery, NEAREST_COMMITS, 3).map(Math.sqrt));

/** Its past commits speak of the task's words, more than its sheer number of commits explains. */
const pastSubjects: Signal = (parsedQuery) => {
  const churn = churnByPosition(layoutOf(parsedQuery.files), parsedQuery.history);
  const values = filesOfCommits(parsedQuery, Infinity, 1.5);
  return amongCode(
    parsedQuery,
    values.map((value, i) => value && Math.sqrt(value / Math.sqrt(2 + churn[i]))),
  );
};

export const WORD_SIGNALS: Readonly<Record<string, Signal>> = {
  text,
  definedWords,
  bestDefinition,
  fileName,
  partOfName,
  folderName,
  scope,
  definesName,
  definesOutright,
  usesName,
  named,
  namedOutright,
  citedCommits,
  nearestCommits,
  pastSubjects,
};
