// The page's side of the worker. One request runs at a time, and only the newest one waits.
import { fromBase64, transformed } from "./bytes.js";

/** @import { Palette, Work } from "./work.js" */

/**
 * @typedef {object} Solved The reply to the task "solve".
 * @property {string} data The player's Data, as JSON.
 * @property {string} outcome
 * @property {string} rules
 * @property {string[]} notes
 * @property {string[][]} key The SVG of each symbol, and its meaning.
 * @property {Palette} palette
 * @property {Record<string, string>} ownRules The flags that a problem's file stands for.
 * @property {string} [answer] The judge's.
 * @property {string} [task]
 * @property {string} [source] The problem file.
 * @property {{id: string, forgotten: string}[]} lessons
 * @property {Wrong} [wrong]
 *
 * @typedef {Pick<Solved, "data" | "key" | "palette" | "source">} Sketch The reply to "sketch".
 *
 * @typedef {object} Wrong A wrong search. If it could not be run, there is only the explanation.
 * @property {string} explanation
 * @property {boolean} differs
 * @property {string} name
 * @property {string[]} outcomes
 * @property {number[] | null} stuck
 * @property {number[] | null} claimed
 * @property {string[][]} [key]
 * @property {string} [data]
 *
 * @typedef {object} Made The reply to "import", "generate", "trap" and "smallest".
 * @property {Partial<Work>} map
 * @property {string[]} [notes]
 * @property {boolean} [keepsFile]
 * @property {string} [shape] That of an imported map.
 * @property {string} [lesson]
 * @property {boolean} [isProved]
 *
 * @typedef {{text: string, walkers: string, isProblem: boolean, legend: string[][]}} Written
 *   The reply to "text".
 * @typedef {{error: string, line?: number}} Refusal The line is that of the problem file.
 * @typedef {{request: object, file?: Uint8Array, settle: (reply: any) => void}} Job
 */

/** A search that has run for so long gives way to a newer request, in milliseconds. */
const PATIENCE = 250;

export class Engine {
  /** @type {Job | null} */
  running = null;
  /** @type {Job | null} */
  waiting = null;
  isSlow = false;
  timer = 0;

  /**
   * @param {{worker: string, wasm: string}} data
   * @param {(isSlow: boolean) => void} onSlow
   */
  static async start({ worker, wasm }, onSlow) {
    const bytes = await transformed(fromBase64(wasm), new DecompressionStream("gzip"));
    const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    return new Engine(script, await WebAssembly.compile(bytes), onSlow);
  }

  /**
   * @param {string} script
   * @param {WebAssembly.Module} module
   * @param {(isSlow: boolean) => void} onSlow
   */
  constructor(script, module, onSlow) {
    this.script = script;
    this.module = module;
    this.onSlow = onSlow;
    this.worker = this.newWorker();
  }

  newWorker() {
    const worker = new Worker(this.script);
    worker.addEventListener("message", ({ data }) => {
      if (worker === this.worker) this.finish(data, data.isBroken === true);
    });
    worker.postMessage(this.module);
    return worker;
  }

  /**
   * @template Reply
   * @param {object} request
   * @param {Uint8Array} [file]
   * @returns {Promise<Reply | Refusal | null>} Null if it was cancelled, or a newer one came.
   */
  ask(request, file) {
    return new Promise((settle) => {
      this.waiting?.settle(null);
      this.waiting = { request, file, settle };
      if (this.running === null) this.next();
      else if (this.isSlow) this.cancel();
    });
  }

  cancel() {
    if (this.running !== null) this.finish(null, true);
  }

  /**
   * @param {unknown} reply
   * @param {boolean} restarts WebAssembly can be stopped in no other way.
   */
  finish(reply, restarts) {
    if (restarts) {
      this.worker.terminate();
      this.worker = this.newWorker();
    }
    clearTimeout(this.timer);
    this.onSlow((this.isSlow = false));
    this.running?.settle(reply);
    this.next();
  }

  next() {
    [this.running, this.waiting] = [this.waiting, null];
    if (this.running === null) return;
    const { request, file } = this.running;
    this.worker.postMessage({ request, file });
    this.timer = setTimeout(() => {
      this.onSlow((this.isSlow = true));
      if (this.waiting !== null) this.cancel();
    }, PATIENCE);
  }
}
