// The npm package as it is installed, beside the program. tests/install/npm runs this.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import * as gridroute from "gridroute";

const { answer, check, field, Grid, leastCost, Planner, RuleFile, solve } = gridroute;
const KNIGHT = 'format = 1\n[[move]]\nby = "knight"\n';

function program(input, ...words) {
  const run = spawnSync(process.env.GRIDROUTE_PROGRAM, words, { input, encoding: "utf8" });
  assert.ok(run.status < 2, run.stderr);
  return run.stdout;
}

function dice(seed) {
  return (count) => (seed = (seed * 48271) % 2147483647) % count;
}

const near = (one, other, why) =>
  assert.ok(one === other || Math.abs(one - other) < 1e-6, `${one} is not ${other}: ${why}`);

// It comes first, while the engine has neither of its further parts.
test("every question agrees with the program, under random rules", () => {
  const roll = dice(7);
  const choices = {
    breaks: [1, 2, "unlimited"],
    maxRun: [1, 3],
    minRun: [2],
    turnCost: [1, 2.5],
    diagonal: ["octile", "uniform", "sixteen"],
    noReverse: [true],
    wrap: ["x", "both"],
    averageCosts: [true],
    facing: ["down"],
    arrive: ["right"],
    breakCost: [3],
    stepCost: [2],
  };
  writeFileSync("knight.toml", KNIGHT);
  let found = 0;
  for (let round = 0; round < 240; round++) {
    const [rows, cols, cells] = [
      3 + roll(round % 8 ? 9 : 70),
      3 + roll(round % 8 ? 9 : 70),
      round % 2 ? "....#" : "...2593#",
    ];
    const lines = Array.from({ length: rows }, () =>
      Array.from({ length: cols }, () => cells[roll(cells.length)]),
    );
    [lines[0][0], lines[rows - 1][cols - 1], lines[1][1]] = ["S", "G", round % 5 ? "." : "C"];
    const text = lines.map((line) => line.join("")).join("\n");
    const options =
      round >= 220
        ? {}
        : Object.fromEntries(
            Object.entries(choices)
              .filter(() => roll(7) === 0)
              .map(([name, all]) => [name, all[roll(all.length)]]),
          );
    if (options.minRun) delete options.maxRun;
    const flags = Object.entries(options).flatMap(([name, value]) => [
      `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
      ...(value === true ? [] : [String(value)]),
    ]);
    if (round >= 220) {
      options.rules = new RuleFile(KNIGHT);
      flags.push("--rules", "knight.toml");
    }
    const theirs = JSON.parse(program(text, "solve", "-", "--json", "--all-best", ...flags));
    const [grid, why, goal] = [Grid.fromText(text), `${flags}\n${text}`, [rows - 1, cols - 1]];
    const route = solve(grid, null, null, options);
    const cost = theirs.cost ?? Infinity;
    near(route?.cost ?? Infinity, cost, why);
    near(new Planner(grid, options).leastCost() ?? Infinity, cost, why);
    near(field(grid, null, options).cost(goal), cost, why);
    near(gridroute.batch(grid, [0, 0], [goal], options)[0], cost, why);
    assert.deepEqual(gridroute.allBest(grid, null, null, options), theirs.best_cells, why);
    assert.equal(gridroute.explain(grid, null, null, options) === null, route !== null, why);
    if (route) assert.ok(++found && check(grid, route, null, null, options).isBest, why);
  }
  assert.ok(found > 150);
});

test("the manual's examples give what it says", async () => {
  const manual = readFileSync("node_modules/gridroute/README.md", "utf8");
  const code = [...manual.matchAll(/^```js\n([^]*?)^```/gm)].map(([, block]) => block).join("");
  const checked = code.replace(/^(.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2);");
  assert.ok(checked.split("deepEqual").length > 8);
  writeFileSync("manual.mjs", `import assert from "node:assert/strict";\n${checked}`);
  await import(`${process.cwd()}/manual.mjs`);
});

test("every judge problem has the program's answer", () => {
  const ids = program("", "problems", "--json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).id);
  assert.deepEqual(gridroute.problems().toSorted(), ids.toSorted());
  for (const id of ids) {
    const input = program("", "gen", id, "--seed", "3");
    assert.equal(answer(id, input), program(input, "answer", id).trimEnd(), id);
  }
});

test("nested, typed and flat arrays make the same grid, and are copied", () => {
  const rows = [
    [0, 1, 0],
    [0, 0, 0],
  ];
  const flat = Uint8Array.from(rows.flat());
  const grids = [
    Grid.fromWalls(rows),
    Grid.fromWalls(rows.map((row) => row.map(Boolean))),
    Grid.fromWalls(rows.map((row) => Float32Array.from(row))),
    Grid.fromWalls(flat, { cols: 3 }),
    Grid.fromCosts(Float64Array.of(1, Infinity, 1, 1, 1, 1), { rows: 2 }),
  ];
  flat.fill(1);
  for (const grid of grids) assert.equal(leastCost(grid, Int32Array.of(0, 0), [0, 2]), 4);
});

test("errors name the option, and leave the grid as it was", () => {
  const grid = Grid.fromWalls([[0, 1, 0]]);
  const ask = (options) => () => solve(grid, null, null, options);
  for (const [call, words] of [
    [ask({ maxRun: 0 }), /^maxRun takes a whole number/],
    [ask({ max_run: 2 }), /no option max_run; did you mean .?maxRun/],
    [ask({ turnCost: NaN }), /^turnCost takes/],
    [ask({ diagonal: true }), /^diagonal takes one of "none"/],
    [ask({ noReverse: "no" }), /^noReverse takes true or false/],
    [ask({ maxRun: 2, minRun: 3 }), /minRun: 3 .* maxRun: 2/],
    [ask({ maxCost: 3 }), /no option maxCost here/],
    [ask({ rules: KNIGHT }), /RuleFile/],
    [() => solve(grid, [0, 0.5]), /^start takes whole numbers/],
    [() => solve(grid, [0, 0], [3, 0], { coordinates: "xy" }), /3,0/],
    [() => solve([[0]]), /Grid.fromWalls/],
    [() => Grid.fromWalls([[0, 0], [0]]), /row 1/],
    [() => Grid.fromWalls([["0"]]), /walls at 0,0/],
    [() => Grid.fromCosts([[0, 1]]), /zeroIsFree/],
    [
      () =>
        grid.setTerrain(
          [
            [0, 1],
            [5, 5],
          ],
          "open",
        ),
      /5,5/,
    ],
    [() => new RuleFile("format = 1\nbraeks = 1"), /line 2/],
    [() => answer("boj-2207", ""), /did you mean/],
  ]) {
    assert.throws(
      call,
      (error) =>
        error instanceof gridroute.InputError && (assert.match(error.message, words), true),
    );
  }
  assert.equal(grid.terrain([0, 1]), "wall");
  const large = new Grid(900, 900);
  assert.throws(
    () => solve(large, null, null, { turnCost: 1, maxMemory: 1000 }),
    /LimitError.*maxMemory/,
  );
  assert.throws(() => field(large, null, { timeout: 0 }), gridroute.Stopped);
  assert.throws(() => new Grid(9000, 9000), gridroute.LimitError);
});

test("nothing needs freeing, and what the engine has dropped comes back as it was", () => {
  const grid = Grid.fromText("S.a.A.G\n.#####.", { legend: { key: "a", door: "A" } });
  for (let count = 0; count < 9000; count++) grid.setCost([0, 1], 2 + (count % 4));
  const [planner, before] = [new Planner(grid), field(grid)];
  grid.setCost([0, 5], 20);
  // Without freeing, these would take more than the 4 GiB that WebAssembly has.
  const large = new Grid(2000, 2000);
  large.setCost([1, 1], 1.5);
  for (let count = 0; count < 160; count++) large.copy();
  assert.deepEqual([before.cost([0, 6]), planner.leastCost()], [10, 29]);
  planner.update(before);
  assert.equal(before.route([0, 6]).cost, 29);
});

test("a planner follows edits", () => {
  const roll = dice(3);
  const grid = new Grid(150, 150);
  for (let row = 10; row < 150; row += 20)
    for (let col = 0; col < 140; col++)
      grid.setTerrain([row, row % 40 === 10 ? col : 149 - col], "wall");
  const planner = new Planner(grid);
  planner.prepare();
  const costs = planner.field([149, 0], { backward: true });
  for (let round = 0; round < 200; round++) {
    grid.setTerrain([1 + roll(148), roll(150)], round % 3 ? "wall" : "open");
    planner.update(costs);
    const start = [0, roll(150)];
    const route = planner.solve(start, [149, 0]);
    assert.ok(route.cost === costs.cost(start) && check(grid, route, start, [149, 0]).isBest);
  }
});

test("it runs in a worker, and a route can be sent back", async () => {
  writeFileSync(
    "worker.mjs",
    `import { parentPort } from "node:worker_threads"; import { Grid, solve } from "gridroute";
    parentPort.postMessage(solve(new Grid(1, 2)));`,
  );
  const route = await new Promise((done, fail) =>
    new Worker("./worker.mjs").on("message", done).on("error", fail),
  );
  assert.deepEqual(route, solve(new Grid(1, 2)));
});
