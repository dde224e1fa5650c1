import { isCodeLanguage } from "../../model/tags.ts";
import { signersOf } from "../../model/history.ts";
import type { Coverage } from "../coverage/coverage.ts";
import { uncoveredChangesOf } from "../coverage/uncovered_changes.ts";
import { declaredOwnersOf } from "../history/code_owners.ts";
import { commitsOfAll } from "../history/commits_of.ts";
import { citeFragility, citeHistory, personRow } from "../history/evidence.ts";
import { fragilityOf } from "../history/fragility.ts";
import { ownershipAmong, whoToAsk } from "../history/ownership.ts";
import type { RepositoryView } from "../repository_view.ts";
import type { Dependent } from "./dependents.ts";
import { nameInHistory } from "./companions.ts";
import type { Impact } from "./impact.ts";
import type { Confidence, Subjects } from "./subject.ts";

const REVIEWERS = 3;

export type Review = ReturnType<typeof reviewOf>;

/** All that the code and its history say about a change. */
export function reviewOf(
  { state, history }: RepositoryView,
  change: Subjects,
  impact: Impact,
  coverage: Coverage,
) {
  const { title, subjects, changes, commits } = change;

  const inChange = new Set(commits);
  const isCode = ({ file }: { file: number }) => state.files[file]?.role === "source";
  const reviewed = subjects.some(isCode) ? subjects.filter(isCode) : subjects;
  const { own = [], past = [] } = Object.groupBy(
    commitsOfAll(history, reviewed.map((each) => nameInHistory(history, each))),
    (commit) => inChange.has(commit) ? "own" : "past",
  );
  const authors = new Set(own.flatMap(signersOf).map(({ author }) => author));
  const reviewers = whoToAsk(ownershipAmong(history, past)).filter(({ author }) => !authors.has(author));
  const { byPath } = fragilityOf(history, state.files);
  const bound = impact.direct.filter(({ confidence }) => confidence !== "low");
  const importers = impact.direct.filter(({ imports }) => imports?.line !== undefined);
  const tests = (dependents: readonly Dependent[]) => dependents.filter(({ isTest }) => isTest).length;
  return {
    subject: title,
    isDiff: changes !== undefined,
    counts: {
      direct: bound.length,
      directTests: tests(bound),
      importers: importers.length,
      importingTests: tests(importers),
      indirect: impact.indirect.length,
    },
    changedFiles: (changes?.files ?? []).map((
      { path, oldPath, status, additions, deletions, binary, filter },
    ) => (
      { path, oldPath, status, additions, deletions, ...(binary || filter) && { linesCompared: false } }
    )),
    ...impact,
    unparsedFiles: subjects.filter(({ languageId }) => !isCodeLanguage(languageId)).length,
    fragile: subjects.flatMap(({ path }) => byPath.get(path) ?? []).filter(({ reasons }) =>
      reasons.length > 0
    )
      .sort((a, b) => a.rank - b.rank).map((file) => ({
        path: file.path,
        score: file.score,
        detail: citeFragility(file),
      })),
    reviewers: reviewers.filter(({ commits }, i) => i === 0 || commits > 1).slice(0, REVIEWERS).map(
      (person) => {
        const confidence: Confidence = person.commits >= 5 && person.percent >= 20
          ? "high"
          : person.commits >= 3
          ? "medium"
          : "low";
        return { ...personRow(person), confidence };
      },
    ),
    declaredOwners: declaredOwnersOf(history, reviewed.map((each) => nameInHistory(history, each))),
    uncovered: uncoveredChangesOf({ state, history }, change, coverage),
    _citation: citeHistory(history),
  };
}
