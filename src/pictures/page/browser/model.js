// The data that player.cpp writes, and what follows from it. Nothing here searches.
import { clamp } from "./dom.js";
import { Geometry } from "./geometry.js";
import { Plane } from "./plane.js";
import { Clock } from "./clock.js";

/** @import { PlaneData } from "./plane.js" */
/** @import { Shape } from "./symbols.js" */
/** @import { MovingData } from "./clock.js" */

/**
 * @typedef {{x: number, y: number}} Point In cells or in pixels; x runs along a row.
 * @typedef {{row: number, col: number}} Cell
 * @typedef {{name: string, finish: boolean, costs: number[]}} Layer
 *   Costs go row by row, -1 where unreached. A finish layer only ends routes.
 * @typedef {number[]} Run First and last step, then the shift of each end (x, y) in lanes,
 *   then 1 for a jump, and for a step across an edge that wraps the way to that edge (x, y).
 *
 * @typedef {object} TileData
 * @property {number[]} size
 * @property {number[]} block The rows and columns of cells in a tile.
 * @property {PlaneData<{name: string, letters: string}>} inks
 * @property {PlaneData<Shape[]>} sides Closed exits, in cells from the middle of the cell.
 * @property {PlaneData<number | null>} numbers What the ground is shaded by.
 * @property {string} meaning Of the numbers.
 * @property {boolean} rough The numbers are rounded, or each stands for a block.
 *
 * @typedef {object} Mark
 * @property {number} row
 * @property {number} col
 * @property {string} meaning
 * @property {number} badge A symbol, in radii.
 * @property {number} smallest The least radius, unless there is a crowd.
 * @property {boolean} central It would cover a number in the middle of its cell.
 * @property {boolean} broken
 * @property {number} [tag] A symbol, in cells.
 * @property {string} [words] Those of the tag.
 *
 * @typedef {object} OverlayData
 * @property {Mark[]} marks
 * @property {Shape[][]} symbols
 * @property {{cell: number, shapes: Shape[]}[]} lines The links, bodies and other routes, in cells,
 *   as drawn for ever smaller cells.
 * @property {{from: number[], to: number[], cost: number}[]} links
 * @property {number[]} body The rows and columns of the walker.
 *
 * @typedef {object} Data
 * @property {number[]} size Rows and columns.
 * @property {string} shape
 * @property {number[]} start
 * @property {"route" | "nearest" | "none" | "field"} answer
 * @property {number | null} goalCost That of the route to a goal, or else the most that one may cost.
 * @property {TileData} tiles
 * @property {OverlayData} overlay
 * @property {MovingData | null} moving
 * @property {string[][]} fields The name of each of a mode's values, and what it is about.
 * @property {{layer: number, values: string[]}[]} modes
 * @property {number[][]} stretches Count, rows, columns, the cost of each step, the mode after,
 *   and the wait before each step.
 * @property {Run[]} runs
 * @property {Layer[]} layers Empty if the search is too large.
 * @property {boolean} complete The layers go on past the cost of the route.
 */

/**
 * As the command line prints it.
 * @param {number} cost
 */
export function costText(cost) {
  return String(Number(cost < 0.1 ? cost.toPrecision(3) : cost.toFixed(3)));
}

/**
 * Short enough for a cell, as in the still pictures.
 * @param {number} cost
 */
export function briefText(cost) {
  if (cost >= 1e5) return cost.toExponential(2).replace(/\.?0*e\+/, "e");
  return String(cost >= 100 ? Math.round(cost) : Number(cost.toPrecision(3)));
}

export class Model {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.rows = data.size[0];
    this.cols = data.size[1];
    this.geometry = new Geometry(this.rows, this.cols, data.shape);
    this.inks = new Plane(data.tiles.inks);
    this.sides = new Plane(data.tiles.sides);
    this.numbers = new Plane(data.tiles.numbers);
    /** In characters. */
    this.longestNumber = this.numbers.values.reduce(
      (/** @type {number} */ most, number) => Math.max(most, briefText(number ?? 0).length),
      0,
    );
    this.hasRoute = data.answer === "route" || data.answer === "nearest";
    this.steps = data.stretches.reduce((sum, [count]) => sum + count, 0);

    // After each step, with the start as step 0.
    this.rowAt = new Int32Array(this.steps + 1).fill(data.start[0]);
    this.colAt = new Int32Array(this.steps + 1).fill(data.start[1]);
    this.costAt = new Float64Array(this.steps + 1);
    this.modeAt = new Int32Array(this.steps + 1);
    /** Before each step. */
    this.waitAt = new Float64Array(this.steps + 1);
    let step = 0;
    for (const [count, rows, cols, cost, mode, wait] of data.stretches) {
      for (const end = step + count; step < end; step++) {
        this.rowAt[step + 1] = this.rowAt[step] + rows;
        this.colAt[step + 1] = this.colAt[step] + cols;
        this.costAt[step + 1] = this.costAt[step] + cost;
        this.modeAt[step + 1] = mode;
        this.waitAt[step + 1] = wait;
      }
    }

    this.clock = data.moving && new Clock(this, data.moving);
    this.jumps = data.runs.filter((run) => this.isJump(run));

    /** @type {number} The search is played up to this cost. */
    this.lastCost = data.goalCost ?? Infinity;
    const costs = new Set([0]);
    for (const layer of data.layers)
      for (const cost of layer.costs) if (this.isPlayed(cost)) costs.add(cost);
    /** The costs at which the search settles anything, in order. */
    this.waves = Float64Array.from(costs).sort();
  }

  /** @param {number} cost Of a cell in a layer. */
  isPlayed(cost) {
    return cost >= 0 && cost <= this.lastCost;
  }

  /** @param {number} tile */
  inkOf(tile) {
    return this.inks.at(tile).name;
  }

  /** @param {Cell} cell */
  tileOf({ row, col }) {
    const { size, block } = this.data.tiles;
    return Math.floor(row / block[0]) * size[1] + Math.floor(col / block[1]);
  }

  /**
   * @param {number} step
   * @returns {Cell}
   */
  cellAt(step) {
    return { row: this.rowAt[step], col: this.colAt[step] };
  }

  /** @param {number} position Of the slider; it may be fractional, and so may the step. */
  stepAt(position) {
    return this.clock?.stepAt(position) ?? Math.min(position, this.steps);
  }

  /** @param {Cell} cell */
  stepsOn({ row, col }) {
    const steps = [];
    for (let step = 0; this.hasRoute && step <= this.steps; step++) {
      if (this.rowAt[step] === row && this.colAt[step] === col) steps.push(step);
    }
    return steps;
  }

  /**
   * The parts of the route, as first and last step, whose steps set out from a layer.
   * @param {number} layer
   */
  partsIn(layer) {
    /** @type {number[][]} */
    const parts = [];
    for (let step = 0; step < this.steps; step++) {
      if (this.data.modes[this.modeAt[step]].layer !== layer) continue;
      const last = parts.at(-1);
      if (last?.[1] === step) last[1]++;
      else parts.push([step, step + 1]);
    }
    return parts;
  }

  /**
   * The index of the first run that ends at `step` or later, or else of the last run.
   * @param {number} step
   */
  runAt(step) {
    let low = 0;
    for (let high = this.data.runs.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.data.runs[middle][1] < step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {Run} run */
  isJump(run) {
    return run[6] === 1;
  }

  /** @param {Run} run */
  wraps(run) {
    return run[7] !== 0 || run[8] !== 0;
  }

  /**
   * Where a run's line is at a step, which may be fractional. A jump bows as jump_arc() says.
   * @param {Run} run
   * @param {number} step
   * @param {number} lane The distance between lanes, in cells.
   * @returns {Point}
   */
  pointOn(run, step, lane) {
    const [first, last, firstX, firstY, lastX, lastY] = run;
    const at = clamp(step, first, last);
    const whole = Math.min(Math.floor(at), last - 1);
    const [start, from, to, end] = [first, whole, whole + 1, last].map((one) =>
      this.geometry.centreOf(this.cellAt(one)),
    );
    if (this.wraps(run)) {
      const halves = 2 * (at - first);
      const [base, stubs, shiftX, shiftY] =
        halves <= 1 ? [start, halves, firstX, firstY] : [end, halves - 2, lastX, lastY];
      return {
        x: base.x + run[7] * stubs + shiftX * lane,
        y: base.y + run[8] * stubs + shiftY * lane,
      };
    }
    const x = from.x + (to.x - from.x) * (at - whole);
    const y = from.y + (to.y - from.y) * (at - whole);
    const [spanX, spanY] = [end.x - start.x, end.y - start.y];
    const span = Math.hypot(spanX, spanY);
    const share = Math.hypot(x - start.x, y - start.y) / span;
    const bow = this.isJump(run) ? 2 * share * (1 - share) * Math.min(0.25, 0.9 / span) : 0;
    return {
      x: x + (firstX + (lastX - firstX) * share) * lane - spanY * bow,
      y: y + (firstY + (lastY - firstY) * share) * lane + spanX * bow,
    };
  }
}
