// Puts a solved work, or the reason why there is none, on the page.
import { byId, clamp, make } from "../../src/pictures/page/browser/dom.js";
import { Model } from "../../src/pictures/page/browser/model.js";

/** @import { Player } from "../../src/pictures/page/browser/player.js" */
/** @import { Refusal, Sketch, Solved } from "./engine.js" */
/** @import { Work } from "./work.js" */

/** What each element was last made from, so that a drag rebuilds nothing that stays. */
const madeFrom = new Map();

/**
 * @template Source
 * @param {string} id
 * @param {Source} source
 * @param {(source: Source) => Node[]} children
 */
function refill(id, source, children) {
  if (madeFrom.get(id) === JSON.stringify(source)) return;
  madeFrom.set(id, JSON.stringify(source));
  byId(id, HTMLElement).replaceChildren(...children(source));
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  byId(id, HTMLElement).textContent = text;
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text Empty for none. */
export function say(text) {
  setText("message-text", sentence(text));
  byId("message", HTMLElement).hidden = text === "";
}

/** Keeps the gutter, and a fault's text, level with the lines of the problem file. */
export function followSource() {
  const [gutter, error] = ["gutter", "source-error"].map((id) => byId(id, HTMLElement));
  gutter.scrollTop = byId("source", HTMLElement).scrollTop;
  const mark = gutter.querySelector("mark")?.getBoundingClientRect();
  const { top, height } = gutter.getBoundingClientRect();
  error.style.top = `${clamp((mark?.bottom ?? Infinity) - top, 0, height)}px`;
}

/** @param {number} faulty The line to mark, or 0. */
export function numberLines(faulty) {
  const count = byId("source", HTMLTextAreaElement).value.split("\n").length;
  refill("gutter", [count, faulty], () =>
    Array.from({ length: count }, (_, at) =>
      make(at + 1 === faulty ? "mark" : "div", String(at + 1)),
    ),
  );
}

/**
 * @param {Solved["lessons"]} lessons
 * @returns {Node[]}
 */
function lessonOptions(lessons) {
  if (lessons.length === 0) return [new Option("nothing to forget: add a rule", "")];
  return lessons.map(({ id, forgotten }) =>
    forgotten
      ? new Option(`forgets ${forgotten}`, id)
      : new Option(`mistake: ${id.replaceAll("-", " ")}`, id),
  );
}

/**
 * @param {Work} work
 * @param {Solved} solved
 */
function showLesson(work, { lessons, wrong }) {
  const choice = byId("lesson-choice", HTMLSelectElement);
  refill("lesson-choice", lessons, lessonOptions);
  const isOn = lessons.some(({ id }) => id === work.lesson);
  if (isOn) choice.value = work.lesson;
  Object.assign(byId("forget", HTMLInputElement), {
    checked: isOn,
    disabled: lessons.length === 0,
  });
  // Nothing here changes its height, or the rules below would slip under the pointer.
  choice.disabled = byId("smallest", HTMLButtonElement).disabled = lessons.length === 0;
  setText("explanation", wrong?.explanation ?? "");
}

/** @param {string[][]} key */
function showKey(key) {
  refill("key", key, () =>
    key.map(([svg, meaning]) =>
      make("li", ...new DOMParser().parseFromString(svg, "text/html").body.children, meaning),
    ),
  );
}

/**
 * The map alone, beneath the reason why it has no route.
 * @param {Player} player
 * @param {Sketch} sketch
 */
export function showSketch(player, { data, key }) {
  document.body.classList.remove("outdated");
  for (const id of ["summary", "explanation"]) setText(id, "");
  showKey(key);
  player.load(new Model(JSON.parse(data)));
}

/**
 * @param {Player} player
 * @param {Work} work
 * @param {Solved} solved
 */
export function showSolved(player, work, solved) {
  const { wrong, answer, key } = solved;
  document.body.classList.remove("stale", "outdated");
  setText("outcome", solved.outcome);
  setText("answer", answer === undefined ? "" : answer);
  setText("summary", [solved.rules, ...solved.notes].join(". "));
  setText("task", solved.task ?? "");
  setText("source-error", "");
  showLesson(work, solved);
  showKey([...(wrong?.key ?? []), ...key]);
  const cellOf = (/** @type {number[] | null} */ pair) => pair && { row: pair[0], col: pair[1] };
  const rival = wrong?.data && {
    ...wrong,
    model: new Model(JSON.parse(wrong.data)),
    stuck: cellOf(wrong.stuck),
    claimed: cellOf(wrong.claimed),
  };
  const name = work.view === "search" ? "search" : "route";
  player.load(new Model(JSON.parse(solved.data)), name, rival || undefined);
  byId("show-field", HTMLElement).ariaPressed = String(work.view === "field");
  if (work.view === "field") byId("show-route", HTMLElement).ariaPressed = "false";
}

/** @param {Refusal} refusal */
export function showRefusal({ error, line }) {
  document.body.classList.add("stale", "outdated");
  setText(
    "outcome",
    sentence(line === undefined ? error : `the problem file has a fault: ${error}`),
  );
  setText("answer", "");
  setText("source-error", line === undefined ? "" : sentence(error));
  numberLines(line ?? 0);
  if (line === undefined) return;
  byId("editor", HTMLDetailsElement).open = true;
  const source = byId("source", HTMLElement);
  const top = (line - 1) * parseFloat(getComputedStyle(source).lineHeight);
  source.scrollTop = clamp(source.scrollTop, top - source.clientHeight + 100, top);
  followSource();
  byId("source-error", HTMLElement).scrollIntoView({ block: "nearest" });
}
