import { DEBT_TAGS, OVERSIZED_LINES } from "../analysis/risk/debt.ts";
import { HELD_PERCENT, LEAST_HELD_COMMITS } from "../analysis/risk/knowledge.ts";
import { LEAST_DEPENDENTS, type Risks } from "../analysis/risk/risks.ts";
import type { Audit } from "../audit/audit.ts";
import { oneLine, plural, showPath } from "../base/wording.ts";
import { auditSections } from "./audit.ts";
import { showAuthor } from "./citations.ts";
import { coverageRiskSection } from "./coverage.ts";
import { definitionLink, fileLink, lineLink, placeLink, shortList } from "./links.ts";
import { bullets, type Report, type Section } from "./report.ts";

/** A string says why the audit failed. */
export type AuditedRisks = Risks & { readonly vulnerabilities?: Audit | string };

const FRAGILE_SHOWN = 10;
const ROWS_SHOWN = 5;
/** Of the files that one person holds. */
export const FILES_NAMED = 3;

export function riskSections(risks: AuditedRisks): Section[] {
  const fromHistory = (section: Section) => risks.hasHistory ? [section] : [];
  const holdings = (heading: string, list: Risks["heldByOne"], intro: string, hasLeft = false) =>
    fromHistory({
      heading,
      intro: list.length > 0 ? intro : undefined,
      whenEmpty: "None.",
      limit: ROWS_SHOWN,
      items: bullets(
        list,
        ({ author, lastSeen, fileCount, files }) =>
          `${showAuthor(author)}${hasLeft ? ` (last seen ${lastSeen})` : ""}: ${plural(fileCount, "file")}${
            fileCount > FILES_NAMED ? ", above all" : ":"
          } ${
            shortList(
              files.map(({ path, held, commits, heldByAllDeparted: all }) =>
                `${fileLink(path)} (${held} of ${commits}${all ? `; all who left, ${all}` : ""})`
              ),
              FILES_NAMED,
            )
          }`,
      ),
    });
  const debts = risks.todoDebt.reduce((sum, { count }) => sum + count, 0);
  return [
    ...fromHistory({
      heading: "Fragile files",
      whenEmpty: "No source file stands out.",
      limit: FRAGILE_SHOWN,
      items: bullets(
        risks.fragile,
        ({ path, score, dependents, detail }) =>
          `${fileLink(path)}: score ${score}${
            dependents > 0 ? `, used by ${plural(dependents, "file")}` : ""
          }; ${detail}`,
      ),
    }),
    {
      heading: "Central files",
      whenEmpty: `No file is used by ${LEAST_DEPENDENTS} or more source files.`,
      limit: ROWS_SHOWN,
      items: bullets(
        risks.central,
        ({ path, dependents, fragileScore, hasTests }) =>
          `${fileLink(path)}: used by ${plural(dependents, "source file")}${
            fragileScore === undefined ? "" : `; fragile, score ${fragileScore}`
          }${hasTests ? "" : "; no direct test found"}`,
      ),
    },
    ...holdings(
      "Known by one person",
      risks.heldByOne,
      `One person made ${HELD_PERCENT}% or more of the file's commits alone, sweeps, bots and formatting aside. The counts are of all its commits.`,
    ),
    ...holdings(
      "Known by people who have left",
      risks.heldByDeparted,
      `People with no commit for a year made ${HELD_PERCENT}% or more of the file's commits, and nobody still active made ${LEAST_HELD_COMMITS}, sweeps, bots and formatting aside. The counts are of all its commits.`,
      true,
    ),
    ...fromHistory({
      heading: "Hot code without tests",
      intro: risks.hotWithoutTests.length > 0
        ? "No test uses these or is named after them, and their changes seldom come with tests. Tests may still reach them indirectly."
        : undefined,
      whenEmpty: "None.",
      limit: ROWS_SHOWN,
      items: bullets(
        risks.hotWithoutTests,
        ({ path, commitsInYear, latest }) =>
          `${fileLink(path)}: ${plural(commitsInYear, "commit")} in a year, last ${latest}`,
      ),
    }),
    coverageRiskSection(risks),
    ...auditSections(risks.vulnerabilities),
    {
      heading: "Import cycles",
      whenEmpty: "None.",
      limit: ROWS_SHOWN,
      items: bullets(
        risks.importCycles,
        ({ fileCount, loop }) =>
          `${fileCount} files${fileCount > loop.length ? ", such as" : ":"} ${
            loop.map(({ path, line }) => placeLink(path, line)).join(" → ")
          } → back`,
      ),
    },
    {
      heading: "Oversized files",
      whenEmpty: `None has ${plural(OVERSIZED_LINES, "line")}.`,
      limit: ROWS_SHOWN,
      items: bullets(
        risks.oversized,
        ({ path, lines, longestFunction: longest }) =>
          `${fileLink(path)}: ${plural(lines, "line")}${
            longest
              ? `; longest function ${definitionLink({ ...longest, path }, Infinity)} at ${longest.line} (${
                plural(longest.lines, "line")
              })`
              : ""
          }`,
      ),
    },
    {
      heading: "TODO debt",
      intro: debts === 0
        ? "None."
        : `${plural(debts, "comment")} marked ${DEBT_TAGS.join("/")} in ${
          plural(risks.todoDebt.length, "file")
        }.`,
      limit: ROWS_SHOWN,
      items: bullets(
        risks.todoDebt,
        ({ path, count, example }) =>
          `${fileLink(path)}: ${count}; line ${lineLink(path, example.line)}: ${oneLine(example.text, 100)}`,
      ),
    },
  ];
}

export function riskReportOf(risks: AuditedRisks): Report {
  return {
    title: `Risks in ${showPath(risks.name)}`,
    intro: `${plural(risks.sourceFiles, "source file")}. ${risks._citation.replace(/\.?$/, ".")} ${
      risks.hasHistory
        ? "Scores run from 0 to 100 within this repository; time counts back from that commit."
        : "Fragility, knowledge and hot code cannot be judged without history."
    }`,
    sections: riskSections(risks),
  };
}
