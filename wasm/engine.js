// Runs the library as WebAssembly, for the npm package and for the playground. See bridge.hpp.
import { GridrouteError, InputError, LimitError, Stopped } from "./errors.js";

/** @typedef {number | boolean | string | ArrayLike<number>} Argument */

const FAILURES = [InputError, LimitError, Stopped, GridrouteError];

export class Engine {
  /** @type {Argument[]} */
  #given = [];
  #next = 0;
  /** @type {unknown[]} */
  #results = [];
  /** @type {Record<string, any>} */
  #exports;
  #places;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const imports = /** @type {Record<string, Function>} */ (this.#imports());
    // The C library asks for files and an environment, and there are none.
    const supplied = new Proxy(imports, { get: (all, name) => all[String(name)] ?? (() => 0) });
    const { exports } = new WebAssembly.Instance(module, new Proxy({}, { get: () => supplied }));
    this.#exports = exports;
    this.#exports._initialize();
    this.#exports.call(-1);
    this.#places = new Map(this.#results.map((name, place) => [name, place]));
  }

  /** @param {WebAssembly.Module} module The functions that wasm-split has taken out. */
  complete(module) {
    new WebAssembly.Instance(module, { primary: this.#exports });
  }

  /**
   * After any error but a GridrouteError the engine is broken.
   * @param {string} operation
   * @param {Argument[]} given
   * @returns {any[]}
   */
  call(operation, given) {
    this.#given = given;
    this.#next = 0;
    this.#results = [];
    const place = this.#places.get(operation);
    const outcome = place === undefined ? this.#exports[operation]() : this.#exports.call(place);
    const results = this.#results;
    this.#given = this.#results = [];
    if (outcome > 0) throw new FAILURES[outcome - 1](String(results.at(-1)));
    return results;
  }

  /** Addresses come as signed numbers. */
  #imports() {
    const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
    const memory = () => this.#exports.memory.buffer;
    const array = () => /** @type {ArrayLike<number>} */ (this.#given[this.#next]);
    const clear = (/** @type {number[]} */ ...addresses) =>
      addresses.forEach((at) => new DataView(memory()).setUint32(at >>> 0, 0));
    return {
      js_number: () => Number(this.#given[this.#next++]),
      js_length: () => {
        const text = this.#given[this.#next];
        if (typeof text === "string") this.#given[this.#next] = encoder.encode(text);
        return array().length;
      },
      js_copy: (/** @type {number} */ to, /** @type {number} */ itemSize) => {
        new (itemSize === 1 ? Uint8Array : Float64Array)(memory(), to >>> 0, array().length).set(
          array(),
        );
        this.#next++;
      },
      js_give_number: (/** @type {number} */ number) => this.#results.push(number),
      js_give_array: (/** @type {number[]} */ ...[from, length, itemSize]) => {
        const kind = itemSize === 1 ? Uint8Array : itemSize === 4 ? Int32Array : Float64Array;
        const view = new kind(memory(), from >>> 0, length);
        this.#results.push(itemSize === 1 ? decoder.decode(view) : view.slice());
      },
      clock_time_get: (/** @type {number[]} */ ...[, , to]) =>
        new DataView(memory()).setBigUint64(
          to >>> 0,
          BigInt(Math.round(performance.now() * 1e6)),
          true,
        ),
      environ_sizes_get: clear,
    };
  }
}
