// The boxes for the map's size and for its ends.
import { byId } from "../../src/pictures/page/browser/dom.js";
import { say } from "./screen.js";
import { endOf, resized, withEndOn } from "./work.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Work } from "./work.js" */

export const LONGEST_SIDE = 1000;

export class MapControls {
  sides = ["height", "width"].map((id) => byId(id, HTMLInputElement));
  ends = ["start", "goal"].map((id) => byId(id, HTMLInputElement));
  /** @type {Set<HTMLInputElement>} Those with typing that has not been entered yet. */
  typed = new Set();
  size = { rows: 1, cols: 1 };

  /**
   * @param {Drawing} drawing
   * @param {(work: Work) => void} change
   * @param {() => void} reset
   */
  constructor(drawing, change, reset) {
    this.drawing = drawing;
    for (const box of [...this.sides, ...this.ends]) {
      box.addEventListener("input", () => this.typed.add(box));
      box.addEventListener("blur", () => this.typed.delete(box));
      box.addEventListener("change", () => {
        this.typed.delete(box);
        const result = this.sides.includes(box) ? this.resize(box) : this.moveEnd(box);
        say(typeof result === "string" ? result : "");
        typeof result === "string" ? reset() : change(result);
      });
    }
  }

  /**
   * @param {Work} work
   * @param {{rows: number, cols: number}} size That of the map on the screen.
   */
  show(work, size) {
    const { palette } = this.drawing;
    const write = (/** @type {HTMLInputElement} */ box, /** @type {unknown} */ value) => {
      if (!this.typed.has(box) && box.value !== String(value)) box.value = String(value);
    };
    this.size = size;
    write(this.sides[0], work.file ? size.rows : work.rows.length / work.floors);
    write(this.sides[1], work.rows[0]?.length ?? size.cols);
    for (const box of this.sides) box.disabled = work.file !== null || work.floors > 1;
    this.ends.forEach((box, end) => {
      const cell = endOf(work, palette, end);
      write(box, cell ? `${cell.row},${cell.col}` : "");
      box.disabled = cell === null && !palette.isFree;
    });
  }

  /**
   * @param {HTMLInputElement} changed
   * @returns {Work | string} The new work, or why there is none.
   */
  resize(changed) {
    const { palette, timeline } = this.drawing;
    const [height, width] = this.sides.map(
      (box) => (palette.isSquare ? changed : box).valueAsNumber,
    );
    const fits = [height, width].every(
      (cells) => Number.isInteger(cells) && cells >= 1 && cells <= LONGEST_SIDE,
    );
    return fits
      ? resized(timeline.work, palette, height, width)
      : `A side has 1 to ${LONGEST_SIDE} cells here.`;
  }

  /** @param {HTMLInputElement} box */
  moveEnd(box) {
    const { palette, timeline } = this.drawing;
    const [row, col] = (/^[([\s]*(\d+)[\s,;]+(\d+)[)\]\s]*$/.exec(box.value) ?? [])
      .slice(1)
      .map(Number);
    const { rows, cols } = this.size;
    if (!(row < rows && col < cols))
      return `A cell is row,column: from 0,0 to ${rows - 1},${cols - 1}.`;
    return (
      withEndOn(timeline.work, palette, this.ends.indexOf(box), { row, col }) ??
      `The ${box.id} cannot stand on ${row},${col}.`
    );
  }
}
