// Wires the playground together. Every change makes a new work, which the engine then solves.
import { byId, controlOf } from "../../src/pictures/page/browser/dom.js";
import { Player } from "../../src/pictures/page/browser/player.js";
import { fromBase64, toBase64 } from "./bytes.js";
import { Drawing } from "./drawing.js";
import { Engine } from "./engine.js";
import {
  commandLine,
  contentOf,
  download,
  mapFile,
  pictureOf,
  textOf,
  withoutFlags,
  wordsIn,
} from "./exchange.js";
import { MapControls, LONGEST_SIDE } from "./map_controls.js";
import { linkTo, Timeline, workIn } from "./keeping.js";
import { RuleControls } from "./rules.js";
import { listSaved } from "./saved_list.js";
import {
  followSource,
  numberLines,
  say,
  sentence,
  setText,
  showRefusal,
  showSketch,
  showSolved,
} from "./screen.js";
import { Shelf } from "./shelf.js";
import { BLANK } from "./work.js";

/** @import { Made, Refusal, Sketch, Solved, Written } from "./engine.js" */
/** @import { Work } from "./work.js" */

const FREE_MAP = Array.from({ length: 13 }, (_, row) =>
  row === 6
    ? "..S.......#.......G.."
    : `${".".repeat(10)}${row > 1 && row < 11 ? "#" : "."}${".".repeat(10)}`,
);

/** @type {{gallery: {id: string, title: string}[], controls: import("./rules.js").Control[], maps: Record<string, string[] | undefined>, worker: string, wasm: string}} */
const embedded = JSON.parse(byId("data", HTMLScriptElement).text);
const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
const gallery = byId("gallery", HTMLSelectElement);
const sourceText = byId("source", HTMLTextAreaElement);
const lessonChoice = byId("lesson-choice", HTMLSelectElement);
const board = byId("board", HTMLElement);
const unsaved = byId("unsaved", HTMLElement);

const shelf = new Shelf();
const timeline = new Timeline(
  shelf.resume({ ...BLANK, problem: "boj-1175", rows: embedded.maps["boj-1175"] ?? [] }),
);
const drawing = new Drawing(timeline, () => solve(true));
const rules = new RuleControls(embedded.controls, (change, control) =>
  edit(change(timeline.work), control),
);
const mapControls = new MapControls(
  drawing,
  (work) => (timeline.mark(), (timeline.work = work), solve(true)),
  showControls,
);
const player = new Player({
  pen: drawing,
  choose: (view) => look({ view }),
  height: (holder) => innerHeight - holder.getBoundingClientRect().top - scrollY - 150,
});
const engine = await Engine.start(
  embedded,
  (isSlow) => (byId("busy", HTMLElement).hidden = !isSlow),
);

/** @type {{work: Work, solved: Solved} | null} What is on the screen, unless that is stale. */
let current = null;
/** @type {Work | null} The last that was solved or refused. */
let answered = null;
/** @type {Sketch | null} The map on the screen, with a route or without. */
let shown = null;
let storeTimer = 0;

/**
 * @template Reply
 * @param {string} task
 * @param {Work} work
 * @param {object} details
 * @param {Uint8Array} [bytes]
 * @returns {Promise<Reply | Refusal | null>}
 */
async function ask(
  task,
  work,
  details = {},
  bytes = work.file ? fromBase64(work.file.data) : undefined,
) {
  const file = work.file && { flags: work.file.flags };
  board.ariaBusy = "true";
  const reply = await engine.ask(
    { task, work: { ...work, file, place: undefined }, ...details },
    bytes,
  );
  board.ariaBusy = String(engine.running !== null);
  if (task === "solve" && reply !== null) answered = work;
  // Any request can cut a search short, and an older route must not pass for its result.
  if (task !== "sketch" && engine.running === null && answered !== timeline.work) {
    answered = timeline.work;
    await refuse({ error: "cancelled; change something, or undo" });
  }
  return reply;
}

function keep(isTouched = true) {
  clearTimeout(storeTimer);
  storeTimer = 0;
  unsaved.hidden = shelf.keep(timeline.work, isTouched);
}

/** Saves a change that is still waiting for that. */
function keepNow() {
  if (storeTimer !== 0) keep();
}

function leaveLink() {
  if (location.hash !== "") history.replaceState(null, "", location.href.split("#")[0]);
}

/** Solves a changed work. What is `drawn` is taken back if it leaves no sound map. */
function solve(drawn = false) {
  // From its first change on, a reload must not bring back the link's work.
  leaveLink();
  storeTimer ||= setTimeout(keep, 400);
  return refresh(drawn);
}

/**
 * Goes on with another work, as one step for undo. The one before stays saved as it is.
 * @param {Work} work From the shelf.
 * @returns {Promise<string | null>} What to say of the one before; null if the user stays with it.
 */
async function turnTo(work, isLink = false) {
  keepNow();
  if (!unsaved.hidden && !confirm("Your work is not saved. Leave it all the same?")) {
    leaveLink();
    await refresh();
    return null;
  }
  const isSaved = unsaved.hidden && shelf.placeOf(timeline.work).isOwn;
  if (!isLink) leaveLink();
  say("");
  timeline.mark();
  timeline.work = work;
  keep();
  await refresh();
  return isSaved ? "Your earlier work is under Saved, and Undo brings it back." : "";
}

/** @param {...(string | null)} lines */
function sayAll(...lines) {
  say(lines.filter(Boolean).join("\n"));
}

/**
 * Shows the map as it is, with as much of the work as the engine takes.
 * @param {Work} work
 */
async function sketch(work) {
  const shape = work.flags["--shape"];
  const bare = { ...work, flags: { ...(shape && { "--shape": shape }) } };
  const rows = work.rows.map((row) => row.replace(/[^#XSGC2-9]/g, "."));
  const strange = [...new Set(work.rows.join("").replace(/[.#\d]/g, ""))].join("");
  const plain = {
    ...BLANK,
    rows,
    ends: [
      rows.join("").split("S").length === 2 ? null : [0, 0],
      /[GC]/.test(rows.join("")) ? null : [0, 0],
    ],
  };
  for (const less of [bare, { ...bare, source: "" }, plain]) {
    /** @type {Sketch | Refusal | null} */
    const reply = await ask("sketch", less);
    if (reply === null || work !== timeline.work) return;
    if ("error" in reply) continue;
    if (less === plain) reply.palette.marks += strange;
    shown = reply;
    drawing.offer(reply.palette);
    showSketch(player, reply);
    return showControls();
  }
}

/** @param {Refusal} refusal */
function refuse(refusal) {
  current = null;
  showRefusal(refusal);
  return sketch(timeline.work);
}

/** @param {() => void} change It may move a control, which must stay under the user's hand. */
function keepingPlace(change) {
  const held = document.querySelector("#settings :is(input, select):is(:focus, :hover)");
  const before = held?.getBoundingClientRect().top ?? 0;
  change();
  if (held) scrollBy(0, held.getBoundingClientRect().top - before);
}

async function refresh(drawn = false) {
  const { work } = timeline;
  showControls();
  // The first search may be a long one.
  if (shown === null) await sketch(work);
  if (work !== timeline.work) return;
  /** @type {Solved | Refusal | null} */
  const reply = await ask("solve", work);
  // The sketch that follows a refusal would cover the newer work's route.
  if (reply === null || ("error" in reply && work !== timeline.work)) return;
  if (!("error" in reply)) {
    current = { work, solved: (shown = reply) };
    drawing.offer(reply.palette);
    numberLines(0);
    keepingPlace(() => (showSolved(player, work, reply), showControls()));
  } else if (drawn && current !== null) {
    say(`That cannot be drawn: ${reply.error}.`);
    timeline.work = current.work;
    if (timeline.past.at(-1) === current.work && drawing.stroke === null) timeline.abandon();
    await solve();
  } else {
    await refuse(reply);
  }
}

function showControls() {
  const { work, past, future } = timeline;
  byId("undo", HTMLButtonElement).disabled = past.length === 0;
  byId("redo", HTMLButtonElement).disabled = future.length === 0;
  gallery.value = work.problem;
  rules.show(work, current?.solved.ownRules ?? {});
  const source = work.source || (shown?.source ?? "");
  if (document.activeElement !== sourceText && sourceText.value !== source) {
    sourceText.value = source;
    numberLines(0);
  }
  if (shown === null) return;
  rules.showNumbers(shown.palette.numbers, work.numbers);
  mapControls.show(work, player.camera.map);
}

/**
 * @param {Partial<Work>} change One step for undo.
 * @param {unknown} [control] All that is typed in it in one go is one step.
 */
function edit(change, control) {
  timeline.mark(control);
  return look(change);
}

/** @param {Partial<Work>} change Of what is shown, which undo passes over. */
function look(change) {
  say("");
  timeline.work = { ...timeline.work, ...change };
  return solve();
}

/**
 * Has the engine make a map for `work`, and goes on with the two together.
 * @param {string} task
 * @param {Work} work
 * @param {object} [details]
 * @param {Uint8Array} [bytes]
 * @param {(made: Made) => Partial<Work>} [more]
 * @returns {Promise<(Partial<Made> & {isDeclined?: boolean}) | null>} Null if there is no such map.
 */
async function makeMap(task, work, details, bytes, more = () => ({})) {
  /** @type {Made | Refusal | null} */
  const made = await ask(task, work, details, bytes);
  if (made === null || "error" in made) {
    if (made !== null) say(made.error);
    showControls();
    return null;
  }
  const earlier = await turnTo(
    shelf.begin({ ...work, ...made.map, ...more(made) }, task === "import"),
  );
  if (earlier === null) return { isDeclined: true };
  const notes = [...(made.notes ?? []).map(sentence), earlier];
  sayAll(...notes);
  return { ...made, notes };
}

async function openProblem() {
  const work = { ...BLANK, problem: gallery.value };
  const rows = work.problem === "" ? FREE_MAP : embedded.maps[work.problem];
  if (rows === undefined) return makeMap("trap", work, {}, undefined, ({ lesson }) => ({ lesson }));
  const lesson =
    { "boj-1175": "forgets-heading", "boj-2206": "forgets-breaks" }[work.problem] ?? "";
  return sayAll(await turnTo(shelf.begin({ ...work, rows, lesson }, false)));
}

/** @param {string} texture */
function generate(texture) {
  const [rows, cols] = ["height", "width"].map((id) =>
    Math.min(input(id).valueAsNumber || 13, LONGEST_SIDE),
  );
  return makeMap("generate", timeline.work, {
    texture,
    rows,
    cols,
    seed: Math.floor(Math.random() * 2 ** 31),
  });
}

async function findSmallest() {
  const made = await makeMap("smallest", {
    ...timeline.work,
    lesson: lessonChoice.value,
    view: "route",
  });
  if (made?.notes)
    sayAll(
      made.isProved
        ? "Every smaller size was searched through: this is the smallest."
        : "This is the smallest map that was found.",
      ...made.notes,
    );
}

/**
 * @param {string} name
 * @param {Uint8Array} file
 */
async function importMap(name, file) {
  const { reading, bytes, hasFlags, ends, ...said } = withoutFlags(file, embedded.controls);
  const flags = hasFlags ? reading : wordsIn(input("reading").value);
  const details = { flags, case: input("case").valueAsNumber || 1 };
  const problem =
    input("as-problem").checked && !hasFlags ? {} : { problem: "", source: "", lesson: "" };
  const work = { ...timeline.work, file: null, ...problem, ...(hasFlags && { flags: said.flags }) };
  const made = await makeMap("import", work, details, bytes, ({ keepsFile, shape, map }) => ({
    ...(keepsFile && { file: { name, data: toBase64(bytes), flags } }),
    ...(shape?.startsWith("hex") && { flags: { ...work.flags, "--shape": shape } }),
    ...(hasFlags && { via: said.via, ends: ends.map((end, at) => end ?? map.ends?.[at] ?? null) }),
  }));
  if (made) byId("import", HTMLDialogElement).close();
  else setText("import-error", byId("message-text", HTMLElement).textContent ?? "");
  return made;
}

function openImport() {
  const { problem, source } = timeline.work;
  input(problem || source ? "as-problem" : "as-map").checked = true;
  input("as-problem").disabled = !problem && !source;
  input("case").value = "1";
  setText("import-error", "");
}

/**
 * @param {string} name
 * @param {string} source
 */
async function takeProblemFile(name, source) {
  byId("import", HTMLDialogElement).close();
  byId("editor", HTMLDetailsElement).open = true;
  const earlier = await turnTo(shelf.begin({ ...timeline.work, source }, true));
  if (earlier === null) return;
  // The map may be no input of this file.
  const needsMap = current === null && byId("source-error", HTMLElement).textContent === "";
  if (needsMap)
    await makeMap("trap", { ...BLANK, source }, {}, undefined, ({ lesson }) => ({ lesson }));
  sayAll(`The problem file is now ${name}.`, earlier);
}

/**
 * What is dropped or pasted on the page is the problem's input if it can be, and else a free map.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
async function takeIn(name, bytes) {
  if (/\.toml$/i.test(name)) return takeProblemFile(name, new TextDecoder().decode(bytes));
  if (byId("import", HTMLDialogElement).open) return importMap(name, bytes);
  openImport();
  if ((await importMap(name, bytes)) || !input("as-problem").checked) return null;
  const why = byId("message-text", HTMLElement).textContent;
  input("as-map").checked = true;
  const made = await importMap(name, bytes);
  if (made?.isDeclined) return say("");
  const reading = made
    ? "This was read as a free map."
    : byId("message-text", HTMLElement).textContent;
  const isText = name === "map.txt" || (/\.(txt|in)$/i.test(name) && textOf(bytes) !== undefined);
  return sayAll(
    reading,
    isText ? `It is no input of the problem. ${why}` : "",
    ...(made?.notes ?? []),
  );
}

/** @param {FileList | null | undefined} files */
async function takeFiles(files) {
  const isMap = (/** @type {File} */ { name }) => Number(/\.tmj$/i.test(name));
  const [file, ...others] = [...(files ?? [])].sort((one, other) => isMap(other) - isMap(one));
  if (file === undefined) return;
  try {
    await takeIn(file.name, await contentOf(file, others));
  } catch (error) {
    const why = `${file.name} cannot be read: ${error instanceof Error ? error.message : error}`;
    say(why);
    setText("import-error", why);
  }
}

/**
 * @param {string} title
 * @param {string} text
 */
function offerText(title, text) {
  setText("export-title", title);
  const area = byId("export-text", HTMLTextAreaElement);
  area.value = text;
  byId("export", HTMLDialogElement).showModal();
  area.select();
}

/** @param {(written: Written) => void} use */
async function withText(use) {
  /** @type {Written | Refusal | null} */
  const written = await ask("text", timeline.work);
  if (written !== null) "error" in written ? say(written.error) : use(written);
}

async function openLink() {
  const work = location.hash.length > 1 ? await workIn(location.hash) : null;
  if (work !== null && typeof work !== "string")
    return sayAll(await turnTo(shelf.begin(work, false), true));
  await refresh();
  return say(work === null ? "" : `${work} Your own work is as it was.`);
}

function showSaved() {
  const dialog = byId("saved", HTMLDialogElement);
  keepNow();
  listSaved(shelf.list(), shelf.placeOf(timeline.work).key, {
    Open: (saved) => (dialog.close(), turnTo(shelf.take(saved))),
    Delete: (saved) => {
      if (!confirm("Delete this work for good?")) return;
      shelf.discard(saved);
      if (!unsaved.hidden) keep();
      showSaved();
    },
  });
  if (!dialog.open) dialog.showModal();
}

/** @param {"undo" | "redo"} step It may lead to another work, so this one is saved first. */
function travel(step) {
  keepNow();
  drawing.lift(true);
  timeline.travel(step);
  return look({});
}

/** @type {Record<string, () => unknown>} */
const actions = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  maze: () => generate("maze"),
  noise: () => generate("noise"),
  smallest: findSmallest,
  "show-field": () => look({ view: "field" }),
  cancel: () => engine.cancel(),
  "more-brushes": () =>
    (byId("more-brushes", HTMLElement).ariaExpanded = String(
      byId("tools", HTMLElement).classList.toggle("all"),
    )),
  "message-close": () => say(""),
  "open-saved": showSaved,
  "make-room": showSaved,
  "open-import": () => (openImport(), byId("import", HTMLDialogElement).showModal()),
  "import-text": () =>
    importMap("map.txt", new TextEncoder().encode(byId("pasted", HTMLTextAreaElement).value)),
  share: async () =>
    offerText(
      "A link that holds all of this",
      location.href.split("#")[0] + (await linkTo(timeline.work)),
    ),
  "export-command": () =>
    withText((written) =>
      offerText(
        "The same on the command line",
        commandLine(timeline.work, written, rules.words(timeline.work.flags)),
      ),
    ),
  "export-map": () =>
    withText((written) => {
      const { work } = timeline;
      const words = rules.words(work.flags);
      const { name, content } = mapFile(work, written, words);
      download(name, content);
      const isChanged = written.isProblem && words.length + work.via.length > 0;
      if (isChanged || work.source || work.flags["--closed"] || work.flags["--together"])
        say("A map cannot hold all of this work. Export > Command does.");
    }),
  "export-picture": async () => {
    const picture = await pictureOf(player, byId("outcome", HTMLElement).textContent ?? "");
    if (picture !== null) download("route.png", picture);
  },
  copy: () =>
    navigator.clipboard?.writeText(byId("export-text", HTMLTextAreaElement).value).catch(() => {}),
};
for (const [id, action] of Object.entries(actions))
  byId(id, HTMLElement).addEventListener("click", action);

gallery.append(...embedded.gallery.map(({ id, title }) => new Option(`${title} (${id})`, id)));
gallery.addEventListener("change", openProblem);
for (const type of ["change", "focusout"]) addEventListener(type, () => (timeline.typedIn = null));
const chooseLesson = (/** @type {boolean} */ isOn) =>
  look({ lesson: isOn ? lessonChoice.value : "", view: "route" });
input("forget").addEventListener("change", () => chooseLesson(input("forget").checked));
lessonChoice.addEventListener("change", () => chooseLesson(true));
sourceText.addEventListener("input", () => {
  numberLines(0);
  edit({ source: sourceText.value }, sourceText);
});
sourceText.addEventListener("scroll", followSource);
input("file").addEventListener("change", async () => {
  await takeFiles(input("file").files);
  input("file").value = "";
});

board.addEventListener("keydown", (event) => {
  if (event.target === board && !event.ctrlKey && !event.metaKey && !event.altKey)
    drawing.onKey(event, player);
});
// A click draws, and leaves Space and the arrows to the player.
board.addEventListener("mousedown", (event) => {
  if (!(event.target instanceof HTMLCanvasElement)) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
board.addEventListener(
  "keyup",
  ({ key }) => key === "Shift" && drawing.stroke?.brush && drawing.lift(true),
);
board.addEventListener("blur", () => {
  if (!player.camera.isDrawing) drawing.lift(true);
  player.cursor = null;
  player.redraw();
});

const isTypedIn = (/** @type {Event} */ event) =>
  controlOf(event, "textarea, input[type=text], input[type=number]") !== null;
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !isTypedIn(event) ? event.key.toLowerCase() : "";
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  actions[key === "y" || event.shiftKey ? "redo" : "undo"]();
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (isTypedIn(event)) return;
  if (text) takeIn("map.txt", new TextEncoder().encode(text));
  else takeFiles(event.clipboardData?.files);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  takeFiles(event.dataTransfer.files);
});
addEventListener("hashchange", openLink);
// Another tab may have made room, or gone on from the work that this one still shows.
addEventListener("storage", () => {
  if (!unsaved.hidden || shelf.isDisplaced(timeline.work)) keep(storeTimer !== 0);
});
// A phone may close a page that it has hidden, and tell it nothing more.
document.addEventListener("visibilitychange", keepNow);
addEventListener("pagehide", keepNow);
addEventListener("beforeunload", (event) => {
  keepNow();
  if (!unsaved.hidden) event.preventDefault();
});
await openLink();
