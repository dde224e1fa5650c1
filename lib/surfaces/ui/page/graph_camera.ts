/// <reference lib="dom" />
/** Pans and zooms the drawing. It moves the element itself, so that dragging draws nothing again. */
// @ts-types="@types/d3-selection"
import { select } from "d3-selection";
// @ts-types="@types/d3-zoom"
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";

const SCALES: [number, number] = [0.03, 3];
const LARGEST_FIT = 1.15;
/** Labels can still be read at this scale. */
const READABLE = 0.7;
const COMFORTABLE = 0.85;
const FIT_MARGIN = 16;
/** Clear of the buttons in the corner. */
const MARGIN = 44;

export interface Viewpoint {
  readonly x: number;
  readonly y: number;
  readonly k: number;
}

export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The least shift that brings a span into the room, or its middle where it is too long. */
function shiftInto(start: number, length: number, room: number): number {
  if (length > room - 2 * MARGIN) return (room - length) / 2 - start;
  return Math.max(0, MARGIN - start) + Math.min(0, room - MARGIN - start - length);
}

export class Camera {
  readonly #frame: SVGSVGElement;
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent(SCALES).clickDistance(4);

  constructor(frame: SVGSVGElement, content: SVGGElement, onRest: (viewpoint: Viewpoint) => void) {
    this.#frame = frame;
    type Zoomed = D3ZoomEvent<SVGSVGElement, unknown>;
    this.#zoom.on("zoom", ({ transform }: Zoomed) => content.setAttribute("transform", String(transform)))
      .on("end", ({ transform }: Zoomed) => onRest(transform));
    // A double click opens a node.
    select(frame).call(this.#zoom).on("dblclick.zoom", null);
  }

  get viewpoint(): Viewpoint {
    return zoomTransform(this.#frame);
  }

  moveTo({ x, y, k }: Viewpoint): void {
    select(this.#frame).call(this.#zoom.transform, zoomIdentity.translate(x, y).scale(k));
  }

  zoomBy(factor: number): void {
    select(this.#frame).call(this.#zoom.scaleBy, factor);
  }

  /** In the screen's pixels. */
  panBy(right: number, down: number): void {
    const { x, y, k } = this.viewpoint;
    this.moveTo({ x: x + right, y: y + down, k });
  }

  fit(area: Area): void {
    this.#centre(area, Math.max(SCALES[0], Math.min(LARGEST_FIT, this.#scaleFor(area))));
  }

  /** The first look at a drawing: all of it, or its top where it is so tall that the labels could not be read. */
  start(area: Area): void {
    const k = Math.min(COMFORTABLE, (this.#frame.clientWidth - 2 * FIT_MARGIN) / area.width);
    if (this.#scaleFor(area) >= Math.min(k, READABLE)) return this.fit(area);
    this.#centre(area, k);
    this.panBy(0, FIT_MARGIN - zoomTransform(this.#frame).applyY(area.y));
  }

  /** Shows an area with what is around it, at a scale that can be read. */
  jumpTo(area: Area): void {
    this.#centre(area, this.viewpoint.k);
    this.approach(area);
  }

  /** Keeps the middle of an area's top edge where it is on the screen, though the drawing has changed. */
  follow(before: Area, after: Area): void {
    const { k } = this.viewpoint;
    this.panBy(k * (before.x + before.width / 2 - after.x - after.width / 2), k * (before.y - after.y));
  }

  /** Zooms about an area no more than it takes to read it, and to see all of it if both can be had. */
  approach(area: Area): void {
    const at = zoomTransform(this.#frame), k = Math.max(READABLE, Math.min(at.k, this.#scaleFor(area)));
    select(this.#frame).call(this.#zoom.scaleTo, k, at.apply([area.x + area.width / 2, area.y]));
    this.reveal(area);
  }

  /** Pans no more than it takes. Of an area that is too tall, the top is shown. */
  reveal({ x, y, width, height }: Area): void {
    const at = zoomTransform(this.#frame), { clientWidth, clientHeight } = this.#frame;
    this.panBy(
      shiftInto(at.applyX(x), at.k * width, clientWidth),
      shiftInto(at.applyY(y), Math.min(at.k * height, clientHeight - 2 * MARGIN), clientHeight),
    );
  }

  #centre({ x, y, width, height }: Area, k: number): void {
    const { clientWidth, clientHeight } = this.#frame;
    this.moveTo({ x: clientWidth / 2 - k * (x + width / 2), y: clientHeight / 2 - k * (y + height / 2), k });
  }

  #scaleFor({ width, height }: Area): number {
    const { clientWidth, clientHeight } = this.#frame;
    return Math.min((clientWidth - 2 * FIT_MARGIN) / width, (clientHeight - 2 * FIT_MARGIN) / height);
  }
}
