// Usage: node assemble.js FOLDER_OF_THE_ENGINE PAGE.html
// Puts the engine, the player and the playground's own files into one page.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { callEngine } from "./browser/call.js";

const MOST_BYTES = 3_000_000;
const here = dirname(fileURLToPath(import.meta.url));
const [folder, page] = process.argv.slice(2).map((path) => resolve(path));
const text = (...path) => readFileSync(join(...path), "utf8");

/** A module after all that it imports, as one script. Their top-level names must differ. */
function bundle(path, done = new Set()) {
  if (done.has(path)) return "";
  done.add(path);
  let before = "";
  const own = text(path).replace(/^import [^;]* from "(.*)";$/gm, (_, name) => {
    before += bundle(resolve(dirname(path), name), done);
    return "";
  });
  return before + own.replace(/^export /gm, "");
}

const engine = await createRequire(import.meta.url)(join(folder, "engine.cjs"))();
const { style, player, gallery, controls } = callEngine(engine, { task: "page" });
const example = (name) => text(here, "../examples/maps", name).trim().split("\n").slice(1);
const data = {
  gallery,
  controls,
  maps: { "boj-1175": example("delivery.txt"), "boj-2206": example("break-a-wall.txt") },
  worker: text(folder, "engine.cjs") + bundle(join(here, "browser/worker.js")),
  wasm: gzipSync(readFileSync(join(folder, "engine.wasm")), { level: 9 }).toString("base64"),
};
const parts = {
  style: `<style>\n${style}${text(here, "browser/playground.css")}</style>`,
  player: player.replace(
    /Search<\/button>/,
    '$&<button id="show-field" type="button">Field</button>',
  ),
  data: `<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`,
  script: `<script type="module">\n${bundle(join(here, "browser/app.js"))}</script>`,
};
const html = text(here, "browser/playground.html").replace(
  /<!-- (\w+) -->/g,
  (_, name) => parts[name],
);
const size = Buffer.byteLength(html);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
writeFileSync(page, html);
console.log(`${page}: ${size} bytes`);
