// Runs the program, and opens what it writes in a headless browser.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import assert from "node:assert/strict";

import { browser, isFirefox } from "./browser.js";

const program = resolve(process.argv[2]);
const folder = mkdtempSync(join(tmpdir(), "gridroute-page-"));

export async function shutDown() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/** The path of a file in the scratch folder. */
export const pathOf = (name) => join(folder, name);

/** Writes a file into the scratch folder, and returns its name. In `text`, / is a new line. */
export function file(name, text) {
  writeFileSync(join(folder, name), `${text.replaceAll("/", "\n")}\n`);
  return name;
}

/** The program's standard output. "No route" and a counterexample are not failures here. */
export function gridroute(...args) {
  const run = spawnSync(program, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ok(run.status === 0 || run.status === 1, `status ${run.status}: ${run.stderr}`);
  return run.stdout;
}

/** The standard output of some lines for a shell, in which `gridroute` is the program. */
export function shell(lines) {
  const env = { PATH: `${dirname(program)}:${process.env.PATH}` };
  const run = spawnSync("sh", ["-c", lines], { cwd: folder, encoding: "utf8", env });
  assert.ok(run.status === 0 || run.status === 1, `status ${run.status}: ${run.stderr}`);
  return run.stdout;
}

export function solve(...args) {
  return JSON.parse(gridroute("solve", ...args, "--json"));
}

/**
 * Opens a picture for one test, which fails if the page logs an error, fetches anything, or shows a
 * dialog with no `onDialog` for it. With `beside`, it is another tab of that page's browser.
 */
export async function open(test, name, { beside, hash = "", onDialog, ...options } = {}) {
  const context =
    beside?.context() ??
    (await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options }));
  const page = await context.newPage();
  const address = pathToFileURL(resolve(folder, name)).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", onDialog ?? ((dialog) => faults.push(dialog.message()) && dialog.dismiss()));
  page.on("request", (request) => {
    const url = request.url().split("#")[0];
    if (url !== address && !/^(data|blob):/.test(url)) faults.push(url);
  });
  test.after(async () => {
    await (beside ? page : context).close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address + hash);
  return page;
}

/** Puts fingers on the first of these lists of points, moves them through the rest, and lifts them. */
export async function touch(page, ...steps) {
  if (!isFirefox) {
    const session = await page.context().newCDPSession(page);
    for (const [at, points] of [...steps, []].entries()) {
      const type = at === 0 ? "touchStart" : points.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    }
    return;
  }
  // Playwright has no fingers for Firefox, so it gets their events.
  await page.evaluate((all) => {
    const canvas = Object.assign(document.elementFromPoint(...all[0][0]), {
      setPointerCapture() {},
    });
    for (const [at, points] of [...all, all.at(-1)].entries()) {
      const type = at === 0 ? "pointerdown" : at < all.length ? "pointermove" : "pointerup";
      for (const [pointerId, [clientX, clientY]] of points.entries())
        canvas.dispatchEvent(
          new PointerEvent(type, { pointerId, clientX, clientY, pointerType: "touch" }),
        );
    }
  }, steps);
}

/** A description list as an object. */
export function figures(page, id = "readout") {
  return page.$$eval(`#${id} div`, (rows) =>
    Object.fromEntries(
      rows.map((row) => [row.children[0].textContent, row.children[1].textContent]),
    ),
  );
}

/** Resolves once the page has drawn what it was asked to. */
export function drawn(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/** Where a cell's centre is in the window, while the whole map is shown in the first panel. */
export async function centreOf(page, [rows, cols], [row, col]) {
  const box = await page.locator("canvas:visible").first().boundingBox();
  const cell = Math.min((box.width - 22) / cols, (box.height - 22) / rows, 110);
  return [
    box.x + box.width / 2 + (col + 0.5 - cols / 2) * cell,
    box.y + box.height / 2 + (row + 0.5 - rows / 2) * cell,
  ];
}

/** How many pixels of the shown panels have one of the page's colours. */
export async function pixelsOf(page, ink) {
  await drawn(page);
  return page.$$eval(
    ".panels:not([hidden]) canvas",
    (canvases, name) => {
      const colour = getComputedStyle(document.body).getPropertyValue(`--${name}`);
      const wanted = parseInt(`${colour.slice(1)}ff`, 16);
      let count = 0;
      for (const canvas of canvases) {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const pixels = new DataView(
          copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        for (let at = 0; at < pixels.byteLength; at += 4)
          if (pixels.getUint32(at) === wanted) count++;
      }
      return count;
    },
    ink,
  );
}

/** The first panel's colour in the middle of a cell, while the whole map is shown. */
export async function colourAt(page, size, cell) {
  await drawn(page);
  return page.evaluate(
    ([x, y]) => {
      const canvas = document.elementFromPoint(x, y);
      const { left, top } = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, Math.round(left - x), Math.round(top - y));
      return [...copy.getImageData(0, 0, 1, 1).data];
    },
    await centreOf(page, size, cell),
  );
}
