// The engine, and the objects in its memory. Those are only a cache: each has a recipe, so the
// oldest can be freed at any time. A finaliser would not do, as none runs during a long loop.
import { decompress } from "fzstd";
import { Engine } from "../../wasm/engine.js";
import { GridrouteError, LimitError } from "../../wasm/errors.js";
import { packedEngine } from "./built.js";

/** @import { Argument } from "../../wasm/engine.js" */

const MOST_BYTES = 256 << 20;
/** More than one call uses, so that none frees its own arguments. */
const ALWAYS_KEPT = 8;

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Engine | undefined} */
let engine;

/** @typedef {{address: number, bytes: number}} Slot The address is 0 once it has been freed. */
/** @type {Set<Slot>} The least recently used first. They do not keep their owners alive. */
const slots = new Set();
let bytesHeld = 0;

/** @param {string} packed */
function unpacked(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(/** @type {Uint8Array<ArrayBuffer>} */ (decompress(bytes)));
}

const running = () => (engine ??= new Engine((module ??= unpacked(packedEngine))));

/** @type {Set<string>} */
const completions = new Set();

/** @param {string} packed A part of the engine that was split off, so that a bundle may lack it. */
export function complete(packed) {
  if (!completions.has(packed)) running().complete(unpacked(packed));
  completions.add(packed);
}

/**
 * @param {string} operation
 * @param {Argument[]} given
 */
export function call(operation, given) {
  const callee = running();
  try {
    return callee.call(operation, given);
  } catch (error) {
    if (error instanceof GridrouteError) throw error;
    for (const slot of slots) slot.address = 0;
    slots.clear();
    completions.clear();
    [engine, bytesHeld] = [undefined, 0];
    throw new LimitError("the engine ran out of memory or of stack", { cause: error });
  }
}

/** @param {Slot} slot */
function free(slot) {
  if (!slots.delete(slot)) return;
  call("free", [slot.address]);
  bytesHeld -= slot.bytes;
  slot.address = 0;
}

export class Kept {
  /** @type {Slot} */
  #slot = { address: 0, bytes: 0 };
  #make;

  /** @param {() => number[]} make Returns the address of a new object, and its bytes. */
  constructor(make) {
    this.#make = make;
  }

  /** Good until a few other objects have been used. */
  address() {
    const slot = this.#slot;
    if (slot.address === 0) {
      const [address, bytes] = this.#make();
      Object.assign(slot, { address, bytes: 0 });
      slots.add(slot);
      this.weigh(bytes);
    }
    slots.delete(slot);
    slots.add(slot);
    return slot.address;
  }

  /** @param {number} bytes What the object holds now. */
  weigh(bytes) {
    bytesHeld += bytes - this.#slot.bytes;
    this.#slot.bytes = bytes;
    for (const oldest of bytesHeld > MOST_BYTES ? slots : []) {
      if (bytesHeld <= MOST_BYTES * 0.9 || slots.size <= ALWAYS_KEPT) break;
      free(oldest);
    }
  }

  free() {
    free(this.#slot);
  }
}

/**
 * @param {string} word
 * @param {string[]} known
 * @returns {string} "; did you mean …?", or nothing.
 */
export function suggestion(word, known) {
  return call("suggest", [word, known.length, ...known])[0];
}
