// Photographs a page's search at its end, or the playground's lesson.
// Usage: node screenshot.js PAGE.html PICTURE.png
import { pathToFileURL } from "node:url";

import { browser } from "./browser.js";

const [source, picture] = process.argv.slice(2);
const page = await browser.newPage({
  viewport: { width: 1100, height: 800 },
  deviceScaleFactor: 1.5,
});
await page.goto(pathToFileURL(source).href);
if (await page.isVisible("#gallery")) {
  await page.setViewportSize({ width: 1280, height: 650 });
  await page.selectOption("#gallery", "boj-2206");
  await page.getByText("Forgetting the breaks").waitFor();
  await page.screenshot({ path: picture });
} else {
  await page.click("#show-search");
  await page
    .locator("canvas:visible")
    .last()
    .hover({ position: { x: 368, y: 255 } });
  await page.locator("body").screenshot({ path: picture });
}
await browser.close();
