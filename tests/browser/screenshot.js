// Photographs a page's search at its end. Usage: node screenshot.js PAGE.html PICTURE.png
import { pathToFileURL } from "node:url";

import { browser } from "./chromium.js";

const [source, picture] = process.argv.slice(2);
const page = await browser.newPage({
  viewport: { width: 1100, height: 800 },
  deviceScaleFactor: 1.5,
});
await page.goto(pathToFileURL(source).href);
await page.click("#show-search");
await page
  .locator("canvas:visible")
  .last()
  .hover({ position: { x: 368, y: 255 } });
await page.locator("body").screenshot({ path: picture });
await browser.close();
