// Wires the parts together.
import { Camera } from "./camera.js";
import { byId, clamp } from "./dom.js";
import { Model } from "./model.js";
import { bitmap, Painter } from "./painter.js";
import { fillList, showTip } from "./readout.js";
import { Theme } from "./symbols.js";
import { Transport } from "./transport.js";
import { routeView, searchView } from "./views.js";

/** @import { Cell } from "./model.js" */

const ZOOM_STEP = 1.6;

const model = new Model(JSON.parse(byId("data", HTMLScriptElement).text));
const views = { route: routeView(model), search: searchView(model) };
const names = /** @type {const} */ (["route", "search"]);
const camera = new Camera(model.rows, model.cols, redraw);
const transport = new Transport(() => {
  const position = Math.floor(transport.position);
  if (view === views.route) camera.follow(view.panels[0].canvas, model.cellAt(position));
  fillList("readout", view.readout(position));
  redraw();
});

let view = views.route;
let theme = new Theme();
let terrain = terrainBitmap();
/** @type {Cell | null} */
let pointed = null;
let pendingFrame = 0;

function terrainBitmap() {
  const { inks, size } = model.data.tiles;
  // The search shows for itself what is within reach.
  const shown = (/** @type {string} */ ink) =>
    ink === "reached" && view === views.search ? "floor" : ink;
  const pixels = Object.fromEntries(inks.map((ink) => [ink, theme.pixel(shown(ink))]));
  return bitmap(size, (tile) => pixels[model.inkOf(tile)]);
}

function redraw() {
  pendingFrame ||= requestAnimationFrame(() => {
    pendingFrame = 0;
    document.body.classList.toggle("zoomed", camera.zoom > 1);
    for (const { canvas, paint } of view.panels) {
      const { top, bottom } = canvas.getBoundingClientRect();
      if (view.panels.length > 8 && (bottom < 0 || top > innerHeight)) continue;
      const painter = new Painter(canvas, camera.lens(canvas), model, theme);
      painter.tiles(terrain, model.data.tiles.block);
      paint(painter, transport.position);
      if (pointed !== null) painter.pointer(pointed);
    }
  });
}

/** @param {"route" | "search"} chosen */
function show(chosen) {
  view = views[chosen];
  for (const name of names) {
    byId(`show-${name}`, HTMLElement).setAttribute("aria-pressed", String(name === chosen));
    byId(`${name}-view`, HTMLElement).hidden = name !== chosen;
  }
  byId("lesson", HTMLElement).hidden = chosen !== "search";
  terrain = terrainBitmap();
  transport.load(view.length);
}

/**
 * @param {Cell | null} cell
 * @param {{clientX: number, clientY: number}} pointer
 */
function pointAt(cell, pointer = { clientX: 0, clientY: 0 }) {
  if (cell?.row !== pointed?.row || cell?.col !== pointed?.col) redraw();
  pointed = cell;
  showTip(model, cell, pointer);
}

/** @param {number} factor 0 shows the whole map. */
function zoomBy(factor) {
  camera.move(view.panels[0].canvas, factor);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement)
    return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const stride = event.shiftKey ? 10 : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => transport.step(-stride),
    ArrowRight: () => transport.step(stride),
    Home: () => transport.seek(0),
    End: () => transport.seek(Infinity),
    " ": () => transport.toggle(),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    0: () => zoomBy(0),
  };
  const action = actions[event.key];
  if (action === undefined) return;
  event.preventDefault();
  action();
}

document.body.style.setProperty("--aspect", String(clamp(model.cols / model.rows, 0.5, 12)));
document.body.style.setProperty(
  "--panel-width",
  `${clamp(model.cols * 22, 220, model.cols > 3 * model.rows ? 900 : 420)}px`,
);
for (const name of names) {
  byId(`${name}-view`, HTMLElement).append(...views[name].panels.map(({ figure }) => figure));
  for (const { canvas } of views[name].panels) camera.attach(canvas, pointAt);
  const button = byId(`show-${name}`, HTMLButtonElement);
  button.disabled = views[name].panels.length === 0;
  button.addEventListener("click", () => show(name));
}
byId("zoom-in", HTMLElement).addEventListener("click", () => zoomBy(ZOOM_STEP));
byId("zoom-out", HTMLElement).addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
byId("fit", HTMLElement).addEventListener("click", () => zoomBy(0));
addEventListener("keydown", onKey);
addEventListener("resize", redraw);
addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof HTMLCanvasElement)) pointAt(null);
});
addEventListener("scroll", () => {
  pointAt(null);
  if (view.panels.length > 1) redraw();
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  theme = new Theme();
  terrain = terrainBitmap();
  redraw();
});
show(model.data.found || views.search.panels.length === 0 ? "route" : "search");
