// The colours and shapes of symbols.cpp, on a canvas.

/** @import { Point } from "./model.js" */

/** The page's colours, which change with its theme. */
export class Theme {
  constructor() {
    this.style = getComputedStyle(document.documentElement);
    /** @type {Map<string, string>} */
    this.known = new Map();
  }

  /** @param {string} ink */
  colour(ink) {
    const colour = this.known.get(ink) ?? this.style.getPropertyValue(`--${ink}`).trim();
    this.known.set(ink, colour);
    return colour;
  }

  /**
   * The ink as a pixel of an ImageData that is read as 32-bit words.
   * @param {string} ink
   */
  pixel(ink, alpha = 255) {
    const rgb = parseInt(this.colour(ink).slice(1), 16);
    return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, alpha).buffer)[0];
  }
}

/**
 * A polygon whose corners lie at `outer` and `inner` in turn.
 * @param {CanvasRenderingContext2D} context
 * @param {Point} centre
 * @param {number} corners
 * @param {number} outer
 */
function traceStar(context, { x, y }, corners, outer, inner = outer) {
  for (let corner = 0; corner < corners; corner++) {
    const angle = (corner * 2 * Math.PI) / corners;
    const radius = corner % 2 === 0 ? outer : inner;
    context.lineTo(x + Math.sin(angle) * radius, y - Math.cos(angle) * radius);
  }
  context.closePath();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {Point} centre
 * @param {number} size
 * @param {string} colour
 */
export function drawText(context, text, { x, y }, size, colour, weight = "normal") {
  context.font = `${weight} ${size}px Helvetica, Arial, sans-serif`;
  context.textAlign = "center";
  context.fillStyle = colour;
  context.fillText(text, x, y + size * 0.35);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {{kind: string, label: string}} mark
 * @param {Point} centre
 * @param {number} radius
 */
export function drawBadge(context, theme, { kind, label }, centre, radius) {
  const { x, y } = centre;
  const square = (/** @type {number} */ half, /** @type {number} */ rounding) =>
    context.roundRect(x - half, y - half, 2 * half, 2 * half, half * rounding);
  context.beginPath();
  if (kind === "target") traceStar(context, centre, 4, radius * 1.28);
  else if (kind === "broken") traceStar(context, centre, 18, radius * 1.65, radius * 1.05);
  else if (kind === "goal") square(radius * 0.95, 0.3);
  else if (kind === "door") square(radius * 1.05, 0);
  else square(radius * (kind === "start" ? 1 : 0.85), 1);

  const light = kind === "target" || kind === "key";
  context.lineWidth = Math.min(3, radius / 3);
  context.strokeStyle = theme.colour(light ? "on-light" : "paper");
  context.stroke();
  context.fillStyle = theme.colour(kind === "wait" ? "route" : kind);
  context.fill();
  if (kind === "wait") {
    context.fillStyle = theme.colour("paper");
    for (const side of [-0.37, 0.13])
      context.fillRect(x + side * radius, y - radius * 0.45, radius / 4, radius * 0.9);
  } else if (radius >= 5) {
    const size = radius * (label.length > 1 ? 1.05 : 1.25);
    drawText(context, label, centre, size, theme.colour(light ? "on-light" : "on-dark"), "bold");
  }
}

/**
 * Adds an arrowhead between two points to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {Point} from
 * @param {Point} to
 * @param {number} size
 */
export function traceArrowhead(context, from, to, size) {
  const scale = size / Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  context.moveTo(x + dx * 0.6, y + dy * 0.6);
  context.lineTo(x - dx * 0.45 - dy * 0.52, y - dy * 0.45 + dx * 0.52);
  context.lineTo(x - dx * 0.45 + dy * 0.52, y - dy * 0.45 - dx * 0.52);
}

/**
 * Adds a line with round corners to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} line No two points in a row are equal.
 * @param {number} rounding
 */
export function traceLine(context, line, rounding) {
  line.forEach((point, index) => {
    if (index === 0) {
      context.moveTo(point.x, point.y);
    } else if (rounding === 0 || index === line.length - 1) {
      context.lineTo(point.x, point.y);
    } else {
      const [into, out] = [line[index - 1], line[index + 1]].map(({ x, y }) => {
        const share = Math.min(0.5, rounding / Math.hypot(x - point.x, y - point.y));
        return { x: point.x + (x - point.x) * share, y: point.y + (y - point.y) * share };
      });
      context.lineTo(into.x, into.y);
      context.quadraticCurveTo(point.x, point.y, out.x, out.y);
    }
  });
}
