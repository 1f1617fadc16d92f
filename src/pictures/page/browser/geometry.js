// Where the cells lie, as in cell_scale.hpp. The unit is the distance between two neighbours.

/** @import { Cell, Point } from "./model.js" */

export class Geometry {
  /**
   * @param {number} rows
   * @param {number} cols
   * @param {string} shape As the option has it.
   */
  constructor(rows, cols, shape = "square") {
    this.rows = rows;
    this.cols = cols;
    this.shape = shape;
    this.isHexagonal = shape !== "square";
    this.inColumns = shape.endsWith("-q");
    this.shiftedParity = shape.includes("odd") ? 1 : 0;
    const closer = this.onLines(0, 1 - Math.sqrt(3) / 2);
    /** From one column to the next, and from one row to the next. */
    this.pitch = { x: 1 - closer.x, y: 1 - closer.y };
    const rim = this.onLines(1 / 2, 1 / 3);
    this.width = (cols + rim.x) * this.pitch.x;
    this.height = (rows + rim.y) * this.pitch.y;
    const halves = this.isHexagonal
      ? [0, -2, 1, -1, 1, 1, 0, 2, -1, 1, -1, -1]
      : [-1, -1, 1, -1, 1, 1, -1, 1];
    /** Those of a cell, from its centre. */
    this.corners = Array.from({ length: halves.length / 2 }, (_, corner) => {
      const [along, across] = halves.slice(2 * corner);
      return this.isHexagonal
        ? this.onLines(along / 2, across / Math.sqrt(12))
        : { x: along / 2, y: across / 2 };
    });
  }

  /**
   * Along the lines of hexagons, and across them. Nothing on squares.
   * @param {number} along
   * @param {number} across
   * @returns {Point}
   */
  onLines(along, across) {
    if (!this.isHexagonal) return { x: 0, y: 0 };
    return this.inColumns ? { x: across, y: along } : { x: along, y: across };
  }

  /**
   * @param {Cell} cell
   * @returns {Point}
   */
  centreOf({ row, col }) {
    const isShifted = ((this.inColumns ? col : row) & 1) === this.shiftedParity;
    const { x, y } = this.onLines(isShifted ? 1 / 2 : 0, 1 / 6);
    return { x: (col + 0.5 + x) * this.pitch.x, y: (row + 0.5 + y) * this.pitch.y };
  }

  /**
   * @param {Point} point
   * @returns {Cell | null}
   */
  cellAt({ x, y }) {
    const guess = { row: Math.floor(y / this.pitch.y), col: Math.floor(x / this.pitch.x) };
    const distance = (/** @type {Cell} */ cell) =>
      Math.hypot(this.centreOf(cell).x - x, this.centreOf(cell).y - y);
    let best = guess;
    for (let near = 0; this.isHexagonal && near < 9; near++) {
      const cell = { row: guess.row + Math.floor(near / 3) - 1, col: guess.col + (near % 3) - 1 };
      if (distance(cell) < distance(best)) best = cell;
    }
    return best.row >= 0 && best.row < this.rows && best.col >= 0 && best.col < this.cols
      ? best
      : null;
  }
}
