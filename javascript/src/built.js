// pack.js puts what it has built in place of this module, and the options' own types.

/** @typedef {Record<string, any>} Options */

/** The engine, and its parts for rule files and for `answer`: in Zstandard, and then base64. */
export const packedEngine = "";
export const packedRules = "";
export const packedJudge = "";

/** @type {Record<string, string>} The text of each judge problem, by its id. */
export const problemFiles = {};
