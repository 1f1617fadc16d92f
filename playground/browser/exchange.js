// Files and text, into the playground and out of it.
import { contextOf, make } from "../../src/pictures/page/browser/dom.js";

import { fromBase64, transformed } from "./bytes.js";

/** @import { Player } from "../../src/pictures/page/browser/player.js" */
/** @import { Written } from "./engine.js" */
/** @import { Control } from "./rules.js" */
/** @import { Work } from "./work.js" */

const MOST_FILE_BYTES = 16 << 20;
/** As in read_map.hpp. */
const FLAG_LINE = "# gridroute --";

/**
 * The engine has no decoders for a Tiled layer in base64, so that becomes a list of numbers.
 * @param {any} part A map, or anything in it.
 * @param {string} [compression] That of the layer round it.
 */
async function unpackLayers(part, compression = undefined) {
  if (typeof part !== "object" || part === null) return;
  const format = part.compression ?? compression;
  if (format === "zstd") return;
  if (typeof part.data === "string") {
    let bytes = fromBase64(part.data);
    if (format)
      bytes = await transformed(
        bytes,
        new DecompressionStream(format === "zlib" ? "deflate" : format),
      );
    part.data = Array.from(new Uint32Array(bytes.buffer));
  }
  for (const inner of [...(part.layers ?? []), ...(part.chunks ?? [])])
    await unpackLayers(inner, format);
  delete part.encoding;
  delete part.compression;
}

/**
 * @param {File} file
 * @param {File[]} others Those that came with it. A Tiled map takes its tilesets from them.
 */
export async function contentOf(file, others) {
  if (file.size > MOST_FILE_BYTES) throw new Error("a file here may have 16 MiB");
  const text = /\.(tmj|json)$/i.test(file.name) ? await file.text() : "";
  if (!/"tilelayer"/.test(text) || (others.length === 0 && !text.includes("base64")))
    return new Uint8Array(await file.arrayBuffer());
  const map = JSON.parse(text);
  await unpackLayers(map);
  for (const tileset of map.tilesets ?? []) {
    const beside = others.find(
      ({ name }) => /\.(tsj|json)$/i.test(name) && name === tileset.source?.split("/").at(-1),
    );
    if (beside) Object.assign(tileset, JSON.parse(await beside.text()), { source: undefined });
  }
  return new TextEncoder().encode(JSON.stringify(map));
}

/**
 * Nothing if a text area, or a shell's here-document, could not hold the bytes as they are.
 * @param {Uint8Array} bytes
 */
export function textOf(bytes) {
  const text = new TextDecoder().decode(bytes);
  return bytes.includes(0) || text.includes("\uFFFD") || /^P[1-7]\s/.test(text) ? undefined : text;
}

/**
 * Takes the line of flags off a map that has one.
 * @param {Uint8Array} file
 * @param {Control[]} controls
 */
export function withoutFlags(file, controls) {
  const line = new TextDecoder().decode(file.subarray(0, file.indexOf(10) + 1));
  const words = line.startsWith(FLAG_LINE) ? wordsIn(line).slice(2) : [];
  /** @type {{reading: string[], flags: Work["flags"], ends: Work["ends"], via: number[][]}} */
  const said = { reading: [], flags: {}, ends: [null, null], via: [] };
  const bytes = words.length > 0 ? file.subarray(file.indexOf(10) + 1) : file;
  for (let word; (word = words.shift());) {
    const control = controls.find(({ flag }) => flag === word);
    const value = control?.takes === null ? "" : (words.shift() ?? "");
    const cell = /^\d+,\d+$/.test(value) && value.split(",").map(Number);
    if (control) said.flags[word] = value;
    else if (cell && word === "--via") said.via.push(cell);
    else if (cell && ["--from", "--to"].includes(word)) said.ends[Number(word === "--to")] = cell;
    else said.reading.push(word, value);
  }
  return { ...said, bytes, hasFlags: bytes !== file };
}

/**
 * The words of some flags, with any quotes round them taken off.
 * @param {string} text
 */
export function wordsIn(text) {
  return Array.from(
    text.matchAll(/'([^']*)'|"([^"]*)"|\S+/g),
    ([all, one, two]) => one ?? two ?? all,
  );
}

/** @param {string} word */
function quoted(word) {
  return /^[\w=,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A here-document, whose text can neither end it early nor be expanded.
 * @param {string} text
 */
function hereDocument(text) {
  let end = "END";
  while (text.includes(end)) end += "_";
  return `<<'${end}'\n${text.replace(/\n?$/, "\n")}${end}\n`;
}

/**
 * The flags that say how to read the map, and where its route goes.
 * @param {Work} work
 * @param {Written} written
 * @param {boolean[]} hasEnds Whether the question takes the start, and the goal.
 */
function mapWords({ file, ends, flags, via }, { text, isProblem, legend }, hasEnds) {
  const words = via.flatMap((cell) => ["--via", String(cell)]);
  if (isProblem) return words;
  // The n-th key opens the n-th door, so those are named together.
  const usesLocks = /[abAB]/.test(text) || "--holding" in flags;
  const isUsed = (/** @type {string[]} */ [kind, cells]) =>
    /key|door/.test(kind) ? usesLocks : [...cells].some((cell) => text.includes(cell));
  return [
    ...(file?.flags ?? ["--format", "rows"]),
    ...(file ? [] : legend)
      .filter(isUsed)
      .flatMap(([kind, cells]) => ["--legend", `${kind}=${cells}`]),
    ...(ends[0] && hasEnds[0] ? ["--from", String(ends[0])] : []),
    ...(ends[1] && hasEnds[1] && !("--return" in flags) ? ["--to", String(ends[1])] : []),
    ...words,
  ];
}

/**
 * A file for which `gridroute solve` needs no flags: it has any on its first line.
 * @param {Work} work
 * @param {Written} written
 * @param {string[]} ruleWords
 */
export function mapFile(work, written, ruleWords) {
  const { file } = work;
  const bytes = file ? fromBase64(file.data) : new TextEncoder().encode(written.text);
  const words = [
    ...mapWords(work, written, [true, true]),
    ...ruleWords.filter((word) => word !== "--bottleneck"),
  ];
  if (written.isProblem || String(words) === "--format,rows")
    return { name: "map.txt", content: bytes };
  const line = `# gridroute ${words.map((word) => (/\s/.test(word) ? `'${word}'` : word)).join(" ")}\n`;
  // With that line, other programs no longer know it for an image or for JSON.
  return {
    name: file ? `${file.name.replace(/\.gridroute$/, "")}.gridroute` : "map.txt",
    content: new Blob([line, bytes]),
  };
}

/**
 * For a POSIX shell.
 * @param {Work} work
 * @param {Written} written
 * @param {string[]} ruleWords
 */
export function commandLine(work, written, ruleWords) {
  const { file, source, flags } = work;
  const { walkers, isProblem } = written;
  const isField = work.view === "field";
  const isPlan = walkers !== "" && !isField;
  const words = ["gridroute", isField ? "field" : isPlan ? "batch" : "solve", "-"];
  if (isPlan) words.push("walkers.txt", "--together", "--paths");
  if ("--closed" in flags) words.push("--closed", "closed.csv");
  if (isProblem) words.push("--problem", source ? "problem.toml" : work.problem);
  else if (source) words.push("--rules", "problem.toml");
  words.push(...mapWords(work, written, [!isPlan, !isField && !isPlan]));
  words.push(...ruleWords.filter((word) => !(isField || isPlan) || word !== "--return"));
  const files = {
    "problem.toml": source,
    "walkers.txt": isPlan ? walkers : "",
    "closed.csv": flags["--closed"],
  };
  const before = Object.entries(files)
    .map(([name, content]) => (content ? `cat > ${name} ${hereDocument(content)}` : ""))
    .join("");
  const command = words.map(quoted).join(" ");
  const text = file ? textOf(fromBase64(file.data)) : written.text;
  if (text !== undefined) return `${before}${command} ${hereDocument(text)}`;
  const digits = String(file?.data).replaceAll("-", "+").replaceAll("_", "/");
  const lines = digits.padEnd(Math.ceil(digits.length / 4) * 4, "=").replace(/.{76}/g, "$&\n");
  return `${before}base64 -d ${hereDocument(lines).replace("\n", () => ` | ${command}\n`)}`;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The panels as they stand, under their headings, as a PNG file.
 * @param {Player} player
 * @param {string} caption
 * @returns {Promise<Blob | null>}
 */
export function pictureOf(player, caption) {
  const [margin, top] = [16, 48];
  player.paint(true);
  const slots = player.shownSlots;
  const frame = (slots[0].figure.parentElement ?? document.body).getBoundingClientRect();
  const width = (frame.width + 2 * margin) * devicePixelRatio;
  const height = (frame.height + top + margin) * devicePixelRatio;
  const sheet = Object.assign(make("canvas"), { width, height });
  const context = contextOf(sheet);
  context.fillStyle = player.theme.colour("paper");
  context.fillRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = player.theme.colour("text");
  context.font = "600 18px system-ui, sans-serif";
  context.fillText(caption, margin, 32, frame.width);
  context.font = "15px system-ui, sans-serif";
  for (const { canvas, name, note } of slots) {
    const box = canvas.getBoundingClientRect();
    const [x, y] = [box.left - frame.left + margin, box.top - frame.top + top];
    context.drawImage(canvas, x, y, box.width, box.height);
    if (name.textContent)
      context.fillText(`${name.textContent}: ${note.textContent}`, x + 10, y - 6, box.width);
  }
  return new Promise((done) => sheet.toBlob(done));
}
