// The list of saved works, each with a sketch of its map to know it by.
import { byId, contextOf, make } from "../../src/pictures/page/browser/dom.js";

/** @import { Saved } from "./shelf.js" */

const SKETCH_SIDE = 48;

/** @param {string[]} rows */
function sketchOf(rows) {
  const cols = rows[0]?.length ?? 0;
  const step = Math.max(1, Math.ceil(Math.max(rows.length, cols) / SKETCH_SIDE));
  const [width, height] = [cols, rows.length].map((side) => Math.ceil(side / step));
  const canvas = Object.assign(make("canvas"), { width, height });
  const context = contextOf(canvas);
  context.fillStyle = "gray";
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!".0".includes(rows[y * step][x * step])) context.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}

/**
 * @param {Saved[]} works
 * @param {string} shownKey
 * @param {Record<"Open" | "Delete", (saved: Saved) => void>} actions
 */
export function listSaved(works, shownKey, actions) {
  const items = works.map((saved) => {
    const { problem, source, rows, file } = saved.work;
    const kind = `${problem || "A free map"}${source ? ", with its own problem file" : ""}`;
    const size = file?.name ?? `${rows.length} × ${rows[0]?.length ?? 0}`;
    const time = saved.savedAt > 0 ? ` · ${new Date(saved.savedAt).toLocaleString()}` : "";
    const buttons = Object.entries(actions).map(([name, action]) =>
      Object.assign(make("button", name), { type: "button", onclick: () => action(saved) }),
    );
    return make(
      "li",
      sketchOf(rows),
      Object.assign(make("div", kind, make("small", size + time)), { className: "about" }),
      ...(saved.key === shownKey ? [make("small", "Open now")] : buttons),
    );
  });
  byId("saved-list", HTMLElement).replaceChildren(...items);
  byId("none-saved", HTMLElement).hidden = items.length > 0;
}
