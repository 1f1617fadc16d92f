import { InputError } from "../../wasm/errors.js";
import { boardOf } from "./grid.js";
import { call } from "./kept.js";
import { addRoute, isXyIn, queryOf } from "./query.js";
import { cellsIn, cellsOf, routesIn } from "./values.js";

/** @import { Options } from "./built.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Cells, Route } from "./values.js" */

/**
 * @typedef {Options & {orNearest?: boolean, bottleneck?: boolean}} SolveOptions
 *
 * @typedef {object} Plan
 * @property {Route[]} routes One for each walker, in order; or none at all.
 * @property {number | null} stuck If there are none: the index of a walker that has no route.
 * @property {string} reason
 *
 * @typedef {object} Verdict
 * @property {boolean} legal
 * @property {boolean} isBest It has the least cost and, among such routes, the fewest breaks.
 * @property {number} cost That of its legal steps.
 * @property {number} breaks
 * @property {number | null} bestCost The least cost, if it is legal.
 * @property {number[]} times If it is legal: the cost so far on each of its cells.
 * @property {number | null} step If it is illegal: the first bad step, from 1. 0 is a wrong start.
 * @property {string} reason
 */

const FOR_SOLVE = ["orNearest", "bottleneck"];

/**
 * A route of least cost and, among those, of the fewest breaks; null if there is none. The start
 * and the goal may each be several cells, and default to the map's marks, or else to its corners.
 * @param {Grid} grid
 * @param {Cells | null} [start]
 * @param {Cells | null} [goal]
 * @param {SolveOptions} [options]
 */
export function solve(grid, start, goal, options = {}) {
  const results = call("solve", queryOf(boardOf(grid), start, goal, options, FOR_SOLVE));
  const [route] = routesIn(results, isXyIn(options), 2);
  if (route && options.orNearest) route.isNearest = results[0] === 1;
  if (route && results[1] >= 0) route.worstStep = results[1];
  return route;
}

/**
 * The cost that `solve` would find, in less time and memory.
 * @param {Grid} grid
 * @param {Cells | null} [start]
 * @param {Cells | null} [goal]
 * @param {Options} [options]
 * @returns {number | null}
 */
export function leastCost(grid, start, goal, options = {}) {
  const [cost] = call("leastCost", queryOf(boardOf(grid), start, goal, options));
  return cost === Infinity ? null : cost;
}

/**
 * Every cell that lies on some route of least cost, in reading order.
 * @param {Grid} grid
 * @param {Cells | null} [start]
 * @param {Cells | null} [goal]
 * @param {Options} [options]
 */
export function allBest(grid, start, goal, options = {}) {
  return cellsIn(call("allBest", queryOf(boardOf(grid), start, goal, options))[0], isXyIn(options));
}

/**
 * The best route with 0 breaks, 1 and so on, until `breaks` or until more would gain nothing.
 * @param {Grid} grid
 * @param {Cells | null} [start]
 * @param {Cells | null} [goal]
 * @param {Options} [options]
 */
export function tradeoff(grid, start, goal, options = {}) {
  const all = { ...options, breaks: options.breaks ?? Infinity };
  return routesIn(call("tradeoff", queryOf(boardOf(grid), start, goal, all)), isXyIn(all));
}

/**
 * Why there is no route; null if there is one.
 * @param {Grid} grid
 * @param {Cells | null} [start]
 * @param {Cells | null} [goal]
 * @param {Options} [options]
 * @returns {string | null}
 */
export function explain(grid, start, goal, options = {}) {
  const [reason = null] = call("explain", queryOf(boardOf(grid), start, goal, options));
  return reason === "" ? "no simple reason was found" : reason;
}

/**
 * Whether a route, or its cells, are legal and the best.
 * @param {Grid} grid
 * @param {Route | Cells} route
 * @param {Cells | null} [start]
 * @param {Cells | null} [goal]
 * @param {Options} [options]
 * @returns {Verdict}
 */
export function check(grid, route, start, goal, options = {}) {
  const given = queryOf(boardOf(grid), start, goal, options);
  addRoute(given, "route", route, isXyIn(options));
  const [step, isBest, cost, breaks, bestCost, reason, times] = call("check", given);
  const legal = step < 0;
  return {
    legal,
    isBest: isBest === 1,
    cost,
    breaks,
    bestCost: legal ? bestCost : null,
    times: legal ? Array.from(times) : [],
    step: legal ? null : step,
    reason,
  };
}

/**
 * @param {Grid} grid
 * @param {Cells} starts
 * @param {Cells} goals
 * @param {Options} [options]
 */
function pairedQuery(grid, starts, goals, options = {}) {
  const given = queryOf(boardOf(grid), null, null, options);
  const from = cellsOf("starts", starts, isXyIn(options));
  const to = cellsOf("goals", goals, isXyIn(options));
  if (from.length !== to.length && from.length !== 2 && to.length !== 2) {
    throw new InputError(
      `there are ${from.length / 2} starts and ${to.length / 2} goals; give as many of each, or one of either`,
    );
  }
  const length = from.length === 2 ? to.length : from.length;
  given.push(length / 2);
  for (let at = 0; at < length; at += 2) {
    for (const ends of [from, to]) given.push(ends[at % ends.length], ends[(at + 1) % ends.length]);
  }
  return given;
}

/**
 * The cost from each start to its goal, with Infinity for no route. One start, or one goal, serves
 * every query. Queries that share an end share a search where that is less work.
 * @param {Grid} grid
 * @param {Cells} starts
 * @param {Cells} goals
 * @param {Options} [options]
 */
export function batch(grid, starts, goals, options = {}) {
  return Float64Array.from(call("batch", [...pairedQuery(grid, starts, goals, options), false]));
}

/**
 * As `batch`, with the routes.
 * @param {Grid} grid
 * @param {Cells} starts
 * @param {Cells} goals
 * @param {Options} [options]
 */
export function batchRoutes(grid, starts, goals, options = {}) {
  return routesIn(
    call("batch", [...pairedQuery(grid, starts, goals, options), true]),
    isXyIn(options),
  );
}

/**
 * Routes for walkers that set out at once, stay on their goals, and never meet. Each in turn gets
 * its best route. That is not the least sum, and may miss a plan that exists.
 * @param {Grid} grid
 * @param {Cells} starts
 * @param {Cells} goals
 * @param {Options} [options]
 * @returns {Plan}
 */
export function together(grid, starts, goals, options = {}) {
  const results = call("together", pairedQuery(grid, starts, goals, options));
  const routes = routesIn(results, isXyIn(options), 2).filter((route) => route !== null);
  return { routes, stuck: results[0] < 0 ? null : results[0], reason: results[1] };
}
