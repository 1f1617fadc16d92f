// The figures beside the map, and those of the cell that is pointed at.
import { byId, clamp, make } from "./dom.js";
import { costText } from "./model.js";

/** @import { Cell, Model } from "./model.js" */

/** With more layers than this, only the cheapest that reach the cell are listed. */
const FEW_LAYERS = 8;
const MOST_STEPS_LISTED = 8;

/**
 * @param {string} id Of a description list.
 * @param {string[][]} rows Names and values, and perhaps what they are about.
 */
export function fillList(id, rows) {
  byId(id, HTMLElement).replaceChildren(
    ...rows.map(([name, value, about]) =>
      make("div", make("dt", name, about ? make("small", about) : ""), make("dd", value)),
    ),
  );
}

/**
 * The cell's own number, its times and its links.
 * @param {Model} model
 * @param {Cell} cell
 */
function mapFigures(model, { row, col }) {
  const { tiles, overlay, answer } = model.data;
  const rows = [];
  const number = model.numbers.at(model.tileOf({ row, col })) ?? null;
  if (number !== null) rows.push([tiles.meaning, (tiles.rough ? "about " : "") + costText(number)]);
  else if (answer === "field")
    rows.push([
      tiles.meaning,
      model.lastCost === Infinity ? "out of reach" : `not by cost ${model.lastCost}`,
    ]);
  for (const mark of overlay.marks) {
    if (mark.row === row && mark.col === col && mark.words) rows.push([mark.meaning, mark.words]);
  }
  for (const { from, to, cost } of overlay.links) {
    if (from[0] === row && from[1] === col) rows.push([`link to ${to}`, `cost ${costText(cost)}`]);
  }
  return rows;
}

/**
 * @param {Model} model
 * @param {Cell} cell
 */
function cellFigures(model, cell) {
  const { layers, complete } = model.data;
  const unreached = complete ? "out of reach" : `not by cost ${model.lastCost}`;
  const index = cell.row * model.cols + cell.col;
  const rows = layers
    .filter(({ finish, costs }) =>
      finish ? model.isPlayed(costs[index]) : costs[index] >= 0 || layers.length <= FEW_LAYERS,
    )
    .map(({ name, costs }) => [name, costs[index] < 0 ? unreached : costText(costs[index])]);
  if (rows.length > FEW_LAYERS) {
    const dearer = rows
      .sort((one, other) => Number(one[1]) - Number(other[1]))
      .splice(FEW_LAYERS - 1);
    rows.push([`${dearer.length} more layers`, `${dearer[0][1]} to ${dearer.at(-1)?.[1]}`]);
  }
  if (rows.length === 0 && layers.length > 0) rows.push(["every layer", unreached]);
  rows.unshift(...mapFigures(model, cell));
  const steps = model.stepsOn(cell);
  if (steps.length > 0) {
    const listed = steps.slice(0, MOST_STEPS_LISTED);
    const more = steps.length > listed.length ? ", …" : "";
    rows.push(["route: step", listed.join(", ") + more]);
    rows.push([
      "route: cost",
      listed.map((step) => costText(model.costAt[step])).join(", ") + more,
    ]);
  }
  return rows;
}

/**
 * @param {Model} model
 * @param {Cell | null} cell
 * @param {{clientX: number, clientY: number}} pointer
 */
export function showTip(model, cell, { clientX, clientY }) {
  const tip = byId("tip", HTMLElement);
  tip.hidden = cell === null;
  if (cell === null) return;
  const ink = model.inkOf(model.tileOf(cell)).replace(/^\w+-wall/, "wall");
  const kind = ["wall", "solid", "blocked"].includes(ink) ? ` (${ink})` : "";
  byId("tip-cell", HTMLElement).textContent = `Cell ${cell.row},${cell.col}${kind}`;
  fillList("tip-costs", cellFigures(model, cell));
  const below = clientY + 20 + tip.offsetHeight < innerHeight;
  const room = document.documentElement.clientWidth - tip.offsetWidth;
  tip.style.left = `${clamp(clientX + 16, 8, room - 8)}px`;
  tip.style.top = `${below ? clientY + 20 : Math.max(8, clientY - 16 - tip.offsetHeight)}px`;
}
