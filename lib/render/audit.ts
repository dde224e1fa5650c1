import { advise } from "../base/advice.ts";
import type { Audit } from "../audit/audit.ts";
import type { Finding } from "../audit/findings.ts";
import { listSome, oneLine, plural, showPath } from "../base/wording.ts";
import type { Section } from "./report.ts";

function showFinding(
  { name, version, ecosystem, severity, malicious, fixed, lockFiles, importedBy, vulnerabilities }: Finding,
  most: number,
): string {
  const unfixed = vulnerabilities.filter((each) => each.fixed === null).length;
  const remedy = [fixed && `fixed in ${oneLine(fixed, 40)}`, unfixed > 0 && `${unfixed} with no known fix`]
    .filter(Boolean).join(", ");
  const importers = importedBy.map(({ path, line }) => `${showPath(path)}:${line}`);
  return [
    `- ${oneLine(`${name} ${version}`, 120)} (${ecosystem}, ${listSome(lockFiles.map(showPath), 2)}): ${
      malicious ? "malicious, " : ""
    }${severity}, ${remedy}; ${
      importers.length > 0 ? `imported by ${listSome(importers, 3)}` : "no import of it was found"
    }`,
    ...vulnerabilities.slice(0, most).map(({ id, severity, summary }) =>
      `  - ${oneLine(id, 40)} [${severity}] ${JSON.stringify(oneLine(summary, 110))}`
    ),
    ...vulnerabilities.length > most ? [`  - and ${vulnerabilities.length - most} more`] : [],
  ].join("\n");
}

/** Undefined means that nobody asked, and a string that the check failed. Neither may read as "none found". */
export function auditSections(audit: Audit | string | undefined, advisoriesShown = 2): Section[] {
  const heading = "Known vulnerabilities";
  if (typeof audit !== "object") {
    return [{
      heading,
      items: [],
      intro: `Not checked: ${audit ?? advise("pass vulnerabilities=true, which asks OSV over the network.")}`,
    }];
  }
  const { packagesChecked, lockFiles, findings, notChecked, against } = audit;
  const found = `${findings.length || "None"} among the ${packagesChecked.toLocaleString("en-US")} checked`;
  const scope = `packages from ${plural(lockFiles.length, "lock file")}, against ${oneLine(against)}`;
  const rest = notChecked.length > 0
    ? " The check is incomplete: the next section names what was left out."
    : "";
  return [
    {
      heading,
      intro: packagesChecked === 0
        ? "Not checked: no public package with an exact version could be looked up."
        : `${found} (${scope}).${rest}`,
      items: findings.map((finding) => showFinding(finding, advisoriesShown)),
    },
    {
      heading: "Not checked for vulnerabilities",
      items: notChecked.map((text) => `- ${oneLine(text)}`),
      more: "run repolore audit",
    },
  ];
}
