// Draws the map and its marks, for one frame of one panel.
import { clamp, contextOf, make } from "./dom.js";
import { drawBadge, drawText } from "./symbols.js";

/** @import { Lens } from "./camera.js" */
/** @import { Cell, Model, Point } from "./model.js" */
/** @import { Theme } from "./symbols.js" */

/** Cells of at least this many pixels have room for a number. */
export const NUMBERED_CELL = 17;
const FINE_CELL = 2.5;

/**
 * A canvas with a pixel for each tile.
 * @param {number[]} size Rows and columns.
 * @param {(tile: number) => number} pixelOf
 */
export function bitmap([rows, cols], pixelOf, canvas = make("canvas")) {
  const image = new ImageData(cols, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let tile = 0; tile < pixels.length; tile++) pixels[tile] = pixelOf(tile);
  canvas.width = cols;
  canvas.height = rows;
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

export class Painter {
  /**
   * Clears the canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {Lens} lens
   * @param {Model} model
   * @param {Theme} theme
   */
  constructor(canvas, lens, model, theme) {
    canvas.width = Math.round(lens.width * devicePixelRatio);
    canvas.height = Math.round(lens.height * devicePixelRatio);
    this.context = contextOf(canvas);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineCap = this.context.lineJoin = "round";
    this.lens = lens;
    this.model = model;
    this.theme = theme;

    const { cell, left, top, width, height } = lens;
    // The cells in view.
    this.firstRow = clamp(Math.floor(-top / cell), 0, model.rows);
    this.endRow = clamp(Math.ceil((height - top) / cell), 0, model.rows);
    this.firstCol = clamp(Math.floor(-left / cell), 0, model.cols);
    this.endCol = clamp(Math.ceil((width - left) / cell), 0, model.cols);
  }

  /** @param {Point} point In cells. */
  toPixels({ x, y }) {
    return { x: this.lens.left + x * this.lens.cell, y: this.lens.top + y * this.lens.cell };
  }

  /**
   * @param {Cell} cell
   * @param {number} shift Towards the bottom right corner, in cells.
   */
  centreOf({ row, col }, shift = 0) {
    return this.toPixels({ x: col + 0.5 + shift, y: row + 0.5 + shift });
  }

  /** @param {(cell: Cell, index: number) => void} visit */
  forCellsInView(visit) {
    for (let row = this.firstRow; row < this.endRow; row++) {
      for (let col = this.firstCol; col < this.endCol; col++)
        visit({ row, col }, row * this.model.cols + col);
    }
  }

  /**
   * Only the tiles in view are drawn, since a whole map under a deep zoom would lose precision.
   * @param {HTMLCanvasElement} image
   * @param {number[]} block The rows and columns of cells in a tile.
   */
  tiles(image, [rows, cols]) {
    const [x, y] = [Math.floor(this.firstCol / cols), Math.floor(this.firstRow / rows)];
    const [across, down] = [Math.ceil(this.endCol / cols) - x, Math.ceil(this.endRow / rows) - y];
    const from = this.toPixels({ x: x * cols, y: y * rows });
    const to = this.toPixels({
      x: Math.min((x + across) * cols, this.model.cols),
      y: Math.min((y + down) * rows, this.model.rows),
    });
    this.context.imageSmoothingEnabled =
      this.lens.cell * Math.min(rows, cols) * devicePixelRatio < 2;
    this.context.imageSmoothingQuality = "high";
    this.context.drawImage(
      image,
      x,
      y,
      across,
      down,
      from.x,
      from.y,
      Math.max(1, to.x - from.x),
      Math.max(1, to.y - from.y),
    );
  }

  /**
   * Fades the tiles where cells are so small that dark walls would drown the route.
   */
  veil() {
    if (this.lens.cell >= FINE_CELL) return;
    this.context.fillStyle = `${this.theme.colour("paper")}70`;
    this.context.fillRect(0, 0, this.lens.width, this.lens.height);
  }

  gridLines() {
    if (this.lens.cell < 8) return;
    const { context } = this;
    const from = this.toPixels({ x: this.firstCol, y: this.firstRow });
    const to = this.toPixels({ x: this.endCol, y: this.endRow });
    context.beginPath();
    for (let y = from.y; y < to.y + 1; y += this.lens.cell)
      context.rect(from.x, y - 0.5, to.x - from.x, 1);
    for (let x = from.x; x < to.x + 1; x += this.lens.cell)
      context.rect(x - 0.5, from.y, 1, to.y - from.y);
    context.fillStyle = `${this.theme.colour("grid")}48`;
    context.fill();
  }

  cellCosts() {
    const { model, lens } = this;
    if (model.cellCosts.length === 0 || lens.cell < 24) return;
    this.forCellsInView((cell, index) => {
      if (["wall", "solid"].includes(model.inkOf(index))) return;
      drawText(
        this.context,
        String(model.cellCosts[index]),
        this.centreOf(cell, -0.28),
        lens.cell * 0.3,
        this.theme.colour("text"),
      );
    });
  }

  /**
   * @param {boolean} under Those that lie under the route, as large broken walls do, or the rest.
   * @param {boolean} aside The middle of each cell is taken.
   */
  marks(under, aside = false) {
    const { cell } = this.lens;
    const marks = this.model.data.marks.filter(
      ({ row, col, kind }) =>
        (kind === "broken" && cell >= 16) === under &&
        row >= this.firstRow &&
        row < this.endRow &&
        col >= this.firstCol &&
        col < this.endCol,
    );
    const radius = Math.max(marks.length > 60 ? 3 : 8.5, cell * (cell < 40 ? 0.33 : 0.27));
    const taken = new Set();
    const placed = marks.map((mark) => {
      const index = mark.row * this.model.cols + mark.col;
      if (mark.kind === "broken")
        return { mark, shift: 0, size: Math.max(radius * 0.65, cell * 0.27) };
      const second = taken.has(index) || mark.kind === "wait";
      taken.add(index);
      const shift = second ? (1.1 * radius) / cell : aside ? -0.36 : 0;
      return { mark, shift, size: shift === 0 ? radius : Math.max(radius * 0.62, 6) };
    });
    for (const { mark, shift, size } of placed.reverse()) {
      drawBadge(this.context, this.theme, mark, this.centreOf(mark, shift), size);
    }
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {string} colour
   */
  disc({ x, y }, radius, colour) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  /** @param {Cell} cell */
  pointer(cell) {
    const { x, y } = this.centreOf(cell);
    const side = Math.max(8, this.lens.cell);
    this.context.beginPath();
    this.context.rect(x - side / 2, y - side / 2, side, side);

    this.context.lineWidth = 5;
    this.context.strokeStyle = this.theme.colour("paper");
    this.context.stroke();
    this.context.lineWidth = 2.5;
    this.context.strokeStyle = this.theme.colour("text");
    this.context.stroke();
  }

  /**
   * @param {Cell} cell
   * @param {string} text
   * @param {boolean} onRoute It then stands on a disc, as a stop on the line.
   */
  number(cell, text, onRoute) {
    const { context, lens } = this;
    const centre = this.centreOf(cell);
    if (onRoute) this.disc(centre, lens.cell * 0.37, this.theme.colour("route"));
    const size = lens.cell * Math.min(lens.cell < 30 ? 0.48 : 0.4, 1.25 / text.length);
    drawText(
      context,
      text,
      centre,
      size,
      this.theme.colour(onRoute ? "paper" : "text"),
      onRoute ? "bold" : "normal",
    );
  }
}
