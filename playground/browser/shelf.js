// The works that the browser keeps. Each has a key of its own, so that none takes another's place.
import { isWork } from "./work.js";

/** @import { Work } from "./work.js" */

/**
 * @typedef {{key: string, work: Work, savedAt: number}} Saved
 *
 * @typedef {object} Place Where the edits of one work go.
 * @property {string} key
 * @property {string} content What this tab last read or wrote there, or else how the work began.
 * @property {boolean} isOwn The user made or changed it. An untouched example or link is not saved.
 * @property {number} savedAt
 */

/** The start of every key. The first version of the page kept its one work under just this. */
const KEY_PREFIX = "gridroute-playground-v1";
/** In the tab's own storage: the key of the work that it shows, or that work if it has none. */
const TAB_KEY = "gridroute-playground-tab";

const newKey = () => `${KEY_PREFIX}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/**
 * All but the way in which it is shown.
 * @param {Work} work
 */
function substanceOf(work) {
  return JSON.stringify([
    work.problem,
    work.source,
    work.rows,
    work.numbers,
    work.exact,
    work.floors,
    work.ends,
    work.via,
    work.file,
    work.flags,
    work.lists ?? [],
  ]);
}

/**
 * Undefined if the storage is full, damaged, or closed to this page.
 * @template Result
 * @param {() => Result} use
 */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {Saved | undefined}
 */
function savedUnder(key) {
  const { savedAt, ...work } = tryStorage(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? {};
  return isWork(work) ? { key, work, savedAt: Number(savedAt) || 0 } : undefined;
}

export class Shelf {
  /** @type {Place[]} A work names its own by `place`, which edits and undo carry along. */
  places = [];

  /**
   * The work as one that is apart from all before it.
   * @param {Work} work
   * @param {boolean} isOwn
   * @returns {Work}
   */
  begin(work, isOwn, key = newKey(), savedAt = 0) {
    const place = this.places.push({ key, content: substanceOf(work), isOwn, savedAt }) - 1;
    return { ...work, place };
  }

  /** @param {Saved} saved */
  take({ work, key, savedAt }) {
    return this.begin(work, true, key, savedAt);
  }

  /** @returns {Saved[]} The latest first. */
  list() {
    return (tryStorage(() => Object.keys(localStorage)) ?? [])
      .flatMap((key) => (key.startsWith(KEY_PREFIX) && savedUnder(key)) || [])
      .sort((one, other) => other.savedAt - one.savedAt);
  }

  /**
   * What this tab showed before a reload, or else the latest work.
   * @param {Work} example For a first visit.
   */
  resume(example) {
    const shown = tryStorage(() => JSON.parse(sessionStorage.getItem(TAB_KEY) ?? ""));
    if (isWork(shown)) return this.begin(shown, false);
    const saved = (typeof shown === "string" && savedUnder(shown)) || this.list()[0];
    const work = saved ? this.take(saved) : this.begin(example, false);
    this.keepForTab(saved?.key ?? work);
    return work;
  }

  /** @param {Work} work */
  placeOf(work) {
    return this.places[Number(work.place)];
  }

  /**
   * Whether another tab has changed or deleted what this one saved of the work.
   * @param {Work} work
   */
  isDisplaced(work) {
    const { key, content, isOwn } = this.placeOf(work);
    const saved = savedUnder(key);
    return isOwn && (saved === undefined || substanceOf(saved.work) !== content);
  }

  /**
   * False if the work is the user's own, and the browser has no room for it or keeps nothing.
   * @param {Work} work
   * @param {boolean} isTouched It becomes the latest.
   */
  keep(work, isTouched) {
    const [place, content] = [this.placeOf(work), substanceOf(work)];
    place.isOwn ||= content !== place.content;
    if (!place.isOwn) {
      this.keepForTab(work);
      return true;
    }
    // What would not open again must not replace what does.
    if (!isWork(work)) return false;
    if (this.isDisplaced(work)) place.key = newKey();
    if (isTouched) place.savedAt = Date.now();
    const json = JSON.stringify({ ...work, place: undefined, savedAt: place.savedAt });
    if (!tryStorage(() => (localStorage.setItem(place.key, json), true))) return false;
    place.content = content;
    this.keepForTab(place.key);
    return true;
  }

  /** @param {Work | string} shown */
  keepForTab(shown) {
    tryStorage(() => {
      sessionStorage.removeItem(TAB_KEY);
      sessionStorage.setItem(TAB_KEY, JSON.stringify(shown));
    });
  }

  /** @param {Saved} saved */
  discard({ key }) {
    localStorage.removeItem(key);
  }
}
