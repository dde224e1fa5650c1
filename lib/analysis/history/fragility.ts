/** Which source files are likely to need a fix next, and why. docs/history.md explains the score. */
import { largest, memoizeByKey, memoizePair } from "../../base/collections.ts";
import { comparePaths } from "../../base/paths.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { BULK_FILES, type Commit, type History } from "../../model/history.ts";
import { focusOf } from "./churn.ts";
import { isFix, isRefactor, isRevert, showsKnowledge } from "./commit_kind.ts";
import { ageInDays, recencyOf } from "./recency.ts";

/** Reasons cite the commits of this many days before the newest. */
export const EVIDENCE_DAYS = 730;
const REWRITE_DAYS = 180;
const FIX_WEIGHT = 2;
/** An old commit never counts for nothing: code that was hard once tends to stay so. */
const LASTING_WEIGHT = 0.05;
const SIZE_EXPONENT = 0.5;
/** "High" and "many" mean within this top share of the source files. */
const TOP_SHARE = 0.15;
const LEAST = { fixes: 2, commits: 5, authors: 4, rewrites: 2, reverts: 1 };

export type FragileReason =
  | "frequent-fixes"
  | "yo-yo-changes"
  | "high-churn"
  | "many-authors"
  | "recent-rewrites";

export interface FragileEvidence {
  readonly type: FragileReason;
  /** Such as "7 fixes in 2 years". */
  readonly detail: string;
  /** From 1 to 10, against the repository's worst file for this reason. */
  readonly severity: number;
  /** Those that gave the reason, newest first. */
  readonly commits: readonly Commit[];
}

export interface FragileFile {
  readonly path: string;
  /** From 0 to 100 within the repository. */
  readonly score: number;
  /** Its place in `ranked`, from 1. */
  readonly rank: number;
  readonly reasons: readonly FragileReason[];
  readonly evidence: readonly FragileEvidence[];
  /** Its fixes within `EVIDENCE_DAYS`, newest first. */
  readonly fixes: readonly Commit[];
}

export interface Fragility {
  /** Every source file with a commit, the highest score first. */
  readonly ranked: readonly FragileFile[];
  /** Those of `ranked` that have a reason. Only these may be called fragile. */
  readonly fragile: readonly FragileFile[];
  readonly byPath: ReadonlyMap<string, FragileFile>;
}

/** Code that people maintain as the product. Tests, changelogs and lock files change often and break nothing. */
export function isProductCode({ role, parsed }: IndexedFile): boolean {
  return role === "source" && parsed.content === "text";
}

function byKind(history: History, commits: readonly Commit[]) {
  return {
    commits,
    fixes: commits.filter(isFix),
    reverts: commits.filter(isRevert),
    rewrites: commits.filter((commit) => ageInDays(history, commit) <= REWRITE_DAYS && isRefactor(commit)),
    /** The latest commit of each author. */
    authors: Array.from(Map.groupBy(commits, ({ author }) => author).values(), ([latest]) => latest),
  };
}

const recentCommitsOf = (history: History, path: string) =>
  history.commitsOf(path).filter((commit) => ageInDays(history, commit) <= EVIDENCE_DAYS);

/** What a file is judged by: sweeps, bots and formatting give no reason. Once given, a reason counts them too. */
const recordOf = memoizeByKey((history: History, path: string) => {
  let pressure = 0;
  for (const commit of history.commitsOf(path)) {
    if (!showsKnowledge(commit)) continue;
    const isRepair = isFix(commit) || isRevert(commit);
    pressure += (recencyOf(history, commit) + LASTING_WEIGHT) * focusOf(history, commit) *
      (isRepair ? 1 + FIX_WEIGHT : 1);
  }
  const recent = recentCommitsOf(history, path);
  const telling = recent.filter((commit) => showsKnowledge(commit) && history.sizeOf(commit) <= BULK_FILES);
  return { pressure, ...byKind(history, telling) };
});

const REASONS = [
  { type: "frequent-fixes", key: "fixes", noun: "fixes", isRelative: true },
  { type: "yo-yo-changes", key: "reverts", noun: "reverts", isRelative: false },
  { type: "high-churn", key: "commits", noun: "commits", isRelative: true },
  { type: "many-authors", key: "authors", noun: "authors", isRelative: true },
  { type: "recent-rewrites", key: "rewrites", noun: "refactorings", isRelative: false },
] as const;

export const fragilityOf = memoizePair((history: History, files: readonly IndexedFile[]): Fragility => {
  const candidates = files.filter(isProductCode).map(({ path, parsed }) => {
    const record = recordOf(history, path);
    return { path, record, risk: record.pressure * (1 + parsed.lines) ** SIZE_EXPONENT };
  }).filter(({ risk }) => risk > 0).sort((a, b) => b.risk - a.risk || comparePaths(a.path, b.path));

  const tests = REASONS.map((reason) => {
    const counts = Int32Array.from(candidates, ({ record }) => record[reason.key].length).sort();
    const high = reason.isRelative ? counts[Math.floor(counts.length * (1 - TOP_SHARE))] ?? 0 : 0;
    return { ...reason, least: Math.max(LEAST[reason.key], high), most: largest(counts) };
  });
  const ranked = candidates.map(({ path, record, risk }, i): FragileFile => {
    const evidence = tests.filter(({ key, least }) => record[key].length >= least)
      .map(({ type, key, noun, most }) => {
        const commits = record[key], count = byKind(history, recentCommitsOf(history, path))[key].length;
        const span = key === "rewrites" ? `${REWRITE_DAYS} days` : `${EVIDENCE_DAYS / 365} years`;
        const detail = `${count} ${count === 1 ? noun.slice(0, -1) : noun} in ${span}`;
        return { type, detail, severity: Math.ceil(10 * commits.length / most), commits };
      });
    // The root spreads the scores: risk is so skewed that all but a few files would round to 0.
    const score = Math.round(100 * Math.sqrt(risk / candidates[0].risk));
    return {
      path,
      score,
      rank: i + 1,
      reasons: evidence.map(({ type }) => type),
      evidence,
      fixes: record.fixes,
    };
  });
  return {
    ranked,
    fragile: ranked.filter(({ reasons }) => reasons.length > 0),
    byPath: new Map(ranked.map((file) => [file.path, file])),
  };
});

/** The fragile files with a fix in the last 90 days. */
export function recentlyFragileOf(history: History, files: readonly IndexedFile[]): FragileFile[] {
  return fragilityOf(history, files).fragile
    .filter(({ fixes }) => fixes.length > 0 && ageInDays(history, fixes[0]) <= 90);
}
