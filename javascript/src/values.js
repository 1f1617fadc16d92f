// JavaScript's values as the engine's, and back. Each reader's error names `what`.
import { InputError, LimitError } from "../../wasm/errors.js";

/**
 * @typedef {[number, number]} Cell `[row, col]`; or `[x, y]`, with `coordinates: "xy"`.
 * @typedef {ArrayLike<number> | ArrayLike<ArrayLike<number>>} Cells One cell, or several.
 * @typedef {ArrayLike<ArrayLike<number | boolean>> | ArrayLike<number | boolean>} Table
 *   An array for each row, or one flat array of row after row.
 *
 * @typedef {object} Route
 * @property {number} cost Exact where all costs are whole, and otherwise to within 1e-9 of it.
 * @property {Cell[]} path Every cell, both ends included.
 * @property {Cell[]} breaks A cell for each step into a wall.
 * @property {Cell[]} visits The targets, in the order in which they are first reached.
 * @property {number[]} [times] Among closures or other walkers: when it arrives on each cell.
 * @property {boolean} [isNearest] With `orNearest`: no goal is in reach.
 * @property {number} [worstStep] With `bottleneck`: what its dearest move costs.
 */

const MOST_CELLS = 2 ** 26;

/**
 * @param {string} what
 * @param {string} wanted
 * @param {unknown} value
 */
export function refusal(what, wanted, value) {
  const isPlain =
    typeof value === "string" || Array.isArray(value) || value?.constructor === Object;
  const shown = isPlain
    ? JSON.stringify(value, (_, part) =>
        typeof part === "bigint" || part !== part ? String(part) : part,
      )
    : String(value);
  return new InputError(
    `${what} takes ${wanted}, not ${shown.length > 40 ? `${shown.slice(0, 40)}…` : shown}`,
  );
}

/**
 * @param {any} value
 * @returns {value is ArrayLike<any>}
 */
export function isList(value) {
  return typeof value === "object" && Number.isInteger(value?.length);
}

/**
 * @param {string} what
 * @param {any} value
 * @returns {number}
 */
export function wholeOf(what, value, least = 0, most = 2 ** 31 - 1) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw refusal(what, `a whole number from ${least} to ${most}`, value);
}

/**
 * @param {string} what
 * @param {unknown} value
 */
export function numberOf(what, value) {
  if (typeof value !== "number") throw refusal(what, "a number", value);
  return value;
}

/**
 * @param {string} what
 * @param {any} value
 * @param {string[]} words
 */
export function choiceOf(what, value, words) {
  if (!words.includes(value)) throw refusal(what, `one of "${words.join('", "')}"`, value);
  return words.indexOf(value);
}

/**
 * @param {string} what
 * @param {any} value
 * @returns {number[]} The row and the column of each.
 */
export function cellsOf(what, value, isXy = false) {
  const list = value instanceof Set ? [...value] : value;
  const pairs = typeof list?.[0] === "number" ? [list] : list;
  const numbers = [];
  const isCell = (/** @type {any} */ pair) =>
    pair?.length === 2 && (pair[0] | 0) === pair[0] && (pair[1] | 0) === pair[1];
  for (let at = 0; !isList(pairs) || at < pairs.length; at++) {
    if (!isList(pairs) || !isCell(pairs[at]))
      throw refusal(
        what,
        `whole numbers as ${isXy ? "[x, y]" : "[row, col]"}, or several such`,
        value,
      );
    numbers.push(pairs[at][isXy ? 1 : 0], pairs[at][isXy ? 0 : 1]);
  }
  return numbers;
}

/**
 * @param {string} what
 * @param {unknown} value
 */
export function cellOf(what, value, isXy = false) {
  const numbers = cellsOf(what, value, isXy);
  if (numbers.length !== 2) throw refusal(what, "one cell", value);
  return numbers;
}

/**
 * @param {number} rows
 * @param {number} cols
 */
export function requireSize(rows, cols) {
  if (wholeOf("rows", rows, 1) * wholeOf("cols", cols, 1) > MOST_CELLS)
    throw new LimitError(`a grid may have ${MOST_CELLS} cells, and ${rows} x ${cols} is more`);
}

/**
 * A copy, as one flat array.
 * @param {string} what
 * @param {any} table
 * @param {{rows?: number, cols?: number}} size Needed for a flat table.
 */
export function tableOf(what, table, size = {}) {
  if (!isList(table) || table.length === 0) throw refusal(what, "an array of rows", table);
  const isFlat = !isList(table[0]);
  if (isFlat && (size?.cols ?? size?.rows) === undefined)
    throw new InputError(`${what} is not an array of rows; for a flat array, add { rows, cols }`);
  const cols = isFlat ? (size.cols ?? table.length / Number(size.rows)) : table[0].length;
  const rows = isFlat ? table.length / cols : table.length;
  if (
    rows % 1 !== 0 ||
    cols % 1 !== 0 ||
    rows !== (size.rows ?? rows) ||
    cols !== (size.cols ?? cols)
  )
    throw new InputError(
      `${what} has ${isFlat ? table.length : `${rows} x ${cols}`} cells, which is not ${size.rows ?? "N"} x ${size.cols ?? "N"}`,
    );
  requireSize(rows, cols);
  const numbers = new Float64Array(rows * cols);
  for (let row = 0; row < rows; row++) {
    const [line, first] = isFlat ? [table, row * cols] : [table[row], 0];
    if (!isFlat && !(isList(line) && line.length === cols))
      throw new InputError(`${what}: row ${row} does not have ${cols} cells, as row 0 does`);
    for (let col = 0; col < cols; col++) {
      const value = line[first + col];
      if (typeof value !== "number" && typeof value !== "boolean")
        throw refusal(`${what} at ${row},${col}`, "a number", value);
      numbers[row * cols + col] = Number(value);
    }
  }
  return { rows, cols, numbers };
}

/**
 * @param {ArrayLike<number>} numbers
 * @param {boolean} isXy
 * @returns {Cell[]}
 */
export function cellsIn(numbers, isXy) {
  const cells = new Array(numbers.length / 2);
  const first = Number(isXy);
  for (let at = 0; at < cells.length; at++)
    cells[at] = [numbers[2 * at + first], numbers[2 * at + 1 - first]];
  return cells;
}

/**
 * @param {any[]} results
 * @param {boolean} isXy
 * @param {number} at Where the routes begin.
 */
export function routesIn(results, isXy, at = 0) {
  /** @type {(Route | null)[]} */
  const routes = [];
  while (at < results.length) {
    const cost = results[at++];
    /** @type {Route | null} */
    const route =
      cost === Infinity
        ? null
        : { cost, path: cellsIn(results[at++], isXy), breaks: [], visits: [] };
    routes.push(route);
    if (route === null || results[at++] === 0) continue;
    route.breaks = cellsIn(results[at++], isXy);
    route.visits = cellsIn(results[at++], isXy);
    if (results[at++].length > 0) route.times = Array.from(results[at - 1]);
  }
  return routes;
}
