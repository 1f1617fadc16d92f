// The playground in a real browser. Usage: node playground_test.js PATH_OF_GRIDROUTE PAGE.html
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";

import {
  centreOf,
  drawn,
  figures,
  file,
  gridroute,
  pixelsOf,
  shell,
  shutDown,
  solve,
  touch,
} from "./harness.js";

import {
  choose,
  downloaded,
  follow,
  idle,
  notesOf,
  offered,
  packed,
  paste,
  ROOM,
  ROOM_SIZE,
  rowsOf,
  start,
  startFree,
  stroke,
  text,
} from "./playground.js";
import { isFirefox } from "./browser.js";
import "./editing_test.js";
import "./exchange_test.js";

after(shutDown);

/** As the first version of the page wrote it. */
const FIRST_LINK =
  "#v1=eJw1j8FqwzAQRH9FjC8tKKLOUdS95gN6lHWQ3bUxkbVhJScpIf9e5NDLMsx7c9gHLsJDpBUW0Mi8yUiwmFjWUFSn2j6VkM-qUz0-l3VWWcburjiRCEsXIkl5a9-_evTJuZWv5H2fht99kAtdKoCG8C3DOnybxpjGQKMxjWn2ZPbuBK-RtnUgqabXoHsYyytOkbnWrQaln8rTFqOux2tclwDr3FF_-OoukWB3jimGOcM-cDgMQuGcYXHEs07oBgvhrRA0IuXM6fX4TCX_288_t4NaCg";

const FIRST_WORK = JSON.parse(inflateSync(Buffer.from(FIRST_LINK.slice(4), "base64url")));

test("it opens on the delivery, solved, and one click shows the wrong search", async (t) => {
  const page = await start(t);
  assert.equal(await page.inputValue("#gallery"), "boj-1175");
  assert.equal(await text(page, "answer"), "25");
  assert.ok((await pixelsOf(page, "route")) > 1000);
  assert.equal(await pixelsOf(page, "wrong"), 0);
  await page.click("#forget");
  await idle(page);
  assert.ok((await pixelsOf(page, "wrong")) > 100);
  assert.deepEqual(await notesOf(page), ["cost 25", "no route"]);
});

test(
  "each problem of the gallery has the program's answer, and shows its trap",
  { skip: isFirefox && "it is about the engine, and takes long" },
  async (t) => {
    const page = await start(t);
    const ids = gridroute("problems", "--json")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).id);
    const withoutTrap = [];
    for (const id of ids) {
      await choose(page, id);
      await drawn(page);
      const input = (await rowsOf(page)).join("\n");
      const answer = shell(`gridroute answer ${id} - <<'END'\n${input}\nEND\n`);
      assert.equal((await text(page, "answer")).trim(), answer.trim(), id);
      const [right, wrong] = await notesOf(page);
      if (wrong === undefined) withoutTrap.push(id);
      assert.notEqual(right, wrong, id);
    }
    // These have a plain search, or an answer that takes more than one.
    const expected = `abc-020c abc-088d boj-14940 boj-2178 boj-2589 boj-3197 boj-9376 cses-1193
    leetcode-1091 leetcode-1631 leetcode-1970 leetcode-2258 leetcode-2577 leetcode-2812
    programmers-169199`;
    assert.deepEqual(withoutTrap.sort(), expected.split(/\s+/));
  },
);

test("the smallest wrong map of each founding problem is found", async (t) => {
  const page = await start(t);
  for (const [id, cells] of [
    ["boj-1175", 6],
    ["boj-2206", 8],
  ]) {
    await choose(page, id);
    await page.click("#smallest");
    assert.match(await text(page, "message-text"), /this is the smallest/);
    await drawn(page);
    const [right, wrong] = await notesOf(page);
    assert.notEqual(right, wrong);
    assert.equal((await rowsOf(page)).slice(1).join("").length, cells, id);
  }
  await choose(page, "boj-3055");
  await page.click("#smallest");
  assert.match(await text(page, "message-text"), /smallest map that was found/);
});

test("a mouse paints, rubs out and drags, and each stroke is one step to undo", async (t) => {
  const page = await startFree(t);
  await stroke(page, ROOM_SIZE, [0, 2], [2, 2]);
  assert.match(await text(page, "outcome"), /^No route: .* with 1 break there is a route/);
  await stroke(page, ROOM_SIZE, [0, 2]);
  await stroke(page, ROOM_SIZE, [0, 0], [1, 0], [2, 1]);
  assert.equal(await text(page, "outcome"), "Cost 7 · 7 steps");
  assert.deepEqual(await rowsOf(page), [".....", "..#..", ".S#.G"]);
  for (let count = 0; count < 3; count++) await page.keyboard.press("Control+z");
  assert.deepEqual(await rowsOf(page), ROOM);
  await page.click("#redo");
  assert.deepEqual(await rowsOf(page), ["S.#..", "..#..", "..#.G"]);
});

test("keys pressed just as a dialog closes reach the page", async (t) => {
  const page = await startFree(t);
  await stroke(page, ROOM_SIZE, [0, 2]);
  await idle(page);
  await page.click("#share");
  await page.waitForSelector("#export[open]");
  const taken = await page.evaluate(() => {
    const press = (keys) =>
      !document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true }),
      );
    const pressBoth = () => [{ key: "Home" }, { key: "z", ctrlKey: true }].map(press);
    const whileOpen = pressBoth();
    document.getElementById("export").close();
    return [whileOpen, pressBoth()];
  });
  assert.deepEqual(taken, [
    [false, false],
    [true, true],
  ]);
  assert.deepEqual(await rowsOf(page), ROOM);
});

test("the keyboard paints and carries marks", async (t) => {
  const page = await startFree(t);
  await page.focus("#board");
  for (const key of ["Space", "ArrowDown", "Space", "ArrowRight", "Space", "ArrowRight"])
    await page.keyboard.press(key);
  await page.keyboard.press("Shift+ArrowUp");
  assert.deepEqual(await rowsOf(page), ["..#..", "S##..", "....G"]);
});

test("a finger draws on a phone, where nothing is too wide", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, colorScheme: "dark", hasTouch: true };
  const page = await startFree(t, ROOM, phone);
  await touch(
    page,
    [await centreOf(page, ROOM_SIZE, [0, 2])],
    [await centreOf(page, ROOM_SIZE, [1, 2])],
  );
  assert.deepEqual(await rowsOf(page), ["S.#..", "..#..", "....G"]);
  await page.click("#editor summary");
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
});

test("every brush and rule gives what the exported command gives", async (t) => {
  const size = [5, 9];
  const page = await startFree(t, ["S........", ...Array(3).fill("........."), "........G"]);
  const strokes = [
    ["wall", [0, 3], [4, 3]],
    ["solid", [0, 6], [3, 6]],
    ["cost 7", [1, 0], [1, 2]],
    ["key a", [4, 0]],
    ["door A", [4, 6]],
    ["target", [0, 8]],
    ["left", [2, 8]],
    ["portal p", [0, 2]],
    ["portal p", [0, 4]],
    ["waypoint", [2, 5]],
  ];
  for (const [brush, ...cells] of strokes) {
    await page.getByRole("button", { name: brush, exact: true }).click();
    await stroke(page, size, ...cells);
  }
  assert.deepEqual(await rowsOf(page), [
    "S.p#p.X.C",
    "777#..X..",
    "...#..X.<",
    "...#..X..",
    "a..#..A.G",
  ]);
  await page.getByText("More rules").click();
  const costs = new Set();
  for (const change of [
    () => page.fill("[name=--breaks]", "1"),
    () => page.fill("[name=--turn-cost]", "2"),
    () => page.fill("[name=--max-run]", "2"),
    () => page.selectOption("[name=--diagonal]", "octile"),
    () => page.selectOption("[name=--holding]", "a"),
    () => page.check("[name=--average-costs]"),
  ]) {
    await change();
    const command = await offered(page, "export-command");
    const { cost } = JSON.parse(shell(command.replace(" <<", " --json <<")));
    assert.equal((await figures(page)).Cost, String(Number(cost.toFixed(3))), command);
    costs.add(cost);
  }
  assert.ok(costs.size >= 5);
});

test("a map is resized with its marks, generated, and exported", async (t) => {
  const page = await startFree(t);
  await page.fill("#width", "3");
  await page.keyboard.press("Enter");
  assert.deepEqual(await rowsOf(page), ["S..", "...", "..G"]);
  for (const side of ["height", "width"]) {
    await page.fill(`#${side}`, "21");
    await page.keyboard.press("Enter");
    await idle(page);
  }
  // Noise is thinned until it has a route, so some seeds leave few walls.
  await page.evaluate(() => void (Math.random = () => 0.5));
  for (const texture of ["noise", "maze"]) {
    await page.click(`#${texture}`);
    const map = String(await downloaded(page, "export-map"));
    assert.match(map, /^([.#SG]{21}\n){21}$/);
    assert.ok(map.split("#").length > 60);
    const { cost } = solve(file("made.txt", map.trim()));
    assert.match(
      await text(page, "outcome"),
      cost === null ? /^No route/ : RegExp(`^Cost ${cost} `),
    );
  }
  const picture = await downloaded(page, "export-picture");
  assert.equal(String(picture.subarray(1, 4)), "PNG");
  assert.ok(picture.readUInt32BE(16) > 600 && picture.length > 5000);
});

test("the search plays in layers, and a field is a heat map", async (t) => {
  const page = await start(t);
  await choose(page, "boj-2206");
  await page.click("#show-search");
  await idle(page);
  assert.deepEqual(await page.locator("#search-view h2").allTextContents(), [
    "0 breaks",
    "1 break",
  ]);
  await page.keyboard.press("Home");
  assert.equal((await figures(page))["Cells settled"], "1");
  await page.click("#show-field");
  await idle(page);
  assert.equal(await pixelsOf(page, "route"), 0);
  await page.mouse.move(...(await centreOf(page, [7, 13], [6, 12])));
  assert.deepEqual(Object.values(await figures(page, "tip-costs")), ["26"]);
});

test("a problem file is edited in place, with a fault at its line", async (t) => {
  const page = await start(t);
  await choose(page, "boj-2206");
  await page.click("#editor summary");
  const source = await page.inputValue("#source");
  await page.fill("#source", source.replace("breaks = 1", "braeks = 1"));
  assert.match(await text(page, "source-error"), /braeks.*breaks/);
  const line = source.split("\n").findIndex((words) => words.includes("breaks = 1")) + 1;
  assert.equal(await page.textContent("#gutter mark"), String(line));
  await page.fill("#source", source.replace("breaks = 1", "breaks = 9"));
  assert.equal(await text(page, "answer"), "19");
  assert.equal(await text(page, "source-error"), "");
  const command = await offered(page, "export-command");
  assert.equal(
    JSON.parse(shell(command.replace(".toml <<'END'\n7", ".toml --json <<'END'\n7"))).cost,
    18,
  );
});

test("a judge's input can be pasted and a file dropped; what is neither changes nothing", async (t) => {
  const page = await start(t);
  await choose(page, "boj-14442");
  await paste(page, "\uFEFF2 4 2\r\n0110\r\n1110\r\n");
  assert.equal(await text(page, "answer"), "5");
  await paste(page, "<img src=x onerror=alert(1)>\n?");
  assert.match(await text(page, "message-text"), /no input of the problem/);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await text(page, "answer"), "5");

  await choose(page, "");
  const table = "0.5,250,1\n0.25,12.5,1\n";
  const dataTransfer = await page.evaluateHandle((content) => {
    const files = new DataTransfer();
    files.items.add(new File([content], "$(date) it's.csv"));
    return files;
  }, table);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await page.getByText("Cost 13.75").waitFor();

  const command = await offered(page, "export-command");
  assert.equal(JSON.parse(shell(command.replace(" <<", " --json <<"))).cost, 13.75);
});

test("the work survives a reload and travels in a link; a damaged link loses nothing", async (t) => {
  const page = await startFree(t, ["S#.", ".#G"]);
  await page.fill("[name=--breaks]", "1");
  const command = await offered(page, "export-command");
  const { hash } = new URL(await offered(page, "share"));
  await page.reload();
  assert.equal(await offered(page, "export-command"), command);

  const other = await start(t);
  for (const [link, message] of [
    [hash.slice(0, -9), /damaged/],
    [packed('{"rows":7}'), /damaged/],
    [hash.replace("v1", "v2"), /later playground/],
  ]) {
    await follow(other, link);
    assert.match(await text(other, "message-text"), message);
    assert.equal(await text(other, "answer"), "25");
  }
  await follow(other, hash);
  assert.equal(await offered(other, "export-command"), command);
  await other.click("#undo");
  assert.equal(await text(other, "answer"), "25");
});

const WALLED = ["S.#..", ".....", "....G"];

async function startWithWork(t, options) {
  const page = await startFree(t, ROOM, options);
  await stroke(page, ROOM_SIZE, [0, 2]);
  await idle(page);
  return page;
}

/** The maps of the saved works, the latest first. */
async function savedRows(page) {
  await page.click("#open-saved");
  const listed = await page.locator("#saved-list li").count();
  await page.keyboard.press("Escape");
  const works = await page.evaluate(() => Object.values(localStorage).map((it) => JSON.parse(it)));
  assert.equal(listed, works.length);
  return works.sort((one, other) => other.savedAt - one.savedAt).map(({ rows }) => rows);
}

async function openSaved(page, description) {
  await page.click("#open-saved");
  await page.locator("#saved-list li", { hasText: description }).getByText("Open").click();
}

test("a link in a second tab replaces no work, whether it is looked at or changed", async (t) => {
  const mine = await startWithWork(t);
  assert.deepEqual(await savedRows(mine), [WALLED]);
  const theirs = await start(t, { beside: mine, hash: FIRST_LINK });
  await theirs.click("#show-search");
  await theirs.reload();
  assert.match(await text(theirs, "task"), /^<img/);
  assert.deepEqual(await rowsOf(await start(t, { beside: mine })), WALLED);

  await theirs.fill("[name=--breaks]", "3");
  assert.equal((await savedRows(theirs)).length, 2);
  await mine.reload();
  assert.deepEqual(await rowsOf(mine), WALLED);
  await openSaved(theirs, "3 × 5");
  assert.deepEqual(await rowsOf(theirs), WALLED);
});

test("the links of a past release open", async (t) => {
  const links = new URL("../releases/bfaf0ad/links.json", import.meta.url);
  for (const { about, element, begins, link } of JSON.parse(readFileSync(links))) {
    const shown = await text(await start(t, { hash: link }), element);
    assert.equal(shown.slice(0, begins.length), begins, about);
  }
});

test("messages name the page's controls, and no flag or line of a drawn map", async (t) => {
  const page = await startFree(t);
  await page.fill("[name=--max-run]", "2");
  await page.fill("[name=--min-run]", "3");
  assert.equal(
    await text(page, "outcome"),
    "“Shortest straight run: 3” is more than “Longest straight run: 2”",
  );
  await follow(page, packed(JSON.stringify({ ...FIRST_WORK, source: "", rows: ["...", "..G"] })));
  assert.match(await text(page, "outcome"), /no start/);
  assert.doesNotMatch(await text(page, "outcome"), /--|line \d/);
});

test("a link cannot name the place of a saved work", async (t) => {
  const page = await startWithWork(t);
  const { hash } = new URL(await offered(page, "share"));
  const work = JSON.parse(inflateSync(Buffer.from(hash.slice("#v1=".length), "base64url")));
  assert.equal("place" in work, false);
  await follow(page, packed(JSON.stringify({ ...work, rows: ["S.G"], place: 2 })));
  await page.getByText("Cost 2 ·").waitFor();
  await page.fill("[name=--breaks]", "3");
  assert.deepEqual(await savedRows(page), [["S.G"], WALLED]);
});

test("two tabs that go on from one work each keep their own", async (t) => {
  const first = await startWithWork(t);
  await savedRows(first);
  const second = await start(t, { beside: first });
  await second.click("#show-search");
  assert.deepEqual(await savedRows(second), [WALLED]);
  await second.click("#show-route");
  await stroke(second, ROOM_SIZE, [2, 0]);
  await first.waitForFunction(() => localStorage.length === 2);
  await first.reload();
  await second.reload();
  assert.deepEqual(await rowsOf(first), WALLED);
  assert.deepEqual(await rowsOf(second), ["S.#..", ".....", "#...G"]);
});

test("whatever takes the place of a work leaves it saved, also across a reload", async (t) => {
  const page = await startWithWork(t);
  for (const replace of [
    () => choose(page, "boj-2206"),
    () => page.click("#maze"),
    () => follow(page, FIRST_LINK),
    () => paste(page, "1111"),
  ]) {
    await replace();
    await page.getByText("earlier work is under Saved").waitFor();
    const command = await offered(page, "export-command");
    await page.reload();
    assert.equal(await offered(page, "export-command"), command);
    await openSaved(page, "3 × 5");
    assert.deepEqual(await rowsOf(page), WALLED);
  }
  // Untouched examples are not saved, and undo leads back into the work that was left.
  await choose(page, "boj-2206");
  await page.click("#undo");
  await stroke(page, ROOM_SIZE, [0, 2]);
  assert.deepEqual(await savedRows(page), [ROOM, ["####"]]);
});

test("the work that the first version stored opens, and stays", async (t) => {
  const page = await start(t);
  const json = String(inflateSync(Buffer.from(FIRST_LINK.slice("#v1=".length), "base64url")));
  await page.evaluate((work) => localStorage.setItem("gridroute-playground-v1", work), json);
  const later = await start(t, { beside: page });
  const command = await offered(later, "export-command");
  assert.match(command, /--via 2,0 --breaks 2/);
  await choose(later, "boj-2206");
  await openSaved(later, "its own problem file");
  assert.equal(await offered(later, "export-command"), command);
});

test("work that cannot be kept says so until it is, and is not left unasked", async (t) => {
  const questions = [];
  const onDialog = (dialog) => {
    questions.push(dialog.message());
    return /^Delete/.test(dialog.message()) ? dialog.accept() : dialog.dismiss();
  };
  const page = await startWithWork(t, { onDialog });
  await savedRows(page);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, " ".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await paste(page, "S..G");
  await page.click("#message-close");
  await page.click("#show-search");
  await choose(page, "boj-2206");
  await paste(page, "S.G");
  await Promise.all([page.waitForEvent("dialog"), follow(page, FIRST_LINK)]);
  assert.deepEqual(questions, Array(3).fill("Your work is not saved. Leave it all the same?"));
  assert.equal(await page.inputValue("#gallery"), "");
  assert.equal(await text(page, "outcome"), "Cost 3 · 3 steps");
  assert.equal(await page.isVisible("#unsaved"), true);

  await page.click("#make-room");
  await page.getByRole("button", { name: "Delete" }).click();
  assert.equal(await page.isVisible("#unsaved"), false);
  await page.reload();
  assert.deepEqual(await rowsOf(page), ["S..G"]);
});

test("a link of the first version opens whole, and its words stay text", async (t) => {
  const page = await start(t);
  await follow(page, FIRST_LINK);
  assert.equal(await text(page, "task"), "<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual((await offered(page, "export-command")).split("\n"), [
    "cat > problem.toml <<'END'",
    "format = 1",
    'task = "<img src=x onerror=alert(1)>"',
    "[[move]]",
    'by = "step"',
    "END",
    "gridroute solve - --rules problem.toml --format rows --via 2,0 --breaks 2 <<'END'",
    "S.#..#.",
    "#.#.##.",
    "..#..#G",
    "END",
    "",
  ]);
  assert.equal(await page.isChecked("#forget"), true);
});

test("a link cannot put flags of its own into the command", async (t) => {
  const page = await start(t);
  const work = FIRST_WORK;
  const file = { name: "map.txt", data: "", flags: ["-o", "mine.html"] };
  await follow(page, packed(JSON.stringify({ ...work, file })));
  await page.click("#export-command");
  assert.match(await text(page, "message-text"), /'-o' is not a reading flag/);
  assert.equal(await page.isVisible("#export"), false);
});

test("an export that takes a search's place leaves no older route as its result", async (t) => {
  const page = await startFree(t);
  await stroke(page, ROOM_SIZE, [0, 2]);
  await idle(page);
  await page.evaluate(() => {
    for (const id of ["undo", "redo", "export-map"]) document.getElementById(id).click();
  });
  assert.match(await text(page, "outcome"), /^Cancelled/);
});

test("a long search can be cancelled, and one past the memory is a message", async (t) => {
  const page = await startFree(t);
  await page.fill("[name=--breaks]", "1");
  await idle(page);
  await page.click("#smallest");
  await page.click("#cancel");
  assert.deepEqual(await rowsOf(page), ROOM);

  await page.click("#show-field");
  const rows = Array(300).fill(".".repeat(300));
  await paste(page, [`S${"C".repeat(24)}`.padEnd(300, "."), ...rows].join("\n"));
  assert.match(await text(page, "outcome"), /more memory than the limit of 512 MiB; reduce/);
  await page.click("#undo");
  assert.match(await text(page, "outcome"), /15 cells in reach/);
});

test("the least worst step is a question for a free map", async (t) => {
  const page = await startFree(t);
  await page.getByText("More rules").click();
  await page.check("[name='--bottleneck']");
  assert.match(await text(page, "outcome"), /worst step/);
  assert.match(shell(await offered(page, "export-command")), /worst/i);
});

test("shapes, closures and other walkers are solved, shared and exported", async (t) => {
  const page = await startFree(t);
  await page.selectOption("[name='--shape']", "hex-odd-r");
  assert.match(await text(page, "outcome"), /^Cost 5 /);
  await page.click("#moving summary");
  await page.fill("#closed", "2,4,0,9");
  assert.match(await text(page, "outcome"), /^Cost 10 /);
  await page.fill("#together", "2,0 0,4");
  assert.match(await text(page, "summary"), /clear of 1 other walker/);
  const routes = shell(await offered(page, "export-command"))
    .trim()
    .split("\n");
  assert.deepEqual(
    routes.map((line) => JSON.parse(line).cost),
    [10, 5],
  );
  const other = await start(t, { hash: new URL(await offered(page, "share")).hash });
  assert.match(await text(other, "summary"), /clear of 1 other walker/);
  await page.fill("#closed", "2,4,9,0");
  assert.match(await text(page, "outcome"), /Cells that close.*line 1.*would open again/);
});
