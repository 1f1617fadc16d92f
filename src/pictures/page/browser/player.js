// Wires the views, the camera and the transport together, for the markup of player.html.
import { Camera, fittedCell, PADDING } from "./camera.js";
import { byId, controlOf, make } from "./dom.js";
import { Geometry } from "./geometry.js";
import { bitmap, FENCED_CELL } from "./painter.js";
import { fillList, showTip } from "./readout.js";
import { RoutePainter } from "./route_painter.js";
import { Theme } from "./symbols.js";
import { Transport } from "./transport.js";
import { routeView, searchView } from "./views.js";

/** @import { Pen } from "./camera.js" */
/** @import { Cell, Model } from "./model.js" */
/** @import { Rival, View } from "./views.js" */

/**
 * @typedef {"route" | "search"} ViewName
 * @typedef {{figure: HTMLElement, name: HTMLElement, note: HTMLElement, canvas: HTMLCanvasElement}} Slot
 *   The elements of a panel. They outlast it, so that a drag goes on while the model changes.
 *
 * @typedef {object} Host What a page that changes its model adds.
 * @property {Pen} pen
 * @property {(name: ViewName) => void} choose In place of showing the view at once.
 * @property {(holder: HTMLElement) => number} height For all the panels, in pixels.
 */

const ZOOM_STEP = 1.6;
const PANEL_GAP = 16;
const NARROWEST_PANEL = 260;
const VIEW_NAMES = /** @type {const} */ (["route", "search"]);

export class Player {
  /** @type {ViewName} */
  name = "route";
  /** @type {Record<ViewName, View>} */
  views = { route: emptyView(), search: emptyView() };
  /** @type {Record<ViewName, Slot[]>} */
  slots = { route: [], search: [] };
  /** Where each view was left. */
  positions = { route: Infinity, search: Infinity };
  theme = new Theme();
  /** @type {WeakMap<Model, Map<string, HTMLCanvasElement>>} */
  terrains = new WeakMap();
  /** @type {{canvas: HTMLCanvasElement, clientX: number, clientY: number} | null} */
  pointer = null;
  /** @type {Cell | null} Where the keyboard draws. */
  cursor = null;
  pendingFrame = 0;

  /** @param {Host} [host] */
  constructor(host) {
    this.host = host;
    this.camera = new Camera(new Geometry(1, 1), () => this.redraw());
    this.transport = new Transport((isLoaded) => this.onMove(isLoaded));
    for (const name of VIEW_NAMES) {
      byId(`show-${name}`, HTMLElement).addEventListener("click", () =>
        host ? host.choose(name) : this.show(name),
      );
    }
    byId("zoom-in", HTMLElement).addEventListener("click", () => this.zoomBy(ZOOM_STEP));
    byId("zoom-out", HTMLElement).addEventListener("click", () => this.zoomBy(1 / ZOOM_STEP));
    byId("fit", HTMLElement).addEventListener("click", () => this.zoomBy(0));
    addEventListener("keydown", (event) => this.onKey(event));
    // A button that was clicked would keep Space for itself; one reached by keys should.
    addEventListener("click", ({ target, detail }) => {
      if (target instanceof Element && detail > 0) target.closest("button")?.blur();
    });
    addEventListener("resize", () => this.arrange());
    addEventListener("pointerdown", ({ target }) => {
      if (!(target instanceof HTMLCanvasElement)) this.point(null);
    });
    addEventListener("scroll", () => this.point(null));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.theme = new Theme();
      this.terrains = new WeakMap();
      this.redraw();
    });
  }

  get view() {
    return this.views[this.name];
  }

  /** Those that show a panel. */
  get shownSlots() {
    return this.slots[this.name].slice(0, this.view.panels.length);
  }

  /**
   * @param {Model} model
   * @param {ViewName} name
   * @param {Rival} [rival] A wrong route, to show beside the right one.
   */
  load(model, name = "route", rival = undefined) {
    this.views = { route: routeView(model, rival), search: searchView(model) };
    this.positions = { route: Infinity, search: Infinity };
    this.camera.resize(model.geometry);
    byId("breached", HTMLElement).hidden = !model.data.layers.some(({ costs }) =>
      costs.some((cost, cell) => model.isPlayed(cost) && model.inkOf(cell).endsWith("wall")),
    );
    const canSearch = this.views.search.panels.length > 0;
    byId("show-search", HTMLButtonElement).disabled = !canSearch && !this.host;
    document.body.dataset.answer = model.data.answer;
    this.show(canSearch ? name : "route");
  }

  /** @param {ViewName} chosen */
  show(chosen) {
    this.name = chosen;
    for (const name of VIEW_NAMES) {
      byId(`show-${name}`, HTMLElement).setAttribute("aria-pressed", String(name === chosen));
      byId(`${name}-view`, HTMLElement).hidden = name !== chosen;
    }
    document.body.dataset.view = chosen;
    const { panels, length } = this.view;
    const slots = this.slots[chosen];
    while (slots.length < panels.length) slots.push(this.addSlot());
    slots.forEach(({ figure, name, note, canvas }, index) => {
      const panel = panels.at(index);
      figure.hidden = panel === undefined;
      name.textContent = panel?.name ?? "";
      note.textContent = "";
      canvas.setAttribute("aria-label", panel?.label ?? "");
    });
    this.arrange();
    this.transport.load(length, this.positions[chosen]);
  }

  /** @returns {Slot} */
  addSlot() {
    const [name, note, canvas] = [make("h2"), make("span"), make("canvas")];
    note.className = "note";
    canvas.setAttribute("role", "img");
    const figure = make("figure", make("figcaption", name, note), canvas);
    byId(`${this.name}-view`, HTMLElement).append(figure);
    this.camera.attach(
      canvas,
      (event) => this.point(event && { canvas, clientX: event.clientX, clientY: event.clientY }),
      this.host?.pen,
    );
    return { figure, name, note, canvas };
  }

  /** @param {boolean} isLoaded The view is new, and the camera stays where it was. */
  onMove(isLoaded) {
    const position = Math.floor(this.transport.position);
    this.positions[this.name] = position;
    if (this.name === "route" && !isLoaded) {
      const { model } = this.view.panels[0];
      this.camera.follow(
        this.shownSlots[0].canvas,
        model.cellAt(Math.floor(model.stepAt(position))),
      );
    }
    fillList("readout", this.view.readout(position));
    this.redraw();
  }

  /**
   * @param {Model} model
   * @param {number} cell Its side, in pixels.
   */
  terrainBitmap(model, cell) {
    // The search shows for itself what is within reach, and large cells show their own exits.
    const hidden = [
      ...(this.name === "search" ? ["reached", "best", "swept"] : []),
      ...(cell >= FENCED_CELL && model.sides.values.length > 0 ? ["fenced"] : []),
    ].filter((ink) => model.inks.values.some(({ name }) => name === ink));
    const pixels = model.inks.values.map(({ name }) =>
      this.theme.pixel(hidden.includes(name) ? "floor" : name),
    );
    const known = this.terrains.get(model) ?? new Map();
    const terrain =
      known.get(String(hidden)) ??
      bitmap(model.data.tiles.size, (tile) => pixels[model.inks.indexAt(tile)]);
    this.terrains.set(model, known.set(String(hidden), terrain));
    return terrain;
  }

  /** @param {Player["pointer"]} pointer */
  point(pointer) {
    this.pointer = pointer;
    this.redraw();
  }

  /** The cell under the pointer, where the map is now. */
  pointedCell() {
    if (this.pointer === null || this.pointer.canvas.offsetParent === null) return null;
    const { canvas, clientX, clientY } = this.pointer;
    const { left, top } = canvas.getBoundingClientRect();
    return this.camera.cellUnder(canvas, {
      x: clientX - left - canvas.clientLeft,
      y: clientY - top - canvas.clientTop,
    });
  }

  redraw() {
    const { panels } = this.view;
    if (panels.length === 0) return;
    const tipped = this.camera.isDrawing ? null : this.pointedCell();
    showTip(panels[0].model, tipped, this.pointer ?? { clientX: 0, clientY: 0 });
    this.pendingFrame ||= requestAnimationFrame(() => {
      this.pendingFrame = 0;
      this.paint();
    });
  }

  /** @param {boolean} isWhole Also the panels that are out of sight. */
  paint(isWhole = false) {
    document.body.classList.toggle("zoomed", this.camera.zoom > 1);
    const { panels } = this.view;
    const pointed = this.pointedCell() ?? this.cursor;
    this.shownSlots.forEach(({ canvas, note }, index) => {
      const { top, bottom } = canvas.getBoundingClientRect();
      if (!isWhole && panels.length > 8 && (bottom < 0 || top > innerHeight)) return;
      const { model, ink, paint } = panels[index];
      const painter = new RoutePainter(canvas, this.camera.lens(canvas), model, this.theme);
      painter.ink = ink;
      painter.tiles(this.terrainBitmap(model, painter.lens.cell), model.data.tiles.block);
      note.textContent = paint(painter, this.transport.position);
      if (pointed !== null) painter.frame(pointed);
    });
  }

  /** Chooses the number of columns that gives the largest cells, with all panels in sight if it can. */
  arrange() {
    const holder = byId(`${this.name}-view`, HTMLElement);
    const count = this.view.panels.length;
    const room = this.host?.height(holder) ?? innerHeight - 240;
    const tallest = Math.max(Math.min(300, innerHeight - 150), room - (count > 1 ? 90 : 0));
    let best = { cell: 0, columns: 1 };
    for (let columns = 1; columns <= count; columns++) {
      const width = (holder.clientWidth + PANEL_GAP) / columns - PANEL_GAP;
      if (columns > 1 && width < NARROWEST_PANEL) break;
      const height = Math.max(
        count > 2 ? NARROWEST_PANEL : 0,
        tallest / Math.ceil(count / columns),
      );
      const cell = fittedCell(this.camera.map, width, height);
      if (cell >= best.cell) best = { cell, columns };
    }
    const height = Math.ceil(best.cell * this.camera.map.height) + 2 * PADDING + 2;
    holder.style.setProperty("--columns", String(best.columns));
    holder.style.setProperty("--height", `${height}px`);
    this.redraw();
  }

  /** @param {number} factor 0 shows the whole map. */
  zoomBy(factor) {
    const first = this.shownSlots.at(0);
    if (first) this.camera.move(first.canvas, factor);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const keeper = controlOf(event, "input, textarea, select, dialog");
    if (keeper && !["slider", "speed"].includes(keeper.id)) return;
    if (key === " " && controlOf(event, "button, summary")) return;
    const { transport } = this;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => transport.step(-stride),
      ArrowRight: () => transport.step(stride),
      Home: () => transport.seek(0),
      End: () => transport.seek(Infinity),
      " ": () => transport.toggle(),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      0: () => this.zoomBy(0),
    };
    const action = actions[key];
    if (action === undefined || this.view.panels.length === 0) return;
    event.preventDefault();
    action();
  }
}

/** @returns {View} */
function emptyView() {
  return { length: 0, panels: [], readout: () => [] };
}
