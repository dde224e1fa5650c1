import type { NamedPlace } from "../analysis/calls/places.ts";
import type { Entities } from "../analysis/entities.ts";
import type { CommitRow } from "../analysis/history/evidence.ts";
import { fenced, listSome, oneLine, plural, showPath } from "../base/wording.ts";
import { showLineSpan } from "../model/line_span.ts";
import { citeRow } from "./citations.ts";
import { entitySections } from "./entities.ts";
import { languageTag, showLines } from "./lines.ts";
import type { Report, Section } from "./report.ts";
import { mentionsSection, showSum, type Spelling, spellingsSection, type TextAnswer } from "./symbol_text.ts";
import type { Tokenizer } from "./tokens.ts";
import { largestPassing, type View } from "./view.ts";

export interface FoundDefinition extends NamedPlace {
  readonly kind: string;
  readonly start_line: number;
  readonly end_line: number;
  readonly signature: string;
  readonly doc: string;
  readonly body?: string;
}

export interface FileUses {
  readonly path: string;
  readonly uses: readonly {
    readonly line: number;
    readonly text: string;
    /** The definition around it. */
    readonly symbol: string | null;
    readonly is_call: boolean;
    readonly evidence: string;
    /** Of a possible use, what stands before the dot. */
    readonly receiver?: string;
  }[];
}

/** What is known of one definition and its overloads. */
export interface Target {
  /** Set where the name has several definitions. */
  readonly of?: string;
  readonly implementations?: readonly NamedPlace[];
  readonly callees?: readonly (NamedPlace & {
    readonly called_at: number;
    readonly dispatched: boolean;
    readonly passed?: true;
  })[];
  readonly unresolvedCalls?: readonly { readonly name: string; readonly line: number }[];
  readonly bound?: readonly FileUses[];
  readonly dispatched?: readonly FileUses[];
}

export interface SymbolAnswer extends Entities {
  readonly definitions: readonly FoundDefinition[];
  readonly targets: readonly Target[];
  readonly possible?: readonly FileUses[];
  readonly text?: TextAnswer;
  readonly spellings?: readonly Spelling[];
  /** The commit that brought a field. */
  readonly addedIn?: CommitRow;
  /** Why there is no definition. */
  readonly miss?: string;
}

export const MOST_BODIES = 40;
/** Further uses in one file are given by line number. */
const MOST_LINES_QUOTED = 6;
const MOST_LINES_NUMBERED = 40;
/** A common name must not fill the budget with guesses. */
const MOST_POSSIBLE_QUOTED = 6;
const MOST_POSSIBLE_FILES = 50;
const MOST_RECEIVERS = 6;
const MOST_UNRESOLVED_CALLS = 12;

export function symbolReport(
  { definitions, targets, possible, text, spellings, addedIn, miss, ...entities }: SymbolAnswer,
  view: View,
): Report {
  const shown = Math.max(1, Math.min(3, definitions.length - view.offset));
  const bodyBudget = view.budget * (possible ? 0.6 : 0.9) / shown;
  const isAllElse = text && text.unsearched.length + text.mentions.length + (possible?.length ?? 0) === 0;
  return {
    intro: miss,
    footer: [addedIn && `Added in ${citeRow(addedIn)}`, text && showSum(text)].filter(Boolean).join("\n"),
    sections: [
      {
        heading: plural(definitions.length, "definition"),
        items: definitions.map((each) => showDefinition(each, bodyBudget, view.tokenizer)),
        limit: definitions.some(({ body }) => body !== undefined) ? MOST_BODIES : undefined,
      },
      ...entitySections(entities),
      ...targets.flatMap((target) => targetSections(target, isAllElse)),
      {
        ...usesSection(miss ? "In code" : "Possible uses", possible ?? [], MOST_POSSIBLE_QUOTED),
        limit: MOST_POSSIBLE_FILES,
        describeRest: (from) => showReceivers(possible!.slice(from)),
      },
      ...text ? [mentionsSection(text)] : [],
      spellingsSection(spellings ?? []),
    ],
  };
}

function showReceivers(files: readonly FileUses[]): string {
  const uses = files.flatMap(({ uses }) => uses);
  const counts = [...Map.groupBy(uses, ({ receiver }) => receiver)].filter(([receiver]) => receiver)
    .sort(([, a], [, b]) => b.length - a.length).map(([receiver, { length }]) =>
      `${length} on ${oneLine(receiver!)}`
    );
  return plural(uses.length, "line") + (counts.length > 0 ? `, ${listSome(counts, MOST_RECEIVERS)}` : "");
}

/** `isAllElse` is true when every other line with the word is known to mean something else. */
export function targetSections(
  { of, implementations = [], callees, unresolvedCalls = [], bound, dispatched = [] }: Target,
  isAllElse = false,
): Section[] {
  const whose = of ? ` of ${oneLine(of)}` : "";
  const showPlace = ({ name, path, line }: NamedPlace) => `${oneLine(name)} ${showPath(path)}:${line}`;
  const unresolved = unresolvedCalls.map(({ name, line }) => `${oneLine(name)} at ${line}`);
  return [
    {
      heading: `Implementations${whose}: ${implementations.length}`,
      items: implementations.map(showPlace),
      comesFirst: true,
    },
    {
      heading: `Callees${whose}`,
      intro: unresolved.length > 0
        ? `Not resolved: ${listSome(unresolved, MOST_UNRESOLVED_CALLS)}.`
        : undefined,
      items: (callees ?? []).map((each) =>
        `${each.called_at}: ${showPlace(each)}${
          each.dispatched ? " (by dispatch)" : each.passed ? " (as a value)" : ""
        }`
      ),
      whenEmpty: callees && "None in this repository.",
      comesFirst: true,
    },
    {
      ...usesSection(`Uses${whose}`, bound ?? []),
      whenEmpty: bound && (isAllElse && dispatched.length === 0 ? "No use." : "No certain use."),
    },
    usesSection(`Calls that may reach ${of ? oneLine(of) : "it"} by dispatch`, dispatched),
  ];
}

export function showDefinition(found: FoundDefinition, budget: number, tokenizer: Tokenizer): string {
  const { name, kind, path, line, start_line: start, end_line: end, signature, doc, body } = found;
  const span = start < end ? `, lines ${showLineSpan({ start, end })}` : "";
  const heading = `${showPath(path)}:${line} ${kind} ${oneLine(name)}${span}`;
  if (body === undefined) return `${heading}\n  ${oneLine(signature)}${doc && `\n  # ${oneLine(doc)}`}`;
  const lines = body.split("\n");
  const fits = (count: number) => tokenizer.fits(lines.slice(0, count).join("\n"), budget);
  const count = fits(lines.length) ? lines.length : largestPassing(1, lines.length, fits);
  const rest = count < lines.length
    ? `\n(The rest: project_get_file with lines="${showLineSpan({ start: start + count, end })}")`
    : "";
  return `${heading}\n${fenced(lines.slice(0, count).join("\n"), languageTag(path))}${rest}`;
}

function usesSection(title: string, files: readonly FileUses[], mostQuoted = Infinity): Section {
  const count = files.reduce((sum, { uses }) => sum + uses.length, 0);
  const paths = new Set(files.map(({ path }) => path));
  return {
    heading: count > 0
      ? `${title}: ${count.toLocaleString("en-US")} in ${plural(paths.size, "file")}`
      : title,
    items: files.map(({ path, uses }, i) => {
      if (i >= mostQuoted) {
        const receivers = [...new Set(uses.flatMap(({ receiver }) => receiver || []))];
        const lines = listSome(
          uses.map(({ line }) => line).sort((a, b) => a - b).map(String),
          MOST_LINES_NUMBERED,
        );
        return `${showPath(path)}:${lines}${
          receivers.length > 0 ? ` on ${oneLine(listSome(receivers, 2))}` : ""
        }`;
      }
      const rest = uses.slice(MOST_LINES_QUOTED).map(({ line }) => String(line));
      return showLines(
        showPath(path),
        uses.slice(0, MOST_LINES_QUOTED),
      ) +
        (rest.length > 0 ? `\n  also at ${listSome(rest, MOST_LINES_NUMBERED)}` : "");
    }),
  };
}
