import type { NamedPlace } from "../analysis/calls/places.ts";
import type { Entities, RouteRow } from "../analysis/entities.ts";
import { shortHash } from "../analysis/history/commit_kind.ts";
import type { Dependent, ImpactedUse } from "../analysis/impact/dependents.ts";
import type { ImpactedDefinition } from "../analysis/impact/impact.ts";
import type { Review } from "../analysis/impact/review.ts";
import { advise } from "../base/advice.ts";
import { oneLine, plural, showPath } from "../base/wording.ts";
import { isMigration, roleOfPath } from "../model/file_role.ts";
import { NOTHING_RELATED, type Related } from "../model/memory.ts";
import { citeCompanion, citePerson, showAuthor } from "./citations.ts";
import { uncoveredChangesSection } from "./coverage.ts";
import { showRouteRow, showSetting, showTable } from "./entities.ts";
import { type CheckAnswer, findingsSection, NOTHING_CHANGED, testsSections } from "./findings.ts";
import { definitionLink, fileLink, lineLink, placeLink, shortList } from "./links.ts";
import { memorySection } from "./memory.ts";
import { bullets, type Report, type Section } from "./report.ts";
import { declaredOwnersSection } from "./story.ts";

export type ImpactAnswer = Review & Entities & {
  readonly findings: CheckAnswer["findings"];
  /** Set where findings were looked for. */
  readonly checked?: CheckAnswer["checked"];
  readonly memory: Related;
  /** The commit whose lines and callers are given, where that is not today's tree. */
  readonly linesAt?: string;
};

const SHOWN = {
  definitions: 15,
  routes: 10,
  direct: 30,
  indirect: 10,
  companions: 6,
  files: 15,
  fragile: 5,
};
/** What stands before a name that is not simply used. */
const MARKS: Readonly<Record<string, string>> = {
  "removed name": "REMOVED ",
  override: "overrides ",
  subtype: "is a subtype of ",
  dispatch: "by dispatch ",
  route: "requests ",
  task: "queues ",
  event: "sends an event to ",
};
const FEW = 3;
const NAMES_A_FILE = 3;
const LINES_A_NAME = 4;

/** Nothing is meant to use what a test or a migration defines. */
const isRunByName = (path: string) => roleOfPath(path) === "test" || isMigration(path);

function showDefinition(
  { path, line, name, change, uses, possibleUses, implementations }: ImpactedDefinition,
): string {
  const notes = [
    change,
    line === undefined && change !== "removed" && "no longer there",
    line !== undefined && change === "removed" && "since restored",
    uses ? plural(uses, "use") : uses === 0 && !possibleUses && !isRunByName(path) && "no use found",
    implementations && plural(implementations, "implementation"),
    possibleUses && `${plural(possibleUses, "possible use")} by name`,
  ];
  return `${placeLink(path, line)} ${line ? definitionLink({ name, path, line }) : oneLine(name, 100)}: ${
    notes.filter(Boolean).join(", ") || "not followed"
  }`;
}

/** Shows the name of a used definition: one of the subject's, or a direct caller. It links where only one has it. */
function namerOf({ definitions, direct }: ImpactAnswer): (name: string) => string {
  const places: NamedPlace[] = [
    ...definitions.flatMap(({ name, path, line }) => line ? { name, path, line } : []),
    ...direct.flatMap(({ path, uses }) =>
      uses.flatMap(({ within, line }) => within ? { name: within, path, line } : [])
    ),
  ];
  const byName = Map.groupBy(places, ({ name }) => name);
  return (name) => {
    const [first, ...others] = byName.get(name) ?? [];
    return first && others.every(({ path }) => path === first.path)
      ? definitionLink(first)
      : oneLine(name, 100);
  };
}

/** `Cart.total at 12 (in check_out), 40` */
function showUses(dependent: Dependent, showName: (name: string) => string): string {
  const { path, confidence } = dependent, uses = firmUses(dependent);
  const groups = [
    ...Map.groupBy(uses, (use) => `${use.name} ${use.confidence} ${MARKS[use.evidence]}`).values(),
  ];
  const shown = groups.map((group) => {
    const [{ name, evidence, confidence: own }] = group;
    const places = group.map(({ line, within }, i) =>
      lineLink(path, line) +
      (within && i === 0 && evidence !== "override"
        ? ` (in ${definitionLink({ name: within, path, line }, 60)})`
        : "")
    );
    return `${MARKS[evidence] ?? ""}${showName(name)} at ${shortList(places, LINES_A_NAME)}${
      own === confidence ? "" : ` [${own}]`
    }`;
  });
  return shortList(shown, NAMES_A_FILE, "; ", (count) => `; ${plural(count, "more name")}`);
}

/** Beside firm evidence, a common method name adds only noise. */
function firmUses({ uses, confidence }: Dependent): readonly ImpactedUse[] {
  return confidence === "low" ? uses : uses.filter((use) => use.confidence !== "low");
}

function showDependent(dependent: Dependent, isAlone: boolean, showName: (name: string) => string): string {
  const { path, imports, uses, confidence, depth } = dependent, firm = firmUses(dependent);
  const what = imports && (depth > 1 || imports.isBroken || !isAlone) ? ` ${fileLink(imports.path)}` : "";
  const parts = [
    imports?.line !== undefined &&
    `${imports.isBroken ? "BROKEN import of" : "imports"}${what} at ${lineLink(path, imports.line)}`,
    imports && imports.line === undefined && firm.length === 0 && `uses${what || " it"}`,
    firm.length > 0 && showUses(dependent, showName),
  ];
  const basis = imports?.line === undefined && uses.length > 0 && depth === 1 && !MARKS[uses[0].evidence]
    ? `: ${uses[0].evidence}`
    : "";
  return `${fileLink(path)} [${confidence}${basis}] ${parts.filter(Boolean).join("; ")}`;
}

function impactSections(answer: ImpactAnswer, isShort: boolean): Section[] {
  const { isDiff } = answer, showName = namerOf(answer);
  const isAlone = new Set(answer.direct.flatMap(({ imports }) => imports?.path ?? [])).size === 1 && !isDiff;
  const listedAsTests = new Set(answer.tests.map(({ path }) => path));
  const isBroken = ({ imports, uses }: Dependent) =>
    imports?.isBroken || uses.some(({ evidence }) => evidence === "removed name");
  const callers = (all: readonly Dependent[], touched?: boolean) =>
    bullets(
      all.filter((each) => !(each.isTest && listedAsTests.has(each.path)) || isBroken(each))
        .map((each): Dependent => {
          const uses = each.uses.filter((use) => touched === undefined || use.touched === touched);
          // The firm evidence may all be in the other section.
          const isWeak = !each.imports && uses.every((use) => use.confidence === "low");
          return { ...each, uses, confidence: isWeak ? "low" : each.confidence };
        })
        .filter((each) => firmUses(each).length > 0 || (each.imports && !touched)),
      (each) => showDependent(each, isAlone, showName),
    );
  const facts = memorySection(
    { ...NOTHING_RELATED, facts: answer.memory.facts },
    isDiff ? "Facts that the change puts in doubt" : "Facts that a change would put in doubt",
  );
  const notes = memorySection(
    { ...answer.memory, facts: [] },
    "Gotchas and decisions on these files",
    isShort ? 2 : 4,
  );
  const first = [
    ...answer.checked ? [findingsSection({ ...answer, checked: answer.checked })] : [],
    ...isDiff ? testsSections(answer, isShort) : [],
  ];
  if (isShort) {
    const resigned = new Set(
      answer.definitions.filter(({ change }) => change === "signature changed").map(({ name }) => name),
    );
    const atRisk = answer.direct.filter(({ confidence }) => confidence !== "low")
      .map((each) => ({
        ...each,
        imports: undefined,
        uses: each.uses.filter(({ name }) => resigned.has(name)),
      }));
    const doubtful = answer.direct.map((each): Dependent => ({
      ...each,
      confidence: "low",
      imports: undefined,
      uses: each.uses.filter(({ evidence, confidence }) =>
        evidence === "removed name" && confidence === "low"
      ),
    }));
    const few = (section: Section) => ({ limit: FEW, more: "full=true", ...section });
    return [
      ...first,
      facts,
      notes,
      few({ heading: "Callers of a changed signature, not edited", items: callers(atRisk, false) }),
      few({ heading: "May still use what is removed", items: callers(doubtful) }),
      few({ heading: "Touches", items: bullets(touchedEntities(answer), String) }),
      few({
        heading: "Usually change too, but did not",
        items: bullets(answer.companions.filter(({ confidence }) => confidence !== "low"), citeCompanion),
      }),
      few(uncoveredChangesSection(answer.uncovered, isDiff)),
    ];
  }
  return [
    ...first,
    {
      heading: "Changed files",
      limit: SHOWN.files,
      items: bullets(
        answer.changedFiles,
        ({ path, oldPath, status, additions, deletions, linesCompared = true }) =>
          `${fileLink(path)}: ${status}${oldPath ? ` from ${showPath(oldPath)}` : ""}, ${
            linesCompared ? `+${additions} -${deletions}` : "lines not compared"
          }`,
      ),
    },
    {
      heading: isDiff ? "Definitions changed" : "Definitions",
      limit: SHOWN.definitions,
      items: bullets(answer.definitions, showDefinition),
    },
    facts,
    notes,
    {
      heading: "Routes that reach it",
      limit: SHOWN.routes,
      items: bullets(answer.routes ?? [], showRouteRow),
    },
    { heading: "Environment variables", items: bullets(answer.settings ?? [], (each) => showSetting(each)) },
    {
      heading: "Tables that may need a migration",
      limit: SHOWN.routes,
      items: bullets(answer.tables ?? [], (each) => showTable(each, 4)),
    },
    {
      heading: isDiff ? "Direct callers that the change left untouched" : "Direct callers",
      limit: SHOWN.direct,
      whenEmpty: "None found outside tests.",
      items: callers(answer.direct, false),
    },
    {
      heading: "Direct callers that it also edits",
      limit: SHOWN.indirect,
      items: callers(answer.direct, true),
    },
    { heading: "Indirect callers", limit: SHOWN.indirect, items: callers(answer.indirect) },
    {
      heading: isDiff ? "Usually change too, but did not" : "Usually change too",
      limit: SHOWN.companions,
      items: bullets(answer.companions, citeCompanion),
    },
    uncoveredChangesSection(answer.uncovered, isDiff),
    ...isDiff ? [] : testsSections(answer, false),
    {
      heading: "Fragile",
      limit: SHOWN.fragile,
      items: bullets(
        answer.fragile,
        ({ path, score, detail }) => `${fileLink(path)}: score ${score}; ${detail}`,
      ),
    },
    {
      heading: "Who should review",
      more: "raise token_budget",
      items: bullets(answer.reviewers, (person) => `${citePerson(person)} [${person.confidence}]`),
    },
    declaredOwnersSection(answer.declaredOwners),
  ];
}

/** The routes whose handlers are edited, and the tables and variables of the changed lines. */
function touchedEntities({ routes = [], tables = [], settings = [], definitions }: ImpactAnswer): string[] {
  const isEdited = ({ handler }: RouteRow) =>
    definitions.some(({ path, line }) => path === handler?.path && line === handler.line);
  return [
    ["Routes", routes.filter(isEdited).map(({ method, route }) => `${method} ${route}`)] as const,
    ["Tables", tables.map(({ name }) => name)] as const,
    ["Environment variables", settings.map(({ name }) => name)] as const,
  ].flatMap(([title, names]) =>
    names.length > 0 ? `${title}: ${shortList(names.map((name) => oneLine(name, 100)), 4)}` : []
  );
}

/** A change that is made gets a short answer, unless it is wanted in full. */
export function impactReport(answer: ImpactAnswer, isFull = false): Report {
  const { counts, notFollowed } = answer, title = `Impact of ${answer.subject}`;
  if (answer.isDiff && answer.changedFiles.length === 0) {
    return { title, intro: NOTHING_CHANGED, sections: [] };
  }
  const linesAt = answer.linesAt && `Lines and callers are those at ${shortHash({ hash: answer.linesAt })}.`;
  if (answer.isDiff && !isFull) {
    const [reviewer] = answer.reviewers;
    const footer = [
      `Used directly by ${plural(counts.direct, "file")}.`,
      reviewer && `Knows it best: ${showAuthor(reviewer.author)} (${plural(reviewer.commits, "commit")}).`,
      linesAt,
      notFollowed.definitions > 0 && `${plural(notFollowed.definitions, "definition")} not followed.`,
      advise("For every caller, pass full=true."),
    ];
    return { title, sections: impactSections(answer, true), footer: footer.filter(Boolean).join(" ") };
  }
  const importers = counts.importers > 0
    ? ` ${plural(counts.importers, "importer")} (${plural(counts.importingTests, "test")}) among them.`
    : "";
  return {
    title,
    intro: `Used directly by ${plural(counts.direct, "file")} (${
      plural(counts.directTests, "test")
    }).${importers} Indirectly by ${plural(counts.indirect, "file")}.`,
    sections: impactSections(answer, false),
    footer: [
      linesAt ?? "Lines are today's.",
      "[high] is bound by scope and type, [medium] goes by dispatch or through another caller, and [low] has only the name.",
      answer.unparsedFiles > 0 &&
      `Callers are unknown for ${plural(answer.unparsedFiles, "file")} in no parsed language.`,
      notFollowed.definitions > 0 &&
      `${plural(notFollowed.definitions, "definition")} not followed: ask about fewer.`,
      notFollowed.callers > 0 && `${plural(notFollowed.callers, "caller")} not followed further.`,
      answer._citation.replace(/\.?$/, "."),
    ].filter(Boolean).join(" "),
  };
}
