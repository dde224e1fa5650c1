/** The small pieces that every view is made of. */
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf } from "./address.ts";
import { type Asked, IS_REPORT, useAnswer } from "./api.ts";
import { shortPath } from "./names.ts";
import { keepHere, recallHere } from "./place.ts";

export const TYPING_MS = 250;
const PROGRESS_MS = 700;

export const showNumber = (value: number) => value.toLocaleString("en-US");
export const count = (value: number, noun: string) => `${showNumber(value)} ${noun}${value === 1 ? "" : "s"}`;
export const fileAddress = (path: string, line?: number) => addressOf("files", path, { line });

export function FileLink({ path, line, isWhole, text = isWhole ? path : shortPath(path), suffix }: {
  path: string;
  line?: number;
  isWhole?: boolean;
  text?: string;
  suffix?: string;
}) {
  return (
    <a class="path" title={text === path ? undefined : path} href={fileAddress(path, line)}>{text}{suffix}</a>
  );
}

export function Card(
  { title, tools, children }: { title: string; tools?: ComponentChildren; children: ComponentChildren },
) {
  return (
    <section class="card">
      {title !== "" && (
        <div class="card-head">
          <h2>{title}</h2>
          {tools}
        </div>
      )}
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  if (warnings.length === 0) return null;
  return (
    <details class="warnings" open={warnings.length === 1}>
      <summary>{count(warnings.length, "warning")}</summary>
      <Some items={warnings} draw={(warning) => warning} />
    </details>
  );
}

function Loading() {
  const { value, isLoading, again } = useAnswer("progress", IS_REPORT ? undefined : {});
  useEffect(() => {
    const timer = isLoading ? undefined : setTimeout(again, PROGRESS_MS);
    return () => clearTimeout(timer);
  }, [isLoading]);
  const isIndexing = value && value.done < value.total;
  return (
    <div class="loading" role="status">
      <progress aria-label="Progress" {...isIndexing ? { value: value.done, max: value.total } : {}} />
      {isIndexing ? `Indexing: ${showNumber(value.done)} of ${count(value.total, "file")}` : "Loading…"}
    </div>
  );
}

/** Draws an answer, or that it is on its way, or why there is none. */
export function Answer<T>({ to, children }: { to: Asked<T>; children: (value: T) => ComponentChildren }) {
  if (to.error !== undefined) {
    return (
      <div class="error" role="alert">
        <span>{to.error}</span>
        <button type="button" onClick={to.again}>Try again</button>
      </div>
    );
  }
  return (
    <div class="stack" aria-busy={to.isLoading}>
      {to.value === undefined ? <Loading /> : children(to.value)}
    </div>
  );
}

/** A list that starts short, and grows on request. With a `name`, Back finds it as it was left. */
export function Some<T>({ items, first = 6, name, keyOf, draw }: {
  items: readonly T[];
  first?: number;
  name?: string;
  /** For rows with a state of their own, which must follow them when the list changes. */
  keyOf?: (item: T) => string;
  draw: (item: T) => ComponentChildren;
}) {
  const [most, setMost] = useState(name === undefined ? first : recallHere(`list ${name}`, first));
  const list = useRef<HTMLUListElement>(null), left = items.length - most;
  const more = (added: number, label: string) => {
    const grow = () => {
      setMost(most + added);
      if (name !== undefined) keepHere(`list ${name}`, most + added);
      // The button may go, and Tab should lead on to the first new row.
      requestAnimationFrame(() =>
        (list.current?.children[most] as HTMLElement)?.focus({ preventScroll: true })
      );
    };
    return <button type="button" class="quiet" onClick={grow}>{label}</button>;
  };
  return (
    <>
      <ul class="rows" ref={list}>
        {items.slice(0, most).map((item, i) => (
          <li key={keyOf?.(item) ?? i} class="frame" tabIndex={-1}>{draw(item)}</li>
        ))}
      </ul>
      {left > 0 && (
        <div class="actions wide">
          {more(Math.min(left, 10 * first), `Show ${Math.min(left, 10 * first)} more`)}
          {left > 10 * first && more(left, `Show all ${showNumber(items.length)}`)}
        </div>
      )}
    </>
  );
}

export function Choice<T extends string>({ label, options, value, onChange, show = (option) => option }: {
  label: string;
  options: readonly T[];
  value: T;
  onChange: (option: T) => void;
  show?: (option: T) => string;
}) {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {show(option)}
        </button>
      ))}
    </div>
  );
}

/** A bar filled to `share`, from 0 to 1, beside a number that says the same. */
export function Bar({ share }: { share: number }) {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${100 * share}%` }} />
    </span>
  );
}

/** The width of the element that is given the ref. */
export function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(ref.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    observer.observe(ref.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}

/** The colour of a group by its rank. Past the palette, all are grey. */
export const GROUP_COLOURS = 8;
export const groupColour = (rank: number) =>
  rank >= 0 && rank < GROUP_COLOURS ? `var(--group-${rank})` : "var(--group-other)";
