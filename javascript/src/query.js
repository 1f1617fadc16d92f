// The arguments that all questions share. engine/query.cpp reads them.
import { addCells, addOption, addOptions } from "./options.js";
import { addressOfFile } from "./rule_file.js";
import { cellsOf, refusal } from "./values.js";

/** @import { Argument } from "../../wasm/engine.js" */
/** @import { Board } from "./board.js" */

/** The key under which a planner adds what it knows to the options. */
export const KNOWLEDGE = /* @__PURE__ */ Symbol();

const SHARED = ["all rules", "all way", "all limits", "returnToStart"];

/** @param {any} options */
export const isXyIn = (options) => options.coordinates === "xy";

/**
 * @param {Argument[]} given
 * @param {string} what
 * @param {any} route A route, or its cells.
 * @param {boolean} isXy
 */
export function addRoute(given, what, route, isXy) {
  const numbers = cellsOf(what, route?.path ?? route, isXy);
  if (numbers.length === 0) throw refusal(what, "at least one cell", route);
  addCells(given, numbers);
  given.push(Float64Array.from(route.times ?? []));
}

/**
 * @param {Board} board
 * @param {unknown} start
 * @param {unknown} goal
 * @param {any} options
 * @param {string[]} [own] The options that only this question takes.
 */
export function queryOf(board, start, goal, options, own) {
  /** @type {Argument[]} */
  const given = [0, 0, 0, 0];
  addOptions(given, options, own ? [...SHARED, ...own] : SHARED);
  const isXy = isXyIn(options);
  if (start !== undefined && start !== null) addOption(given, "start", start, isXy);
  if (goal !== undefined && goal !== null) addOption(given, "goal", goal, isXy);
  const reserved = options.reserved ?? [];
  if (!Array.isArray(reserved)) throw refusal("reserved", "a list of routes", reserved);
  given.push(-1, reserved.length);
  for (const route of reserved) addRoute(given, "reserved", route, isXy);
  given[0] = isXy;
  given[1] = board.kept.address();
  given[2] = options[KNOWLEDGE]?.address() ?? 0;
  given[3] = addressOfFile(options.rules);
  return given;
}
