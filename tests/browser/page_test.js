// The pictures in a real browser. Usage: node page_test.js PATH_OF_GRIDROUTE
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { isFirefox } from "./browser.js";
import {
  centreOf,
  drawn,
  figures,
  file,
  gridroute,
  open,
  pixelsOf,
  shutDown,
  solve,
  touch,
} from "./harness.js";
import "./rules_test.js";

after(shutDown);

const WALLS = file("walls.txt", "S.#..#./#.#.##./..#..#./.##.##./.....#G");
const WALLS_SIZE = [5, 7];
const wallsRoute = solve(WALLS, "--breaks", "1", "-o", "walls.html");

const position = async (page) => Number(await page.inputValue("#slider"));
const captions = (page) => page.locator("#search-view h2").allTextContents();

test("each step shows the solver's cell, cost and mode", async (t) => {
  const page = await open(t, "walls.html");
  const { path, breaks, cost, steps } = wallsRoute;
  assert.equal(await page.textContent("#outcome"), `Cost ${cost} · ${steps} steps · 1 wall broken`);
  const breakStep = path.findIndex((cell) => String(cell) === String(breaks[0]));
  const headings = { "-1,0": "up", "1,0": "down", "0,-1": "left", "0,1": "right" };
  await page.keyboard.press("Home");
  for (const [step, [row, col]] of path.entries()) {
    assert.deepEqual(await figures(page), {
      Step: `${step} of ${steps}`,
      Cell: `${row},${col}`,
      Cost: String(step),
      Heading: step === 0 ? "none" : headings[[row - path[step - 1][0], col - path[step - 1][1]]],
      "Breaks left": step < breakStep ? "1" : "0",
    });
    await page.keyboard.press("ArrowRight");
  }
});

test("the last step has the solver's cost under other rules", async (t) => {
  const keys = file("keys.txt", "a9.S.A3C/##2###../C.1###4G");
  const cases = [
    [
      [keys, "--legend", "key=a", "--legend", "door=A", "--diagonal", "octile", "--turn-cost", "3"],
      { Keys: "a", "Targets done": "2 of 2" },
    ],
    [[WALLS, "--breaks", "unlimited", "--max-run", "2"], {}],
    [[file("night.txt", "1 4 2/0110"), "--problem", "boj-16933"], { "Breaks left": "0" }],
    [[file("knight.txt", "1/3 2/0 1 1/1 1 0"), "--problem", "boj-1600"], { Heading: "none" }],
    [[file("one.txt", "1 1/0"), "--problem", "boj-2206"], { Step: "0 of 0" }],
  ];
  for (const [args, expected] of cases) {
    const { cost, path } = solve(...args, "-o", "rules.html");
    const page = await open(t, "rules.html");
    const shown = await figures(page);
    assert.deepEqual(shown, {
      ...shown,
      ...expected,
      Cost: String(Number(cost.toFixed(3))),
      Cell: String(path.at(-1)),
    });
    await page.click("#show-search");
    assert.equal((await figures(page)).Cost, shown.Cost);
    await drawn(page);
  }
});

test("play, pause, the buttons, the slider and the keys move along the route", async (t) => {
  const page = await open(t, "walls.html");
  const whole = await pixelsOf(page, "route");
  await page.fill("#slider", "3");
  assert.equal((await figures(page)).Cell, String(wallsRoute.path[3]));
  const part = await pixelsOf(page, "route");
  assert.ok(part > 0 && part < whole / 2, `${part} of ${whole}`);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await position(page), 2);
  await page.click("#forward");
  await page.click("#forward");
  await page.click("#back");
  assert.equal(await position(page), 3);

  await page.selectOption("#speed", "0.25");
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("slider").value > 3);
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Play");
  const paused = await position(page);
  await page.selectOption("#speed", "4");
  await page.waitForTimeout(200);
  assert.equal(await position(page), paused);

  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("play").textContent === "Play");
  assert.equal(await position(page), wallsRoute.steps);
});

test("pointing at a cell gives the solver's cost for each budget", async (t) => {
  const page = await open(t, "walls.html");
  await page.click("#show-search");
  assert.deepEqual(await captions(page), ["0 breaks", "1 break"]);
  for (const cell of [
    [2, 0],
    [0, 4],
    [1, 2],
    [0, 6],
    [4, 6],
  ]) {
    await page.mouse.move(...(await centreOf(page, WALLS_SIZE, cell)));
    assert.match(await page.textContent("#tip-cell"), new RegExp(`^Cell ${cell}`));
    const shown = await figures(page, "tip-costs");
    const [none, one] = ["0 breaks", "1 break"].map((layer) =>
      shown[layer] === "out of reach" ? Infinity : Number(shown[layer]),
    );
    const best = (breaks) =>
      solve(WALLS, "--to", String(cell), "--breaks", breaks).cost ?? Infinity;
    assert.equal(none, best("0"), String(cell));
    assert.equal(Math.min(none, one), best("1"), String(cell));
  }
  await page.mouse.move(1, 1);
  assert.ok(await page.isHidden("#tip"));
});

test("the delivery search spreads in a panel for each layer", async (t) => {
  solve(file("delivery.txt", "3 3/#.#/CSC/#.#"), "--problem", "boj-1175", "-o", "delivery.html");
  const page = await open(t, "delivery.html");
  await page.click("#show-search");
  assert.deepEqual(await captions(page), [
    "no target done",
    "target 1 done",
    "target 2 done",
    "targets 1 + 2 done",
  ]);
  await page.keyboard.press("Home");
  assert.deepEqual(await figures(page), { Cost: "0", "Cells settled": "1", Search: "spreading" });
  assert.equal(await pixelsOf(page, "reached"), 0);
  await page.keyboard.press("ArrowRight");
  assert.equal((await figures(page))["Cells settled"], "5");
  assert.ok((await pixelsOf(page, "front")) > 3 * (await pixelsOf(page, "reached")));
  await page.keyboard.press("End");
  assert.deepEqual(await figures(page), {
    Cost: "5",
    "Cells settled": "13",
    Search: "route found",
  });
});

test("zooming keeps the cell under the pointer, and dragging pans", async (t) => {
  const page = await open(t, "walls.html");
  const [x, y] = await centreOf(page, WALLS_SIZE, [2, 3]);
  const cellAt = async (...pixel) => {
    await page.mouse.move(...pixel);
    return (await page.textContent("#tip-cell")).split(" ")[1];
  };
  const [farX] = await centreOf(page, WALLS_SIZE, [2, 5]);
  assert.equal(await cellAt(farX, y), "2,5");
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -280);
  await page.waitForSelector(".zoomed");
  assert.equal(await cellAt(farX, y), "2,4");
  assert.equal(await cellAt(x, y), "2,3");
  await page.mouse.down();
  await page.mouse.move(farX, y, { steps: 3 });
  await page.mouse.up();
  assert.equal(await cellAt(x, y), "2,2");

  await page.click("#fit");
  assert.equal(await cellAt(farX, y), "2,5");
  await page.click("#zoom-in");
  assert.equal(await cellAt(farX, y), "2,4");
  await page.keyboard.press("-");
  assert.equal(await cellAt(farX + 1, y), "2,5");
});

test("Space and the arrows play and step, whatever was clicked last", async (t) => {
  const page = await open(t, "walls.html");
  await page.fill("#slider", "3");
  await page.selectOption("#speed", "0.25");
  await page.focus("#speed");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await position(page), await page.inputValue("#speed")], [4, "0.25"]);
  await page.click("#back");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Pause");
  assert.ok((await position(page)) >= 3);
});

test("the tip follows keys that move the map, and both views keep zoom and place", async (t) => {
  const page = await open(t, "walls.html");
  const tipped = async () => (await page.textContent("#tip-cell")).split(" ")[1];
  await page.fill("#slider", "3");
  await page.mouse.move(...(await centreOf(page, WALLS_SIZE, [2, 5])));
  assert.equal(await tipped(), "2,5");
  await page.keyboard.press("+");
  assert.equal(await tipped(), "2,4");
  await page.mouse.move(1, 1);
  const zoomed = await pixelsOf(page, "wall");
  await page.click("#show-search");
  await drawn(page);
  assert.equal(await page.locator(".zoomed").count(), 1);
  await page.click("#show-route");
  assert.deepEqual([await position(page), await pixelsOf(page, "wall")], [3, zoomed]);
});

test("on a phone, figures keep clear of their labels, and zooming out frees the scroll", async (t) => {
  const page = await open(t, "walls.html", { viewport: { width: 390, height: 740 } });
  const touchAction = async () => {
    await drawn(page);
    return page.$eval("#route-view canvas", (canvas) => getComputedStyle(canvas).touchAction);
  };
  const atFirst = await touchAction();
  for (let count = 0; count < 3; count++) await page.click("#zoom-in");
  assert.notEqual(await touchAction(), atFirst);
  for (let count = 0; count < 3; count++) await page.click("#zoom-out");
  assert.equal(await touchAction(), atFirst);

  await page.click("#show-search");
  const gaps = await page.$$eval("#readout div", (rows) =>
    rows.map(({ children }) => {
      const [label, figure] = [...children].map((element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return range.getBoundingClientRect();
      });
      return figure.top >= label.bottom - 2 ? Infinity : figure.left - label.right;
    }),
  );
  assert.ok(gaps.length === 3 && gaps.every((gap) => gap >= 6), String(gaps));
});

test("a phone in dark mode fits the page, and can tap a cell", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true };
  const page = await open(t, "walls.html", phone);
  for (const view of ["route", "search"]) {
    await page.click(`#show-${view}`);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
  }
  await touch(page, [await centreOf(page, WALLS_SIZE, [2, 6])]);
  const tip = await page.locator("#tip").boundingBox();
  assert.ok(tip.x >= 0 && tip.x + tip.width <= 360);
  assert.equal(await page.textContent("#tip-cell"), "Cell 2,6");

  const paper = () =>
    page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  // Firefox's driver cannot switch it to dark mode.
  if (!isFirefox) assert.equal(await paper(), "rgb(16, 21, 28)");
  assert.ok((await pixelsOf(page, "wall")) > 1000);
  await page.emulateMedia({ colorScheme: "light" });
  assert.equal(await paper(), "rgb(255, 255, 255)");
  assert.ok((await pixelsOf(page, "wall")) > 1000);
});

test("two fingers zoom", async (t) => {
  const page = await open(t, "walls.html", {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
  });
  const [x, y] = await centreOf(page, WALLS_SIZE, [2, 3]);
  const before = await pixelsOf(page, "start");
  await touch(page, ...[20, 40, 80].map((apart) => [-apart, apart].map((shift) => [x + shift, y])));
  await page.waitForSelector(".zoomed");
  assert.ok(before > 0);
  assert.equal(await pixelsOf(page, "start"), 0);
});

test("without a route, the page shows how far one can get", async (t) => {
  const { hint } = solve(WALLS, "-o", "none.html");
  const page = await open(t, "none.html");
  assert.equal(await page.textContent("#outcome"), `No route: ${hint}`);
  assert.equal((await figures(page))["Cells settled"], "17");
  assert.ok((await pixelsOf(page, "reached")) > 1000);
});

test("a large map shows the route alone, and says so", async (t) => {
  const map = file("large.txt", Array(900).fill("0".repeat(900)).join("/"));
  const { cost } = solve(map, "-o", "large.html");
  const page = await open(t, "large.html");
  assert.match(await page.textContent("header"), /shows the route alone/);
  assert.ok(await page.isDisabled("#show-search"));
  assert.equal((await figures(page)).Cost, String(cost));
  assert.ok((await pixelsOf(page, "route")) > 500);
});

test("a file name stays text in the page and in the SVG", async (t) => {
  const name = file('<img src=x onerror=alert(1)>&"<!--.txt', "S.G");
  for (const [picture, title] of [
    ["name.html", "h1"],
    ["name.svg", "text"],
  ]) {
    solve(name, "-o", picture);
    const page = await open(t, picture);
    assert.equal(await page.locator(title).first().textContent(), name);
    assert.equal(await page.locator("img, parsererror").count(), 0);
  }
});

test("the tradeoff has a figure for each of the solver's budgets", async (t) => {
  const { tradeoff } = solve(WALLS, "--breaks", "3", "--tradeoff", "-o", "tradeoff.html");
  const page = await open(t, "tradeoff.html");
  const details = await page.locator("figcaption p").allTextContents();
  assert.deepEqual(
    details.map((text) => text.split(" · ")[0]),
    tradeoff.map(({ cost }) => (cost === null ? "No route" : `Cost ${cost}`)),
  );
  assert.match(await page.textContent("body"), /The list ends at/);
  const [first, second] = await page.$$eval("figure svg", (all) =>
    all.map((svg) => svg.getBoundingClientRect().toJSON()),
  );
  assert.ok(first.right <= second.left && first.top === second.top);
});

test("a hunt's report shows the program's output as text", async (t) => {
  const output = "</pre><script>alert(1)</script>";
  const found = JSON.parse(
    gridroute(
      "hunt",
      "boj-2206",
      "--seed",
      "1",
      "--json",
      "-o",
      "report.html",
      "--",
      "echo",
      output,
    ),
  );
  const page = await open(t, "report.html");
  const listings = await page.locator("pre").allTextContents();
  assert.deepEqual(
    listings.map((text) => text.trim()),
    [found.input, String(found.expected), output].map((text) => text.trim()),
  );
});
