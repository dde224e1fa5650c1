import { listSome } from "../base/wording.ts";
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
  /** The registries that serve the public packages under their own names. */
  readonly mirrors: readonly string[];
  /** How many names a line of `notChecked` gives before it counts the rest. */
  readonly namesShown: number;
  readonly signal?: AbortSignal;
}

export async function audit(
  source: Source,
  tree: Tree,
  { archives, osvUrl, mirrors, namesShown, signal }: AuditOptions,
): Promise<Audit> {
  const unread = new Gaps(), unjudged = new Gaps();
  const inventory = new Inventory((path) => source.read(path, signal), unread, mirrors, signal);
  await inventory.take(tree);

  const packages = [...inventory.packages.values()];
  const { verdicts, problems } = archives.length > 0
    ? await askArchives(packages, archives, signal)
    : { verdicts: await askOsv(packages.filter(({ isPublic }) => isPublic), osvUrl, signal), problems: [] };
  const findings: Finding[] = [];
  let packagesChecked = 0;
  for (const pack of packages) {
    const verdict = verdicts.get(pack) ?? [], label = `${pack.name} ${pack.version}`;
    // An archive sends nothing, so it is asked about these too. But a public namesake may be other code.
    const ids = pack.isPublic || typeof verdict === "string" ? [] : verdict.map(({ id }) => id);
    const namesake = ids.length > 0 ? `; the public package of this name has ${listSome(ids, 3)}` : "";
    for (const [host, path] of pack.privateHosts) {
      const remedy = "If it mirrors the public one, name it in REPOLORE_MIRRORS";
      unjudged.add(label, `from ${host}, which may be a private registry${namesake}. ${remedy}`, path);
    }
    if (!pack.isPublic) continue;
    if (typeof verdict === "string") unjudged.add(label, verdict);
    else {
      packagesChecked++;
      if (verdict.length > 0) findings.push(findingOf(pack, verdict, tree.files));
    }
  }
  return {
    against: archives.length > 0 ? archives.join(", ") : osvUrl,
    lockFiles: inventory.lockFiles,
    packagesChecked,
    findings: findings.sort((a, b) => bySeverity(a, b) || b.importedBy.length - a.importedBy.length),
    notChecked: [
      ...unjudged.describe(namesShown),
      ...unread.describe(namesShown),
      ...problems.map(describeProblem),
    ],
  };
}
