import { field, reach } from "./field.js";
import { boardOf } from "./grid.js";
import { call, Kept } from "./kept.js";
import { addOptions, rowOf } from "./options.js";
import { KNOWLEDGE, queryOf } from "./query.js";
import {
  allBest,
  batch,
  check,
  explain,
  leastCost,
  solve,
  together,
  tradeoff,
} from "./questions.js";
import { cellsIn, cellsOf } from "./values.js";

/** @import { Argument } from "../../wasm/engine.js" */
/** @import { Options } from "./built.js" */
/** @import { Field, FieldOptions } from "./field.js" */
/** @import { Grid } from "./grid.js" */
/** @import { SolveOptions } from "./questions.js" */
/** @import { Cells, Route } from "./values.js" */

/**
 * Answers as the functions of the same names do, for one grid, and gets quicker as it goes. It
 * follows the grid's edits by itself. A question may add options to the planner's own; one that
 * changes a rule is answered without what the planner has learned.
 */
export class Planner {
  #grid;
  #options;
  #knowledge;
  #asked = 0;

  /**
   * @param {Grid} grid
   * @param {Options} [options]
   */
  constructor(grid, options = {}) {
    /** @type {Argument[]} */
    const limit = [];
    addOptions(limit, { maxMemory: options.maxMemory }, ["maxMemory"]);
    this.#grid = grid;
    this.#knowledge = new Kept(() => call("knowledge", [...limit, -1]));
    this.#options = { ...options, [KNOWLEDGE]: this.#knowledge };
    this.#look(false);
  }

  /** The bytes that it holds of what it has learned. */
  get memory() {
    return Number(call("memory", [this.#knowledge.address()])[0]);
  }

  /** Learns the map at once, as for a loading screen. */
  prepare() {
    this.#look(true);
  }

  /**
   * @param {Cells | null} [start]
   * @param {Cells | null} [goal]
   * @param {SolveOptions} [options]
   */
  solve(start, goal, options) {
    return this.#ask(options, (all) => solve(this.#grid, start, goal, all));
  }

  /**
   * @param {Cells | null} [start]
   * @param {Cells | null} [goal]
   * @param {Options} [options]
   */
  leastCost(start, goal, options) {
    return this.#ask(options, (all) => leastCost(this.#grid, start, goal, all));
  }

  /**
   * @param {Cells | null} [start]
   * @param {Cells | null} [goal]
   * @param {Options} [options]
   */
  allBest(start, goal, options) {
    return this.#ask(options, (all) => allBest(this.#grid, start, goal, all));
  }

  /**
   * @param {Cells | null} [start]
   * @param {Cells | null} [goal]
   * @param {Options} [options]
   */
  tradeoff(start, goal, options) {
    return this.#ask(options, (all) => tradeoff(this.#grid, start, goal, all));
  }

  /**
   * @param {Cells | null} [start]
   * @param {Cells | null} [goal]
   * @param {Options} [options]
   */
  explain(start, goal, options) {
    return this.#ask(options, (all) => explain(this.#grid, start, goal, all));
  }

  /**
   * @param {Route | Cells} route
   * @param {Cells | null} [start]
   * @param {Cells | null} [goal]
   * @param {Options} [options]
   */
  check(route, start, goal, options) {
    return this.#ask(options, (all) => check(this.#grid, route, start, goal, all));
  }

  /**
   * @param {Cells} starts
   * @param {Cells} goals
   * @param {Options} [options]
   */
  together(starts, goals, options) {
    return this.#ask(options, (all) => together(this.#grid, starts, goals, all));
  }

  /**
   * @param {Cells | null} [source]
   * @param {FieldOptions} [options]
   */
  field(source, options) {
    return this.#ask(options, (all) => field(this.#grid, source, all));
  }

  /**
   * @param {Cells | null} source
   * @param {FieldOptions & {maxCost: number}} options
   */
  reach(source, options) {
    return this.#ask(options, (all) => reach(this.#grid, source, all));
  }

  /**
   * The cost from each start to each goal: a row for each start, and Infinity for no route.
   * @param {Cells} starts
   * @param {Cells} goals
   * @param {Options} [options]
   */
  matrix(starts, goals, options) {
    const from = cellsIn(cellsOf("starts", starts), false);
    const to = cellsIn(cellsOf("goals", goals), false);
    const each = from.flatMap((start) => to.map(() => start));
    const costs = this.#ask(options, (all) =>
      batch(
        this.#grid,
        each,
        from.flatMap(() => to),
        all,
      ),
    );
    return from.map((_, row) => costs.subarray(row * to.length, (row + 1) * to.length));
  }

  /** @param {Field} found It becomes the field of the grid as it is now. */
  update(found) {
    found.update(this.#grid);
  }

  /** @param {boolean} learns */
  #look(learns) {
    // There is no start yet to return to.
    const given = queryOf(boardOf(this.#grid), null, null, {
      ...this.#options,
      returnToStart: null,
    });
    call("prepare", [...given, learns]);
    this.#knowledge.weigh(4096 + this.memory);
  }

  /**
   * @template Result
   * @param {Options | undefined} options
   * @param {(all: any) => Result} question
   */
  #ask(options, question) {
    // What it learns holds for any trip, and whichever way the walker faces.
    const isRule = (/** @type {string} */ name) =>
      name !== "facing" && rowOf(name)?.group === "rules";
    const known = options && Object.keys(options).some(isRule) ? null : this.#knowledge;
    const result = question(
      options ? { ...this.#options, ...options, [KNOWLEDGE]: known } : this.#options,
    );
    if (++this.#asked % 16 === 0) this.#knowledge.weigh(4096 + this.memory);
    return result;
  }
}
