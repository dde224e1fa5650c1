/** What the `project_*` tools share: their place, their JSON envelope and how they are cut to size. */
import { advise } from "../../base/advice.ts";
import { renderJson } from "../../render/json.ts";
import { type AnswerView, clipToBudget, largestPassing, type View } from "../../render/view.ts";
import type { Params } from "../frame/params.ts";
import { PLACE_PARAMS } from "../frame/place.ts";
import { defineTool, type Tool } from "../frame/tool.ts";

/** An answer at one size. */
export interface Draft {
  readonly data: object;
  markdown(): string;
  readonly files: number;
  /** Of the content, without what frames it. */
  readonly characters: number;
  /** What was cut, and how to get it. */
  readonly note?: string;
  readonly metadata?: object;
}

/** An answer that can be drawn at any size from 0 to `most`, in a unit of its own. */
export interface Sizable<D extends Draft = Draft> {
  readonly label: string;
  readonly most: number;
  readonly tokensPerUnit: number;
  readonly mostCharacters?: number;
  draft(amount: number): D;
}

export const TOKENS_PER_CHARACTER = 0.27;

type FileTool<P extends Params, D extends Draft> = Tool<P & typeof PLACE_PARAMS, Sizable<D>>;

export function defineFileTool<const P extends Params, D extends Draft>(
  tool: Omit<FileTool<P, D>, "params" | "group" | "defaultFormat" | "markdown"> & { readonly params: P },
): FileTool<P, D> {
  return defineTool({
    ...tool,
    params: { ...tool.params, ...PLACE_PARAMS },
    group: "files",
    defaultFormat: "markdown",
    usesNetwork: true,
    markdown: (answer: Sizable<D>, view) => fitMarkdown(answer, view).text,
    json: (answer, view) => fitJson(tool.name, answer, view),
  });
}

/** Hardly any text has more, so a longer one need not be counted to be refused. */
const MOST_CHARACTERS_PER_TOKEN = 24;
const SLACK = 0.04;

export function fitMarkdown<D extends Draft>(answer: Sizable<D>, view: View): { text: string; draft: D } {
  const write = (draft: D) =>
    [draft.markdown(), draft.note && `(${draft.note})`].filter(Boolean).join("\n\n");
  const fitted = fit(answer, view, write);
  if (fitted) return fitted;
  const draft = answer.draft(0);
  return { draft, text: clipToBudget(write(draft), view) };
}

function fitJson(tool: string, answer: Sizable, view: AnswerView): string {
  const envelope = ({ data, files, characters, note, metadata }: Draft) => ({
    ok: true,
    tool,
    path: answer.label,
    data,
    metadata: {
      file_count: files,
      character_count: characters,
      truncated: note !== undefined,
      truncation_note: note,
      ...metadata,
    },
    warnings: view.warnings.length > 0 ? view.warnings : undefined,
  });
  return fit(answer, view, (draft) => JSON.stringify(envelope(draft)))?.text ??
    renderJson(envelope(answer.draft(0)), view);
}

function fit<D extends Draft>(answer: Sizable<D>, view: View, write: (draft: D) => string) {
  const { most, tokensPerUnit, mostCharacters = Infinity } = answer;
  const guess = Math.min(view.budget, mostCharacters * TOKENS_PER_CHARACTER) / tokensPerUnit;
  const trials = new Map<number, { draft: D; text: string; load: number }>();
  /** The share of the budget, or of the characters, that an amount takes. */
  const loadOf = (amount: number) => {
    if (!trials.has(amount)) {
      const draft = answer.draft(amount),
        text = write(draft),
        least = text.length / MOST_CHARACTERS_PER_TOKEN;
      const isCertain = text.length * 3 <= view.budget || least > view.budget;
      const tokens = isCertain ? text.length / 4 : view.tokenizer.count(text);
      trials.set(amount, {
        draft,
        text,
        load: Math.max(tokens / view.budget, draft.characters / mostCharacters),
      });
    }
    return trials.get(amount)!.load;
  };
  // The whole needs no note on what was cut, so it may fit where a little less does not.
  const first = most < guess * 1.5 ? most : Math.floor(guess);
  if (first === most && loadOf(most) <= 1) return trials.get(most);
  // Counting is the slow part, so the search starts where the first trial points.
  const search = { guess: first / loadOf(first) * (1 - SLACK / 2), slack: SLACK };
  return trials.get(largestPassing(0, most, (amount) => loadOf(amount) <= 1, search));
}

/** The note for a list that is cut after `shown` items from `offset`. */
export function pageNote(offset: number, shown: number, total: number, what: string): string | undefined {
  const left = total - offset - shown;
  if (left <= 0) return undefined;
  const way = shown > 0 ? `offset=${offset + shown}, or raise token_budget` : "raise token_budget";
  return `${left.toLocaleString("en-US")} more of ${total.toLocaleString("en-US")} ${what}: ${advise(way)}`;
}
