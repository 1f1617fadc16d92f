// A grid in the engine, with the recipe for it: how it was made, and the edits since.
import { call, Kept } from "./kept.js";

/** @import { Argument } from "../../wasm/engine.js" */
/** @typedef {{key: unknown, operation: string, given: Argument[]}} Edit One of the same key overwrites it. */

export class Board {
  /** @type {Edit[]} It only grows, or is replaced whole; so a past can share it. */
  #edits;
  #longest = 4096;
  #make;

  /**
   * @param {() => number[]} make
   * @param {Edit[]} edits
   */
  constructor(make, edits = []) {
    this.#make = make;
    this.#edits = edits;
    this.kept = new Kept(() => {
      const made = make();
      for (const { operation, given } of this.#edits) call(operation, [made[0], ...given]);
      return made;
    });
  }

  /** @param {Edit} edit */
  edit(edit) {
    call(edit.operation, [this.kept.address(), ...edit.given]);
    if (this.#edits.push(edit) < this.#longest) return;
    const last = new Map(this.#edits.map((one) => [one.key, one]));
    this.#edits = this.#edits.filter((one) => last.get(one.key) === one);
    this.#longest = Math.max(this.#longest, 2 * this.#edits.length);
  }

  /** @returns {() => Board} What gives the board as it is now, at any later time. */
  past() {
    const [edits, count] = [this.#edits, this.#edits.length];
    return () => new Board(this.#make, edits.slice(0, count));
  }
}
