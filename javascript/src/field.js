import { InputError } from "../../wasm/errors.js";
import { boardOf } from "./grid.js";
import { call, Kept } from "./kept.js";
import { isXyIn, queryOf } from "./query.js";
import { cellOf, cellsIn, routesIn } from "./values.js";

/** @import { Board } from "./board.js" */
/** @import { Options } from "./built.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Cell, Cells } from "./values.js" */
/** @typedef {Options & {backward?: boolean, maxCost?: number}} FieldOptions */

const FOR_FIELD = ["backward", "maxCost"];

/**
 * @param {Board} board
 * @param {unknown} source
 * @param {FieldOptions} options
 */
function findField(board, source, options) {
  const ends = options.backward ? [null, source] : [source, null];
  return call("field", [
    options.backward === true,
    ...queryOf(board, ends[0], ends[1], options, FOR_FIELD),
  ]);
}

/** Every cell's cost and route, on the grid as it was when the field was found or last updated. */
export class Field {
  #source;
  /** @type {FieldOptions} */
  #options;
  #past;
  #kept;
  /** @type {Board | null} The grid itself, while it is as the field should see it. */
  #board;
  /** @type {Float64Array | undefined} */
  #costs;

  /**
   * As the function `field`.
   * @param {Grid} grid
   * @param {Cells | null} [source]
   * @param {FieldOptions} [options]
   */
  constructor(grid, source, options = {}) {
    this.#board = boardOf(grid);
    this.#past = this.#board.past();
    this.#source = source;
    this.#options = options;
    this.#kept = new Kept(() =>
      findField(this.#board ?? this.#past(), this.#source, this.#options),
    );
    this.#kept.address();
    // The caller may change its arrays, and the field may have to be found again.
    const { rules, ...plain } = options;
    this.#options = { ...structuredClone(plain), rules };
    this.#source = structuredClone(source);
    this.#board = null;
    /** @readonly */
    this.rows = grid.rows;
    /** @readonly */
    this.cols = grid.cols;
  }

  /** Row after row, with Infinity for out of reach. An update makes a new array. */
  get costs() {
    return (this.#costs ??= /** @type {Float64Array} */ (call("costs", [this.#kept.address()])[0]));
  }

  /**
   * @param {ArrayLike<number>} cell
   * @returns {number} Infinity if it is out of reach.
   */
  cost(cell) {
    return this.#read("cost", cell)[0];
  }

  /**
   * The route to the cell or, in a backward field, from it.
   * @param {ArrayLike<number>} cell
   */
  route(cell) {
    return routesIn(this.#read("route", cell), isXyIn(this.#options))[0];
  }

  /**
   * The cell that is one move nearer to the source; null on a source, and out of reach. If the rules
   * give the walker something to remember, only its first move is sure to be this one.
   * @param {ArrayLike<number>} cell
   * @returns {Cell | null}
   */
  next(cell) {
    return cellsIn(this.#read("next", cell)[0] ?? [], isXyIn(this.#options))[0] ?? null;
  }

  /**
   * Which of the sources the cell's best route has, counted from 0.
   * @param {ArrayLike<number>} cell
   * @returns {number | null}
   */
  source(cell) {
    const [source] = this.#read("source", cell);
    return source < 0 ? null : source;
  }

  /**
   * Makes it the field of the grid as it is now. After a few edits, only the cells whose costs
   * change take time.
   * @param {Grid} grid
   */
  update(grid) {
    const board = boardOf(grid);
    if (grid.rows !== this.rows || grid.cols !== this.cols)
      throw new InputError("the field is of a grid of another size");
    try {
      // A file's moves are worked out for the cells as they were.
      if (this.#options.rules) {
        this.#kept.free();
        this.#board = board;
        this.#kept.address();
      } else {
        const { maxMemory, timeout, maxExplored, coordinates } = this.#options;
        call("update", [
          this.#kept.address(),
          ...queryOf(board, null, null, { maxMemory, timeout, maxExplored, coordinates }),
        ]);
      }
      this.#past = board.past();
      this.#costs = undefined;
    } catch (error) {
      this.#kept.free();
      throw error;
    } finally {
      this.#board = null;
    }
  }

  /**
   * @param {string} operation
   * @param {ArrayLike<number>} cell
   */
  #read(operation, cell) {
    return call(operation, [this.#kept.address(), ...cellOf("cell", cell, isXyIn(this.#options))]);
  }
}

/**
 * For every cell, the cost of the route from `source` to it or, `backward`, from it to `source`.
 * `source` may be several cells. Cells dearer than `maxCost` are out of reach.
 * @param {Grid} grid
 * @param {Cells | null} [source]
 * @param {FieldOptions} [options]
 */
export function field(grid, source, options) {
  return new Field(grid, source, options);
}

/**
 * The cells that `field` would give a cost, and those costs, in a time that follows their number.
 * @param {Grid} grid
 * @param {Cells | null} source
 * @param {FieldOptions & {maxCost: number}} options
 * @returns {{cells: Cell[], costs: Float64Array}}
 */
export function reach(grid, source, options) {
  const [address] = findField(boardOf(grid), source, options ?? {});
  try {
    const [cells, costs] = call("reach", [address]);
    return { cells: cellsIn(cells, isXyIn(options ?? {})), costs };
  } finally {
    call("free", [address]);
  }
}
