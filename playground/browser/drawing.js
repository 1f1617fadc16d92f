// Painting cells and dragging marks, by pointer or by keys.
import { byId, clamp, make } from "../../src/pictures/page/browser/dom.js";
import { hasMark, painted, withMarkMoved, withoutMark } from "./work.js";

/** @import { Cell } from "../../src/pictures/page/browser/model.js" */
/** @import { Player } from "../../src/pictures/page/browser/player.js" */
/** @import { Timeline } from "./keeping.js" */
/** @import { Brush, Palette, Work } from "./work.js" */

/** @type {Brush} */
const HAND = { cell: "", kind: "pan" };
/** @type {Brush} */
const WAYPOINT = { cell: "", kind: "waypoint" };
/** @type {Record<string, string | undefined>} */
const SIGNS = { up: "↑", down: "↓", left: "←", right: "→", pan: "✥", waypoint: "1" };
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Brush} brush
 * @param {Brush[]} all
 */
function brushButton(brush, all) {
  const { kind, cell, number } = brush;
  const sign = String(number ?? cell);
  const isAlone = all.filter((other) => other.kind === kind).length === 1;
  const isBare = isAlone && ["open", "wall", "solid"].includes(kind);
  const chip = make("span", SIGNS[kind] ?? (isBare ? "" : sign));
  chip.className = `chip ${kind}`;
  const isFirst = all.find((other) => other.kind === kind) === brush;
  const isArrow = ["down", "left", "right"].includes(kind);
  const word = kind === "up" ? "one way" : kind;
  const button = make("button", chip, isFirst && !isArrow ? word : "");
  button.type = "button";
  button.title = button.ariaLabel = isAlone ? kind : `${kind} ${sign}`;
  return button;
}

export class Drawing {
  /** @type {Palette} */
  palette = { brushes: [], marks: "", ends: ["", ""], floor: ".", numbers: [] };
  brush = HAND;
  /** @type {{origin: Work, first: Cell, last: Cell, brush: Brush | null, isMarked: boolean} | null} */
  stroke = null;
  shown = "";

  /**
   * @param {Timeline} timeline
   * @param {() => void} onChange
   */
  constructor(timeline, onChange) {
    this.timeline = timeline;
    this.onChange = onChange;
  }

  /** @param {Palette} palette */
  offer(palette) {
    this.palette = palette;
    const { file } = this.timeline.work;
    const brushes = [...(file ? [] : palette.brushes), WAYPOINT, HAND];
    if (this.shown === JSON.stringify(brushes)) return;
    this.shown = JSON.stringify(brushes);
    const buttons = brushes.map((brush) => brushButton(brush, brushes));
    const choose = (/** @type {Brush} */ brush) => {
      this.brush = brush;
      buttons.forEach((button, at) => (button.ariaPressed = String(brushes[at] === brush)));
      document.body.classList.toggle("draws", brush !== HAND);
    };
    buttons.forEach((button, at) => button.addEventListener("click", () => choose(brushes[at])));
    byId("brushes", HTMLElement).replaceChildren(...buttons);
    byId("more-brushes", HTMLElement).textContent = `All ${brushes.length}`;
    const usual = brushes.find(({ kind }) => kind === "wall" || kind === "solid");
    const ground = brushes.filter(({ cell }) => !palette.marks.includes(cell));
    choose(usual ?? ground.at(-1) ?? HAND);
  }

  /** @param {Work} work */
  change(work) {
    if (this.stroke === null || work === this.timeline.work) return;
    if (!this.stroke.isMarked) this.timeline.mark();
    this.stroke.isMarked = true;
    this.timeline.work = work;
    this.onChange();
  }

  /** @param {Cell} cell */
  press(cell, isFinger = false) {
    const { palette } = this;
    const { work } = this.timeline;
    const drags = hasMark(work, palette, cell);
    // A finger cannot point without pressing, and the other views are there to be read.
    if (!drags && (this.brush === HAND || (isFinger && work.view !== "route"))) return false;
    // A stroke that starts on its own kind of cell rubs it out.
    const rubs = this.brush !== WAYPOINT && painted(work, palette, cell, this.brush) === work;
    const floor = palette.brushes.find((brush) => brush.cell === palette.floor);
    const brush = drags ? null : rubs && floor ? floor : this.brush;
    this.stroke = { origin: work, first: cell, last: cell, brush, isMarked: false };
    if (brush !== null) this.change(painted(work, palette, cell, brush));
    return true;
  }

  /** @param {Cell} cell */
  drag(cell) {
    const { stroke, palette } = this;
    if (stroke === null) return;
    const { origin, first, last, brush } = stroke;
    const steps = Math.max(Math.abs(cell.row - last.row), Math.abs(cell.col - last.col));
    stroke.last = cell;
    if (steps === 0 || brush === WAYPOINT || (brush && palette.marks.includes(brush.cell))) return;
    let { work } = this.timeline;
    if (brush === null) work = withMarkMoved(origin, palette, first, cell) ?? work;
    // A quick hand skips cells.
    for (let step = 1; brush !== null && step <= steps; step++) {
      const between = (/** @type {"row" | "col"} */ axis) =>
        Math.round(last[axis] + ((cell[axis] - last[axis]) * step) / steps);
      work = painted(work, palette, { row: between("row"), col: between("col") }, brush);
    }
    this.change(work);
  }

  /** @param {boolean} isKept */
  lift(isKept) {
    const { stroke } = this;
    const isTap = stroke?.brush === null && !stroke.isMarked;
    if (isKept && isTap && this.brush.cell === this.palette.floor)
      this.change(withoutMark(this.timeline.work, this.palette, stroke.first));
    this.stroke = null;
    if (isKept || !stroke?.isMarked) return;
    this.timeline.abandon();
    this.onChange();
  }

  /**
   * The arrows move a cursor, and with Shift paint on the way. Space paints, or lifts a mark and
   * puts it down.
   * @param {KeyboardEvent} event
   * @param {Player} player
   */
  onKey(event, player) {
    const { camera } = player;
    const { row, col } = player.cursor ?? { row: 0, col: 0 };
    const [down, right] = ARROWS[event.key] ?? [0, 0];
    const cell = {
      row: clamp(row + down, 0, camera.map.rows - 1),
      col: clamp(col + right, 0, camera.map.cols - 1),
    };
    const holdsMark = this.stroke?.brush === null;
    if (event.key in ARROWS) {
      if (event.shiftKey && this.stroke === null) this.press({ row, col });
      if (event.shiftKey || holdsMark) this.drag(cell);
      else this.lift(true);
    } else if (event.key === " " || event.key === "Enter") {
      this.lift(true);
      if (!holdsMark && this.press(cell) && this.stroke?.brush !== null) this.lift(true);
    } else if (event.key === "Escape") {
      this.lift(!holdsMark);
    } else {
      return;
    }
    event.preventDefault();
    player.cursor = cell;
    camera.follow(player.shownSlots[0].canvas, cell);
    player.point(null);
    byId("cursor", HTMLElement).textContent = `Cell ${cell.row},${cell.col}`;
  }
}
