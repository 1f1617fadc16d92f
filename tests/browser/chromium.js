// Starts the Chromium on the PATH, or exits with the status that CTest reads as "skipped".
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const SKIPPED = 77;

function skip(reason) {
  console.log(`skipped: ${reason}`);
  process.exit(SKIPPED);
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const executablePath = findChromium() ?? skip("there is no chromium on the PATH");
const { chromium } = await import("playwright-core").catch((error) => {
  if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  skip("run `npm ci` first");
});
export const browser = await chromium.launch({ executablePath });
