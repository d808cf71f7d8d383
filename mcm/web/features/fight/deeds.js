// What the forms of a fight share: advantage, a bonus, and sending their line.

/** @import {Child} from "../../ui/dom.js" */
import { state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { toLatest } from "../../log/view.js";
import { runAndShow } from "../../net/acts.js";
import { field, iconButton } from "../../ui/controls.js";
import { closeDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { form, formChanged } from "../../ui/forms.js";
import { Refused } from "../../ui/refusals.js";

/** @typedef {Record<string, string>} Values */

/** @type {typeof runAndShow} */
export function perform(line, fields, usual) {
  toLatest();
  return runAndShow(line, fields, usual);
}

/** A dialog of one form. @param {string} title @param {(values: Values) => unknown} act
 * @param {Child[]} children */
export function openDeed(title, act, ...children) {
  const element = openForm(title, title, act, ...children);
  // What a reload has put back must not act from within a fold.
  if (element.matches("[data-refilled]"))
    for (const fold of element.querySelectorAll("details")) fold.open = true;
  return element;
}

/** A form that is emptied once it has gone through, and closes the dialog if it lies there.
 * @param {string} name @param {(values: Values) => unknown} act @param {Child[]} children */
export function deedForm(name, act, ...children) {
  /** @param {Values} values */
  async function actAndClose(values) {
    await act(values);
    if (element.closest("#dialog")) closeDialog();
    return true;
  }
  const element = form(name, actAndClose, ...children);
  return element;
}

/** A part of a form that is seldom wanted. @param {string} title @param {Child[]} children */
export function extras(title, ...children) {
  if (!children.flat(2).some(Boolean)) return null;
  return h("details.wide", {}, h("summary", {}, title), h("div.fields", {}, ...children));
}

/** A few choices, side by side. With a list for `chosen`, several may be.
 * @param {string} legend @param {string} name @param {[string, Child][]} options
 * @param {string | string[]} chosen */
export function pills(legend, name, options, chosen) {
  const type = Array.isArray(chosen) ? "checkbox" : "radio";
  const items = options.map(([value, words]) => {
    const checked = [chosen].flat().includes(value);
    return h("label.tile", {}, h("input", { type, name, value, checked, onchange() {} }), words);
  });
  return h("fieldset.wide", {}, h("legend", {}, legend), h("div.pills", {}, items));
}

/** The field `edge`, in a game that has advantage. */
export function edgeChoice(legend = "Roll") {
  /** @type {[string, string][]} */
  const edges = [
    ["", "Plain"],
    ["adv", "Advantage"],
    ["dis", "Disadvantage"],
  ];
  return state.panels.conditions?.advantage && pills(legend, "edge", edges, "");
}

/** A whole number, with buttons since a phone's number pad has no minus.
 * @param {string} label @param {string} name @param {number | ""} [value] @param {number} [least] */
export function stepper(label, name, value = 0, least = -Infinity) {
  const box = field(label, name, { value, inputmode: "numeric" });
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  /** @param {"minus" | "plus"} picture @param {string} way @param {number} by */
  const step = (picture, way, by) =>
    iconButton(
      picture,
      `${way} ${label.toLowerCase()}`,
      () => {
        input.value = String(Math.max(least, (Number(input.value) || 0) + by));
        if (input.form) formChanged(input.form);
      },
      { "data-repeats": true, class: "" },
    );
  return h("div.stepper", {}, step("minus", "Lower", -1), box, step("plus", "Raise", 1));
}

/** 0 if the field is empty or absent. @param {Values} values @param {string} name */
export function numberIn(values, name) {
  const typed = (values[name] ?? "").normalize("NFKC").replace(/[−–]/, "-").replace(/\s/g, "");
  if (!/^([-+]?\d{1,9})?$/.test(typed)) throw new Refused("Give a whole number, like 2.", name);
  return Number(typed);
}

/** The fields `edge` and `bonus`, as words that add to any roll. @param {Values} values */
export function aidsIn(values) {
  const bonus = numberIn(values, "bonus");
  return lineOf(values.edge, bonus !== 0 && `bonus=${bonus}`);
}

/** @returns {[string, string][]} */
export function savesOffered() {
  return state.panels.conditions?.saves.map(({ id, title }) => [id, title]) ?? [];
}
