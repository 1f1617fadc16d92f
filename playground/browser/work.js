// The user's work, and the changes that drawing makes to it. A work is never changed in place.
import { clamp } from "../../src/pictures/page/browser/dom.js";

/** @import { Cell } from "../../src/pictures/page/browser/model.js" */

/**
 * This is what a link holds, so its fields keep their meanings.
 * @typedef {object} Work
 * @property {string} problem The id of a built-in one, or "" for a free map.
 * @property {string} source A problem file in its place, or "".
 * @property {string[]} rows In the problem's characters, floor after floor.
 * @property {number[]} numbers The problem's own, such as K.
 * @property {number[]} exact Each cell's number, where characters cannot tell them all apart.
 * @property {number[][][][]} [lists] Those of a problem's input. An item is its cell and its numbers.
 * @property {number} [case] Which case of its input it was.
 * @property {number} floors
 * @property {(number[] | null)[]} ends The start and the goal, where no character marks them.
 * @property {number[][]} via
 * @property {{name: string, data: string, flags: string[]} | null} file In place of the rows.
 * @property {Record<string, string>} flags The rules, as on the command line. "--closed" holds
 *   the text of that file, and "--together" the queries of the other walkers.
 * @property {string} view "route", "search" or "field".
 * @property {string} lesson The id of the wrong search to show, or "".
 * @property {number} [place] Where this tab saves it. No link holds this.
 *
 * @typedef {{cell: string, kind: string, number?: number}} Brush
 *
 * @typedef {object} Palette
 * @property {Brush[]} brushes
 * @property {string} marks The characters that can be dragged.
 * @property {string[]} ends Those of the start, and of the goal.
 * @property {boolean} [isFree]
 * @property {string} floor
 * @property {string[]} numbers Their names.
 * @property {boolean} [isSquare]
 * @property {boolean} [opensCorners]
 */

/** @type {Work} */
export const BLANK = {
  problem: "",
  source: "",
  rows: [],
  numbers: [],
  exact: [],
  floors: 1,
  ends: [null, null],
  via: [],
  file: null,
  flags: {},
  view: "route",
  lesson: "",
};

/**
 * Whether something from a link or from storage has the shape of a work.
 * @param {any} work
 * @returns {work is Work}
 */
export function isWork(work) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const all = (/** @type {unknown} */ list, /** @type {(item: any) => boolean} */ holds) =>
    Array.isArray(list) && list.every(holds);
  const isCell = (/** @type {any} */ cell) => all(cell, Number.isInteger) && cell.length === 2;
  const isItem = (/** @type {any} */ item) =>
    isCell(item?.[0]) && all(item[1], Number.isSafeInteger);
  const { problem, source, view, lesson, rows, numbers, exact, floors, ends, via, file, flags } =
    work ?? {};
  return (
    [problem, source, lesson].every(isText) &&
    ["route", "search", "field"].includes(view) &&
    all(rows, (row) => isText(row) && /^[ -~]+$/.test(row) && row.length === rows[0].length) &&
    all(numbers, Number.isSafeInteger) &&
    all(exact, Number.isSafeInteger) &&
    [0, rows.length * rows[0]?.length].includes(exact.length) &&
    all(work.lists ?? [], (items) => all(items, isItem)) &&
    Number.isSafeInteger(work.case ?? 1) &&
    Number.isInteger(floors) &&
    floors > 0 &&
    rows.length % floors === 0 &&
    all(ends, (end) => end === null || isCell(end)) &&
    ends.length === 2 &&
    all(via, isCell) &&
    (file === null ||
      (isText(file?.name) && /^[\w-]*$/.test(file.data) && all(file.flags, isText))) &&
    flags?.constructor === Object &&
    Object.entries(flags).every(([flag, value]) => /^--[a-z-]+$/.test(flag) && isText(value))
  );
}

/**
 * @param {number[] | null} pair
 * @param {Cell} cell
 */
function isAt(pair, { row, col }) {
  return pair !== null && pair[0] === row && pair[1] === col;
}

/**
 * The row that holds a cell of the picture, which has a solid line between two floors.
 * @param {Work} work
 * @param {Cell} cell
 */
function rowOf({ rows, floors }, { row }) {
  const height = rows.length / floors;
  return row % (height + 1) === height ? -1 : row - Math.floor(row / (height + 1));
}

/**
 * @param {Work} work
 * @param {Cell} cell
 * @returns {string | undefined}
 */
function characterAt(work, cell) {
  return work.rows[rowOf(work, cell)]?.[cell.col];
}

/**
 * @param {Work} work
 * @param {Cell} cell
 * @param {Brush} brush
 * @returns {Work}
 */
function withCell(work, cell, brush) {
  const old = characterAt(work, cell);
  if (old === undefined || (old === brush.cell && work.exact.length === 0)) return work;
  const [row, rows, exact] = [rowOf(work, cell), [...work.rows], [...work.exact]];
  rows[row] = rows[row].slice(0, cell.col) + brush.cell + rows[row].slice(cell.col + 1);
  if (exact.length > 0) exact[row * rows[0].length + cell.col] = brush.number ?? 0;
  return { ...work, rows, exact };
}

/**
 * @param {Palette} palette
 * @param {string} cell
 * @returns {Brush}
 */
function brushFor(palette, cell) {
  return palette.brushes.find((brush) => brush.cell === cell) ?? { cell, kind: "" };
}

/**
 * Whether an end or a waypoint, which no character marks, is on the cell.
 * @param {Work} work
 * @param {Cell} cell
 */
function isPinned({ ends, via }, cell) {
  return [...ends, ...via].some((pair) => isAt(pair, cell));
}

/**
 * With floor in place of anything that blocks the cell.
 * @param {Work} work
 * @param {Palette} palette
 * @param {Cell} cell
 */
function unblocked(work, palette, cell) {
  const { kind } = brushFor(palette, characterAt(work, cell) ?? "");
  if (kind !== "wall" && kind !== "solid") return work;
  return withCell(work, cell, brushFor(palette, palette.floor));
}

/**
 * Whether the cell has something to drag.
 * @param {Work} work
 * @param {Palette} palette
 * @param {Cell} cell
 */
export function hasMark(work, palette, cell) {
  const character = characterAt(work, cell);
  if (isPinned(work, cell)) return true;
  return character !== undefined && palette.marks.includes(character);
}

/**
 * Marks stay as they are.
 * @param {Work} work
 * @param {Palette} palette
 * @param {Cell} cell
 * @param {Brush} brush
 */
export function painted(work, palette, cell, brush) {
  const isCorner = [
    [0, 0],
    [work.rows.length - 1, work.rows[0]?.length - 1],
  ].some((pair) => isAt(pair, cell));
  if (hasMark(work, palette, cell) || (isCorner && palette.opensCorners && brush.kind !== "open"))
    return work;
  // A free map has one start, and a pinned end is the only one.
  const end = ["start", "goal"].indexOf(brush.kind);
  if (end >= 0 && (work.ends[end] !== null || (end === 0 && palette.isFree)))
    return withEndOn(work, palette, end, cell) ?? work;
  if (brush.kind === "waypoint") return { ...work, via: [...work.via, [cell.row, cell.col]] };
  return withCell(work, cell, brush);
}

/**
 * @param {Work} work
 * @param {Palette} palette
 * @param {Cell} cell
 * @returns {Work}
 */
export function withoutMark(work, palette, cell) {
  const via = work.via.filter((pair) => !isAt(pair, cell));
  if (via.length < work.via.length) return { ...work, via };
  return withCell(work, cell, brushFor(palette, palette.floor));
}

/**
 * Null if another mark, or nothing to stand on, is there.
 * @param {Work} work
 * @param {Palette} palette
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Work | null}
 */
export function withMarkMoved(work, palette, from, to) {
  if (isAt([from.row, from.col], to)) return work;
  const under = characterAt(work, to);
  if (hasMark(work, palette, to) || (under === undefined && work.file === null)) return null;
  if (!isPinned(work, from)) {
    const floor = brushFor(palette, palette.floor);
    const mark = brushFor(palette, characterAt(work, from) ?? palette.floor);
    return withCell(withCell(work, from, floor), to, mark);
  }
  const moved = (/** @type {number[]} */ pair) => (isAt(pair, from) ? [to.row, to.col] : pair);
  return {
    ...unblocked(work, palette, to),
    ends: work.ends.map((end) => end && moved(end)),
    via: work.via.map(moved),
  };
}

/**
 * Where an end is, if it can be moved.
 * @param {Work} work
 * @param {Palette} palette
 * @param {number} end 0 for the start, and 1 for the goal.
 * @returns {Cell | null}
 */
export function endOf(work, palette, end) {
  const pinned = work.ends[end];
  if (pinned !== null) return { row: pinned[0], col: pinned[1] };
  // One character may mark both ends.
  let skipped = palette.ends[0] === palette.ends[1] ? end : 0;
  for (const [row, text] of work.rows.entries()) {
    for (let col = 0; col < text.length; col++) {
      if (palette.ends[end].includes(text[col]) && skipped-- === 0)
        return { row: row + Math.floor((row * work.floors) / work.rows.length), col };
    }
  }
  return null;
}

/**
 * Null if it cannot stand there.
 * @param {Work} work
 * @param {Palette} palette
 * @param {number} end
 * @param {Cell} cell
 * @returns {Work | null}
 */
export function withEndOn(work, palette, end, cell) {
  const from = endOf(work, palette, end);
  if (from !== null) return withMarkMoved(work, palette, from, cell);
  if (!palette.isFree || hasMark(work, palette, cell) || characterAt(work, cell) === undefined)
    return null;
  return withCell(work, cell, brushFor(palette, palette.ends[end][0]));
}

/**
 * Marks that would be cut off move to the nearest free cells.
 * @param {Work} work
 * @param {Palette} palette
 * @param {number} height
 * @param {number} width
 * @returns {Work}
 */
export function resized(work, palette, height, width) {
  const floor = brushFor(palette, palette.floor);
  const oldWidth = work.rows[0].length;
  const rows = Array.from({ length: height }, (_, row) =>
    (work.rows[row] ?? "").slice(0, width).padEnd(width, palette.floor),
  );
  const exact = Array.from({ length: work.exact.length && height * width }, (_, index) => {
    const [row, col] = [Math.floor(index / width), index % width];
    return (col < oldWidth ? work.exact[row * oldWidth + col] : undefined) ?? Number(floor.number);
  });
  const inside = (/** @type {number[]} */ [row, col]) => [
    clamp(row, 0, height - 1),
    clamp(col, 0, width - 1),
  ];
  /** @type {Work} */
  let result = {
    ...work,
    rows,
    exact,
    ends: work.ends.map((end) => end && inside(end)),
    via: work.via.map(inside),
  };
  const corners = palette.opensCorners ? [[height - 1, width - 1]] : [];
  for (const [row, col] of [...corners, ...result.ends.filter((end) => end !== null)]) {
    result = unblocked(result, palette, { row, col });
  }
  work.rows.forEach((text, row) => {
    for (let col = row < height ? width : 0; col < oldWidth; col++) {
      if (!palette.marks.includes(text[col])) continue;
      const [nearRow, nearCol] = inside([row, col]);
      for (let back = 0; back < height * width; back++) {
        const index = (nearRow * width + nearCol - back + height * width) % (height * width);
        const cell = { row: Math.floor(index / width), col: index % width };
        if (hasMark(result, palette, cell)) continue;
        result = withCell(result, cell, brushFor(palette, text[col]));
        break;
      }
    }
  });
  return result;
}
