// Draws the route and its walker, as route_line.cpp does for the still pictures.
import { clamp } from "./dom.js";
import { Painter } from "./painter.js";
import { drawText, traceArrowhead, traceLine } from "./symbols.js";

/** @import { Cell, Point } from "./model.js" */

/** Cells of at least this many pixels have room for bends and arrows. */
const ROOMY_CELL = 10;

export class RoutePainter extends Painter {
  ink = "route";
  lineWidth = Math.max(
    this.model.steps > 4000 ? 1.5 : 2.6,
    Math.min(this.lens.cell * 0.15, 4.5),
    this.lens.cell * 0.1,
  );
  /** The distance between lanes, in cells. */
  lane = Math.max(0.3, (this.lineWidth * 1.6) / this.lens.cell);

  /**
   * The route's lines between two steps, in pixels, without points that the eye could not tell apart.
   * @param {number} from
   * @param {number} to
   */
  linesBetween(from, to) {
    const { model } = this;
    const { runs } = model.data;
    /** @type {Point[]} */
    let line = [];
    const lines = [line];
    for (let index = model.runAt(from); index < runs.length && runs[index][0] < to; index++) {
      const run = runs[index];
      const [first, last] = [Math.max(from, run[0]), Math.min(to, run[1])];
      const edge = run[0] + 0.5;
      if (model.wraps(run) && first <= edge && edge < last) {
        const [before, leaves, comesBack, after] = [first, edge, edge + 1e-6, last].map((step) =>
          this.toPixels(model.pointOn(run, step, this.lane)),
        );
        line.push(...(line.length === 0 && first < edge ? [before] : []), leaves);
        lines.push((line = [comesBack, after]));
        continue;
      }
      const pieces = model.isJump(run) ? 8 : 1;
      for (let piece = 0; piece <= pieces && first < last; piece++) {
        const point = this.toPixels(
          model.pointOn(run, first + ((last - first) * piece) / pieces, this.lane),
        );
        const before = line.at(-1);
        if (!before || Math.hypot(point.x - before.x, point.y - before.y) > 0.5) line.push(point);
      }
    }
    return lines;
  }

  /**
   * @param {number} step
   * @returns {Point}
   */
  pixelAt(step) {
    const { model } = this;
    if (model.data.runs.length === 0) return this.centreOf(model.cellAt(0));
    return this.toPixels(model.pointOn(model.data.runs[model.runAt(step)], step, this.lane));
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {"bold" | "plain" | "faint"} style Only a bold line has arrows.
   */
  route(from, to, style) {
    const { context, lens, lineWidth } = this;
    context.beginPath();
    for (const line of this.linesBetween(from, to))
      traceLine(context, line, lens.cell >= ROOMY_CELL ? lens.cell * 0.28 : 0);
    if (style === "bold") {
      context.lineWidth = lineWidth + clamp(lineWidth, 1.5, 3.5);
      context.strokeStyle = this.theme.colour("floor");
      context.stroke();
    }
    context.lineWidth = lineWidth;
    context.strokeStyle = this.theme.colour(this.ink) + (style === "faint" ? "44" : "");
    context.stroke();
    this.dashJumps(from, to);
    if (style === "bold" && lens.cell >= ROOMY_CELL) this.arrows(from, to);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  dashJumps(from, to) {
    const { context, model, lineWidth } = this;
    context.save();
    context.beginPath();
    for (const [first, last] of model.jumps) {
      if (first < to && last > from) {
        traceLine(
          context,
          this.linesBetween(Math.max(from, first + 0.15), Math.min(to, last - 0.1))[0],
          0,
        );
      }
    }
    context.setLineDash([lineWidth * 0.8, lineWidth * 2]);
    context.lineCap = "butt";
    context.lineWidth = lineWidth + 1;
    context.strokeStyle = this.theme.colour("floor");
    context.stroke();
    context.restore();
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  arrows(from, to) {
    const { context, model } = this;
    const interval = this.lens.cell >= 30 ? 1 : this.lens.cell >= 18 ? 2 : 4;
    context.beginPath();
    for (let step = from + (interval >> 1); step + 0.6 <= to; step += interval) {
      const { row, col } = model.cellAt(step);
      const inView =
        row >= this.firstRow - 1 &&
        row <= this.endRow &&
        col >= this.firstCol - 1 &&
        col <= this.endCol;
      const waits = row === model.rowAt[step + 1] && col === model.colAt[step + 1];
      if (inView && !waits) {
        const middle = step + (model.wraps(model.data.runs[model.runAt(step + 0.5)]) ? 0.4 : 0.5);
        traceArrowhead(
          context,
          this.pixelAt(middle - 0.05),
          this.pixelAt(middle + 0.05),
          Math.max(8, this.lineWidth * 2.5),
        );
      }
    }
    context.fillStyle = this.theme.colour(this.ink);
    context.fill();
  }

  /**
   * That of a wide walker.
   * @param {number} step
   */
  body(step) {
    const { model } = this;
    const { runs, overlay } = model.data;
    const corner =
      runs.length > 0
        ? this.toPixels(model.pointOn(runs[model.runAt(step)], step, 0))
        : this.pixelAt(0);
    this.rectangle(corner, overlay.body, this.ink);
  }

  /**
   * @param {Point} corner The centre of its top left cell.
   * @param {number[]} size Rows and columns.
   * @param {string} ink
   */
  rectangle({ x, y }, [rows, cols], ink) {
    const { context } = this;
    const { cell } = this.lens;
    if (rows * cols === 1) return;
    context.beginPath();
    context.rect(x - cell * 0.4, y - cell * 0.4, cell * (cols - 0.2), cell * (rows - 0.2));
    context.fillStyle = `${this.theme.colour(ink)}40`;
    context.fill();
    context.lineWidth = Math.max(2, cell * 0.07);
    context.strokeStyle = this.theme.colour("text");
    context.stroke();
  }

  /** @param {number} position Of the slider. */
  closedCells(position) {
    const { context } = this;
    context.beginPath();
    for (const cell of this.model.clock?.closedAt(position) ?? [])
      this.traceCell(context, cell, Math.max(3, this.lens.cell));
    context.fillStyle = this.theme.colour("blocked");
    context.fill();
  }

  /** @param {number} position Of the slider. */
  others(position) {
    const { clock } = this.model;
    const radius = Math.max(4, this.lens.cell * 0.36);
    clock?.moving.walkers.forEach((walker) => {
      const centre = this.toPixels(clock.pointOf(walker, position));
      this.rectangle(centre, walker.body, walker.ink);
      this.disc(centre, radius + 1.5, this.theme.colour("text"));
      this.disc(centre, radius, this.theme.colour(walker.ink));
      if (radius >= 7)
        drawText(this.context, walker.label, centre, radius, this.theme.colour("paper"), "bold");
    });
  }

  /** @param {Cell} cell Where a wrong search is stuck. */
  ring(cell) {
    const { x, y } = this.centreOf(cell);
    this.context.beginPath();
    this.context.arc(x, y, Math.max(8, this.lens.cell * 0.44), 0, 2 * Math.PI);
    this.context.lineWidth = this.lineWidth;
    this.context.strokeStyle = this.theme.colour(this.ink);
    this.context.stroke();
  }

  /**
   * A dot in a halo, which still shows when a mark covers the dot.
   * @param {number} step
   */
  walker(step) {
    const centre = this.pixelAt(step);
    const route = this.theme.colour(this.ink);
    const radius = Math.max(6, this.lens.cell * 0.17);
    this.disc(centre, radius * 2.7, `${route}55`);
    this.disc(centre, radius + 2, this.theme.colour("paper"));
    this.disc(centre, radius, this.theme.colour("text"));
  }
}
