/** Signals from the files near some others: near the focus files, or near the task's best hits. */
import { addTo, largest, memoize, memoizeByKey, topIndexes } from "../../../base/collections.ts";
import { folderOf } from "../../../base/paths.ts";
import { type Edges, forEachEdge, neighboursOf } from "../../../graph/edges.ts";
import type { FileRole } from "../../../model/file_role.ts";
import { BULK_FILES, type Commit, type History } from "../../../model/history.ts";
import { isCodeLanguage } from "../../../model/tags.ts";
import { recencyOf } from "../../history/recency.ts";
import { inverseFrequency } from "../bm25.ts";
import type { ParsedQuery, Signal } from "../query.ts";
import { subjectIndexOf } from "../commit_match.ts";
import { pageRank } from "../page_rank.ts";
import { pathIndexOf } from "../path_index.ts";
import { pathTraitsOf, sharedFolders } from "../path_traits.ts";
import { product, scaleToOne } from "../scale.ts";
import { churn, isTest } from "./priors.ts";
import { bestDefinition, definesName, fileName, message, named, nearestCommits, text } from "./words.ts";

type Seed = readonly [file: number, weight: number];
/** How near each file is to one seed, from 0 to 1. */
type Nearness = (
  parsedQuery: ParsedQuery,
  seed: number,
  visit: (file: number, nearness: number) => void,
) => void;

const LEADS = 5;
const MOST_COMMITS = 300;
const MOST_DEFINERS = 12;
const MOST_USERS = 60;
const RECENT_COMMITS = 3000;

const leadStrength: Signal = (parsedQuery) => {
  const parts = [text, bestDefinition, fileName, nearestCommits, definesName, churn, named, named, message]
    .map((part) => parsedQuery.of(part));
  const strength = parsedQuery.zeros();
  for (const part of parts) for (let i = 0; i < strength.length; i++) strength[i] += part[i];
  return scaleToOne(
    strength.map((value, i) => parsedQuery.files[i].role === "source" && parts[0][i] > 0 ? value : 0),
  );
};

/** The task's best hits by a plain sum of signals, which does not depend on the fitted weights. */
const leads = memoize((parsedQuery: ParsedQuery): Seed[] => {
  const strength = parsedQuery.of(leadStrength);
  return topIndexes(strength, LEADS).map((file) => [file, strength[file] ** 4]);
});

/** Tests and documents often describe behaviour in the task's own words, and so lead to code that does not. */
const leadsAmong = (wanted: FileRole) => (parsedQuery: ParsedQuery): Seed[] => {
  const [whole, best] = [parsedQuery.of(text), parsedQuery.of(bestDefinition)];
  const strength = parsedQuery.files.map(({ role }, i) =>
    role === wanted ? Math.min(1, (whole[i] + best[i]) / 2.2) : 0
  );
  return topIndexes(strength, LEADS).map((file, place) => [file, strength[file] ** 3 / (1 + place / 2)]);
};

/** The files that most often change with the focus, whose own neighbours are the next most likely. */
function companions(parsedQuery: ParsedQuery): Seed[] {
  const strength = parsedQuery.of(changesWithFocus);
  return topIndexes(parsedQuery.files.map((file, i) => isCodeLanguage(file.languageId) ? strength[i] : 0), 3)
    .map((
      file,
    ) => [file, strength[file]]);
}

function focus(parsedQuery: ParsedQuery): Seed[] {
  return parsedQuery.focus.map((file) => [file, 1]);
}

function around(seedsOf: (parsedQuery: ParsedQuery) => Seed[], nearness: Nearness): Signal {
  return (parsedQuery) => {
    const values = parsedQuery.zeros();
    for (const [seed, weight] of seedsOf(parsedQuery)) {
      nearness(parsedQuery, seed, (file, near) => {
        if (file !== seed) values[file] += (1 - values[file]) * weight * Math.min(1, near);
      });
    }
    return values;
  };
}

/** The share of the seed's commits that the file was in, with small and recent commits counting more. */
function coChange(halfLifeDays: number): Nearness {
  const sharesOf = memoizeByKey((history: History, seed: string) =>
    sharesAmong(history, history.ownCommitsOf(seed).slice(0, MOST_COMMITS), halfLifeDays, 0.3)
  );
  return ({ history, files }, seed, visit) =>
    visitShares(files, sharesOf(history, files[seed].path), 1, visit);
}

/** `doubt` stands for commits not yet seen, so that one of one is not certainty. */
function sharesAmong(
  history: History,
  commits: readonly Commit[],
  halfLifeDays: number,
  doubt: number,
): Map<string, number> {
  const shared = new Map<string, number>();
  let total = doubt;
  for (const commit of commits) {
    const size = history.sizeOf(commit);
    if (size > BULK_FILES || size < 2) continue;
    const weight = recencyOf(history, commit, halfLifeDays) / Math.sqrt(size - 1);
    total += weight;
    for (const path of history.pathsOf(commit)) addTo(shared, path, weight);
  }
  for (const [path, weight] of shared) shared.set(path, weight / total);
  return shared;
}

function visitShares(
  files: ParsedQuery["files"],
  shares: ReadonlyMap<string, number>,
  boost: number,
  visit: Parameters<Nearness>[2],
): void {
  const { byPath } = pathIndexOf(files);
  for (const [path, share] of shares) {
    const file = byPath.get(path);
    if (file !== undefined) visit(file, Math.sqrt(boost * share));
  }
}

const folderSharesOf = memoizeByKey((history: History, folder: string) => {
  const isInFolder = (path: string) => path.startsWith(folder) && folderOf(path) === folder;
  const commits = subjectIndexOf(history).commits.slice(0, RECENT_COMMITS);
  return sharesAmong(history, commits.filter((commit) => history.pathsOf(commit).some(isInFolder)), 500, 0.5);
});

/** It changes with whatever is in the seed's folder, as a catch-all test file does. */
const coChangeWithFolder: Nearness = ({ files, history }, seed, visit) =>
  visitShares(files, folderSharesOf(history, pathTraitsOf(files[seed]).folder), 2, visit);

function along(edgesOf: (parsedQuery: ParsedQuery) => Edges): Nearness {
  return (parsedQuery, seed, visit) => {
    let most = 3;
    forEachEdge(edgesOf(parsedQuery), seed, (_, weight) => most = Math.max(most, weight));
    forEachEdge(edgesOf(parsedQuery), seed, (file, weight) => visit(file, weight / most));
  };
}

/** A test, a header or an implementation of the same name. Of several, the one in the likest folder. */
const twin: Nearness = ({ files }, seed, visit) => {
  const { twinKey, folder } = pathTraitsOf(files[seed]);
  const twins = pathIndexOf(files).byTwinKey().get(twinKey)!.filter((file) =>
    file !== seed && files[file].family === files[seed].family
  );
  const likeness = twins.map((file) => sharedFolders(folder, pathTraitsOf(files[file]).folder));
  const most = largest(likeness);
  twins.forEach((file, i) =>
    visit(file, likeness[i] === most ? 1 / Math.sqrt(likeness.filter((each) => each === most).length) : 0.25)
  );
};

const likeName: Nearness = ({ files }, seed, visit) => {
  const shared = new Map<number, number>();
  let total = 0;
  for (const term of pathTraitsOf(files[seed]).nameTerms) {
    const holders = pathIndexOf(files).byNameTerm().get(term)!;
    const rarity = holders.length > 1 ? inverseFrequency(files.length, holders.length) : 0;
    total += rarity;
    for (const file of holders) addTo(shared, file, rarity);
  }
  for (const [file, rarity] of shared) visit(file, rarity / Math.max(total, 4));
};

const sameFolder: Nearness = ({ files }, seed, visit) => {
  const neighbours = pathIndexOf(files).byFolder().get(pathTraitsOf(files[seed]).folder)!;
  for (const file of neighbours) visit(file, (2 / neighbours.length) ** 0.25);
};

const nearFolder: Nearness = ({ files }, seed, visit) => {
  for (const [folder, neighbours] of pathIndexOf(files).byFolder()) {
    const likeness = sharedFolders(pathTraitsOf(files[seed]).folder, folder);
    if (likeness > 0) { for (const file of neighbours) visit(file, likeness); }
  }
};

/** It defines the same uncommon names: a declaration, an override, or the same thing for another platform. */
const sameNames: Nearness = ({ files, graph: { symbols } }, seed, visit) => {
  const { parsed } = files[seed];
  const shared = new Map<number, number>();
  for (
    const nameHash of new Set(Array.from({ length: parsed.definitionCount }, (_, i) => parsed.nameHashOf(i)))
  ) {
    const { start, end } = symbols.range(nameHash);
    if (end - start > MOST_DEFINERS) continue;
    const definers = new Set(symbols.file.subarray(start, end));
    for (const file of definers) addTo(shared, file, 1 / definers.size);
  }
  for (const [file, amount] of shared) {
    visit(file, Math.sqrt(2 * amount / Math.max(6, parsed.definitionCount)));
  }
};

/** It depends on the same little-used files. */
const sameDependencies: Nearness = ({ graph }, seed, visit) => {
  const shared = new Map<number, number>();
  forEachEdge(graph.dependencies, seed, (target) => {
    const users = neighboursOf(graph.dependents, target);
    if (users.length <= MOST_USERS) { for (const user of users) addTo(shared, user, 1 / users.length); }
  });
  const most = Math.max(0.5, shared.get(seed) ?? 0);
  for (const [file, amount] of shared) visit(file, Math.sqrt(amount / most));
};

export const changesWithFocus = around(focus, coChange(500));
const usesFocus = around(focus, along(({ graph }) => graph.dependents));

/** Personalised PageRank from the focus files, which reaches past their direct neighbours. */
const reachedFromFocus: Signal = (parsedQuery) => {
  const seeds = parsedQuery.zeros();
  for (const file of parsedQuery.focus) seeds[file] = 1;
  const ranks = [parsedQuery.graph.dependencies, parsedQuery.graph.dependents].map((edges) =>
    pageRank(edges, seeds, { damping: 0.5, tolerance: 0.05 })
  );
  return scaleToOne(ranks[0].map((rank, i) => seeds[i] ? 0 : Math.sqrt(rank + ranks[1][i])));
};

/** It was in the focus files' own commits that read like the task. */
const changedWithFocusForTask: Signal = (parsedQuery) => {
  const { history, files } = parsedQuery;
  const values = parsedQuery.zeros();
  const focused = new Set(parsedQuery.focus.map((file) => files[file].path));
  for (const { commit, similarity } of parsedQuery.commits()) {
    const paths = history.pathsOf(commit);
    if (paths.some((path) => focused.has(path))) {
      parsedQuery.credit(values, paths, similarity ** 2 / Math.sqrt(paths.length));
    }
  }
  for (const file of parsedQuery.focus) values[file] = 0;
  return values.map((value) => Math.sqrt(value / (value + 0.5)));
};

const BEST_DEFINITIONS = 3;

/** It uses or declares the focus files' definitions that best match the task. */
const sharesTaskNames: Signal = (parsedQuery) => {
  const values = parsedQuery.zeros();
  const { graph, files } = parsedQuery;
  for (const seed of parsedQuery.focus) {
    const { body } = parsedQuery.definitionsOf(seed);
    const best = topIndexes(body, BEST_DEFINITIONS);
    const neighbours = new Set<number>();
    for (const edges of [graph.dependents, graph.dependencies]) {
      forEachEdge(edges, seed, (file) => neighbours.add(file));
    }
    for (const definition of best) {
      const nameHash = files[seed].parsed.nameHashOf(definition);
      const sharers = [...neighbours].filter((file) =>
        files[file].parsed.uses.has(nameHash) || graph.symbols.namedIn(nameHash, file).length > 0
      );
      for (const file of sharers) {
        values[file] = Math.min(
          1,
          values[file] + body[definition] / body[best[0]] / Math.sqrt(sharers.length),
        );
      }
    }
  }
  return values;
};

export const LEAD_SIGNALS: Readonly<Record<string, Signal>> = {
  changesWithLead: around(leads, coChange(500)),
  usedByLead: around(leads, along(({ graph }) => graph.dependencies)),
  usesLead: around(leads, along(({ graph }) => graph.dependents)),
  besideLead: around(leads, sameFolder),
  changesWithTestLead: around(leadsAmong("test"), coChange(500)),
  namedLikeDocLead: around(leadsAmong("doc"), likeName),
};

export const FOCUS_SIGNALS: Readonly<Record<string, Signal>> = {
  // Without focus files, tests are ranked apart.
  isTest,
  changesWithFocus,
  everChangedWithFocus: around(focus, coChange(Infinity)),
  latelyChangedWithFocus: around(focus, coChange(90)),
  changesWithFocusFolder: around(focus, coChangeWithFolder),
  twiceRemovedFromFocus: around(companions, coChange(500)),
  usedByFocus: around(focus, along(({ graph }) => graph.dependencies)),
  usesFocus,
  reachedFromFocus,
  twinOfFocus: around(focus, twin),
  namedLikeFocus: around(focus, likeName),
  besideFocus: around(focus, sameFolder),
  nearFocus: around(focus, nearFolder),
  definesLikeFocus: around(focus, sameNames),
  dependsLikeFocus: around(focus, sameDependencies),
  /** Tests that change often tend to come along with any work. */
  busyTest: (parsedQuery) =>
    scaleToOne(product(product(parsedQuery.of(churn), parsedQuery.of(churn)), parsedQuery.of(isTest))),
  testsFocus: (parsedQuery) => product(parsedQuery.of(usesFocus), parsedQuery.of(isTest)),
};

export const BOTH_SIGNALS: Readonly<Record<string, Signal>> = {
  testText: (parsedQuery) => product(parsedQuery.of(bestDefinition), parsedQuery.of(isTest)),
  changedWithFocusForTask,
  sharesTaskNames,
};
