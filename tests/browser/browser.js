// Starts the Chromium on the PATH or, with GRIDROUTE_BROWSER=firefox, the Firefox. Without it, exits
// with the status that CTest reads as "skipped".
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const SKIPPED = 77;

function skip(reason) {
  console.log(`skipped: ${reason}`);
  process.exit(SKIPPED);
}

export const isFirefox = process.env.GRIDROUTE_BROWSER === "firefox";
const names = isFirefox
  ? ["firefox", "firefox-esr"]
  : ["chromium", "chromium-browser", "google-chrome"];
const folders = (process.env.PATH ?? "").split(delimiter);
const executablePath =
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync) ??
  skip(`there is no ${names[0]} on the PATH`);
const { chromium, firefox } = await import("playwright-core").catch((error) => {
  if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  skip("run `npm ci` first");
});

// That channel drives an ordinary Firefox, by WebDriver BiDi.
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath }));
