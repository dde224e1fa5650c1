/** The lists beside the graph. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { FileGraph } from "../../../analysis/modules/file_graph.ts";
import { folderTreeOf, type Part } from "../../../analysis/modules/folder_tree.ts";
import { labelOf, nameOf } from "../../../analysis/modules/labels.ts";
import { layersOf } from "../../../analysis/modules/layers.ts";
import type { ImportCycle } from "../../../analysis/risk/cycles.ts";
import type { Choices } from "./graph_choices.ts";
import type { Scene, Tie } from "./graph_scene.ts";
import { PlaceLink } from "./links.tsx";
import { Card, count, FileLink, showNumber, Some } from "./parts.tsx";
import { keepHere, recallHere } from "./place.ts";

export interface Actions {
  select(part: Part | undefined): void;
  toggle(folder: Part): void;
  focusOn(part: Part | undefined): void;
  showCycle(cycle: ImportCycle | undefined, through?: string): void;
}

interface Given {
  readonly graph: FileGraph;
  readonly choices: Choices;
  readonly actions: Actions;
}

function PartButton({ part, actions, text = nameOf(part) }: { part: Part; actions: Actions; text?: string }) {
  return (
    <button type="button" class="quiet path" onClick={() => actions.select(part)}>
      {text.split(/(?<=\/)/).flatMap((step, i) => [step, <wbr key={i} />])}
    </button>
  );
}

/** Draws its content only once it is opened, since there may be thousands of these. Back finds it as it was. */
function Unfolding(
  { name, summary, children }: { name: string; summary: string; children: () => ComponentChildren },
) {
  const [isOpen, setIsOpen] = useState(recallHere(`details ${name}`, false));
  const follow = (next: boolean) => {
    setIsOpen(next);
    keepHere(`details ${name}`, next);
  };
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => follow(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

const nameOfTie = ({ from, to }: Tie) => `${from.path} uses ${to.path}`;

/** The pairs of files that a line stands for. */
function pairsOf({ files }: FileGraph, { from, to }: Tie): number[][] {
  const targets = new Set(to.files);
  return from.files.flatMap((user) =>
    files[user].uses.filter((used) => targets.has(used)).map((used) => [user, used])
  );
}

function Uses({ graph, tie }: { graph: FileGraph; tie: Tie }) {
  const { files } = graph;
  return (
    <Some
      name={nameOfTie(tie)}
      items={pairsOf(graph, tie)}
      draw={([user, used]) => (
        <>
          <FileLink path={files[user].path} isWhole /> uses <FileLink path={files[used].path} isWhole />
        </>
      )}
    />
  );
}

function Neighbours(
  { title, ties, part, graph, actions }: Given & { title: string; ties: readonly Tie[]; part: Part },
) {
  if (ties.length === 0) return null;
  const others = new Set(
    ties.flatMap((tie) => pairsOf(graph, tie).map(([user, used]) => tie.from === part ? used : user)),
  );
  const draw = (tie: Tie) => {
    const other = tie.from === part ? tie.to : tie.from;
    const summary = `${count(tie.weight, "use")}${tie.kind === "against" ? ", against the layers" : ""}`;
    return (
      <div key={other.path} class={tie.kind}>
        <PartButton part={other} actions={actions} />
        {tie.kind === "co-change"
          ? <p class="note">{count(tie.weight, "commit")}</p>
          : (
            <Unfolding name={nameOfTie(tie)} summary={summary}>
              {() => <Uses graph={graph} tie={tie} />}
            </Unfolding>
          )}
      </div>
    );
  };
  return (
    <>
      <h3>{title}{ties[0].kind !== "co-change" && ` ${count(others.size, "file")} directly`}</h3>
      <Some name={`${title} ${part.path}`} items={ties} first={5} draw={draw} />
    </>
  );
}

export function PartCard({ part, ties, ...given }: Given & { part: Part; ties: readonly Tie[] }) {
  const { graph, choices, actions } = given, isFile = part.kind === "file";
  const lines = part.files.reduce((sum, file) => sum + graph.files[file].lines, 0);
  const cycle = graph.cycles.find(({ files }) => files.includes(part.path));
  const uses = ties.filter(({ kind }) => kind !== "co-change");
  const isFocus = choices.focus === part;
  return (
    <Card
      title={labelOf(part)}
      tools={<button type="button" class="quiet" onClick={() => actions.select(undefined)}>Deselect</button>}
    >
      <p>{isFile ? <FileLink path={part.path} isWhole /> : <span class="path">{nameOf(part)}</span>}</p>
      <p class="note">
        {!isFile && `${count(part.files.length, "file")}, `}
        {count(lines, "line")}.{cycle && ` In an import cycle of ${count(cycle.files.length, "file")}.`}
        {uses.length === 0 && " No use of or by another source file was found."}
      </p>
      <div class="actions">
        {!isFile && (
          <button type="button" class="primary" onClick={() => actions.toggle(part)}>
            {choices.opened.has(part) ? "Close folder" : "Open folder"}
          </button>
        )}
        <button
          type="button"
          aria-pressed={isFocus}
          onClick={() => actions.focusOn(isFocus ? undefined : part)}
        >
          Only its neighbours
        </button>
        {cycle && choices.through !== part.path && (
          <button
            type="button"
            onClick={() => actions.showCycle(cycle, part.path)}
          >
            Show the cycle
          </button>
        )}
      </div>
      <Neighbours {...given} part={part} title="Uses" ties={uses.filter(({ from }) => from === part)} />
      <Neighbours {...given} part={part} title="Used by" ties={uses.filter(({ to }) => to === part)} />
      <Neighbours
        {...given}
        part={part}
        title="Changes with"
        ties={ties.filter(({ kind }) => kind === "co-change")}
      />
      {!isFile && (
        <>
          <h3>Holds ({showNumber(part.children.length)})</h3>
          <Some
            name={`Holds ${part.path}`}
            items={part.children}
            first={5}
            draw={(child) => <PartButton part={child} actions={actions} text={labelOf(child)} />}
          />
        </>
      )}
    </Card>
  );
}

export function MatchesCard({ matches, actions }: { matches: readonly Part[]; actions: Actions }) {
  return (
    <Card title={`Found (${showNumber(matches.length)})`}>
      {matches.length === 0
        ? <p class="note">No source file or folder matches. Tests and generated files are not drawn.</p>
        : <Some items={matches} draw={(part) => <PartButton part={part} actions={actions} />} />}
    </Card>
  );
}

export function CyclesCard({ graph: { cycles }, choices, actions }: Given) {
  const draw = (cycle: ImportCycle) => {
    const { files, loop } = cycle, isShown = cycle === choices.cycle, isWhole = files.length === loop.length;
    const name = `cycle ${files[0]}`;
    return (
      <>
        <button
          type="button"
          aria-pressed={isShown}
          onClick={() => actions.showCycle(isShown ? undefined : cycle)}
        >
          Show cycle {cycles.indexOf(cycle) + 1}
        </button>{" "}
        {count(files.length, "file")}
        {isWhole ? ":" : ", such as"}
        <p class="loop">
          {loop.map((step, i) => (
            <span key={step.path}>
              {i > 0 && " →\u00a0"}
              <PlaceLink {...step} />
              {i === loop.length - 1 && " →\u00a0back"}
            </span>
          ))}
        </p>
        {!isWhole && (
          <Unfolding name={name} summary={`All ${count(files.length, "file")}`}>
            {() => (
              <Some name={name} items={files} first={20} draw={(path) => <FileLink path={path} isWhole />} />
            )}
          </Unfolding>
        )}
      </>
    );
  };
  return (
    <Card title={`Import cycles (${showNumber(cycles.length)})`}>
      <p class="note">
        {cycles.length === 0
          ? "No files import each other as they load."
          : "Files that import each other as they load."}
      </p>
      {cycles.length > 0 && <Some name="cycles" items={cycles} first={4} draw={draw} />}
    </Card>
  );
}

export function TanglesCard({ graph, scene, actions }: Given & { scene: Scene }) {
  const folders = [
    folderTreeOf(graph),
    ...scene.boxes.filter(({ isOpen }) => isOpen).map(({ part }) => part),
  ];
  const tangles = folders.flatMap((folder) => layersOf(graph, folder).tangles)
    .filter((parts) => parts.some(({ kind }) => kind !== "file"));
  const draw = (parts: readonly Part[]) => (
    <>
      {parts[0].parent!.path && (
        <p class="note">
          In <span class="path">{nameOf(parts[0].parent!)}</span>
        </p>
      )}
      <div class="tangle">
        {parts.map((part) => (
          <PartButton
            key={part.path}
            part={part}
            actions={actions}
            text={labelOf(part)}
          />
        ))}
      </div>
    </>
  );
  return (
    <Card title={`Folders that depend on each other (${showNumber(tangles.length)})`}>
      <p class="note">
        {tangles.length === 0
          ? "None within the opened folders."
          : "Each uses the others of its set, directly or not, if only for types. That needs no import cycle."}
      </p>
      {tangles.length > 0 && <Some name="tangles" items={tangles} first={4} draw={draw} />}
    </Card>
  );
}
