// Zoom and pan. All panels share one camera, so they always show the same cells.
import { clamp } from "./dom.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Cell, Point } from "./model.js" */

/**
 * How one canvas sees the map: the side of a cell and the map's top left corner, in CSS pixels.
 * @typedef {{cell: number, left: number, top: number, width: number, height: number}} Lens
 *
 * @typedef {object} Pen What a press and a drag do in place of panning.
 * @property {(cell: Cell, isFinger: boolean) => boolean} press Whether it takes the drag.
 * @property {(cell: Cell) => void} drag
 * @property {(isKept: boolean) => void} lift A stroke that turns into a pinch is not kept.
 */

const LARGEST_FITTED_CELL = 110;
const LARGEST_CELL = 220;
export const PADDING = 10;

/**
 * The side of a cell when the whole map shows in so many pixels.
 * @param {Geometry} map
 * @param {number} width
 * @param {number} height
 */
export function fittedCell(map, width, height) {
  const cell = Math.min((width - 2 * PADDING) / map.width, (height - 2 * PADDING) / map.height);
  return clamp(cell, 1e-6, LARGEST_FITTED_CELL);
}

export class Camera {
  /**
   * @param {Geometry} map
   * @param {() => void} onChange
   */
  constructor(map, onChange) {
    this.map = map;
    this.onChange = onChange;
    this.zoom = 1;
    this.centre = { x: map.width / 2, y: map.height / 2 };
    this.isDrawing = false;
  }

  /**
   * A map of another size is shown whole.
   * @param {Geometry} map
   */
  resize(map) {
    if (map.width !== this.map.width || map.height !== this.map.height)
      Object.assign(this, { zoom: 1, centre: { x: map.width / 2, y: map.height / 2 } });
    this.map = map;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {Lens}
   */
  lens({ clientWidth: width, clientHeight: height }) {
    const fitted = fittedCell(this.map, width, height);
    const cell = fitted * this.zoom;
    // No margin is ever wider than it is round the whole map. Zooming about any cell keeps to that.
    const corner = (/** @type {number[]} */ ...[room, cells, centre]) => {
      const margin = (room - cells * fitted) / 2;
      return clamp(room / 2 - centre * cell, room - margin - cells * cell, margin);
    };
    return {
      cell,
      width,
      height,
      left: corner(width, this.map.width, this.centre.x),
      top: corner(height, this.map.height, this.centre.y),
    };
  }

  /**
   * Zooms about a pixel of the canvas, then pans by some pixels.
   * @param {HTMLCanvasElement} canvas
   * @param {number} factor
   * @param {Point} [about]
   * @param {Point} [pan]
   */
  move(canvas, factor, about, pan = { x: 0, y: 0 }) {
    const { cell, left, top, width, height } = this.lens(canvas);
    const { x, y } = about ?? { x: width / 2, y: height / 2 };
    const wanted = this.zoom * Math.min(factor, LARGEST_CELL / cell);
    // A hair above 1 would look like the whole map, and still keep a finger from scrolling the page.
    const zoom = wanted < (factor < 1 ? 1.05 : 1) ? 1 : wanted;
    const newCell = (cell * zoom) / this.zoom;
    this.zoom = zoom;
    this.centre = {
      x: (x - left) / cell + (width / 2 - x - pan.x) / newCell,
      y: (y - top) / cell + (height / 2 - y - pan.y) / newCell,
    };
    this.onChange();
  }

  /**
   * Brings a cell into view.
   * @param {HTMLCanvasElement} canvas
   * @param {Cell} target
   */
  follow(canvas, target) {
    const { x, y } = this.map.centreOf(target);
    const { cell, left, top, width, height } = this.lens(canvas);
    if (Math.abs(left + x * cell - width / 2) > width * 0.42) this.centre.x = x;
    if (Math.abs(top + y * cell - height / 2) > height * 0.42) this.centre.y = y;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Point} pixel
   * @returns {Cell | null}
   */
  cellUnder(canvas, { x, y }) {
    const { cell, left, top } = this.lens(canvas);
    return this.map.cellAt({ x: (x - left) / cell, y: (y - top) / cell });
  }

  /**
   * Lets the wheel, a drag and a pinch on the canvas steer the camera.
   * @param {HTMLCanvasElement} canvas
   * @param {(event: MouseEvent | null) => void} point
   * @param {Pen} [pen]
   */
  attach(canvas, point, pen) {
    /** @type {Map<number, Point>} */
    const pressed = new Map();
    const pixelOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
    const lift = (/** @type {boolean} */ isKept) => {
      if (this.isDrawing) pen?.lift(isKept);
      this.isDrawing = false;
    };

    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pressed.set(event.pointerId, pixelOf(event));
      lift(false);
      const cell = this.cellUnder(canvas, pixelOf(event));
      const mayDraw =
        pen !== undefined && cell !== null && pressed.size === 1 && event.button === 0;
      this.isDrawing = mayDraw && pen.press(cell, event.pointerType === "touch");
      point(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      const before = pressed.get(event.pointerId);
      if (before !== undefined) {
        const now = pixelOf(event);
        const other = [...pressed.values()].find((pixel) => pixel !== before);
        if (this.isDrawing) {
          const cell = this.cellUnder(canvas, now);
          if (cell !== null) pen?.drag(cell);
        } else if (other === undefined) {
          this.move(canvas, 1, now, { x: now.x - before.x, y: now.y - before.y });
        } else {
          const apart = (/** @type {Point} */ { x, y }) =>
            Math.max(1, Math.hypot(x - other.x, y - other.y));
          this.move(canvas, apart(now) / apart(before), other);
        }
        pressed.set(event.pointerId, now);
      }
      point(event);
    });
    canvas.addEventListener("pointerup", (event) => {
      pressed.delete(event.pointerId);
      if (this.isDrawing) point(null);
      lift(true);
    });
    canvas.addEventListener("pointercancel", (event) => {
      pressed.delete(event.pointerId);
      lift(false);
      point(null);
    });
    // A finger leaves as it lifts, and what it tapped should stay to be read.
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") point(null);
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        if (this.zoom === 1 && event.deltaY > 0) return; // Nothing to zoom out of: scroll the page.
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.move(canvas, Math.exp(-pixels / 400), pixelOf(event));
        point(event);
      },
      { passive: false },
    );
  }
}
