import type { Finding } from "../analysis/findings/finding.ts";
import type { TestCommand } from "../analysis/impact/test_commands.ts";
import type { TestToRun } from "../analysis/impact/tests_to_run.ts";
import { oneLine, plural } from "../base/wording.ts";
import { definitionLink, fileLink, folderLink, placeLink, sentenceLinks, shortList } from "./links.ts";
import { bullets, type Report, type Section } from "./report.ts";

/** All that `check` gives. */
export interface CheckAnswer {
  readonly subject: string;
  /** `unread` counts the files whose lines could not be compared. */
  readonly checked: { readonly files: number; readonly definitions: number; readonly unread?: number };
  readonly findings: readonly Finding[];
  readonly tests: readonly TestToRun[];
  readonly testCommands: readonly TestCommand[];
}

const MOST_FINDINGS = 20;
const FEW_TESTS = 4;

export function showFinding({ level, path, line, message }: Finding): string {
  return `[${level}] ${placeLink(path, line)}: ${sentenceLinks(oneLine(message), path)}`;
}

export function findingsSection({ findings, checked }: Pick<CheckAnswer, "findings" | "checked">): Section {
  return {
    heading: findings.length > 0 ? "Findings" : undefined,
    items: bullets(findings, showFinding),
    limit: MOST_FINDINGS,
    comesFirst: true,
    whenEmpty:
      `No findings in ${plural(checked.files - (checked.unread ?? 0), "file")} and ${
        plural(checked.definitions, "definition")
      }. ` +
      "Checked: imports, names, arguments, keys, lists, repeated edits, migrations, dead code and companions." +
      (checked.unread
        ? ` Not checked: ${plural(checked.unread, "file")} whose lines cannot be compared.`
        : ""),
  };
}

/** With `isShort`, only the likeliest, each with its best reason. */
export function testsSections(
  { tests, testCommands }: Pick<CheckAnswer, "tests" | "testCommands">,
  isShort: boolean,
): Section[] {
  const commands = testCommands.map(({ folder, command }) =>
    `${folder === "." ? "" : `in ${folderLink(folder)}: `}${oneLine(command, Infinity)}`
  );
  return [
    {
      heading: "Tests to run",
      limit: isShort ? FEW_TESTS : 15,
      more: isShort ? "full=true" : undefined,
      whenEmpty: "None found.",
      items: bullets(tests, ({ path, evidence, confidence, functions }) => {
        const reason = sentenceLinks(oneLine(isShort ? evidence.split("; ")[0] : evidence), path);
        const names = functions && !isShort &&
          shortList(functions.map((each) => definitionLink({ ...each, path }, 80)), 4);
        return `${fileLink(path)} [${confidence}] ${reason}${names ? `. In ${names}` : ""}`;
      }),
    },
    { heading: "To run the likeliest", more: "raise token_budget", items: bullets(commands, String) },
  ];
}

export function checkReport(answer: CheckAnswer): Report {
  return answer.checked.files === 0
    ? { intro: NOTHING_CHANGED, sections: [] }
    : { sections: [findingsSection(answer), ...testsSections(answer, true)] };
}

export const NOTHING_CHANGED = "Nothing is changed. Pass files, symbol or commit (HEAD is the last one).";
