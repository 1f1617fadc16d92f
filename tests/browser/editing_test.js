// Controls, drawing, undo and lessons in the playground. playground_test.js runs these.
import assert from "node:assert/strict";
import { test } from "node:test";
import { centreOf, drawn, figures, pixelsOf, touch } from "./harness.js";
import {
  choose,
  idle,
  notesOf,
  packed,
  ROOM,
  ROOM_SIZE,
  rowsOf,
  start,
  startFree,
  stroke,
  text,
} from "./playground.js";

const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true };
const WORK = {
  problem: "",
  source: "",
  rows: ROOM,
  numbers: [],
  exact: [],
  floors: 1,
  ends: [null, null],
  via: [],
  file: null,
  flags: {},
  view: "route",
  lesson: "",
};
const linkTo = (work) => ({ hash: packed(JSON.stringify({ ...WORK, ...work })) });
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
const isInView = (page, selector) =>
  page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom > top && bottom <= innerHeight + 1;
  });

test("a wrong search counts halves as the right one does", async (t) => {
  const page = await start(t);
  for (const [flags, rows, cost] of [
    [{ "--diagonal": "uniform", "--turn-cost": "1" }, ["S.....", "....#.", "....#G"], "8"],
    [{ "--average-costs": "", "--turn-cost": "1" }, ["S2.2.", "2222G"], "8"],
  ]) {
    const other = await start(t, {
      beside: page,
      ...linkTo({ flags, rows, lesson: "forgets-heading" }),
    });
    await drawn(other);
    assert.equal((await text(other, "outcome")).split(" ")[1], cost);
    assert.equal((await notesOf(other))[0], `cost ${cost}`);
  }
});

test("a lesson is in plain words, marks its cell, and says why it cannot be run", async (t) => {
  const page = await start(t);
  await choose(page, "boj-2151");
  const explanation = await text(page, "explanation");
  assert.match(explanation, /forgets the way that the light goes/);
  assert.match(explanation, /In row \d+, column \d+, .*heading: (up|down|left|right)/);
  assert.ok((await pixelsOf(page, "door")) > 200);
  assert.match(await text(page, "key"), /wrong[^]*shuts the right route out/);
  const lesson = { lesson: "forgets-breaks", flags: { "--breaks": "1" } };
  for (const [change, reason] of [
    [{ via: [[1, 1]] }, /has waypoints/],
    [{ flags: { "--breaks": "1", "--diagonal": "octile" } }, /octile/],
    [{ flags: { "--breaks": "9999" } }, /too many states/],
  ]) {
    const other = await start(t, { beside: page, ...linkTo({ ...lesson, ...change }) });
    assert.match(await text(other, "explanation"), reason);
  }
});

test("a spinner stays under the pointer, and its box takes a word", async (t) => {
  const page = await startFree(t);
  const { x, y, width } = await page.locator("[name=--breaks]").boundingBox();
  for (let count = 0; count < 3; count++) {
    await page.mouse.click(x + width - 12, y + 9);
    await idle(page);
  }
  assert.match(await text(page, "summary"), /cells · at most 3 breaks$/);
  await page.fill("[name=--breaks]", "unlimited");
  assert.match(await text(page, "summary"), /unlimited breaks/);
});

test("a work that has no answer still shows its map, and can be changed", async (t) => {
  const first = await start(t);
  const targets = [`S${"C".repeat(22)}`.padEnd(400, "."), ...Array(399).fill(".".repeat(400))];
  for (const work of [
    { flags: { "--max-run": "2", "--min-run": "3" } },
    { source: "format = 1\nbraeks = 1" },
  ]) {
    const page = await start(t, { beside: first, ...linkTo(work) });
    await page.reload();
    await stroke(page, ROOM_SIZE, [1, 1]);
    await idle(page);
    assert.ok((await pixelsOf(page, "wall")) > 500);
    await page.fill("#width", "3");
    await press(page, "Enter");
    await idle(page);
    assert.deepEqual(
      [await page.inputValue("#height"), await page.inputValue("#goal")],
      ["3", "2,2"],
    );
  }
  const { hash } = linkTo({
    rows: targets,
    flags: { "--turn-cost": "1", "--breaks": "3", "--max-run": "5" },
  });
  await first.goto(first.url() + hash);
  await first.click("#cancel");
  assert.match(await text(first, "outcome"), /^Cancelled/);
  assert.equal(await first.inputValue("#width"), "400");
  assert.ok((await pixelsOf(first, "floor")) > 50000);
});

test("a drag goes on though the board had the focus, and moves portals and the start", async (t) => {
  const page = await startFree(t, ["Sp...", ".....", "...pG"]);
  for (const cells of [
    [
      [1, 0],
      [1, 2],
    ],
    [
      [0, 1],
      [0, 3],
    ],
  ]) {
    await page.focus("#board");
    await stroke(page, ROOM_SIZE, ...cells);
  }
  await page.getByRole("button", { name: "start", exact: true }).click();
  await stroke(page, ROOM_SIZE, [2, 0]);
  await page.fill("#goal", "0, 4");
  await press(page, "Enter");
  assert.deepEqual(await rowsOf(page), ["...pG", "###..", "S..p."]);
  await page.fill("#start", "9,9");
  await press(page, "Enter");
  assert.match(await text(page, "message-text"), /from 0,0 to 2,4/);
});

test("a size that is being typed outlasts a solve, and shows whole", async (t) => {
  const page = await startFree(t);
  await page.fill("#width", "1000");
  await page.evaluate(() => document.getElementById("show-search").click());
  await idle(page);
  assert.equal(await page.inputValue("#width"), "1000");
  assert.ok(await page.$eval("#width", (box) => box.scrollWidth <= box.clientWidth));
});

test("undo and redo take one edit, and keep the view", async (t) => {
  const page = await startFree(t, ROOM, { hasTouch: true });
  await page.focus("#board");
  await press(
    page,
    "ArrowDown",
    "Shift+ArrowRight",
    "ArrowRight",
    "Shift+ArrowRight",
    "Shift+ArrowUp",
    "Control+z",
  );
  assert.deepEqual(await rowsOf(page), ["S....", "####.", "....G"]);
  await page.locator("[name=--turn-cost]").pressSequentially("100");
  await page.click("#show-search");
  await page.click("#undo");
  await idle(page);
  assert.equal(await page.inputValue("[name=--turn-cost]"), "");
  assert.equal(await page.getAttribute("#show-search", "aria-pressed"), "true");

  // A second finger turns a stroke into a pinch.
  await page.click("#show-route");
  await idle(page);
  await touch(page, [
    await centreOf(page, ROOM_SIZE, [0, 2]),
    await centreOf(page, ROOM_SIZE, [0, 3]),
  ]);
  await idle(page);
  await page.click("#redo");
  assert.deepEqual(
    [await page.inputValue("[name=--turn-cost]"), (await rowsOf(page))[0]],
    ["100", ROOM[0]],
  );
});

test("a phone reads the field, finds every brush, and keeps the cost and the map in view", async (t) => {
  const page = await start(t, { ...PHONE, ...linkTo({ view: "field" }) });
  await touch(page, [await centreOf(page, ROOM_SIZE, [1, 2])]);
  assert.deepEqual(Object.values(await figures(page, "tip-costs")), ["3"]);
  assert.equal(
    await text(page, "more-brushes"),
    `All ${await page.locator("#brushes button").count()}`,
  );
  await page.click("#more-brushes");
  assert.ok(await page.$eval("#brushes", (all) => all.scrollWidth <= all.clientWidth));
  await page.click("#more-brushes");
  await page.fill("[name=--turn-cost]", "2");
  await page.locator("#export-map").scrollIntoViewIfNeeded();
  assert.ok(await isInView(page, "#outcome"));
  await page.setViewportSize({ width: 844, height: 390 });
  await page.evaluate(() => scrollTo(0, 0));
  await drawn(page);
  assert.ok(await isInView(page, "#route-view canvas"));
  assert.deepEqual(await rowsOf(page), ROOM);
});

test("typing quickly through a refused value ends on the route", async (t) => {
  const page = await startFree(t);
  await page.$eval("[name=--breaks]", (box) => {
    for (const value of ["unl", "unlimited"])
      Object.assign(box, { value }).dispatchEvent(new Event("input"));
  });
  assert.match(await text(page, "summary"), /break/);
});

test("a fault in the problem file stands beside its line, also one found while solving", async (t) => {
  const page = await startFree(t, ROOM, { viewport: { width: 1280, height: 800 } });
  await page.click("#editor summary");
  const head = `format = 1${"\n".repeat(30)}[[move]]\nby = "step"\n`;
  for (const [fault, words] of [
    ["cots = 1", /cots/],
    ['cost = "6 / (col - 2)"', /6 \/ \(col - 2\)/],
  ]) {
    await page.fill("#source", head + fault);
    assert.match(await text(page, "source-error"), words);
    assert.equal(await page.textContent("#gutter mark"), "33");
    const [line, error] = await Promise.all(
      ["#gutter mark", "#source-error"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(
      Math.abs(line.y + line.height - error.y) < 3 && (await isInView(page, "#source-error")),
    );
  }
});
