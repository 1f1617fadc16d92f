// The judge problems. A bundler leaves them out unless these functions are used.
import { InputError } from "../../wasm/errors.js";
import { packedJudge, problemFiles } from "./built.js";
import { call, complete, suggestion } from "./kept.js";
import { addOptions } from "./options.js";
import { addressOfFile, RuleFile } from "./rule_file.js";
import { refusal } from "./values.js";

/** @import { Argument } from "../../wasm/engine.js" */

/** @type {Record<string, RuleFile>} */
const opened = {};

/** The ids of the built-in judge problems. */
export function problems() {
  return Object.keys(problemFiles);
}

/**
 * What the judge of a problem expects for an input: a line for each case.
 * @param {string | RuleFile} problem
 * @param {string | Uint8Array} input
 * @param {{maxMemory?: number | string, maxExplored?: number, timeout?: number}} [limits]
 */
export function answer(problem, input, limits = {}) {
  if (typeof input !== "string" && !(input instanceof Uint8Array))
    throw refusal("input", "a text", input);
  if (!(problem instanceof RuleFile)) {
    const id = String(problem);
    if (!Object.hasOwn(problemFiles, id))
      throw new InputError(
        `unknown problem '${id}'${suggestion(id, problems()) || "; problems() lists them"}`,
      );
    problem = opened[id] ??= new RuleFile(problemFiles[id], id);
  }
  /** @type {Argument[]} */
  const options = [];
  addOptions(options, limits, ["all limits"]);
  complete(packedJudge);
  return call("answer", [addressOfFile(problem), ...options, -1, input]).join("\n");
}
