// Exact shortest routes on a grid, with rules.
export { GridrouteError, InputError, LimitError, Stopped } from "../../wasm/errors.js";
export { Field, field, reach } from "./field.js";
export { Grid } from "./grid.js";
export { answer, problems } from "./judge.js";
export { Planner } from "./planner.js";
export {
  allBest,
  batch,
  batchRoutes,
  check,
  explain,
  leastCost,
  solve,
  together,
  tradeoff,
} from "./questions.js";
export { RuleFile } from "./rule_file.js";

/**
 * @typedef {import("./built.js").Options} Options
 * @typedef {import("./values.js").Cell} Cell
 * @typedef {import("./values.js").Cells} Cells
 * @typedef {import("./values.js").Route} Route
 * @typedef {import("./questions.js").Plan} Plan
 * @typedef {import("./questions.js").Verdict} Verdict
 */
