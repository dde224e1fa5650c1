/// <reference lib="dom" />
/** Source code, with colours and line numbers. */
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Api, NumberedLine } from "../data.ts";
import { useAnswer } from "./api.ts";
import { Answer, Empty, Warnings } from "./parts.tsx";
import { keepHere, recallHere } from "./place.ts";

/** As in code.css. */
const LINE_HEIGHT = 19;
/** Only the blocks in view are laid out. */
const LINES_A_BLOCK = 100;
const LINES_ABOVE = 4;

function Line({ number, code, isAfterGap }: NumberedLine & { isAfterGap: boolean }) {
  return (
    <div class={isAfterGap ? "line after-gap" : "line"} data-line={number}>
      {code.map((run, i) => typeof run === "string" ? run : <span key={i} class={run[0]}>{run[1]}</span>)}
    </div>
  );
}

const widthOf = ({ code }: NumberedLine) =>
  code.map((run) => typeof run === "string" ? run : run[1]).join("").replaceAll("\t", "    ").length;

/** The lines to point out, and to scroll to. */
interface Marked {
  readonly marked?: number;
  readonly markedTo?: number;
}

export function Code(
  { label, lines, marked = 0, markedTo = marked }: { label: string; lines: readonly NumberedLine[] } & Marked,
) {
  const box = useRef<HTMLDivElement>(null), at = lines.findIndex(({ number }) => number === marked);
  const scrollName = `scroll ${label} ${marked}`;
  useLayoutEffect(() => {
    box.current!.scrollTop = recallHere(scrollName, (at - LINES_ABOVE) * LINE_HEIGHT);
  }, [scrollName]);
  const blocks = useMemo(() => {
    const width = `${lines.reduce((most, line) => Math.max(most, widthOf(line)), 0) + 10}ch`;
    return Array.from(
      Map.groupBy(lines.keys(), (i) => Math.floor(i / LINES_A_BLOCK)),
      ([block, places]) => (
        <div key={block} class="block" style={{ height: `${places.length * LINE_HEIGHT}px`, width }}>
          {places.map((i) => (
            <Line key={i} {...lines[i]} isAfterGap={i > 0 && lines[i - 1].number + 1 < lines[i].number} />
          ))}
        </div>
      ),
    );
  }, [lines]);
  return (
    <div
      class="code"
      tabIndex={0}
      role="region"
      aria-label={label}
      ref={box}
      onScroll={(event) => keepHere(scrollName, event.currentTarget.scrollTop)}
    >
      <div class="sheet">
        {at >= 0 && (
          <div
            class="marked"
            data-marked={marked}
            style={{
              top: `${at * LINE_HEIGHT}px`,
              height: `${Math.min(markedTo - marked + 1, lines.length - at) * LINE_HEIGHT}px`,
            }}
          />
        )}
        {blocks}
      </div>
    </div>
  );
}

type Part = { start?: number; end?: number } & Marked;

/** A file's lines from `start` to `end`. */
export function SourceLines({ source, start = 1, end, ...marks }: { source: Api["source"][1] } & Part) {
  const lines = useMemo(
    () => source.lines?.slice(start - 1, end).map((code, i) => ({ number: start + i, code })),
    [source, start, end],
  );
  return (
    <>
      <Warnings warnings={source.warnings} />
      {lines?.length ? <Code label="Source" lines={lines} {...marks} /> : (
        <Empty>
          {lines
            ? `This file has no line ${start}.`
            : "Its text is not shown: it is binary, unreadable or a likely secret."}
        </Empty>
      )}
    </>
  );
}

export function Source({ path, ...part }: { path: string } & Part) {
  return (
    <Answer to={useAnswer("source", { path })}>
      {(source) => <SourceLines source={source} {...part} />}
    </Answer>
  );
}

export function Patch({ label, patch }: { label: string; patch: string }) {
  const kinds: Readonly<Record<string, string>> = { "+": "added", "-": "removed", "@": "hunk" };
  return (
    <pre class="patch" tabIndex={0} role="region" aria-label={label}>
      {patch.trimEnd().split("\n").map((line, i) => <div key={i} class={kinds[line[0]]}>{line}</div>)}
    </pre>
  );
}
