import { useState } from "preact/hooks";
import { FACT_STATUSES } from "../../../model/memory.ts";
import { useParam } from "./address.ts";
import { ask, useAnswer } from "./api.ts";
import { FactList } from "./fact.tsx";
import { useKept } from "./kept.ts";
import { Answer, Card, Choice, Warnings } from "./parts.tsx";
import { useAction } from "./use_action.tsx";

const FILTERS: readonly string[] = ["all", ...FACT_STATUSES];
const BLANK = { claim: "", file: "", lines: "" };

function NewFact({ onAdd }: { onAdd: () => void }) {
  const [draft, setDraft] = useKept("draft", BLANK), [cautions, setCautions] = useState<string[]>([]);
  const { act, outcome } = useAction();
  const add = () =>
    act(async () => {
      setCautions([]);
      const { claim, file, lines } = draft;
      const added = await ask("addFact", { claim: claim.trim(), file: file.trim(), lines: lines.trim() });
      setDraft(BLANK);
      setCautions([...added.cautions, ...added.warnings ?? []]);
      onAdd();
      return "Added.";
    });
  const field = (name: keyof typeof BLANK) => ({
    value: draft[name],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setDraft({ ...draft, [name]: currentTarget.value }),
  });
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        add();
      }}
    >
      <label>
        What you verified<textarea {...field("claim")} rows={4} required />
      </label>
      <label>
        File (optional)<input {...field("file")} placeholder="src/app.py" />
      </label>
      <label>
        Lines (optional)<input {...field("lines")} placeholder="42-50" />
      </label>
      <div class="actions">
        <button type="submit" class="primary">Add fact</button>
        {outcome}
      </div>
      {cautions.map((caution) => <p key={caution} class="caution" role="status">{caution}</p>)}
    </form>
  );
}

export function MemoryView() {
  const facts = useAnswer("facts", {});
  const [filter, setFilter] = useParam("status", "all");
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
                <FactList
                  facts={having(filter)}
                  whenEmpty={all.length === 0 ? "No facts yet. Add the first one." : `No fact is ${filter}.`}
                  onChange={facts.again}
                />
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
