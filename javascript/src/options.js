// Options, as the engine's one table describes them.
import { InputError } from "../../wasm/errors.js";
import { call, suggestion } from "./kept.js";
import { cellsOf, choiceOf, isList, refusal, wholeOf } from "./values.js";

/** @import { Argument } from "../../wasm/engine.js" */
/** @typedef {{place: number, type: string, group: string, words: string[], help: string}} Row */

// As in option.hpp.
const TYPES = "flag whole budget choice amount size bytes cell text file";
const GROUPS = "own rules ends way reading limits question";
/** These are about files, the world or threads, or are questions of their own. */
const LEFT_OUT = [
  "threads",
  "tradeoff",
  "allBest",
  "values",
  "format",
  "threshold",
  "layer",
  "unknown",
  "margin",
  "skipLines",
  "skipColumns",
  "heights",
  "closed",
];

/** @type {Map<string, Row> | undefined} */
let table;

/** @param {any[]} listed The results of the operation "options". */
export function tableIn(listed) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (let place = 0; 6 * place < listed.length; place++) {
    const [name, type, group, isOffered, value, help] = listed.slice(6 * place);
    const words = name === "coordinates" ? ["rows", "xy"] : value.split("|");
    if (isOffered && !LEFT_OUT.includes(name))
      rows.set(name, {
        place,
        type: TYPES.split(" ")[type],
        group: GROUPS.split(" ")[group],
        words,
        help,
      });
  }
  return rows;
}

/** @param {string} name */
export function rowOf(name) {
  return (table ??= tableIn(call("options", []))).get(name);
}

/**
 * @param {Argument[]} given
 * @param {number[]} numbers Rows and columns.
 */
export function addCells(given, numbers) {
  given.push(numbers.length / 2);
  for (const number of numbers) given.push(number);
}

/**
 * @param {Argument[]} given
 * @param {string} name
 * @param {any} value
 * @param {boolean} isXy
 */
export function addOption(given, name, value, isXy) {
  const { place, type, group, words } = /** @type {Row} */ (rowOf(name));
  if (type === "flag") {
    if (typeof value !== "boolean") throw refusal(name, "true or false", value);
    // False counts only for a rule, which a file may have set.
    if (value || group === "rules") given.push(place, true, value);
  } else if (type === "choice") {
    given.push(place, true, choiceOf(name, value, words));
  } else if (type === "cell") {
    const numbers = cellsOf(name, value, isXy);
    if (numbers.length === 0 && group === "ends") throw refusal(name, "at least one cell", value);
    given.push(place);
    addCells(given, numbers);
  } else if (name === "set" || name === "legend") {
    if (value.constructor !== Object)
      throw refusal(name, `an object such as { ${name === "set" ? "K: 3" : 'key: "a"'} }`, value);
    for (const [key, part] of Object.entries(value)) given.push(place, false, `${key}=${part}`);
  } else if (name === "holding" && isList(value)) {
    const bits = Array.from(value, (key) => 1 << wholeOf(name, key, 0, 31));
    given.push(place, true, bits.reduce((all, bit) => all | bit, 0) >>> 0);
  } else if (type === "size" && Array.isArray(value)) {
    given.push(place, false, value.join("x"));
  } else if (typeof value !== "number" && typeof value !== "string") {
    throw refusal(name, type === "text" ? "a text" : "a number", value);
  } else if (
    value !== Infinity ||
    !(group === "limits" || name.startsWith("max")) ||
    type === "budget"
  ) {
    given.push(place, false, type === "budget" && value === Infinity ? "unlimited" : String(value));
  }
}

/**
 * The caller sees to `rules`, `reserved` and `coordinates`, and ends the list with -1.
 * @param {Argument[]} given
 * @param {any} options
 * @param {string[]} taken The names that the call takes, and groups as in "all rules".
 */
export function addOptions(given, options, taken) {
  if (typeof options !== "object" || options === null || isList(options))
    throw refusal("options", "an object", options);
  const takes = (/** @type {string} */ name) =>
    taken.includes(name) || taken.includes(`all ${rowOf(name)?.group}`);
  for (const name in options) {
    const value = options[name];
    if (value === undefined || value === null) continue;
    if (!takes(name)) {
      const advice = rowOf(name)
        ? " here"
        : suggestion(name, [...(table?.keys() ?? [])].filter(takes));
      throw new InputError(`there is no option ${name}${advice}`);
    }
    if (name === "coordinates") choiceOf(name, value, ["rows", "xy"]);
    else if (name !== "rules" && name !== "reserved")
      addOption(given, name, value, options.coordinates === "xy");
  }
}
