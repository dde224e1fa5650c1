/** OSV's record of one vulnerability, and what it says about one version of a package. */
import * as pep440 from "@renovatebot/pep440";
import cvss from "ae-cvss-calculator";
import semver from "semver";
import { canonicalName, type Package } from "./lock_files/mod.ts";

type RangeEvent = { introduced?: string; fixed?: string; last_affected?: string };

interface Affected {
  readonly package?: { readonly ecosystem?: string; readonly name?: string };
  readonly versions?: readonly string[];
  readonly ranges?: readonly { readonly type?: string; readonly events?: readonly RangeEvent[] }[];
}

export interface Advisory {
  readonly id: string;
  readonly aliases?: readonly string[];
  readonly summary?: string;
  readonly details?: string;
  readonly withdrawn?: string;
  readonly affected?: readonly Affected[];
  readonly severity?: readonly { readonly type?: string; readonly score?: string }[];
  readonly database_specific?: { readonly severity?: string };
}

/** For each package, its advisories, or why it could not be checked. */
export type Verdicts = Map<Package, readonly Advisory[] | string>;

export const SEVERITIES = ["critical", "high", "medium", "low", "unrated"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Undefined when either is no version in that ecosystem. */
function compareVersions(ecosystem: string, a: string, b: string): number | undefined {
  if (a === "0" || b === "0") return a === b ? 0 : a === "0" ? -1 : 1;
  if (ecosystem === "PyPI") return pep440.valid(a) && pep440.valid(b) ? pep440.compare(a, b) : undefined;
  const [left, right] = [a, b].map((version) => semver.parse(version, true) ?? semver.coerce(version));
  return left && right ? left.compare(right) : undefined;
}

export function isComparable({ ecosystem, version }: Package): boolean {
  return compareVersions(ecosystem, version, "1.0.0") !== undefined;
}

function entriesFor({ affected }: Advisory, { ecosystem, name }: Package): Affected[] {
  return (affected ?? []).filter((each) =>
    each.package?.ecosystem === ecosystem && canonicalName(ecosystem, each.package.name ?? "") === name
  );
}

/** The ranges that hold the version, each with the version that ends it, if one does. */
function rangesAround(advisory: Advisory, pack: Package): { fixed?: string }[] {
  const compare = (a: string, b: string) => compareVersions(pack.ecosystem, a, b);
  const versionOf = (event: RangeEvent) => event.introduced ?? event.fixed ?? event.last_affected ?? "";
  return entriesFor(advisory, pack).flatMap(({ ranges }) => ranges ?? []).filter(({ type }) => type !== "GIT")
    .flatMap(({ events = [] }) => {
      const sorted = events.filter((event) => compare(versionOf(event), pack.version) !== undefined)
        .sort((a, b) => compare(versionOf(a), versionOf(b))!);
      const isPassed = (event: RangeEvent) =>
        compare(versionOf(event), pack.version)! < (event.last_affected ? 0 : 1);
      return sorted.findLast(isPassed)?.introduced === undefined
        ? []
        : [{ fixed: sorted.find((event) => !isPassed(event) && !event.introduced)?.fixed }];
    });
}

export function affects(advisory: Advisory, pack: Package): boolean {
  // To pip, `==1.0` and `==1.0.0` are one release.
  const isSame = (version: string) =>
    version === pack.version ||
    (pack.ecosystem === "PyPI" && compareVersions("PyPI", version, pack.version) === 0);
  const isListed = entriesFor(advisory, pack).some(({ versions }) => versions?.some(isSame));
  return !advisory.withdrawn && (isListed || rangesAround(advisory, pack).length > 0);
}

export function fixedVersion(advisory: Advisory, pack: Package): string | undefined {
  return newestOf(pack, rangesAround(advisory, pack).flatMap(({ fixed }) => fixed ?? []));
}

export function newestOf({ ecosystem }: Package, versions: readonly string[]): string | undefined {
  return versions.toSorted((a, b) => compareVersions(ecosystem, a, b) ?? 0).at(-1);
}

export function isMalicious({ id, aliases }: Advisory): boolean {
  return [id, ...aliases ?? []].some((name) => /^MAL-/.test(name));
}

/** The database's own rating, else that of the CVSS score. Reports of malware mostly have neither. */
export function severityOf(advisory: Advisory): Severity {
  const { database_specific, severity } = advisory;
  const rating = String(database_specific?.severity).toLowerCase().replace("moderate", "medium");
  const named = SEVERITIES.find((each) => each === rating);
  const vector = severity?.find(({ type }) => type?.startsWith("CVSS"))?.score;
  const score = named || !vector ? undefined : cvss.fromVector(vector)?.calculateScores().overall;
  if (!named && !score && isMalicious(advisory)) return "critical";
  return named ??
    (!score ? "unrated" : score >= 9 ? "critical" : score >= 7 ? "high" : score >= 4 ? "medium" : "low");
}
