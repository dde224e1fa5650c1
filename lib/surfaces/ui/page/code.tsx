/// <reference lib="dom" />
/** Source code, with colours and line numbers. */
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { NameLink } from "../../../analysis/uses/name_links.ts";
import { SOURCE_NAME } from "../../../base/text.ts";
import type { Api, NumberedLine } from "../data.ts";
import { addressOf } from "./address.ts";
import { useAnswer } from "./api.ts";
import { Answer, Empty, Warnings } from "./parts.tsx";
import { keepHere, recallHere } from "./place.ts";

/** As in code.css. */
const LINE_HEIGHT = 19;
/** Only the blocks in view are laid out. */
const LINES_A_BLOCK = 100;
const LINES_ABOVE = 4;

/** Runs whose words are no names, though the line may have the same word as one. */
const PROSE: readonly string[] = ["string", "comment", "regexp"];

/** Tab passes these links by, since a file has thousands. The outline and the lists of uses lead to the same pages. */
function linked(text: string, links: readonly NameLink[]) {
  if (links.length === 0) return text;
  return text.split(SOURCE_NAME).map((word, i) => {
    const to = links.find(({ name }) => name === word)?.to;
    if (!to) return word;
    const address = addressOf("definitions", to.path, { name: to.name, line: to.line });
    return <a key={i} href={address} title={`${to.path}:${to.line}`} tabIndex={-1}>{word}</a>;
  });
}

function Line(
  { number, code, isAfterGap, links = [] }: NumberedLine & {
    isAfterGap: boolean;
    links?: readonly NameLink[];
  },
) {
  return (
    <div class={isAfterGap ? "line after-gap" : "line"} data-line={number}>
      {code.map((run, i) =>
        typeof run === "string"
          ? linked(run, links)
          : <span key={i} class={run[0]}>{PROSE.includes(run[0]) ? run[1] : linked(run[1], links)}</span>
      )}
    </div>
  );
}

const widthOf = ({ code }: NumberedLine) =>
  code.map((run) => typeof run === "string" ? run : run[1]).join("").replaceAll("\t", "    ").length;

/** The lines to point out, and to scroll to, and the names that lead somewhere. */
interface Marked {
  readonly marked?: number;
  readonly markedTo?: number;
  readonly links?: readonly NameLink[];
}

export function Code(
  { label, lines, marked = 0, markedTo = marked, links }:
    & { label: string; lines: readonly NumberedLine[] }
    & Marked,
) {
  const box = useRef<HTMLDivElement>(null), at = lines.findIndex(({ number }) => number === marked);
  const scrollName = `scroll ${label} ${marked}`;
  useLayoutEffect(() => {
    box.current!.scrollTop = recallHere(scrollName, (at - LINES_ABOVE) * LINE_HEIGHT);
  }, [scrollName]);
  const blocks = useMemo(() => {
    const linksAt = Map.groupBy(links ?? [], ({ line }) => line);
    const width = `${lines.reduce((most, line) => Math.max(most, widthOf(line)), 0) + 10}ch`;
    return Array.from(
      Map.groupBy(lines.keys(), (i) => Math.floor(i / LINES_A_BLOCK)),
      ([block, places]) => (
        <div key={block} class="block" style={{ height: `${places.length * LINE_HEIGHT}px`, width }}>
          {places.map((i) => (
            <Line
              key={i}
              {...lines[i]}
              links={linksAt.get(lines[i].number)}
              isAfterGap={i > 0 && lines[i - 1].number + 1 < lines[i].number}
            />
          ))}
        </div>
      ),
    );
  }, [lines, links]);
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

/** Some lines of a file, which are at hand before its names are resolved. */
export function Excerpt(
  { label, path, lines }: { label: string; path: string; lines: readonly NumberedLine[] },
) {
  const names = useAnswer("names", { path, start: lines[0].number, end: lines.at(-1)!.number });
  return (
    <>
      <Code label={label} lines={lines} links={names.value} />
      <Unlinked error={names.error} />
    </>
  );
}

function Unlinked({ error }: { error?: string }) {
  return error === undefined ? null : <p class="note">Its names are not linked. {error}</p>;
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
  const source = useAnswer("source", { path });
  // Resolving takes longer than reading, so the text shows first.
  const names = useAnswer(
    "names",
    source.value?.lines ? { path, start: part.start, end: part.end } : undefined,
  );
  return (
    <Answer to={source}>
      {(value) => (
        <>
          <SourceLines source={value} links={names.value} {...part} />
          <Unlinked error={names.error} />
        </>
      )}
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
