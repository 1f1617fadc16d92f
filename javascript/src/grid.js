import { InputError } from "../../wasm/errors.js";
import { Board } from "./board.js";
import { call } from "./kept.js";
import { addOptions } from "./options.js";
import { addressOfFile } from "./rule_file.js";
import {
  cellOf,
  cellsOf,
  choiceOf,
  isList,
  numberOf,
  refusal,
  requireSize,
  tableOf,
  wholeOf,
} from "./values.js";

/** @import { Argument } from "../../wasm/engine.js" */
/** @import { RuleFile } from "./rule_file.js" */
/** @import { Cells, Table } from "./values.js" */
/** @typedef {{rows?: number, cols?: number}} Size Either will do for a flat array. */

const TERRAINS = /** @type {const} */ (["open", "wall", "solid", "door"]);

/** @type {WeakMap<object, Board>} */
const boards = /* @__PURE__ */ new WeakMap();

/** @param {any} grid */
export function boardOf(grid) {
  const board = boards.get(grid);
  if (board === undefined)
    throw refusal("grid", "a Grid, as from Grid.fromWalls or Grid.fromCosts", grid);
  return board;
}

/**
 * @param {number} rows
 * @param {number} cols
 * @param {Board} board
 */
function gridOf(rows, cols, board) {
  const grid = new Grid(rows, cols);
  boards.set(grid, board);
  board.kept.address();
  return grid;
}

/**
 * A rectangle of cells, each `[row, col]` from `[0, 0]` at the top left. A cell is open, at a cost
 * of entering; a wall, entered by spending a break; or solid. Keep a grid for many queries.
 */
export class Grid {
  /**
   * All cells are open, at cost 1.
   * @param {number} rows
   * @param {number} cols
   */
  constructor(rows, cols) {
    requireSize(rows, cols);
    /** @readonly */
    this.rows = rows;
    /** @readonly */
    this.cols = cols;
    boards.set(this, new Board(() => call("fromWalls", [rows, cols, new Uint8Array(rows * cols)])));
  }

  /**
   * An open cell for each 0 or false, and a wall for any other.
   * @param {Table} walls
   * @param {Size} [size]
   */
  static fromWalls(walls, size) {
    const { rows, cols, numbers } = tableOf("walls", walls, size);
    const mask = new Uint8Array(numbers.length);
    for (let at = 0; at < mask.length; at++) {
      if (Number.isNaN(numbers[at]))
        throw refusal(`walls at ${Math.floor(at / cols)},${at % cols}`, "a number", NaN);
      mask[at] = Number(numbers[at] !== 0);
    }
    return gridOf(rows, cols, madeBy("fromWalls", [rows, cols, mask]));
  }

  /**
   * Open cells at these costs, from 0 up; Infinity is solid. A table of only 0 and 1 is refused as
   * one for `fromWalls`, unless `zeroIsFree` says that it holds costs.
   * @param {Table} costs
   * @param {Size & {zeroIsFree?: boolean}} [how]
   */
  static fromCosts(costs, how) {
    const { rows, cols, numbers } = tableOf("costs", costs, how);
    const isMask = (/** @type {number} */ high) =>
      numbers.every((cost) => cost === 0 || cost === high);
    if (!how?.zeroIsFree && [1, 100, 255].some(isMask) && numbers.includes(0)) {
      throw new InputError(
        "the costs look like a mask; use Grid.fromWalls, or give zeroIsFree: true if they are costs",
      );
    }
    return gridOf(rows, cols, madeBy("fromCosts", [rows, cols, numbers]));
  }

  /**
   * Open cells of cost 1 at these heights; NaN is solid.
   * @param {Table} heights
   * @param {Size} [size]
   */
  static fromHeights(heights, size) {
    const { rows, cols, numbers } = tableOf("heights", heights, size);
    const grid = new Grid(rows, cols);
    grid.setHeights(numbers);
    return grid;
  }

  /**
   * A character for each cell: `.` open, `1` to `9` costs, `#` wall, `X` solid, `S` start, `G` goal
   * and `C` target. `legend`, as in `{ key: "a", door: "A" }`, and a file of `rules` name others.
   * @param {string | string[]} text
   * @param {{legend?: Record<string, string>, rules?: RuleFile}} [reading]
   */
  static fromText(text, reading = {}) {
    const lines = typeof text === "string" ? text.trim().split(/\s*[\r\n]\s*/) : text;
    if (!Array.isArray(lines) || !lines.every((line) => typeof line === "string") || !lines[0])
      throw refusal("text", "rows of characters", text);
    const [rows, cols, { rules }] = [lines.length, lines[0].length, reading];
    requireSize(rows, cols);
    for (const [row, line] of lines.entries()) {
      const foreign = line.search(/[^ -~]/);
      if (foreign >= 0)
        throw new InputError(
          `line ${row + 1}, column ${foreign + 1}: a cell is one ASCII character`,
        );
      if (line.length !== cols)
        throw new InputError(`line ${row + 1} has ${line.length} cells, and line 1 has ${cols}`);
    }
    /** @type {Argument[]} */
    const options = [];
    addOptions(options, reading, ["legend", "rules"]);
    const cells = lines.join("");
    return gridOf(
      rows,
      cols,
      new Board(() => call("fromText", [rows, cols, cells, addressOfFile(rules), ...options, -1])),
    );
  }

  /** Later edits of either grid do not reach the other. */
  copy() {
    return gridOf(this.rows, this.cols, boardOf(this).past()());
  }

  /** @param {ArrayLike<number>} cell */
  terrain(cell) {
    return TERRAINS[Number(this.#read(cell)[0])];
  }

  /**
   * @param {ArrayLike<number>} cell
   * @returns {number}
   */
  cost(cell) {
    return this.#read(cell)[1];
  }

  /**
   * Blocks or frees cells, which keep their costs but not a key or a door.
   * @param {Cells} cells
   * @param {"open" | "wall" | "solid"} terrain
   */
  setTerrain(cells, terrain) {
    this.#edit("setTerrain", cells, [choiceOf("terrain", terrain, TERRAINS.slice(0, 3))]);
  }

  /**
   * @param {Cells} cells
   * @param {number} cost
   */
  setCost(cells, cost) {
    this.#edit("setCost", cells, [numberOf("cost", cost)]);
  }

  /**
   * @param {Cells} cells They become open, at cost 1.
   * @param {number} key 0 to 31.
   */
  setKey(cells, key) {
    this.#edit("setKey", cells, [wholeOf("key", key, 0, 31)]);
  }

  /**
   * @param {Cells} cells
   * @param {number} key The only one that opens them.
   */
  setDoor(cells, key) {
    this.#edit("setDoor", cells, [wholeOf("key", key, 0, 31)]);
  }

  /**
   * Says whether a step may leave the cells that way.
   * @param {Cells} cells
   * @param {"up" | "down" | "left" | "right"} way
   * @param {boolean} isOpen
   */
  setExit(cells, way, isOpen) {
    if (typeof isOpen !== "boolean") throw refusal("isOpen", "true or false", isOpen);
    this.#edit(
      "setExit",
      cells,
      [choiceOf("way", way, ["up", "down", "left", "right"]), isOpen],
      way,
    );
  }

  /**
   * Closes the exits by which two neighbours lead to each other.
   * @param {ArrayLike<number>} one
   * @param {ArrayLike<number>} other
   */
  setWallBetween(one, other) {
    const to = cellOf("other", other);
    this.#edit("setWallBetween", cellOf("one", one), to, to);
  }

  /**
   * From a portal the walker may jump to any other of its group, for `portalCost`.
   * @param {Cells} cells
   * @param {number | null} group
   */
  setPortal(cells, group) {
    this.#edit("setPortal", cells, [group === null ? -1 : wholeOf("group", group, 0, 65534)]);
  }

  /**
   * Adds a jump that leads one way. A cost of Infinity takes it away.
   * @param {ArrayLike<number>} start
   * @param {ArrayLike<number>} end
   */
  setLink(start, end, cost = 1) {
    const to = cellOf("end", end);
    this.#edit("setLink", cellOf("start", start), [...to, numberOf("cost", cost)], to);
  }

  /**
   * Replaces the cells' closures. Time is the cost so far.
   * @param {Cells} cells
   * @param {number[][]} spans Each is `[from, until]`.
   */
  setClosures(cells, spans) {
    if (!Array.isArray(spans) || !spans.every((span) => span?.length === 2))
      throw refusal("spans", "a list of [from, until]", spans);
    this.#edit("setClosures", cells, [
      spans.length,
      ...spans.flat().map((time) => numberOf("spans", time)),
    ]);
  }

  /**
   * Says when each cell may be entered. The costs of a field make a hazard that spreads.
   * @param {{opens?: Table | number, closes?: Table | number}} times
   */
  setTimes({ opens = 0, closes = Infinity }) {
    this.#editAll("setTimes", [this.#plane("opens", opens), this.#plane("closes", closes)]);
  }

  /**
   * @param {Cells} cells
   * @param {number} height
   */
  setHeight(cells, height) {
    this.#edit("setHeight", cells, [numberOf("height", height)]);
  }

  /** @param {Table} heights A cell whose height is NaN becomes solid. */
  setHeights(heights) {
    const plane = this.#plane("heights", heights);
    // Later heights do not free those cells again.
    this.#editAll("setHeights", [plane], plane.includes(NaN) ? {} : "setHeights");
  }

  /**
   * Prices the steps that go one way, as a wind would. A step's cost is multiplied by the factor of
   * the cell that it leaves, and that cell's surcharge is added. Infinity forbids the step.
   * @param {ArrayLike<number>} offset In rows and columns.
   * @param {{factors?: Table | number, surcharges?: Table | number}} prices
   */
  setStepPrices(offset, { factors = 1, surcharges = 0 }) {
    const way = cellOf("offset", offset);
    this.#editAll(
      "setStepPrices",
      [...way, this.#plane("factors", factors), this.#plane("surcharges", surcharges)],
      String(way),
    );
  }

  /** @param {ArrayLike<number>} cell */
  #read(cell) {
    return call("readCell", [boardOf(this).kept.address(), ...cellOf("cell", cell)]);
  }

  /**
   * @param {string} what
   * @param {Table | number} table
   */
  #plane(what, table) {
    return isList(table)
      ? tableOf(what, table, this).numbers
      : new Float64Array(this.rows * this.cols).fill(numberOf(what, table));
  }

  /**
   * @param {string} operation
   * @param {Argument[]} given
   * @param {unknown} key
   */
  #editAll(operation, given, key = operation) {
    boardOf(this).edit({ key, operation, given });
  }

  /**
   * Changes all the cells or, if one is off the map, none.
   * @param {string} operation
   * @param {Cells} cells
   * @param {Argument[]} given
   * @param {unknown} part Which part of a cell it sets, if there are several.
   */
  #edit(operation, cells, given, part = "") {
    const numbers = cellsOf("cells", cells);
    for (let at = 0; at < numbers.length; at += 2) {
      if (numbers[at] >>> 0 >= this.rows || numbers[at + 1] >>> 0 >= this.cols)
        this.#read(numbers.slice(at, at + 2));
    }
    for (let at = 0; at < numbers.length; at += 2) {
      const [row, col] = [numbers[at], numbers[at + 1]];
      this.#editAll(operation, [row, col, ...given], `${operation} ${row} ${col} ${part}`);
    }
  }
}

/**
 * @param {string} operation
 * @param {Argument[]} given
 */
function madeBy(operation, given) {
  return new Board(() => call(operation, given));
}
