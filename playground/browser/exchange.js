// Files and text, into the playground and out of it.
import { contextOf, make } from "../../src/pictures/page/browser/dom.js";

/** @import { Player } from "../../src/pictures/page/browser/player.js" */
/** @import { Written } from "./engine.js" */
/** @import { Work } from "./work.js" */

const MOST_FILE_BYTES = 16 << 20;
const MOST_PIXELS = 4_000_000;

/**
 * The engine has no decoders, so the browser turns an image into a PPM file, on white.
 * @param {File} file
 * @returns {Promise<{name: string, bytes: Uint8Array}>}
 */
export async function contentOf(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error("a file here may have 16 MiB");
  if (!/^image\/(png|jpeg|gif|bmp|webp)$/.test(file.type))
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  const image = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = image;
  if (width * height > MOST_PIXELS) throw new Error("an image here may have 4,000,000 pixels");
  const context = contextOf(Object.assign(make("canvas"), { width, height }));
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0);
  const colours = context.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 < 3);
  const ppm = new Blob([`P6 ${width} ${height} 255\n`, colours]);
  return { name: `${file.name}.ppm`, bytes: new Uint8Array(await ppm.arrayBuffer()) };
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
 * For a POSIX shell.
 * @param {Work} work
 * @param {Written} written
 * @param {string[]} ruleWords
 */
export function commandLine(work, { text, walkers, isProblem, legend }, ruleWords) {
  const { file, source, ends, flags } = work;
  const isField = work.view === "field";
  const isPlan = walkers !== "" && !isField;
  const words = [
    "gridroute",
    isField ? "field" : isPlan ? "batch" : "solve",
    file ? `./${file.name}` : "-",
  ];
  if (isPlan) words.push("walkers.txt", "--together", "--paths");
  if ("--closed" in flags) words.push("--closed", "closed.csv");
  if (isProblem) {
    words.push("--problem", source ? "problem.toml" : work.problem);
  } else {
    if (source) words.push("--rules", "problem.toml");
    words.push(...(file?.flags ?? ["--format", "rows"]));
    // The n-th key opens the n-th door, so those are named together.
    const usesLocks = /[abAB]/.test(text) || "--holding" in flags;
    for (const [kind, cells] of file ? [] : legend) {
      const isUsed = /key|door/.test(kind)
        ? usesLocks
        : [...cells].some((cell) => text.includes(cell));
      if (isUsed) words.push("--legend", `${kind}=${cells}`);
    }
    if (ends[0] && !isPlan) words.push("--from", String(ends[0]));
    if (ends[1] && !isField && !isPlan && !("--return" in flags))
      words.push("--to", String(ends[1]));
  }
  words.push(...work.via.flatMap((cell) => ["--via", String(cell)]));
  words.push(...ruleWords.filter((word) => !(isField || isPlan) || word !== "--return"));
  const files = {
    "problem.toml": source,
    "walkers.txt": isPlan ? walkers : "",
    "closed.csv": flags["--closed"],
  };
  const before = Object.entries(files)
    .map(([name, content]) => (content ? `cat > ${name} ${hereDocument(content)}` : ""))
    .join("");
  return `${before}${words.map(quoted).join(" ")}${file ? "\n" : ` ${hereDocument(text)}`}`;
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
