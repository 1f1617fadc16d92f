// Usage: node bundle_test.js FOLDER_THAT_VITE_BUILT
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browser } from "../browser/browser.js";

const page = await browser.newPage();
const served = [];
await page.route("**", (route) => {
  const path = join(process.argv[2], new URL(route.request().url()).pathname);
  served.push(readFileSync(path, "utf8"));
  return route.fulfill({ path });
});
await page.goto("http://localhost/index.html");
const title = await page.title();
await browser.close();
assert.equal(title, "4 5 4");
assert.ok(!served.join().includes("boj-2206"), "the judge problems were not left out");
