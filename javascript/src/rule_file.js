import { packedRules } from "./built.js";
import { call, complete, Kept } from "./kept.js";
import { refusal } from "./values.js";

/** @type {WeakMap<object, Kept>} */
const declared = /* @__PURE__ */ new WeakMap();

/** A problem file, for the option `rules` or for `answer`. */
export class RuleFile {
  /**
   * @param {string} text In TOML.
   * @param {string} name For messages.
   */
  constructor(text, name = "the file") {
    if (typeof text !== "string") throw refusal("RuleFile", "the text of a file", text);
    declared.set(
      this,
      new Kept(() => {
        complete(packedRules);
        return call("declare", [text, String(name)]);
      }),
    );
    addressOfFile(this);
  }
}

/** @param {any} file Nothing is 0. */
export function addressOfFile(file) {
  if (file === undefined || file === null) return 0;
  const kept = declared.get(file);
  if (kept === undefined) throw refusal("rules", "a new RuleFile(text)", file);
  return kept.address();
}
