import type { TaskCode, TaskMap } from "../data.ts";
import { ask, useAnswer } from "./api.ts";
import { Excerpt } from "./code.tsx";
import { useField } from "./kept.ts";
import { DefinitionLink, PlaceLink, Spans } from "./links.tsx";
import { Answer, Card, count, Empty, FileLink, showNumber, Some, TYPING_MS, Warnings } from "./parts.tsx";
import { reasonsOf } from "./reasons.ts";
import { TakeAway } from "./take_away.tsx";

const BUDGET = { min: 500, max: 16_000, step: 500 };
const DEFAULT_BUDGET = "4000";

/** The address may hold anything. */
function budgetIn(written: string): number {
  return Math.min(BUDGET.max, Math.max(BUDGET.min, Math.round(Number(written) || Number(DEFAULT_BUDGET))));
}

type TextOf = () => Promise<string>;

function Result({ result: { path, line, name, signature, why, notes, lines } }: {
  result: TaskCode["results"][number];
}) {
  return (
    <div class="fact">
      <p>
        {name && <DefinitionLink to={{ name, path, line }} />} <PlaceLink path={path} line={line} />
      </p>
      <p class="note">
        Why: <Spans spans={why} />
      </p>
      {lines.length > 0
        ? <Excerpt key={`${path} ${line}`} label={`${path} at line ${line}`} path={path} lines={lines} />
        : signature && <p class="path">{signature}</p>}
      {notes.map((spans, i) => (
        <p key={i} class="note">
          <Spans spans={spans} />
        </p>
      ))}
    </div>
  );
}

function FoundCode(
  { found: { results, isGuess, leftOut, tokens, warnings }, textOf }: { found: TaskCode; textOf: TextOf },
) {
  return (
    <Card title="The likeliest code" tools={<TakeAway name="the code" textOf={textOf} fileName="code.md" />}>
      <Warnings warnings={warnings} />
      {results.length === 0 ? <Empty>Nothing matches. Try the code's own terms.</Empty> : (
        <>
          <p class="note">
            {count(results.length, "result")}, {count(tokens, "token")}.
            {leftOut > 0 && ` A larger budget shows ${leftOut} more.`}
            {isGuess && " None stands out, so these are guesses. Add an error message or a name."}
          </p>
          <Some items={results} first={Infinity} draw={(result) => <Result result={result} />} />
        </>
      )}
    </Card>
  );
}

function RepoMap(
  { map: { repo_map, stats, explanation, warnings }, textOf }: { map: TaskMap; textOf: TextOf },
) {
  return (
    <>
      <Warnings warnings={warnings} />
      {repo_map === "" ? <Empty>The map is empty.</Empty> : (
        <>
          <Card title="Map" tools={<TakeAway name="the map" textOf={textOf} fileName="map.txt" />}>
            <p class="note">{count(explanation.length, "file")}, {count(stats.est_tokens, "token")}.</p>
            <MapText text={repo_map} paths={explanation.map(({ path }) => path)} />
          </Card>
          <Card title="Why each file is in it">
            <Some
              items={explanation}
              first={8}
              name="reasons"
              draw={({ path, signals }) => (
                <>
                  <FileLink path={path} />
                  <div class="chips">
                    {reasonsOf(signals).map((reason) => <span key={reason}>{reason}</span>)}
                  </div>
                </>
              )}
            />
          </Card>
        </>
      )}
    </>
  );
}

/** The map to the letter. A line that starts with one of its files' paths links to it. */
function MapText({ text, paths }: { text: string; paths: readonly string[] }) {
  const longestFirst = paths.toSorted((a, b) => b.length - a.length);
  return (
    <pre tabIndex={0} role="region" aria-label="Map">
      {text.split(/(?<=\n)/).map((line, i) => {
        const path = longestFirst.find((each) => line.startsWith(each));
        return path ? [<FileLink key={i} path={path} isWhole />, line.slice(path.length)] : line;
      })}
    </pre>
  );
}

export function TaskView() {
  const [task, setTask] = useField("task", ""), [chosen, setBudget] = useField("budget", DEFAULT_BUDGET);
  const budget = budgetIn(chosen), hasTask = task.trim() !== "";
  const code = useAnswer("code", hasTask ? { task, budget } : undefined, TYPING_MS);
  const map = useAnswer("map", { task, budget }, TYPING_MS);
  // While an answer loads, the one on show is the last task's.
  const codeText = async () => (code.isLoading ? await ask("code", { task, budget }) : code.value!).text;
  const mapText = async () => (map.isLoading ? await ask("map", { task, budget }) : map.value!).repo_map;
  return (
    <>
      <p class="lead">
        The code and the map that an agent gets for a task. Without a task, the map is a tour of the
        repository.
      </p>
      <div class="split side-right">
        <label>
          Task
          <textarea
            rows={2}
            placeholder="A line, or a bug report with its traceback"
            value={task}
            onInput={(event) => setTask(event.currentTarget.value)}
          />
        </label>
        <label>
          Budget: {showNumber(budget)} tokens
          <input
            type="range"
            {...BUDGET}
            value={budget}
            onInput={(event) => setBudget(event.currentTarget.value)}
          />
        </label>
      </div>
      <div class={hasTask ? "split" : undefined}>
        {hasTask && <Answer to={code}>{(found) => <FoundCode found={found} textOf={codeText} />}</Answer>}
        <Answer to={map}>{(value) => <RepoMap map={value} textOf={mapText} />}</Answer>
      </div>
    </>
  );
}
