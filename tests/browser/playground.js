// Using the playground as a person does.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { isFirefox } from "./browser.js";
import { centreOf, open } from "./harness.js";

const PAGE = resolve(process.argv[3]);
export const ROOM = ["S....", ".....", "....G"];
export const ROOM_SIZE = [3, 5];
export const packed = (json) => `#v1=${deflateSync(json).toString("base64url")}`;

export const idle = (page) =>
  page.waitForSelector("#board[aria-busy=false]", { state: "attached" });

export async function text(page, id) {
  await idle(page);
  return page.textContent(`#${id}`);
}

export async function start(t, options) {
  const page = await open(t, PAGE, options);
  await idle(page);
  return page;
}

export async function paste(page, input) {
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    // Firefox gives a ClipboardEvent that a script makes no data.
    const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
    document.body.dispatchEvent(event);
  }, input);
  await idle(page);
}

export async function choose(page, problem) {
  await page.selectOption("#gallery", problem);
  await idle(page);
}

export async function startFree(t, rows = ROOM, options = undefined) {
  const page = await start(t, options);
  await choose(page, "");
  await paste(page, rows.join("\n"));
  return page;
}

/** The text that a button offers to copy. */
export async function offered(page, button) {
  await idle(page);
  await page.click(`#${button}`);
  await page.waitForSelector("#export[open]");
  const value = await page.inputValue("#export-text");
  await page.keyboard.press("Escape");
  return value;
}

export async function downloaded(page, button) {
  await idle(page);
  // Firefox does not tell its driver of a download, so there it is caught as it leaves the page.
  if (isFirefox) {
    const bytes = await page.$eval(`#${button}`, async (element) => {
      const blob = await new Promise((caught) => {
        URL.createObjectURL = (made) => (caught(made), "");
        HTMLAnchorElement.prototype.click = () => {};
        element.click();
      });
      return [...new Uint8Array(await blob.arrayBuffer())];
    });
    return Buffer.from(bytes);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${button}`)]);
  return readFileSync(await download.path());
}

/** The rows of the map, as the exported command has them. */
export async function rowsOf(page) {
  return (await offered(page, "export-command")).split("\n").slice(1, -2);
}

export async function stroke(page, size, ...cells) {
  await idle(page);
  for (const [index, cell] of cells.entries()) {
    await page.mouse.move(...(await centreOf(page, size, cell)));
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export async function follow(page, hash) {
  await page.evaluate(
    (link) =>
      new Promise((done) => {
        addEventListener("hashchange", () => setTimeout(done, 100));
        location.hash = link;
      }),
    hash,
  );
  await idle(page);
}

export const notesOf = (page) => page.locator("#route-view figure:visible .note").allTextContents();
