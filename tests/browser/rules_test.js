// Passages, waypoints, wide walkers and fields on the page. page_test.js runs these.
import assert from "node:assert/strict";
import { test } from "node:test";

import { centreOf, colourAt, figures, file, gridroute, open, pixelsOf, solve } from "./harness.js";

test("portals and one-way cells are drawn, and the route plays its jump", async (t) => {
  const map = file("portals.txt", "S.p#p.G/.>.#...");
  const { path } = solve(
    map,
    "--legend",
    "portal=p",
    "--legend",
    "right=>",
    "--portal-cost",
    "5",
    "-o",
    "portals.html",
  );
  const page = await open(t, "portals.html");
  assert.ok((await pixelsOf(page, "portal")) > 500);
  assert.match(await page.locator(".key").last().textContent(), /jump[^]*portal[^]*one way/);
  await page.fill("#slider", "3");
  const shown = await figures(page);
  assert.deepEqual([shown.Cell, shown.Cost, shown.Heading], [String(path[3]), "7", "none"]);
  assert.notDeepEqual(await colourAt(page, [2, 7], [1, 1]), await colourAt(page, [2, 7], [1, 5]));
});

test("the route begins on the best start, and waypoints make layers", async (t) => {
  const map = file("via.txt", "S...../.....G");
  solve(map, "--from", "0,0", "--from", "0,5", "--via", "0,4", "--via", "1,2", "-o", "via.html");
  const page = await open(t, "via.html");
  assert.ok((await pixelsOf(page, "waypoint")) > 500);
  await page.keyboard.press("Home");
  assert.equal((await figures(page)).Cell, "0,5");
  await page.keyboard.press("ArrowRight");
  assert.equal((await figures(page))["Waypoints reached"], "1 of 2");
  await page.click("#show-search");
  assert.deepEqual(await page.locator("#search-view h2").allTextContents(), [
    "before waypoint 1",
    "after waypoint 1",
    "after waypoint 2",
  ]);
});

test("a wide walker's body moves with it", async (t) => {
  solve(file("wide.txt", "S......G./........./........."), "--walker-size", "2", "-o", "wide.html");
  const page = await open(t, "wide.html");
  const swept = await colourAt(page, [3, 9], [1, 4]);
  assert.notDeepEqual(swept, await colourAt(page, [3, 9], [2, 4]));
  await page.fill("#slider", "3");
  assert.notDeepEqual(await colourAt(page, [3, 9], [1, 4]), swept);
  assert.deepEqual(await colourAt(page, [3, 9], [1, 5]), swept);
});

test("a nearest route plays, and its search finds no route", async (t) => {
  solve(file("near.txt", "S..#G/...#."), "--or-nearest", "-o", "near.html");
  const page = await open(t, "near.html");
  assert.match(await page.textContent("#outcome"), /Stops short at 0,2/);
  assert.equal((await figures(page)).Step, "2 of 2");
  await page.click("#show-search");
  assert.deepEqual(await figures(page), { Cost: "3", "Cells settled": "6", Search: "no route" });
});

test("a field's page gives each cell's cost, in either theme", async (t) => {
  const map = file("field.txt", "S3.9#./.7.2#./..5.#.");
  const { costs } = JSON.parse(
    gridroute("field", map, "--diagonal", "octile", "--json", "-o", "field.html"),
  );
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(t, "field.html", { colorScheme });
    assert.ok(await page.isHidden("#play"));
    assert.ok((await pixelsOf(page, "heat0")) > 1000 && (await pixelsOf(page, "heat15")) > 1000);
    for (const [row, cells] of costs.entries()) {
      for (const [col, cost] of cells.entries()) {
        await page.mouse.move(...(await centreOf(page, [3, 6], [row, col])));
        assert.deepEqual(await figures(page, "tip-costs"), {
          "cost from the start": cost === null ? "out of reach" : String(Number(cost.toFixed(3))),
        });
      }
    }
  }
});

test("the pointer finds the hexagon that it is over", async (t) => {
  solve(file("hex.txt", "S../.../..G"), "--shape", "hex-odd-r", "-o", "hex.html");
  const page = await open(t, "hex.html");
  const { x, y, width, height } = await page.locator("canvas:visible").boundingBox();
  // The middle of the map is on the edge between the first two cells of its shifted row.
  for (const [right, cell] of [
    [-40, "1,0"],
    [-15, "1,1"],
  ]) {
    await page.mouse.move(x + width / 2 + right, y + height / 2);
    assert.equal(await page.textContent("#tip-cell"), `Cell ${cell}`);
  }
});

test("a route that wraps is not drawn across the map", async (t) => {
  solve(file("round.txt", ".S.....G."), "--wrap", "x", "-o", "round.html");
  const page = await open(t, "round.html");
  const floor = await colourAt(page, [1, 9], [0, 4]);
  await page.fill("#slider", "0");
  assert.deepEqual(await colourAt(page, [1, 9], [0, 4]), floor);
  assert.match(await page.locator(".key").last().textContent(), /comes back/);
});

test("cells close and other walkers move by the clock", async (t) => {
  const [map, queries] = [file("floor.txt", "...../....."), file("jobs.txt", "0,0 0,4/1,4 1,0")];
  gridroute(
    "batch",
    map,
    queries,
    "--together",
    "--closed",
    file("shut.csv", "0,2,1,30"),
    "-o",
    "fleet.html",
  );
  const page = await open(t, "fleet.html");
  await page.fill("#slider", "0");
  const [early, atStart] = [
    await pixelsOf(page, "blocked"),
    await colourAt(page, [2, 5], [1.2, 3]),
  ];
  await page.keyboard.press("ArrowRight");
  assert.equal((await figures(page)).Time, "1");
  assert.ok((await pixelsOf(page, "blocked")) > early + 5000);
  await page.keyboard.press("End");
  assert.deepEqual(await colourAt(page, [2, 5], [1.2, 3]), atStart);
  assert.equal((await figures(page)).Cell, "0,4");
});

test("a key that opens no door does not end the search's route", async (t) => {
  const drawnRoute = async (...legend) => {
    solve(
      file("lone.txt", legend.length > 0 ? "S.k....G" : "S......G"),
      ...legend,
      "-o",
      "lone.html",
    );
    const page = await open(t, "lone.html");
    await page.click("#show-search");
    return pixelsOf(page, "route");
  };
  assert.ok((await drawnRoute("--legend", "key=k")) > 0.8 * (await drawnRoute()));
});

test("the wheel keeps a corner of a square map under the pointer", async (t) => {
  solve(file("square.txt", Array(100).fill(".".repeat(100)).join("/")), "-o", "square.html");
  const page = await open(t, "square.html");
  await page.mouse.move(...(await centreOf(page, [100, 100], [8, 4])));
  for (let turn = 0; turn < 6; turn++) {
    await page.mouse.wheel(0, -100);
    await page.waitForSelector(".zoomed");
    assert.equal(await page.textContent("#tip-cell"), "Cell 8,4");
  }
});

test("with 64 layers the tip fits, and the figures stay in view", async (t) => {
  solve(file("many.txt", "CCC.../.S..../CCC..G"), "-o", "many.html");
  const page = await open(t, "many.html");
  await page.click("#show-search");
  await page.mouse.move(...(await centreOf(page, [3, 6], [1, 1])));
  assert.match(await page.textContent("#tip"), /\d+ more layers/);
  for (const id of ["tip", "readout"]) {
    const { y, height } = await page.locator(`#${id}`).boundingBox();
    assert.ok(y >= 0 && y + height <= 801, id);
  }
});

test("each variable of a file has its row, and no word is broken", async (t) => {
  solve(file("robot.txt", "2 2/0 0/0 0/1 1 1/2 2 3"), "--problem", "boj-1726", "-o", "robot.html");
  const page = await open(t, "robot.html");
  assert.equal((await figures(page))["facingthe way that the robot faces"], "down");
  await page.click("#play");
  const lines = await page.evaluate(() =>
    [...document.querySelectorAll("#play, #readout dd")].map((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return range.getClientRects().length;
    }),
  );
  assert.ok(lines.length > 4 && lines.every((count) => count === 1), String(lines));
});

test("a page shows its bound, its hint and its best walls", async (t) => {
  solve(file("late.txt", "3 3 2/0 0 0/0 0 0/0 2 0"), "--problem", "boj-17836", "-o", "late.html");
  const late = await open(t, "late.html");
  assert.match(await late.textContent("header"), /up to cost 2/);
  assert.equal((await figures(late))["Cells settled"], "6");
  await late.click("#show-route");
  assert.notDeepEqual(await colourAt(late, [3, 3], [1, 1]), await colourAt(late, [3, 3], [1, 2]));

  gridroute("field", file("far.txt", "S....."), "--max-cost", "3", "-o", "far.html");
  assert.match(await (await open(t, "far.html")).textContent("body"), /not reached by cost 3/);

  const { hint } = solve(
    file("shut.txt", "S##G"),
    "--breaks",
    "1",
    "--tradeoff",
    "-o",
    "shut.html",
  );
  assert.equal(await (await open(t, "shut.html")).textContent("#outcome"), `No route: ${hint}`);

  solve(file("both.txt", "S#/#G"), "--breaks", "1", "--all-best", "-o", "both.html");
  const both = await open(t, "both.html");
  assert.ok((await pixelsOf(both, "best-wall")) > 10000);
  assert.equal(await pixelsOf(both, "wall"), 0);
});
