// Draws the map and its marks, for one frame of one panel.
import { clamp, contextOf, make } from "./dom.js";
import { briefText } from "./model.js";
import { drawShapes, drawText, SMALLEST_LETTERS } from "./symbols.js";

/** @import { Lens } from "./camera.js" */
/** @import { Cell, Mark, Model, Point } from "./model.js" */
/** @import { Theme } from "./symbols.js" */

/** Cells of at least this many pixels have room for a number. */
export const NUMBERED_CELL = 17;
/** And these for their closed exits, and for a tag. */
export const FENCED_CELL = 5;
const TAGGED_CELL = 44;
const FINE_CELL = 2.5;
const SMALLEST_HEXAGON = 7;
/** More marks of one kind than this are drawn smaller. */
const FEW_MARKS = 60;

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
    const { pitch, isHexagonal } = model.geometry;
    const overhang = isHexagonal ? 1 : 0;
    this.firstRow = clamp(Math.floor(-top / cell / pitch.y) - overhang, 0, model.rows);
    this.endRow = clamp(Math.ceil((height - top) / cell / pitch.y), 0, model.rows);
    this.firstCol = clamp(Math.floor(-left / cell / pitch.x) - overhang, 0, model.cols);
    this.endCol = clamp(Math.ceil((width - left) / cell / pitch.x), 0, model.cols);
  }

  /** @param {Point} point In cells. */
  toPixels({ x, y }) {
    return { x: this.lens.left + x * this.lens.cell, y: this.lens.top + y * this.lens.cell };
  }

  /**
   * @param {Cell} cell
   * @param {number} shift Towards the bottom right corner or a hexagon's tip, in cells.
   */
  centreOf(cell, shift = 0) {
    const { x, y } = this.model.geometry.centreOf(cell);
    const tip = this.model.geometry.onLines(0, 1.35 * shift);
    const aside = this.model.geometry.isHexagonal ? tip : { x: shift, y: shift };
    return this.toPixels({ x: x + aside.x, y: y + aside.y });
  }

  /**
   * @param {CanvasPath} path
   * @param {Cell} cell
   * @param {number} size Its side, in pixels.
   */
  traceCell(path, cell, size = this.lens.cell) {
    const centre = this.centreOf(cell);
    const { corners } = this.model.geometry;
    const last = corners[corners.length - 1];
    path.moveTo(centre.x + last.x * size, centre.y + last.y * size);
    for (const { x, y } of corners) path.lineTo(centre.x + x * size, centre.y + y * size);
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
    const { pitch, isHexagonal } = this.model.geometry;
    if (isHexagonal && rows * cols === 1 && this.lens.cell >= SMALLEST_HEXAGON) {
      this.hexagons(image);
      return;
    }
    const [x, y] = [Math.floor(this.firstCol / cols), Math.floor(this.firstRow / rows)];
    const [across, down] = [Math.ceil(this.endCol / cols) - x, Math.ceil(this.endRow / rows) - y];
    const from = this.toPixels({ x: x * cols * pitch.x, y: y * rows * pitch.y });
    const to = this.toPixels({
      x: Math.min((x + across) * cols, this.model.cols) * pitch.x,
      y: Math.min((y + down) * rows, this.model.rows) * pitch.y,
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

  /** @param {HTMLCanvasElement} image With a pixel for each cell. */
  hexagons(image) {
    const { firstRow, firstCol, context } = this;
    const [across, down] = [this.endCol - firstCol, this.endRow - firstRow];
    if (across * down === 0) return;
    // A browser frowns on a canvas that is read more than once.
    const copy = contextOf(Object.assign(make("canvas"), { width: across, height: down }));
    copy.drawImage(image, -firstCol, -firstRow);
    const pixels = new DataView(copy.getImageData(0, 0, across, down).data.buffer);
    /** @type {Map<number, Path2D>} */
    const byColour = new Map();
    this.forCellsInView((cell) => {
      const colour = pixels.getUint32(4 * ((cell.row - firstRow) * across + cell.col - firstCol));
      const path = byColour.get(colour) ?? new Path2D();
      byColour.set(colour, path);
      this.traceCell(path, cell);
    });
    for (const [colour, path] of byColour) {
      context.fillStyle = `#${colour.toString(16).padStart(8, "0")}`;
      context.fill(path);
    }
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
    if (this.model.geometry.isHexagonal) {
      context.beginPath();
      if (this.lens.cell >= 12) this.forCellsInView((cell) => this.traceCell(context, cell));
      context.lineWidth = 1;
      context.strokeStyle = `${this.theme.colour("grid")}48`;
      context.stroke();
      return;
    }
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

  /** The closed exits, the links, the walker's body, and the other routes. */
  passages() {
    const { context, theme, model, lens } = this;
    const { sides } = model;
    if (sides.values.length > 0 && lens.cell >= FENCED_CELL) {
      /** @type {Point[][]} */
      const centres = sides.values.map(() => []);
      this.forCellsInView((cell, index) => centres[sides.indexAt(index)].push(this.centreOf(cell)));
      sides.values.forEach((shapes, look) =>
        drawShapes(context, theme, shapes, centres[look], lens.cell),
      );
    }
    const { lines } = model.data.overlay;
    const { shapes } = lines.find(({ cell }) => cell <= 1.5 * lens.cell) ?? lines[lines.length - 1];
    drawShapes(context, theme, shapes, [this.toPixels({ x: 0, y: 0 })], lens.cell);
  }

  /** @param {boolean} aside In the top left corner of each cell, clear of the route. */
  cellNumbers(aside) {
    const { model, lens } = this;
    const share = Math.min(
      aside && model.geometry.isHexagonal ? 0.2 : 0.3,
      (aside ? 0.76 : 1.5) / model.longestNumber,
    );
    if (model.longestNumber === 0 || lens.cell < 24 || share * lens.cell < SMALLEST_LETTERS) return;
    if (model.data.tiles.block.some((cells) => cells > 1)) return;
    this.forCellsInView((cell, index) => {
      const number = model.numbers.at(index);
      if (number === null) return;
      const text = briefText(number);
      const { x, y } = this.centreOf(cell, aside ? -0.28 : 0);
      const colour = this.theme.colour(model.inks.at(index).letters);
      drawText(
        this.context,
        text,
        { x, y: aside && !model.geometry.isHexagonal ? y - ((0.3 - share) * lens.cell) / 2 : y },
        share * lens.cell,
        colour,
      );
    });
  }

  /**
   * @param {boolean} under Those that lie under the route, or the rest. Large broken walls do, and
   *   a crowd that would hide it.
   * @param {boolean} aside The middle of each cell is taken.
   */
  marks(under, aside = false) {
    const { context, theme } = this;
    const { cell } = this.lens;
    const { marks, symbols } = this.model.data.overlay;
    const inView = marks.filter(
      ({ row, col }) =>
        row >= this.firstRow && row < this.endRow && col >= this.firstCol && col < this.endCol,
    );
    const counts = new Map();
    for (const { meaning } of inView) counts.set(meaning, (counts.get(meaning) ?? 0) + 1);
    const inCrowd = (/** @type {Mark} */ mark) => counts.get(mark.meaning) > FEW_MARKS;
    const shown = inView.filter(
      (mark) => (mark.broken ? cell >= 16 : inCrowd(mark) && cell < 8) === under,
    );
    for (const mark of shown.reverse()) {
      const smallest = Math.min(mark.smallest, inCrowd(mark) ? 3 : Infinity);
      const radius = Math.max(smallest, cell * (cell < 40 && !mark.broken ? 0.33 : 0.27));
      const moves = aside && mark.central && !mark.broken;
      const centre = this.centreOf(mark, moves ? -0.36 : 0);
      drawShapes(
        context,
        theme,
        symbols[mark.badge],
        [centre],
        moves ? Math.max(radius * 0.62, 6) : radius,
      );
    }
    for (const mark of cell >= TAGGED_CELL ? shown : []) {
      if (mark.tag !== undefined)
        drawShapes(context, theme, symbols[mark.tag], [this.centreOf(mark)], cell);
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

  /** The numbers of the rows and the columns, in the margin. */
  rulers() {
    const { cell, left, top } = this.lens;
    const stride = cell >= 16 ? 1 : 5;
    const write = (/** @type {number} */ number, /** @type {Point} */ at) =>
      number % stride === 0 &&
      drawText(this.context, String(number), at, 10, this.theme.colour("text"));
    for (let row = this.firstRow; row < this.endRow; row++)
      write(row, { x: Math.max(5, left - 9), y: this.centreOf({ row, col: 0 }).y });
    for (let col = this.firstCol; col < this.endCol; col++)
      write(col, { x: this.centreOf({ row: 0, col }).x, y: Math.max(5, top - 7) });
  }

  /** @param {Cell} cell */
  frame(cell, ink = "text") {
    this.context.beginPath();
    this.traceCell(this.context, cell, Math.max(8, this.lens.cell));

    this.context.lineWidth = 5;
    this.context.strokeStyle = this.theme.colour("paper");
    this.context.stroke();
    this.context.lineWidth = ink === "text" ? 2.5 : 4;
    this.context.strokeStyle = this.theme.colour(ink);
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
