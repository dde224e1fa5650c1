import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { FileGraph } from "../../../analysis/modules/file_graph.ts";
import { folderTreeOf, type Part, trailOf } from "../../../analysis/modules/folder_tree.ts";
import { nameOf } from "../../../analysis/modules/labels.ts";
import { IS_REPORT, useAnswer } from "./api.ts";
import { GraphCanvas } from "./graph_canvas.tsx";
import { type Actions, CyclesCard, MatchesCard, PartCard, TanglesCard } from "./graph_cards.tsx";
import { type Choices, type Choose, useChoices } from "./graph_choices.ts";
import {
  coChangesIn,
  cyclicPartsOf,
  holds,
  loopOf,
  matchesOf,
  type Scene,
  sceneOf,
  tiesAround,
} from "./graph_scene.ts";
import { useKept } from "./kept.ts";
import { Answer, count, Empty, fileAddress, Warnings } from "./parts.tsx";
import { keepHere, recallHere } from "./place.ts";

function actionsFor({ opened, focus }: Choices, choose: Choose, { boxOf }: Scene): Actions {
  return {
    select(selected) {
      if (!selected || boxOf.has(selected)) choose({ selected });
      else choose({ selected, focus: undefined, cycle: undefined }, "push");
    },
    toggle: (folder) =>
      choose({
        opened: opened.symmetricDifference(new Set([folder])),
        selected: folder,
        focus: focus && focus !== folder && holds(folder, focus) ? undefined : focus,
        cycle: undefined,
      }, "push"),
    focusOn: (focus) => choose({ focus, cycle: undefined }, "push"),
    showCycle: (cycle, through = cycle?.loop[0].path) =>
      choose({ cycle, through, focus: undefined, selected: undefined }, "push"),
  };
}

function Legend({ showsCoChanges }: { showsCoChanges: boolean }) {
  return (
    <>
      <p class="legend">
        <span>
          <i class="line" />uses
        </span>
        <span>
          <i class="line against" />uses, against the layers
        </span>
        {showsCoChanges && (
          <span>
            <i class="line co-change" />changes with
          </span>
        )}
        <span>
          <i class="dot" />has a file in an import cycle
        </span>
        <span>
          Lines that a longer path implies are left out. Select a node to see all of its lines.
        </span>
      </p>
      <p class="legend keys" id="graph-keys">
        Arrow keys select, and pan with Shift. Enter or a double click opens and closes. +, − and 0 zoom.
        Escape deselects.
      </p>
    </>
  );
}

function Explorer({ graph }: { graph: FileGraph }) {
  const [choices, choose] = useChoices(graph), { opened, selected, focus, cycle, through, query } = choices;
  const [showsCoChanges, setShowsCoChanges] = useKept("coChanges", false);
  const scene = useMemo(() => sceneOf(graph, choices), [graph, opened, selected, focus, cycle, through]);
  const around = useMemo(() => selected ? tiesAround(graph, opened, selected) : [], [opened, selected]);
  const matches = useMemo(() => matchesOf(graph, query), [graph, query]);
  const actions = actionsFor(choices, choose, scene), given = { graph, choices, actions };
  const ties = useMemo(() => {
    const part = selected ?? focus;
    if (cycle) return loopOf(graph, choices);
    if (!part) return showsCoChanges ? coChangesIn(graph, scene) : [];
    return (selected ? around : tiesAround(graph, opened, part)).filter(({ kind }) =>
      showsCoChanges || kind !== "co-change"
    );
  }, [scene, showsCoChanges]);
  const scope = cycle
    ? `Only the loop of import cycle ${graph.cycles.indexOf(cycle) + 1}${
      through === cycle.loop[0].path ? "" : ` that runs through ${through}`
    }.`
    : focus
    ? `Only ${nameOf(focus)} and its neighbours.`
    : "";

  const stage = useRef<HTMLDivElement>(null),
    side = useRef<HTMLDivElement>(null),
    card = useRef<HTMLDivElement>(null);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    if (isFirst.current) {
      isFirst.current = false;
      side.current!.scrollTop = recallHere("side", 0);
      return;
    }
    if (selected) side.current!.scrollTop = 0;
    if (selected || scope) stage.current!.scrollIntoView({ block: "nearest" });
    // The button that was pressed may have gone with its card.
    if (document.activeElement === document.body) {
      (card.current ?? stage.current!.querySelector<SVGElement>('[tabindex="0"]'))?.focus({
        preventScroll: true,
      });
    }
  }, [selected?.path, scope]);

  const onEnter = (part: Part) => {
    if (part.kind !== "file") actions.toggle(part);
    else if (IS_REPORT) actions.select(part);
    else location.hash = fileAddress(part.path);
  };
  const omitted = [
    scene.omittedParts > 0 && count(scene.omittedParts, "less linked node"),
    scene.omittedLines > 0 && count(scene.omittedLines, "long line"),
  ].filter(Boolean).join(" and ");
  return (
    <div class="explorer">
      <section class="card" aria-label="Graph">
        <div class="tools">
          <input
            type="search"
            aria-label="Find in the graph"
            placeholder="Find a file or folder"
            value={query}
            onInput={({ currentTarget }) => choose({ query: currentTarget.value, selected: undefined })}
            onKeyDown={({ key }) => key === "Enter" && actions.select(matches[0])}
          />
          <label class="check">
            <input
              type="checkbox"
              checked={showsCoChanges}
              onChange={() => setShowsCoChanges(!showsCoChanges)}
            />
            Show what changes together
          </label>
        </div>
        <div class="view" ref={stage}>
          <p class="scope" role="status">
            {scope && (
              <span>
                {scope}{" "}
                <button type="button" class="quiet" onClick={() => actions.focusOn(undefined)}>
                  Show everything
                </button>
              </span>
            )}
            {omitted && <span>Not drawn: {omitted}. Search and each node's card have them all.</span>}
          </p>
          <GraphCanvas
            scene={scene}
            scope={scope}
            marks={{
              selected,
              tabStop: selected && scene.boxOf.has(selected) ? selected : scene.boxes.at(0)!.part,
              ties,
              isFading: Boolean(selected || scope),
              cyclic: cyclicPartsOf(graph),
              matching: useMemo(() => new Set(matches.flatMap(trailOf)), [matches]),
            }}
            events={{ onSelect: actions.select, onEnter }}
            onClear={() => actions.select(undefined)}
          />
        </div>
        <Legend showsCoChanges={showsCoChanges} />
      </section>
      <div
        class="side stack"
        ref={side}
        onScroll={({ currentTarget }) => keepHere("side", currentTarget.scrollTop)}
      >
        {selected && (
          <div class="selection" tabIndex={-1} ref={card}>
            <PartCard key={selected.path} {...given} part={selected} ties={around} />
          </div>
        )}
        {query.trim() && <MatchesCard key={query} matches={matches} actions={actions} />}
        <CyclesCard {...given} />
        <TanglesCard {...given} scene={scene} />
      </div>
    </div>
  );
}

export function GraphView() {
  return (
    <Answer to={useAnswer("dependencies", {})}>
      {(graph) => {
        if (graph.files.length === 0) return <Empty>There are no source files to draw.</Empty>;
        const { path } = folderTreeOf(graph);
        return (
          <>
            <p class="lead">
              {count(graph.files.length, "parsed source file")}
              {path && ` in ${path}/`}, with{" "}
              {count(graph.cycles.length, "import cycle")}. Each stands above what it uses, so the base is at
              the bottom.
            </p>
            <Explorer graph={graph} />
            <Warnings warnings={graph.warnings} />
          </>
        );
      }}
    </Answer>
  );
}
