// The two things that the page plays: the route, step by step, and the search, cost by cost.
import { make } from "./dom.js";
import { briefText, costText } from "./model.js";
import { bitmap, NUMBERED_CELL } from "./painter.js";

/** @import { Cell, Layer, Model } from "./model.js" */
/** @import { RoutePainter } from "./route_painter.js" */

/**
 * @typedef {object} Panel
 * @property {string} name Its heading, if it has one.
 * @property {string} label For those who cannot see it.
 * @property {Model} model
 * @property {string} ink Of its route.
 * @property {(painter: RoutePainter, position: number) => string} paint Over the terrain. It
 *   returns a note for the heading.
 *
 * @typedef {object} View
 * @property {number} length The slider's last position.
 * @property {Panel[]} panels
 * @property {(position: number) => string[][]} readout Names and values at a whole position.
 *
 * @typedef {object} Rival A wrong route.
 * @property {Model} model
 * @property {string} name
 * @property {string[]} outcomes Of the right route, and of this one.
 * @property {Cell | null} stuck
 * @property {Cell | null} claimed Where an earlier arrival shuts out that of the right route.
 */

/**
 * @param {Model} model
 * @param {string} note
 * @returns {Panel}
 */
function routePanel(model, note = "") {
  const { data, steps } = model;
  const isField = data.answer === "field";
  const routeLabel = model.hasRoute ? "The map and the route" : "How far one can get";
  /** @type {Panel["paint"]} */
  const paint = (painter, played) => {
    const position = model.stepAt(played);
    if (model.hasRoute && model.numbers.values.length === 0) painter.veil();
    painter.gridLines();
    painter.passages();
    painter.closedCells(played);
    painter.marks(true);
    painter.cellNumbers(!isField);
    painter.route(position, steps, "faint");
    if (position < steps) painter.body(position);
    painter.route(0, position, "bold");
    if (position < steps) painter.walker(position);
    painter.marks(false, isField && painter.lens.cell >= 24);
    painter.others(played);
    return note;
  };
  const label = isField ? `The ${data.tiles.meaning}` : routeLabel;
  return { name: "", label, model, ink: "route", paint };
}

/**
 * One of the two panels of a lesson, whose words name cells by row and column.
 * @param {Panel} panel
 * @param {Rival} rival
 * @returns {Panel}
 */
function lessonPanel(panel, { stuck, claimed }) {
  /** @type {Panel["paint"]} */
  const paint = (painter, position) => {
    const note = panel.paint(painter, position);
    painter.rulers();
    if (claimed !== null) painter.frame(claimed, "door");
    if (panel.ink === "wrong" && stuck !== null && position >= panel.model.steps)
      painter.ring(stuck);
    return note;
  };
  return { ...panel, paint };
}

/**
 * @param {Model} model
 * @param {Rival} [rival]
 * @returns {View}
 */
export function routeView(model, rival) {
  const { data, steps, clock } = model;
  const length = clock ? clock.moments.length - 1 : steps;
  const waits = model.waitAt.some((wait) => wait > 0);
  /** @type {View["readout"]} */
  const readout = (position) => {
    const step = Math.floor(model.stepAt(position));
    if (data.answer === "field") return [];
    return [
      ...(clock && !clock.moving.bySteps ? [["Time", costText(clock.timeAt(position))]] : []),
      ["Step", model.hasRoute ? `${step} of ${steps}` : "no route"],
      ["Cell", `${model.rowAt[step]},${model.colAt[step]}`],
      ["Cost", costText(model.costAt[step])],
      ...(waits ? [["Waited to enter", costText(model.waitAt[step])]] : []),
      ...data.fields.map(([name, about], field) => [
        name,
        data.modes[model.modeAt[step]].values[field],
        about,
      ]),
    ];
  };
  if (rival === undefined) return { length, panels: [routePanel(model)], readout };
  const right = { ...routePanel(model, rival.outcomes[0]), name: "The right search" };
  const wrong = {
    ...routePanel(rival.model, rival.outcomes[1]),
    name: rival.name,
    label: "The wrong route",
    ink: "wrong",
  };
  return {
    length: Math.max(length, rival.model.steps),
    panels: [right, wrong].map((panel) => lessonPanel(panel, rival)),
    readout,
  };
}

/**
 * @param {Layer} layer
 * @param {number} wave
 */
function settledIn(layer, wave) {
  return layer.costs.reduce((count, cost) => (cost >= 0 && cost <= wave ? count + 1 : count), 0);
}

/**
 * @param {Model} model
 * @param {Layer} layer
 * @param {number[][]} parts Those of the route that lie in the layer.
 * @returns {Panel}
 */
function layerPanel(model, layer, parts) {
  const { waves, data } = model;
  const flood = make("canvas");
  const stops = new Set();
  for (const [first, last] of parts) {
    for (let step = first; step < last; step++)
      stops.add(model.rowAt[step] * model.cols + model.colAt[step]);
  }
  if (model.hasRoute && data.layers[data.modes[model.modeAt[model.steps]].layer] === layer) {
    stops.add(model.rowAt[model.steps] * model.cols + model.colAt[model.steps]);
  }

  /** @type {Panel["paint"]} */
  const paint = (painter, position) => {
    const index = Math.floor(position);
    const wave = waves[index];
    const done = index === waves.length - 1;
    // Among very many waves a single one would be too thin to see.
    const fresh = done ? Infinity : waves[Math.max(0, index - Math.floor(waves.length / 100))];
    const [front, open, broken] = ["front", "reached", "breached"].map((ink) =>
      painter.theme.pixel(ink),
    );
    const pixelOf = (/** @type {number} */ cell) => {
      const cost = layer.costs[cell];
      if (cost < 0 || cost > wave) return 0;
      return model.inkOf(cell).endsWith("wall") ? broken : cost >= fresh ? front : open;
    };
    painter.tiles(bitmap(data.size, pixelOf, flood), [1, 1]);
    painter.gridLines();
    painter.passages();
    if (done) painter.marks(true);
    for (const [first, last] of done ? parts : []) painter.route(first, last, "plain");

    const numbered = painter.lens.cell >= NUMBERED_CELL;
    if (numbered) {
      painter.forCellsInView((cell, at) => {
        const cost = layer.costs[at];
        if (cost >= 0 && cost <= wave) painter.number(cell, briefText(cost), done && stops.has(at));
      });
    }
    painter.marks(false, numbered);
    const settled = settledIn(layer, wave);
    return `${settled} ${settled === 1 ? "cell" : "cells"}`;
  };
  const { name } = layer;
  return { name, label: `The search in the layer: ${name}`, model, ink: "route", paint };
}

/**
 * @param {Model} model
 * @returns {View}
 */
export function searchView(model) {
  const { waves, data } = model;
  const panels = data.layers.flatMap((layer, index) =>
    layer.costs.some((cost) => model.isPlayed(cost))
      ? [layerPanel(model, layer, model.partsIn(index))]
      : [],
  );
  /** @type {View["readout"]} */
  const readout = (index) => [
    ["Cost", costText(waves[index])],
    [
      "Cells settled",
      String(data.layers.reduce((sum, layer) => sum + settledIn(layer, waves[index]), 0)),
    ],
    [
      "Search",
      index < waves.length - 1 ? "spreading" : data.answer === "route" ? "route found" : "no route",
    ],
  ];
  return { length: waves.length - 1, panels, readout };
}
