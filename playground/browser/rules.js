// A control for each rule in the engine's table of options, and for a problem's own numbers.
import { byId, make } from "../../src/pictures/page/browser/dom.js";

/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Control
 * @property {string} flag
 * @property {string} label
 * @property {string} help
 * @property {string | string[] | null} takes A number (with its default), a choice, or nothing.
 * @property {boolean} isBudget It takes a whole number, or "unlimited".
 * @property {number} least
 * @property {boolean} isText It takes more than one number.
 */

/** The others are shown on request. */
const USUAL_RULES = 8;

/**
 * @param {string} name
 * @param {string} detail
 * @param {HTMLElement} control
 */
function labelled(name, detail, control) {
  return make("label", make("span", name, make("code", detail)), control);
}

/** That of the arrows in playground.css. */
const SPINNER_WIDTH = 22;

/**
 * Gives a box for text the arrows of one for numbers, which could not hold "unlimited".
 * @param {HTMLInputElement} box
 * @param {number} least
 */
function addSpinner(box, least) {
  const spin = (/** @type {number} */ step) => {
    const number = Number(box.value || box.placeholder);
    box.value = String(Number.isInteger(number) ? Math.max(least, number + step) : least);
    for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
  };
  box.classList.add("spinner");
  box.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    spin(event.key === "ArrowUp" ? 1 : -1);
  });
  box.addEventListener("mousedown", (event) => {
    const { right, top, height } = box.getBoundingClientRect();
    if (event.clientX < right - SPINNER_WIDTH) return;
    event.preventDefault();
    spin(event.clientY < top + height / 2 ? 1 : -1);
  });
}

export class RuleControls {
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  controls = new Map();
  /** @type {HTMLInputElement[]} */
  numbers = [];
  lists = ["closed", "together"].map((id) => byId(id, HTMLTextAreaElement));

  /**
   * @param {Control[]} rules
   * @param {(change: (work: Work) => Partial<Work>, control: unknown) => void} edit
   */
  constructor(rules, edit) {
    this.rules = rules;
    this.edit = edit;
    for (const list of this.lists) this.listenTo(list);
    rules.forEach((rule, at) =>
      byId(at < USUAL_RULES ? "rules" : "rarer-rules", HTMLElement).append(this.add(rule)),
    );
  }

  /**
   * The flags that the controls know, as words of a command line.
   * @param {Work["flags"]} flags
   */
  words(flags) {
    return this.rules
      .filter(({ flag }) => flag in flags)
      .flatMap(({ flag, takes }) => (takes === null ? [flag] : [flag, flags[flag]]));
  }

  /** @param {Control} rule */
  add({ flag, label, help, takes, isText, isBudget, least }) {
    const control = Array.isArray(takes)
      ? make("select", new Option("–", ""), ...takes.map((choice) => new Option(choice)))
      : Object.assign(make("input"), {
          type: takes === null ? "checkbox" : isText || isBudget ? "text" : "number",
          min: String(least),
          autocapitalize: "off",
          step: "any",
        });
    if (isBudget && control instanceof HTMLInputElement) addSpinner(control, least);
    control.name = flag;
    control.title = help;
    this.listenTo(control);
    this.controls.set(flag, control);
    return labelled(label, flag, control);
  }

  /** @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control Named as its flag. */
  listenTo(control) {
    const { name: flag, type } = control;
    control.addEventListener("input", () => {
      const isOn = type === "checkbox" ? control.matches(":checked") : control.value !== "";
      this.edit(({ flags: old }) => {
        const flags = { ...old, [flag]: type === "checkbox" ? "" : control.value };
        if (!isOn) delete flags[flag];
        return { flags };
      }, control);
    });
  }

  /**
   * @param {Work} work
   * @param {Record<string, string>} own What a problem's file sets.
   */
  show({ flags }, own) {
    for (const list of this.lists)
      if (list.value !== (flags[list.name] ?? "")) list.value = flags[list.name] ?? "";
    for (const { flag, takes } of this.rules) {
      const control = this.controls.get(flag);
      if (control instanceof HTMLSelectElement) {
        control.options[0].text = own[flag] ?? "–";
        control.value = flags[flag] ?? "";
      } else if (control && takes === null) {
        control.disabled = flag in own;
        control.checked = flag in flags || flag in own;
      } else if (control) {
        control.placeholder = own[flag] ?? String(takes);
        control.classList.toggle("own", flag in own);
        if (control.value !== (flags[flag] ?? "")) control.value = flags[flag] ?? "";
      }
    }
  }

  /**
   * @param {string[]} names
   * @param {number[]} values
   */
  showNumbers(names, values) {
    if (String(names) !== String(this.numbers.map(({ name }) => name))) {
      this.numbers = names.map((name) => Object.assign(make("input"), { type: "number", name }));
      const holder = byId("numbers", HTMLElement);
      holder.replaceChildren(
        ...this.numbers.map((input) => labelled(input.name, "in the input", input)),
      );
      holder.oninput = ({ target }) => {
        const numbers = this.numbers.map((input) => input.valueAsNumber);
        if (numbers.every(Number.isSafeInteger)) this.edit(() => ({ numbers }), target);
      };
    }
    this.numbers.forEach((input, at) => {
      const isHalfTyped = input === document.activeElement && input.value === "";
      if (!isHalfTyped && input.valueAsNumber !== (values[at] ?? 1))
        input.valueAsNumber = values[at] ?? 1;
    });
  }
}
