// Usage: node peers.js FOLDER_OF_MOVING_AI_MAPS
// Microseconds a query, with its route, over an even sample of each scenario. Every cost is checked.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import EasyStar from "easystarjs";
import { Grid, Planner, solve } from "gridroute";
import l1Planner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";

const QUERIES = 200;
/** The slow peers get every so many. */
const SLOW_STRIDE = 8;
const lines = (file) => readFileSync(file, "utf8").trim().split(/\r?\n/);
const lengthOf = (path) =>
  path.slice(1).reduce((sum, [x, y], at) => sum + Math.hypot(x - path[at][0], y - path[at][1]), 0);

/** Each takes the walls, and gives a function from two cells [x, y] to what it finds. */
function contenders(walls, isOctile) {
  const options = { coordinates: "xy", ...(isOctile && { diagonal: "octile" }) };
  const grid = Grid.fromWalls(walls);
  const planner = new Planner(grid, options);
  planner.prepare();
  const theirs = new PF.Grid(walls);
  const finder = new PF.AStarFinder(
    isOctile ? { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles } : {},
  );
  const star = new EasyStar.js();
  star.setGrid(walls);
  star.setAcceptableTiles([0]);
  star.enableSync();
  if (isOctile) (star.enableDiagonals(), star.disableCornerCutting());
  const l1 =
    !isOctile && l1Planner(ndarray(Int32Array.from(walls.flat()), [walls.length, walls[0].length]));
  return {
    solve: (from, to) => solve(grid, from, to, options).cost,
    Planner: (from, to) => planner.solve(from, to).cost,
    // It must be given a fresh grid for each query.
    pathfinding: (from, to) => lengthOf(finder.findPath(...from, ...to, theirs.clone())),
    easystarjs: (from, to) => {
      let found;
      star.findPath(...from, ...to, (path) => (found = path));
      while (found === undefined) star.calculate();
      return lengthOf(found.map(({ x, y }) => [x, y]));
    },
    ...(l1 && { l1: (from, to) => l1.search(from[1], from[0], to[1], to[0], []) }),
  };
}

/** The least of several rounds, after one to warm up. */
function microseconds(find, queries, rounds) {
  let least = Infinity;
  for (const began = performance.now(); rounds > 0 || performance.now() - began < 300; rounds--) {
    const start = performance.now();
    for (const [from, to] of queries) find(from, to);
    least = Math.min(least, performance.now() - start);
  }
  return (1000 * least) / queries.length;
}

const folder = process.argv[2];
for (const isOctile of [false, true]) {
  const table = {};
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".map"))) {
    const walls = lines(join(folder, name))
      .slice(4)
      .map((row) => Array.from(row, (cell) => Number(!".GS".includes(cell))));
    const all = lines(join(folder, `${name}.scen`))
      .slice(1)
      .map((line) => line.split(/\s+/).slice(4, 8).map(Number));
    const queries = all
      .filter((_, at) => at % Math.ceil(all.length / QUERIES) === 0)
      .map((ends) => [ends.slice(0, 2), ends.slice(2)]);
    const few = queries.filter((_, at) => at % SLOW_STRIDE === 0);
    const finders = contenders(walls, isOctile);
    const row = (table[name] = {});
    for (const [who, find] of Object.entries(finders)) {
      const isSlow = who === "pathfinding" || who === "easystarjs";
      if (isSlow && process.env.QUICK) continue;
      const sample = isSlow ? few : queries;
      const excesses = sample.map((ends) => find(...ends) - finders.solve(...ends));
      // With diagonal steps, EasyStar's estimate is too high, and its routes may not be the best.
      assert.ok(
        excesses.every(
          (excess) => excess > -1e-6 && (excess < 1e-6 || (isOctile && who === "easystarjs")),
        ),
        `${who} on ${name}`,
      );
      const time = microseconds(find, sample, isSlow ? 1 : 3);
      row[who] = Number(time.toFixed(1));
      if (isSlow) row[`${who} / solve`] = Math.round(time / microseconds(finders.solve, few, 3));
      if (who === "l1") row["l1 / Planner"] = Number((time / row.Planner).toFixed(2));
    }
  }
  console.log(isOctile ? "Octile routes" : "Four-way routes");
  console.table(table);
}

const first = `const began = performance.now(); const { Grid, solve } = await import("gridroute");
  solve(new Grid(100, 100)); console.log(Math.round(performance.now() - began));`;
console.log(
  `Import and first route, in a new process: ${String(execFileSync("node", ["--input-type=module", "-e", first])).trim()} ms`,
);
