/** Signals that cost too much to ask of every file. */

import { fileNameOf, folderOf } from "../../../base/paths.ts";
import { largest, memoize } from "../../../base/collections.ts";
import { codeLinesOf, LINE } from "../units.ts";
import { isCopy } from "../copies.ts";
import type { CloseSignal, UnitSignal } from "../file_units.ts";
import { subjectIndexOf } from "../commit_match.ts";
import { pathIndexOf } from "../path_index.ts";
import { pathTraitsOf } from "../path_traits.ts";
import type { ParsedQuery } from "../query.ts";
import { firstWordsInName, nameCovered, nameWritten, wordsInPath } from "../subject_match.ts";
import { UNIT_TASK_SIGNALS, wordsCovered } from "./units.ts";

const SUBJECT_TERMS = 24;
const MOST_SUBJECTS = 600;

/** For the task's rarer terms, the commits whose subjects have them. */
const subjectsOf = memoize(({ history, task }: ParsedQuery) => {
  const { commits, postings } = subjectIndexOf(history);
  return task.terms.slice(0, SUBJECT_TERMS).flatMap(({ hash, weight }) => {
    const found = postings.get(hash);
    return found && found.length <= MOST_SUBJECTS
      ? [{ weight, holders: new Set(Array.from(found, (at) => commits[at])) }]
      : [];
  });
});

const ofFile =
  (valueOf: (parsedQuery: ParsedQuery, file: number) => number): CloseSignal => ({ evidence, file }) =>
    valueOf(evidence.parsedQuery, file);

const best = (signal: UnitSignal): CloseSignal => (all) => largest(all.of(signal));

export const CLOSE_SIGNALS: Readonly<Record<string, CloseSignal>> = {
  isGathered: () => 1,
  isCopy: ofFile(({ graph }, file) => +isCopy(graph, file)),
  /** What speaks for its best unit speaks for the file too. */
  bestUnit: ({ scores }) => largest(scores()) / 5,
  "best.proseWords": best(UNIT_TASK_SIGNALS.proseWords),
  "best.nameTitleWords": best(UNIT_TASK_SIGNALS.nameTitleWords),
  "best.pairs": best(UNIT_TASK_SIGNALS.pairs),
  "best.triples": best(UNIT_TASK_SIGNALS.triples),
  "best.lastFrame": best(UNIT_TASK_SIGNALS.lastFrame),
  /** The share of its code that calls something. A table of options or labels has a report's words, and no fault. */
  isLogic: ({ parsed }) => {
    const lines = codeLinesOf(parsed);
    return lines.filter((each) => each === LINE.calls).length / (lines.filter(Boolean).length + 5);
  },
  /** The signals from history favour a file with many commits by chance, and this corrects them. */
  isOld: ofFile(({ history, files }, file) => Math.log1p(history.ownCommitsOf(files[file].path).length) / 5),
  nameCovered: ofFile(nameCovered),
  nameWritten: ofFile(nameWritten),
  firstWordsInName: ofFile(firstWordsInName),
  wordsInPath: ofFile(wordsInPath),
  /** How often it has the task's terms, each by its rarity. BM25 stops counting too soon for this. */
  wordsOften: ({ evidence, parsed }) => {
    let sum = 0, total = 0;
    for (const { hash, rarity } of evidence.parsedQuery.text().terms) {
      sum += rarity * Math.log1p(parsed.terms.of(hash).reduce((all, { count }) => all + count, 0)) / 3;
      total += rarity;
    }
    return sum / (total || 1);
  },
  folderCovered: ({ evidence, file }) =>
    wordsCovered(evidence, fileNameOf(folderOf(evidence.parsedQuery.files[file].path))),
  /** Its folders are about something that the task does not speak of, such as another backend. */
  isElsewhere: ({ evidence, file }) => {
    const { files } = evidence.parsedQuery, holders = pathIndexOf(files).byFolderTerm();
    const unasked = pathTraitsOf(files[file]).folderTerms.filter((term) => !evidence.termWeights().has(term));
    return largest(unasked.map((term) => Math.log(files.length / holders.get(term)!.length))) / 5;
  },
  /** Its own commits have the task's words in their subjects more often than chance would give. */
  subjectShare: ({ evidence, file }) => {
    const { history, files } = evidence.parsedQuery, own = history.ownCommitsOf(files[file].path);
    const share = own.length / subjectIndexOf(history).commits.length;
    const sum = subjectsOf(evidence.parsedQuery).reduce(
      (sum, { weight, holders }) =>
        sum + weight * Math.log1p(
            own.filter((commit) => holders.has(commit)).length / (0.3 + holders.size * share),
          ),
      0,
    );
    return Math.log1p(sum) / 2;
  },
};
