/** A fact, with what it takes to confirm or retract it. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { parseLineSpan } from "../../../model/line_span.ts";
import type { FactChange, ShownFact } from "../data.ts";
import { ask, useAnswer } from "./api.ts";
import { Code, SourceLines } from "./code.tsx";
import { CommitLink, FolderLink } from "./links.tsx";
import { Answer, Empty, FileLink, Some, Warnings } from "./parts.tsx";
import { useAction } from "./use_action.tsx";

const LINES_AROUND = 3;

function Review({ change, onConfirm }: { change: FactChange; onConfirm: (lines?: string) => void }) {
  const { current, isEstimate, commits, hasUncommittedChange, verified, source, warnings } = change;
  const [lines, setLines] = useState(current?.lines ?? ""), span = parseLineSpan(lines);
  return (
    <form
      class="review stack"
      onSubmit={(event) => {
        event.preventDefault();
        onConfirm(lines.trim() || undefined);
      }}
    >
      <Warnings warnings={warnings} />
      <h3>Changed by</h3>
      <ul class="rows">
        {hasUncommittedChange && <li>An edit that is not committed</li>}
        {commits.map(({ hash, subject }) => (
          <li key={hash}>
            <CommitLink hash={hash} /> {subject}
          </li>
        ))}
        {commits.length === 0 && !hasUncommittedChange && <li>The history does not tell.</li>}
      </ul>
      <h3>When it was verified</h3>
      {verified ? <Code label="The code when it was verified" lines={verified} /> : (
        <p class="note">
          {source?.lines
            ? "That code was not found in git. It may have been edited before it was committed."
            : "Its text is not shown."}
        </p>
      )}
      <h3>Today{isEstimate && ": these lines are a guess"}</h3>
      {source && (
        <SourceLines
          source={source}
          start={span && Math.max(1, span.start - LINES_AROUND)}
          end={span && span.end + LINES_AROUND}
          marked={span?.start}
          markedTo={span?.end}
        />
      )}
      <div class="inline">
        <label>
          Lines that show it today
          <input
            value={lines}
            required={Boolean(current?.lines)}
            placeholder="The whole file"
            onInput={(event) => setLines(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">Confirm</button>
      </div>
    </form>
  );
}

/** `onClose` takes over what to say, and the focus, when the control that was pressed is about to go. */
function Fact(
  { fact, onChange, onClose }: { fact: ShownFact; onChange: () => void; onClose: (said: string) => void },
) {
  const { id, ts, claim, status, current, evidence, reason, tags, added_by } = fact;
  const [opened, setOpened] = useState<"review" | "retract">();
  const change = useAnswer("factChange", opened === "review" ? { id } : undefined);
  useEffect(() => {
    if (opened === "review" && status !== "changed") setOpened(undefined);
  }, [status]);
  const { act, outcome } = useAction();
  const update = (action: "confirm" | "retract", seen?: string, lines?: string) =>
    act(async () => {
      // A refusal means that the page is behind, so it looks again either way.
      await ask("updateFact", { id, action, lines, seen }).finally(() => {
        change.again();
        onChange();
      });
      setOpened(undefined);
      if (action === "confirm" && opened !== "review") return "Confirmed.";
      onClose(`${action === "confirm" ? "Confirmed" : "Retracted"}: ${claim}`);
      return "";
    });
  const toggle = (part: typeof opened) => () => setOpened(opened === part ? undefined : part);
  return (
    <article class="fact">
      <p>
        <span class={`status ${status}`}>{status}</span> {claim}
      </p>
      <p class="note">
        {current && fact.isFolder
          ? <FolderLink path={current.file}>{`${current.file}/`}</FolderLink>
          : current
          ? (
            <FileLink
              path={current.file}
              line={parseLineSpan(current.lines ?? "")?.start}
              suffix={current.lines ? `:${current.lines}` : undefined}
            />
          )
          : evidence.file}
        {(current || evidence.file) && " · "}
        {[reason, ts.slice(0, 10), added_by, ...tags].filter(Boolean).join(" · ")}
      </p>
      <div class="actions">
        {status === "changed"
          ? (
            <button type="button" aria-expanded={opened === "review"} onClick={toggle("review")}>
              See what changed
            </button>
          )
          : status !== "gone" && (
            <button type="button" onClick={() => update("confirm", fact.seen)}>Confirm</button>
          )}
        <button type="button" onClick={toggle("retract")}>
          {opened === "retract" ? "Keep it" : "Retract"}
        </button>
        {opened === "retract" && (
          <button type="button" class="danger" onClick={() => update("retract")}>Yes, retract</button>
        )}
        {outcome}
      </div>
      {opened === "review" && (
        <Answer to={change}>
          {(found) => (
            <Review
              key={found.seen}
              change={found}
              onConfirm={(lines) => update("confirm", found.seen, lines)}
            />
          )}
        </Answer>
      )}
    </article>
  );
}

export function FactList(
  { facts, whenEmpty, onChange }: { facts: readonly ShownFact[]; whenEmpty: string; onChange: () => void },
) {
  const [last, setLast] = useState<{ said: string }>(), notice = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => notice.current?.focus(), [last]);
  return (
    <>
      {last && <p class="note frame" role="status" tabIndex={-1} ref={notice}>{last.said}</p>}
      {facts.length === 0 ? <Empty>{whenEmpty}</Empty> : (
        <Some
          items={facts.toReversed()}
          first={20}
          name="facts"
          keyOf={({ id }) => id}
          draw={(fact) => <Fact fact={fact} onChange={onChange} onClose={(said) => setLast({ said })} />}
        />
      )}
    </>
  );
}
