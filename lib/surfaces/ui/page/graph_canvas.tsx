/** The frame around the drawing: where it looks, and what the keys do. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Part } from "../../../analysis/modules/folder_tree.ts";
import type { Box } from "../../../analysis/modules/layout.ts";
import { Camera, type Viewpoint } from "./graph_camera.ts";
import { ArrowHeads, handleOf, type Marks, type NodeEvents, SceneDrawing } from "./graph_drawing.tsx";
import type { Scene } from "./graph_scene.ts";
import { keep, recall } from "./kept.ts";

const ZOOM_STEP = 1.4;
const PAN_STEP = 120;
/** Below this scale no label can be read, so selecting a node zooms in on it. */
const ILLEGIBLE = 0.4;
const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The nearest node that lies in a direction, where straying from it counts double. */
function nextTo(from: Box, [right, down]: readonly [number, number], boxes: readonly Box[]): Box | undefined {
  const start = handleOf(from);
  return boxes.map(handleOf).map((box) => {
    const x = box.x + box.width / 2 - start.x - start.width / 2;
    const y = box.y + box.height / 2 - start.y - start.height / 2;
    const aside = right ? Math.abs(y) : Math.max(0, Math.abs(x) - (box.width + start.width) / 2);
    const ahead = x * right + y * down;
    return { box, ahead, distance: ahead + 2 * aside + Math.abs(x) / 100 };
  }).filter(({ ahead }) => ahead > 1).sort((a, b) => a.distance - b.distance)[0]?.box;
}

interface Sight {
  readonly scene: Scene;
  /** Names what the drawing is narrowed to. */
  readonly scope: string;
  readonly selected?: Part;
}

/** A kept viewpoint suits only the drawing and the window that it was taken of. */
const keyOf = ({ scene, scope }: Sight) => `zoom ${[scope, scene.width, scene.height, innerWidth]}`;

/** `touched` was clicked or walked to, so it is on the screen already. */
function aim(camera: Camera, now: Sight, before: Sight | undefined, touched: Part | undefined): void {
  const { scene, scope, selected } = now, box = selected && scene.boxOf.get(selected);
  // An answer that was asked again, or a change to the repository, is no reason to move.
  if (before && before.scene.graph !== scene.graph) return keep(keyOf(now), camera.viewpoint);
  const isNewlySelected = selected !== before?.selected && selected !== touched;
  if (scope !== before?.scope || (!box && scene.boxes.length !== before.scene.boxes.length)) {
    const kept = recall<Viewpoint | undefined>(keyOf(now), undefined);
    if (kept) camera.moveTo(kept);
    else camera.start({ ...scene, x: 0, y: 0 });
    if (box && !scope && (before ? isNewlySelected : !kept)) camera.jumpTo(box);
  } else if (box && isNewlySelected) camera.jumpTo(box);
  else if (box) {
    const was = before.scene.boxOf.get(box.part) ?? box;
    camera.follow(was, box);
    const isTooSmall = selected !== before.selected && camera.viewpoint.k < ILLEGIBLE;
    if (box.isOpen ? !was.isOpen : isTooSmall) camera.approach(box);
  }
}

export function GraphCanvas({ scene, scope, marks, events, onClear }: {
  scene: Scene;
  scope: string;
  marks: Marks;
  events: NodeEvents;
  onClear: () => void;
}) {
  const frame = useRef<SVGSVGElement>(null), content = useRef<SVGGElement>(null);
  const camera = useRef<Camera>(null!);
  const last = useRef<Sight | undefined>(undefined), touched = useRef<Part | undefined>(undefined);
  const { selected } = marks;
  const fit = () => camera.current.fit({ ...scene, x: 0, y: 0 });

  useLayoutEffect(() => {
    const before = last.current, now = last.current = { scene, scope, selected };
    camera.current ??= new Camera(frame.current!, content.current!, (at) => keep(keyOf(last.current!), at));
    aim(camera.current, now, before, touched.current);
    if (touched.current !== selected) touched.current = undefined;
  }, [scene, scope, selected]);

  const select = (part: Part) => events.onSelect(touched.current = part);
  const nodeOf = ({ path }: Part) =>
    frame.current!.querySelector<SVGGElement>(`[data-path="${CSS.escape(path)}"]`)!;
  const boxAt = (target: EventTarget | null) =>
    scene.boxes.find(({ part }) => part.path === (target as SVGElement).dataset.path);

  function onKeyDown(event: KeyboardEvent) {
    const box = boxAt(event.target), arrow = ARROWS[event.key];
    if (!box || event.ctrlKey || event.metaKey || event.altKey) return;
    const walk = (direction: readonly [number, number]) => {
      const next = nextTo(box, direction, scene.boxes);
      if (!next) return;
      nodeOf(next.part).focus({ preventScroll: true });
      select(next.part);
    };
    const actions: Partial<Record<string, () => void>> = {
      "Enter": () => events.onEnter(touched.current = box.part),
      " ": () => select(box.part),
      "Escape": onClear,
      "+": () => camera.current.zoomBy(ZOOM_STEP),
      "=": () => camera.current.zoomBy(ZOOM_STEP),
      "-": () => camera.current.zoomBy(1 / ZOOM_STEP),
      "0": fit,
    };
    const action = !arrow
      ? actions[event.key]
      : () => event.shiftKey ? camera.current.panBy(-PAN_STEP * arrow[0], -PAN_STEP * arrow[1]) : walk(arrow);
    if (!action) return;
    event.preventDefault();
    action();
  }

  function onFocusIn({ target }: FocusEvent) {
    const box = boxAt(target);
    // Moving a node from under the pointer would lose its click.
    if (box && (target as Element).matches(":focus-visible")) camera.current.reveal(handleOf(box));
  }

  return (
    <div class="canvas" onKeyDown={onKeyDown} onFocusIn={onFocusIn}>
      <svg
        ref={frame}
        role="group"
        aria-label="Dependency graph"
        aria-describedby="graph-keys"
        onClick={({ target }) => !(target as Element).closest(".node") && onClear()}
      >
        <ArrowHeads />
        <g ref={content}>
          <SceneDrawing scene={scene} marks={marks} events={{ ...events, onSelect: select }} />
        </g>
      </svg>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => camera.current.zoomBy(ZOOM_STEP)}>+</button>
        <button type="button" aria-label="Zoom out" onClick={() => camera.current.zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" onClick={fit}>Fit</button>
      </div>
    </div>
  );
}
