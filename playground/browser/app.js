// Wires the playground together. Every change makes a new work, which the engine then solves.
import { byId, controlOf } from "../../src/pictures/page/browser/dom.js";
import { Player } from "../../src/pictures/page/browser/player.js";
import { fromBase64, toBase64 } from "./bytes.js";
import { Drawing } from "./drawing.js";
import { Engine } from "./engine.js";
import { commandLine, contentOf, download, pictureOf, wordsIn } from "./exchange.js";
import { linkTo, Timeline, workIn } from "./keeping.js";
import { RuleControls } from "./rules.js";
import { listSaved } from "./saved_list.js";
import { numberLines, say, sentence, setText, showRefusal, showSolved } from "./screen.js";
import { Shelf } from "./shelf.js";
import { BLANK, resized } from "./work.js";

/** @import { Made, Refusal, Solved, Written } from "./engine.js" */
/** @import { Work } from "./work.js" */

const LONGEST_SIDE = 1000;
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
const rules = new RuleControls(embedded.controls, (change) => edit(change(timeline.work)));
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
  if (engine.running === null && answered !== timeline.work)
    showRefusal({ error: "cancelled; change something, or undo" });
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

async function refresh(drawn = false) {
  const { work } = timeline;
  showControls();
  /** @type {Solved | Refusal | null} */
  const reply = await ask("solve", work);
  if (reply === null) return;
  if (!("error" in reply)) {
    current = { work, solved: reply };
    drawing.offer(reply.palette);
    showSolved(player, work, reply);
    showControls();
  } else if (drawn && current !== null) {
    say(`That cannot be drawn: ${reply.error}.`);
    timeline.work = current.work;
    if (timeline.past.at(-1) === current.work && drawing.stroke === null) timeline.abandon();
    await solve();
  } else {
    current = null;
    showRefusal(reply);
    numberLines(reply.line ?? 0);
  }
}

function showControls() {
  const { work, past, future } = timeline;
  byId("undo", HTMLButtonElement).disabled = past.length === 0;
  byId("redo", HTMLButtonElement).disabled = future.length === 0;
  gallery.value = work.problem;
  rules.show(work, current?.solved.ownRules ?? {});
  const source =
    work.source ||
    (current?.work.problem === work.problem && work.problem ? current.solved.source : "");
  if (document.activeElement !== sourceText) sourceText.value = source ?? "";
  numberLines(0);
  if (current?.work !== work) return;
  rules.showNumbers(current.solved.palette.numbers, work.numbers);
  input("height").valueAsNumber = work.file
    ? player.camera.map.rows
    : work.rows.length / work.floors;
  input("width").valueAsNumber = player.camera.map.cols;
  for (const id of ["height", "width"]) input(id).disabled = work.file !== null || work.floors > 1;
}

/** @param {Partial<Work>} change One step for undo. */
function edit(change) {
  timeline.mark();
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

/** @param {string} changed The id of the side. */
function resize(changed) {
  const side = (/** @type {string} */ id) =>
    input(drawing.palette.isSquare ? changed : id).valueAsNumber;
  const [height, width] = [side("height"), side("width")];
  if (
    [height, width].every((cells) => Number.isInteger(cells) && cells >= 1 && cells <= LONGEST_SIDE)
  ) {
    timeline.mark();
    timeline.work = resized(timeline.work, drawing.palette, height, width);
    solve(true);
  } else {
    say(`A side has 1 to ${LONGEST_SIDE} cells here.`);
    showControls();
  }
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
 * @param {Uint8Array} bytes
 */
async function importMap(name, bytes) {
  const flags = wordsIn(input("reading").value);
  const details = { flags, case: input("case").valueAsNumber || 1 };
  const problem = input("as-problem").checked ? {} : { problem: "", source: "", lesson: "" };
  const work = { ...timeline.work, file: null, ...problem };
  const made = await makeMap("import", work, details, bytes, ({ keepsFile, shape }) => ({
    ...(keepsFile && { file: { name, data: toBase64(bytes), flags } }),
    ...(shape?.startsWith("hex") && { flags: { ...work.flags, "--shape": shape } }),
  }));
  if (made) byId("import", HTMLDialogElement).close();
  else setText("import-error", byId("message-text", HTMLElement).textContent ?? "");
  return made;
}

function openImport() {
  const { problem, source } = timeline.work;
  input(problem || source ? "as-problem" : "as-map").checked = true;
  input("as-problem").disabled = !problem && !source;
  setText("import-error", "");
}

/**
 * What is dropped or pasted on the page is the problem's input if it can be, and else a free map.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
async function takeIn(name, bytes) {
  if (name.endsWith(".toml")) {
    const source = new TextDecoder().decode(bytes);
    return sayAll(await turnTo(shelf.begin({ ...timeline.work, source }, true)));
  }
  if (byId("import", HTMLDialogElement).open) return importMap(name, bytes);
  openImport();
  if ((await importMap(name, bytes)) || !input("as-problem").checked) return null;
  const why = byId("message-text", HTMLElement).textContent;
  input("as-map").checked = true;
  const made = await importMap(name, bytes);
  if (made?.isDeclined) return say("");
  const reading = made && "This was read as a free map.";
  return sayAll(reading, `It is no input of the problem. ${why}`, ...(made?.notes ?? []));
}

/** @param {File | undefined} file */
async function takeFile(file) {
  if (file === undefined) return;
  try {
    const { name, bytes } = await contentOf(file);
    await takeIn(name, bytes);
  } catch (error) {
    say(`${file.name} cannot be read: ${error instanceof Error ? error.message : error}`);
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
  timeline[step]();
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
  "export-map": () => {
    const { file } = timeline.work;
    return file
      ? download(file.name, fromBase64(file.data))
      : withText(({ text }) => download("map.txt", text));
  },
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
for (const id of ["height", "width"]) input(id).addEventListener("change", () => resize(id));
const chooseLesson = (/** @type {boolean} */ isOn) =>
  look({ lesson: isOn ? lessonChoice.value : "", view: "route" });
input("forget").addEventListener("change", () => chooseLesson(input("forget").checked));
lessonChoice.addEventListener("change", () => chooseLesson(true));
sourceText.addEventListener("input", () => {
  // All the typing since the last change of another kind is one step for undo.
  const isTyping =
    timeline.past.at(-1)?.source !== timeline.work.source && timeline.past.length > 0;
  (isTyping ? look : edit)({ source: sourceText.value });
});
sourceText.addEventListener(
  "scroll",
  () => (byId("gutter", HTMLElement).scrollTop = sourceText.scrollTop),
);
input("file").addEventListener("change", async () => {
  await takeFile(input("file").files?.[0]);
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
board.addEventListener("blur", () => {
  drawing.lift(true);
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
  else takeFile(event.clipboardData?.files[0]);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  takeFile(event.dataTransfer.files[0]);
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
