import { useState } from "preact/hooks";
import { FACT_STATUSES } from "../../../model/memory.ts";
import type { ShownFact } from "../data.ts";
import { ask, useAnswer } from "./api.ts";
import { Answer, Card, Choice, Empty, FileLink, Some, Warnings } from "./parts.tsx";
import { useAction } from "./use_action.tsx";

const FILTERS = ["all", ...FACT_STATUSES] as const;

function Fact({ fact, onChange }: { fact: ShownFact; onChange: () => void }) {
  const { id, ts, claim, status, current, evidence, reason, tags, added_by } = fact;
  const [isAsking, setIsAsking] = useState(false);
  const { act, isBusy, outcome } = useAction();
  const update = (action: "confirm" | "retract") =>
    act(async () => {
      await ask("updateFact", { id, action });
      onChange();
      return action === "confirm" ? "Confirmed." : "Retracted.";
    });
  return (
    <article class="fact">
      <p>
        <span class={`status ${status}`}>{status}</span> {claim}
      </p>
      <p class="note">
        {current ? <FileLink path={current.file} /> : evidence.file}
        {current?.lines && `:${current.lines}`}
        {(current || evidence.file) && " · "}
        {[reason, ts.slice(0, 10), added_by, ...tags].filter(Boolean).join(" · ")}
      </p>
      <div class="actions">
        <button type="button" disabled={isBusy} onClick={() => update("confirm")}>Confirm</button>
        <button type="button" onClick={() => setIsAsking(!isAsking)}>
          {isAsking ? "Keep it" : "Retract"}
        </button>
        {isAsking && (
          <button type="button" class="danger" disabled={isBusy} onClick={() => update("retract")}>
            Yes, retract
          </button>
        )}
        {outcome}
      </div>
    </article>
  );
}

export function FactList({ facts, onChange }: { facts: readonly ShownFact[]; onChange: () => void }) {
  return (
    <Some
      items={facts.toReversed()}
      first={20}
      draw={(fact) => <Fact key={fact.id} fact={fact} onChange={onChange} />}
    />
  );
}

function NewFact({ onAdd }: { onAdd: () => void }) {
  const { act, isBusy, outcome } = useAction();
  const add = (form: HTMLFormElement) =>
    act(async () => {
      const field = (name: string) => String(new FormData(form).get(name)).trim();
      await ask("addFact", { claim: field("claim"), file: field("file"), lines: field("lines") });
      form.reset();
      onAdd();
      return "Added.";
    });
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        add(event.currentTarget);
      }}
    >
      <label>
        What you verified<textarea name="claim" rows={4} required />
      </label>
      <label>
        File (optional)<input name="file" placeholder="src/app.py" />
      </label>
      <label>
        Lines (optional)<input name="lines" placeholder="42-50" />
      </label>
      <div class="actions">
        <button type="submit" class="primary" disabled={isBusy}>Add fact</button>
        {outcome}
      </div>
    </form>
  );
}

export function MemoryView() {
  const facts = useAnswer("facts", {});
  const [filter, setFilter] = useState<(typeof FILTERS)[number]>("all");
  const having = (wanted: string) =>
    (facts.value ?? []).filter(({ status }) => wanted === "all" || status === wanted);
  return (
    <>
      <p class="lead">What agents and people have verified, each checked against today's code.</p>
      <div class="split side-right">
        <Card
          title="Facts"
          tools={
            <Choice
              label="Status"
              options={FILTERS}
              value={filter}
              onChange={setFilter}
              show={(each) => `${each} ${having(each).length}`}
            />
          }
        >
          <Answer to={facts}>
            {(all) => (
              <>
                <Warnings warnings={all.at(-1)?._warnings ?? []} />
                {having(filter).length > 0
                  ? <FactList facts={having(filter)} onChange={facts.again} />
                  : (
                    <Empty>
                      {all.length === 0 ? "No facts yet. Add the first one." : `No fact is ${filter}.`}
                    </Empty>
                  )}
              </>
            )}
          </Answer>
        </Card>
        <Card title="Add a fact">
          <NewFact onAdd={facts.again} />
        </Card>
      </div>
    </>
  );
}
