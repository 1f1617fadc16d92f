// Where the work is kept: in its own history, and in links.
import { fromBase64, toBase64, transformed } from "./bytes.js";
import { isWork } from "./work.js";

/** @import { Work } from "./work.js" */

const VERSION = "v1";
const MOST_UNDONE = 200;

export class Timeline {
  /** @type {Work[]} */
  past = [];
  /** @type {Work[]} */
  future = [];
  /** @type {Work[]} The future that the latest mark has ended. */
  dropped = [];
  /** @type {unknown} */
  typedIn = null;

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
  }

  /**
   * Makes the work as it is now one that undo comes back to.
   * @param {unknown} typedIn A control, all of whose changes in a row are one step.
   */
  mark(typedIn = null) {
    if (typedIn !== null && typedIn === this.typedIn) return;
    this.typedIn = typedIn;
    this.past = [...this.past.slice(-MOST_UNDONE), this.work];
    [this.dropped, this.future] = [this.future, []];
  }

  /** Takes back the latest mark, and all since. */
  abandon() {
    this.work = this.past.pop() ?? this.work;
    this.future = this.dropped;
  }

  /** @param {"undo" | "redo"} step It changes neither the view nor, within a work, the lesson. */
  travel(step) {
    const [from, to] = step === "undo" ? [this.past, this.future] : [this.future, this.past];
    const { view, lesson, place } = this.work;
    const other = from.pop();
    this.typedIn = null;
    if (other === undefined) return;
    to.push(this.work);
    this.work = { ...other, view, lesson: other.place === place ? lesson : other.lesson };
  }
}

/**
 * The part of an address from its #: the version, and the work as JSON in zlib's format, whose
 * checksum shows damage.
 * @param {Work} work
 */
export async function linkTo(work) {
  const json = new TextEncoder().encode(JSON.stringify({ ...work, place: undefined }));
  return `#${VERSION}=${toBase64(await transformed(json, new CompressionStream("deflate")))}`;
}

/**
 * @param {string} hash
 * @returns {Promise<Work | string>} The work, or why there is none.
 */
export async function workIn(hash) {
  const [, version, packed] = /^#(v\d+)=(.*)$/.exec(hash) ?? [];
  if (version !== undefined && version !== VERSION) return "This link is from a later playground.";
  try {
    const json = await transformed(fromBase64(packed), new DecompressionStream("deflate"));
    const work = JSON.parse(new TextDecoder().decode(json));
    if (isWork(work)) return work;
  } catch {
    // Whatever is wrong with it, the advice is the same.
  }
  return "This link is damaged; perhaps only a part of it was copied.";
}
