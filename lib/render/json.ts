import { clip } from "../base/text.ts";
import { type AnswerView, largestPassing, type View } from "./view.ts";

/** A list, or a table keyed by name, that `offset` pages through and that is cut first. */
export class Paged<T> {
  private constructor(readonly items: readonly T[], readonly keys?: readonly string[]) {}

  static list<T>(items: readonly T[]): Paged<T> {
    return new Paged(items);
  }

  /** Becomes a JSON object. */
  static table<T>(entries: readonly (readonly [string, T])[]): Paged<T> {
    return new Paged(entries.map(([, value]) => value), entries.map(([key]) => key));
  }
}

interface Caps {
  readonly paged: number;
  readonly lists: number;
  readonly characters: number;
}

const MOST_ITEMS = 10_000_000;
const MOST_NOTES = 6;

/**
 * Compact JSON within the budget. Paged lists are cut first, then all lists, then long strings.
 * The key `_omitted` says what was cut.
 */
export function renderJson(value: object, view: View): string {
  const draw = (caps: Caps) => {
    const notes = new Map<string, string>();
    const cut = trim(value, "", caps, view.offset, notes) as object;
    if (notes.size === 0 || Array.isArray(cut)) return JSON.stringify(cut);
    const note = `${[...notes.values()].slice(0, MOST_NOTES).join("; ")}. Raise token_budget for more.`;
    return JSON.stringify({ ...cut, _omitted: note });
  };
  const fits = (caps: Caps) => view.tokenizer.fits(draw(caps), view.budget);
  // No item costs less than a token, which bounds the work on a huge result.
  const most = Math.min(view.budget, MOST_ITEMS);
  const stages: [least: number, most: number, capsOf: (cap: number) => Caps][] = [
    [3, most, (cap) => ({ paged: cap, lists: most, characters: Infinity })],
    [1, most, (cap) => ({ paged: Math.min(cap, 3), lists: cap, characters: Infinity })],
    [20, most * 8, (cap) => ({ paged: 1, lists: 1, characters: cap })],
    [20, 200, (cap) => ({ paged: 0, lists: 0, characters: cap })],
  ];
  const whole = draw(stages[0][2](most));
  if (view.tokenizer.fits(whole, view.budget)) return whole;
  for (const [least, highest, capsOf] of stages) {
    const cap = largestPassing(least, highest, (trial) => fits(capsOf(trial)));
    if (cap >= least) return draw(capsOf(cap));
  }
  const empty = Array.isArray(value) || value instanceof Paged ? "[]" : "{}";
  const notice = JSON.stringify({ _omitted: "everything; raise token_budget" });
  return empty === "{}" && view.tokenizer.fits(notice, view.budget) ? notice : empty;
}

function trim(value: unknown, name: string, caps: Caps, offset: number, notes: Map<string, string>): unknown {
  const inner = (item: unknown, key = name) => trim(item, key, caps, offset, notes);
  if (typeof value === "string") {
    if (value.length > caps.characters) notes.set(name, `${name} clipped`);
    return clip(value, caps.characters);
  }
  if (value instanceof Paged) {
    const items = value.items.slice(offset, offset + caps.paged);
    const next = offset + items.length;
    if (next < value.items.length) {
      notes.set(name, `${name}: ${items.length} of ${value.items.length}, next offset=${next}`);
    }
    const { keys } = value;
    return keys
      ? Object.fromEntries(items.map((item, i) => [keys[offset + i], inner(item)]))
      : items.map((item) => inner(item));
  }
  if (Array.isArray(value)) {
    if (value.length > caps.lists) notes.set(name, `${name}: first ${caps.lists} of ${value.length}`);
    return value.slice(0, caps.lists).map((item) => inner(item));
  }
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item, key)]));
}

/** The JSON form of a report whose every top-level list is paged. */
export function pagedJson(result: object, view: AnswerView): string {
  const entries = Object.entries(result).map((
    [key, value],
  ) => [key, Array.isArray(value) ? Paged.list(value) : value]);
  return renderJson(withWarnings(Object.fromEntries(entries), view), view);
}

/** Adds the key `warnings`, when there are any. */
export function withWarnings(value: object, { warnings }: AnswerView): object {
  return warnings.length > 0 ? { ...value, warnings } : value;
}
