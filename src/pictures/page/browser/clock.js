// A route among things that move, which is played by the clock and not step by step.

import { clamp } from "./dom.js";

/** @import { Cell, Model, Point } from "./model.js" */

/**
 * @typedef {object} Other Another walker, or a piece.
 * @property {string} label
 * @property {string} ink
 * @property {number[]} body Its rows and columns.
 * @property {number[][]} path
 * @property {number[]} setsOut For each cell of the path.
 * @property {number[]} arrives
 *
 * @typedef {object} MovingData
 * @property {Other[]} walkers
 * @property {(Cell & {spans: number[][]})[]} closing Each span is from and until.
 * @property {number | null} period
 * @property {boolean} bySteps The times count the steps of the route, and not its cost.
 */

/** Closures that repeat add no more moments than this. */
const MOST_REPEATS = 20_000;

/**
 * How many moves a walker has made by then, with the share of the one under way.
 * @param {ArrayLike<number>} setsOut
 * @param {ArrayLike<number>} arrives
 * @param {number} time
 */
function progressAt(setsOut, arrives, time) {
  let done = 0;
  for (let most = arrives.length - 1; done < most;) {
    const middle = (done + most + 1) >> 1;
    if (arrives[middle] <= time) done = middle;
    else most = middle - 1;
  }
  if (done === arrives.length - 1 || time <= setsOut[done + 1]) return done;
  return done + (time - setsOut[done + 1]) / (arrives[done + 1] - setsOut[done + 1]);
}

/** Sums of the same costs may differ in their last bits. */
const tidy = (/** @type {number} */ time) => Number(time.toPrecision(12));

export class Clock {
  /**
   * @param {Model} model
   * @param {MovingData} moving
   */
  constructor({ costAt, waitAt, geometry, hasRoute }, moving) {
    this.moving = moving;
    this.geometry = geometry;
    if (moving.bySteps) [costAt, waitAt] = [costAt.map((_, step) => step), waitAt.map(() => 0)];
    this.arrives = costAt.map(tidy);
    this.setsOut = waitAt.map((wait, step) => (step === 0 ? 0 : tidy(costAt[step - 1] + wait)));
    const moments = new Set([0]);
    let end = 0;
    for (const walker of [this, ...moving.walkers]) {
      for (const time of [...walker.setsOut, ...walker.arrives]) moments.add(tidy(time));
      end = Math.max(end, tidy(walker.arrives[walker.arrives.length - 1]));
    }
    const changes = [...new Set(moving.closing.flatMap(({ spans }) => spans.flat()))].filter(
      Number.isFinite,
    );
    // Without a route, it is what is in the way that is worth seeing.
    if (!hasRoute) end = changes.reduce((last, time) => Math.max(last, time), end);
    const period = moving.period ?? 0;
    const rounds = period > 0 ? clamp(end / period, 0, MOST_REPEATS / changes.length) : 0;
    for (const change of changes) {
      for (let round = 0; round <= rounds && change + round * period <= end; round++)
        moments.add(tidy(change + round * period));
    }
    /** The times at which anything happens, in order. The slider has a position for each. */
    this.moments = Float64Array.from(moments).sort();
  }

  /** @param {number} slider It may be fractional, and past the end if another panel is longer. */
  timeAt(slider) {
    const position = Math.min(slider, this.moments.length - 1);
    const [before, after] = [this.moments[Math.floor(position)], this.moments[Math.ceil(position)]];
    return before + (after - before) * (position % 1);
  }

  /** @param {number} position */
  stepAt(position) {
    return progressAt(this.setsOut, this.arrives, this.timeAt(position));
  }

  /**
   * A closure of an instant shows for as long as that is the nearest moment.
   * @param {number} position
   * @returns {Cell[]}
   */
  closedAt(position) {
    const { closing, period } = this.moving;
    const [time, nearest] = [this.timeAt(position), this.timeAt(Math.round(position))];
    const holds = (/** @type {number[]} */ [from, until]) => {
      const since = (from === until ? nearest : time) - from;
      const inRound = period === null || since < 0 ? since : since % period;
      return inRound >= 0 && (inRound < until - from || inRound === 0);
    };
    return closing.filter(({ spans }) => spans.some(holds));
  }

  /**
   * A jump, or a step across an edge, is over at once.
   * @param {Other} walker
   * @param {number} position
   * @returns {Point}
   */
  pointOf({ path, setsOut, arrives }, position) {
    const progress = progressAt(setsOut, arrives, this.timeAt(position) * (1 + 1e-12));
    const [from, to] = [Math.floor, Math.ceil].map((whole) => {
      const [row, col] = path[whole(progress)];
      return this.geometry.centreOf({ row, col });
    });
    const share =
      Math.hypot(to.x - from.x, to.y - from.y) > 2.3 ? Math.round(progress % 1) : progress % 1;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }
}
