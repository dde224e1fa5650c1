// @ts-types="@types/d3-hierarchy"
import { hierarchy, type HierarchyRectangularNode, treemap } from "d3-hierarchy";
import { useMemo, useRef } from "preact/hooks";
import type { FileMeasures } from "../data.ts";
import { useParam } from "./address.ts";
import { colouringOf, MEASURES } from "./colourings.ts";
import { type Branch, trailTo, treeOf } from "./folders.ts";
import { Card, Choice, count, fileAddress, useWidth } from "./parts.tsx";

type Tile = HierarchyRectangularNode<Branch>;

const HEIGHT = 460;
const TITLE_HEIGHT = 20;
/** In pixels. Smaller folders are one tile, which bounds the tiles however many files there are. */
const SMALLEST_OPENED = { width: 56, height: 48 };
const SMALLEST_LABELLED = { width: 38, height: 18 };
const SMALLEST_DRAWN = { width: 2, height: 2 };

const fits = ({ x0, x1, y0, y1 }: Tile, { width, height }: typeof SMALLEST_OPENED) =>
  x1 - x0 >= width && y1 - y0 >= height;
const isOpened = (tile: Tile) => !!tile.children && fits(tile, SMALLEST_OPENED);
const isTitled = ({ depth }: Tile) => depth === 1 || depth === 2;
const tilesIn = (folder: Tile): Tile[] =>
  (folder.children ?? []).filter((tile) => fits(tile, SMALLEST_DRAWN))
    .flatMap((tile) => isOpened(tile) ? [...isTitled(tile) ? [tile] : [], ...tilesIn(tile)] : [tile]);

export function Treemap({ files }: { files: readonly FileMeasures[] }) {
  const [colour, setMeasure] = useParam("colour", MEASURES[0]);
  const measure = MEASURES.find((each) => each === colour) ?? MEASURES[0];
  const [folder, setFolder] = useParam("folder");
  const [frame, width] = useWidth();
  const crumbs = useRef<HTMLElement>(null);
  const byPath = useMemo(() => new Map(files.map((file) => [file.path, file])), [files]);
  const root = useMemo(() => treeOf([...byPath.keys()]), [byPath]);
  const colouring = useMemo(() => colouringOf(measure, files), [measure, files]);
  const trail = trailTo(root, folder), top = trail.at(-1)!;
  const tiles = useMemo(() => {
    const sized = hierarchy(top).sum(({ path }) => byPath.get(path)?.lines ?? 0).sort((a, b) =>
      b.value! - a.value!
    );
    const layout = treemap<Branch>().size([width, HEIGHT]).round(true)
      .paddingInner(({ depth }) => depth === 0 ? 4 : 1).paddingOuter((tile) => isTitled(tile) ? 2 : 0)
      .paddingTop((tile) => isTitled(tile) ? TITLE_HEIGHT : 0);
    return tilesIn(layout(sized));
  }, [top, width]);

  const enter = ({ path, children }: Branch) => {
    if (children) {
      setFolder(path, "push");
      // The tile that had the focus is about to go.
      crumbs.current?.focus({ preventScroll: true });
    } else location.hash = fileAddress(path);
  };
  return (
    <Card
      title="Files, sized by lines"
      tools={<Choice label="Colour by" options={MEASURES} value={measure} onChange={setMeasure} />}
    >
      <nav class="crumbs" aria-label="Folder shown" tabIndex={-1} ref={crumbs}>
        {trail.map((branch) => (
          <button
            key={branch.path}
            type="button"
            class="quiet"
            disabled={branch === top}
            onClick={() => enter(branch)}
          >
            {branch.name || "All files"}
          </button>
        ))}
      </nav>
      <div class="treemap" ref={frame} style={{ height: `${HEIGHT}px` }}>
        {tiles.map((tile) => {
          const { data, x0, x1, y0, y1 } = tile, slash = data.children ? "/" : "";
          const { colour, label } = colouring.of(data.paths.map((path) => byPath.get(path)!));
          const description = `${data.path}${slash}: ${count(tile.value!, "line")}; ${measure} ${label}`;
          return (
            <button
              key={data.path}
              type="button"
              class={isOpened(tile) ? "tile opened" : "tile"}
              tabIndex={tile.depth === 1 ? 0 : -1}
              title={description}
              aria-label={description}
              onClick={() => enter(data)}
              style={{
                left: `${x0}px`,
                top: `${y0}px`,
                width: `${x1 - x0}px`,
                height: `${y1 - y0}px`,
                background: isOpened(tile) ? undefined : colour,
              }}
            >
              {fits(tile, SMALLEST_LABELLED) && <span>{data.name}{slash}</span>}
            </button>
          );
        })}
      </div>
      <p class="legend">
        {colouring.legend.map(([label, colour]) => (
          <span key={label}>
            <i style={{ background: colour }} />
            {label}
          </span>
        ))}
        <span>{colouring.note}</span>
      </p>
    </Card>
  );
}
