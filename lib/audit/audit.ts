import { describeProblem } from "../model/problem.ts";
import type { Source } from "../source/source.ts";
import { bySeverity, type Finding, findingOf } from "./findings.ts";
import { Gaps } from "./gaps.ts";
import { Inventory, type Tree } from "./inventory.ts";
import { askOsv } from "./osv_api.ts";
import { askArchives } from "./osv_archive.ts";

export interface Audit {
  /** Where the advisories came from. */
  readonly against: string;
  readonly lockFiles: readonly string[];
  readonly packagesChecked: number;
  readonly findings: readonly Finding[];
  /** Each says what, and why. Nothing is known about these. */
  readonly notChecked: readonly string[];
}

interface AuditOptions {
  /** With these, no network is used. */
  readonly archives: readonly string[];
  readonly osvUrl: string;
  /** How many names a line of `notChecked` gives before it counts the rest. */
  readonly namesShown: number;
  readonly signal?: AbortSignal;
}

export async function audit(
  source: Source,
  tree: Tree,
  { archives, osvUrl, namesShown, signal }: AuditOptions,
): Promise<Audit> {
  const unread = new Gaps(), unjudged = new Gaps();
  const inventory = new Inventory((path) => source.read(path, signal), unread, signal);
  await inventory.take(tree);

  const packages = [...inventory.packages.values()];
  const { verdicts, problems } = archives.length > 0
    ? await askArchives(packages, archives, signal)
    : { verdicts: await askOsv(packages, osvUrl, signal), problems: [] };
  const findings: Finding[] = [];
  for (const pack of packages) {
    const verdict = verdicts.get(pack)!;
    if (typeof verdict === "string") unjudged.add(`${pack.name} ${pack.version}`, verdict);
    else if (verdict.length > 0) findings.push(findingOf(pack, verdict, tree.files));
  }
  return {
    against: archives.length > 0 ? archives.join(", ") : osvUrl,
    lockFiles: inventory.lockFiles,
    packagesChecked: [...verdicts.values()].filter((verdict) => typeof verdict !== "string").length,
    findings: findings.sort((a, b) => bySeverity(a, b) || b.importedBy.length - a.importedBy.length),
    notChecked: [
      ...unjudged.describe(namesShown),
      ...unread.describe(namesShown),
      ...problems.map(describeProblem),
    ],
  };
}
