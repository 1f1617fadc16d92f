/** The base of gridroute's errors. "No route" is a result, and never an error. */
export class GridrouteError extends Error {
  name = "GridrouteError";
}

/** A malformed map, or a query that makes no sense. */
export class InputError extends GridrouteError {
  name = "InputError";
}

/** The request is sound, but passes a stated limit such as `maxMemory`. */
export class LimitError extends GridrouteError {
  name = "LimitError";
}

/** `timeout` or `maxExplored` ended a search before it knew whether there is a route. */
export class Stopped extends GridrouteError {
  name = "Stopped";
}
