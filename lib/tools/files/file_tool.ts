/** What the `project_*` tools share: their place, their JSON envelope and how they are cut to size. */
import { fitAmount } from "../../render/fit.ts";
import { renderJson } from "../../render/json.ts";
import { type AnswerView, clipToBudget, type View } from "../../render/view.ts";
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
  // Where the whole might fit, it is tried first.
  return fitAmount({ most, guess: most < guess * 1.5 ? most : guess }, (amount) => {
    const draft = answer.draft(amount);
    return { draft, text: write(draft), load: draft.characters / mostCharacters };
  }, view);
}

/** The note for a list that is cut after `shown` items from `offset`. */
export function pageNote(offset: number, shown: number, total: number, what: string): string | undefined {
  const left = total - offset - shown;
  if (left <= 0) return undefined;
  const way = shown > 0 ? `offset=${offset + shown}, or raise token_budget` : "raise token_budget";
  return `${left.toLocaleString("en-US")} more of ${total.toLocaleString("en-US")} ${what}: ${way}`;
}
