// Usage: call.cjs SOURCE FUNCTION. Calls it with an argument for each line of standard input.
const fs = require("node:fs");
const path = require("node:path");
const { createRequire } = require("node:module");

/** @typedef {{element: any, priority: any}} Entry */

// LeetCode supplies the queues of datastructures-js. In their older form, priorities are given
// apart, and come back beside the elements.
class Heap {
  /** @type {Entry[]} */
  #entries = [];

  /**
   * @param {number} sign 1 for the least priority first, -1 for the greatest, 0 for a comparison.
   * @param {any} order A function, or an object that has one as `priority` or `compare`.
   */
  constructor(sign, order) {
    const priority = typeof order === "function" ? order : order?.priority;
    const compare = sign === 0 && typeof order === "function" ? order : order?.compare;
    /** @type {(element: any) => any} */
    this.priorityOf = compare ? () => 0 : (priority ?? ((element) => element));
    this.showsPriority = Boolean(order?.priority);
    /** @type {(a: Entry, b: Entry) => boolean} */
    this.before = compare
      ? (a, b) => compare(a.element, b.element) < 0
      : (a, b) => (sign > 0 ? a.priority < b.priority : a.priority > b.priority);
  }

  /** @param {Entry | undefined} entry */
  #shown(entry) {
    return entry === undefined ? null : this.showsPriority ? entry : entry.element;
  }

  /** @type {(element: any, priority?: any) => Heap} */
  enqueue(element, priority) {
    this.showsPriority ||= priority !== undefined;
    const entry = { element, priority: priority ?? this.priorityOf(element) };
    const entries = this.#entries;
    let at = entries.length;
    for (; at > 0 && this.before(entry, entries[(at - 1) >> 1]); at = (at - 1) >> 1) {
      entries[at] = entries[(at - 1) >> 1];
    }
    entries[at] = entry;
    return this;
  }

  dequeue() {
    const entries = this.#entries;
    const [first, last] = [entries[0], entries.pop()];
    if (last === undefined) return null;
    let at = 0;
    for (let child = 1; child < entries.length; at = child, child = 2 * at + 1) {
      if (child + 1 < entries.length && this.before(entries[child + 1], entries[child])) child++;
      if (!this.before(entries[child], last)) break;
      entries[at] = entries[child];
    }
    if (entries.length > 0) entries[at] = last;
    return this.#shown(first);
  }

  push = this.enqueue;
  pop = this.dequeue;
  front = () => this.#shown(this.#entries[0]);
  size = () => this.#entries.length;
  isEmpty = () => this.#entries.length === 0;
}

class Deque {
  #items = new Map();
  #first = 0;

  /** @param {unknown[]} items */
  constructor(items = []) {
    items.forEach(this.pushBack);
  }

  /** @param {number} index */
  #take(index) {
    const item = this.#items.get(index) ?? null;
    this.#items.delete(index);
    return item;
  }

  pushBack = (/** @type {unknown} */ item) => (
    this.#items.set(this.#first + this.size(), item),
    this
  );
  pushFront = (/** @type {unknown} */ item) => (this.#items.set(--this.#first, item), this);
  popBack = () => this.#take(this.#first + this.size() - 1);
  popFront = () => this.#take(this.#first++);
  front = () => this.#items.get(this.#first) ?? null;
  back = () => this.#items.get(this.#first + this.size() - 1) ?? null;
  size = () => this.#items.size;
  isEmpty = () => this.size() === 0;
  enqueue = this.pushBack;
  push = this.pushBack;
  dequeue = this.popFront;
  pop = this.popFront;
}

const [file, name] = process.argv.slice(2);
const source = fs.readFileSync(file, "utf8");
const requireBeside = createRequire(path.resolve(file));
const heapOf = (/** @type {number} */ sign) => Heap.bind(null, sign);
Object.assign(globalThis, {
  PriorityQueue: heapOf(0),
  MinPriorityQueue: heapOf(1),
  MaxPriorityQueue: heapOf(-1),
  Queue: Deque,
  Deque,
});
if (/(?<![\w$.])_\.[a-z]\w+\(/.test(source))
  Object.assign(globalThis, { _: requireBeside("lodash") });

const found = `\nreturn typeof ${name} === "function" ? ${name} : null;`;
const solve = new Function("require", "module", "exports", source + found)(requireBeside, {}, {});
if (solve === null) {
  console.error(`${file} has no function ${name}`);
  process.exit(127);
}
const lines = fs.readFileSync(0, "utf8").trim().split("\n");
const result = solve(...lines.map((line) => JSON.parse(line)));
console.log(`\ngridroute-result: ${Array.isArray(result) ? JSON.stringify(result) : result}`);
