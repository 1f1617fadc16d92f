// Usage: node assemble.js FOLDER_OF_THE_ENGINE PAGE.html
// Puts the engine, the player and the playground's own files into one page.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

import { binaryen } from "../wasm/binaryen.js";
import { Engine } from "../wasm/engine.js";

const MOST_BYTES = 3_000_000;
const here = dirname(fileURLToPath(import.meta.url));
const [folder, page] = process.argv.slice(2).map((path) => resolve(path));
const text = (...path) => readFileSync(join(...path), "utf8");

function bundle(path, format) {
  return buildSync({ entryPoints: [join(here, path)], bundle: true, format, write: false })
    .outputFiles[0].text;
}

const stripped = join(folder, "stripped.wasm");
binaryen("wasm-opt", "--strip-debug", join(folder, "playground.wasm"), "-o", stripped);
const wasm = readFileSync(stripped);
const [reply] = new Engine(new WebAssembly.Module(wasm)).call("ask", ['{"task":"page"}', ""]);
const { style, player, gallery, controls } = JSON.parse(reply);
const example = (name) => text(here, "../examples/maps", name).trim().split("\n").slice(1);
const data = {
  gallery,
  controls,
  maps: { "boj-1175": example("delivery.txt"), "boj-2206": example("break-a-wall.txt") },
  worker: bundle("browser/worker.js", "iife"),
  wasm: gzipSync(wasm, { level: 9 }).toString("base64"),
};
const parts = {
  style: `<style>\n${style}${text(here, "browser/playground.css")}</style>`,
  player: player.replace(
    /Search<\/button>/,
    '$&<button id="show-field" type="button">Field</button>',
  ),
  data: `<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`,
  script: `<script type="module">\n${bundle("browser/app.js", "esm")}</script>`,
};
const html = text(here, "browser/playground.html").replace(
  /<!-- (\w+) -->/g,
  (_, name) => parts[name],
);
const size = Buffer.byteLength(html);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
writeFileSync(page, html);
console.log(`${page}: ${size} bytes`);
