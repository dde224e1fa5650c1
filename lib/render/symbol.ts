import { advise } from "../base/advice.ts";
import type { NamedPlace } from "../analysis/calls/places.ts";
import type { Entities } from "../analysis/entities.ts";
import type { CommitRow } from "../analysis/history/evidence.ts";
import { fenced, listSome, oneLine, plural, showPath } from "../base/wording.ts";
import { showLineSpan } from "../model/line_span.ts";
import { citeRow } from "./citations.ts";
import { entitySections } from "./entities.ts";
import { languageTag } from "./lines.ts";
import type { Report, Section } from "./report.ts";
import { mentionsSection, showSum, type Spelling, spellingsSection, type TextAnswer } from "./symbol_text.ts";
import type { Tokenizer } from "./tokens.ts";
import { type FileUses, possibleSection, usesSection } from "./uses.ts";
import { largestPassing, type View } from "./view.ts";

export interface FoundDefinition extends NamedPlace {
  readonly kind: string;
  readonly start_line: number;
  readonly end_line: number;
  readonly signature: string;
  readonly doc: string;
  readonly body?: string;
}

/** What is known of one definition and its overloads. */
export interface Target {
  /** Set where the name has several definitions. */
  readonly of?: string;
  readonly place?: NamedPlace;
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
        heading: definitions.length > 1 ? plural(definitions.length, "definition") : undefined,
        items: definitions.map((each, i) =>
          showDefinition(each, each.signature === definitions[i - 1]?.signature, bodyBudget, view.tokenizer)
        ),
        limit: definitions.some(({ body }) => body !== undefined) ? MOST_BODIES : undefined,
      },
      ...entitySections(entities),
      ...targets.flatMap((target, i) =>
        targetSections(withoutRepeats(target, targets.slice(0, i), definitions), isAllElse)
      ),
      possibleSection(miss ? "In code" : "Possible, not resolved", possible ?? []),
      ...text ? [mentionsSection(text)] : [],
      spellingsSection(spellings ?? []),
    ],
  };
}

/** An override that is listed with its base adds only the uses that are its own. */
function withoutRepeats(
  target: Target,
  earlier: readonly Target[],
  definitions: readonly NamedPlace[],
): Target {
  const isAt = (place: NamedPlace) => ({ path, line }: NamedPlace) =>
    path === place.path && line === place.line;
  const implementations = target.implementations?.filter((each) => !definitions.some(isAt(each)));
  if (!earlier.some((base) => base.implementations?.some(isAt(target.place!)))) {
    return { ...target, implementations };
  }
  return {
    ...target,
    implementations: [],
    dispatched: [],
    bound: target.bound?.length ? target.bound : undefined,
  };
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

function showDefinition(
  found: FoundDefinition,
  isRepeat: boolean,
  budget: number,
  tokenizer: Tokenizer,
): string {
  const { name, kind, path, line, start_line: start, end_line: end, signature, doc, body } = found;
  const span = start < end ? `, lines ${showLineSpan({ start, end })}` : "";
  const heading = `${showPath(path)}:${line} ${kind} ${oneLine(name)}${span}`;
  const isPlain = isRepeat || signature.replace(/^(export |public )|:$/g, "") === `${kind} ${name}`;
  if (body === undefined) {
    return [heading, !isPlain && oneLine(signature), doc && `# ${oneLine(doc)}`].filter(Boolean).join("\n ");
  }
  const lines = body.split("\n");
  const fits = (count: number) => tokenizer.fits(lines.slice(0, count).join("\n"), budget);
  const count = fits(lines.length) ? lines.length : largestPassing(1, lines.length, fits);
  const rest = count < lines.length
    ? advise(`\n(The rest: project_get_file with lines="${showLineSpan({ start: start + count, end })}")`)
    : "";
  return `${heading}\n${fenced(lines.slice(0, count).join("\n"), languageTag(path))}${rest}`;
}
