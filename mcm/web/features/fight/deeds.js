// What the forms for a deed share: advantage, a bonus, the saves, and sending their line.

/** @import {Child} from "../../ui/dom.js" */
import { state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { toLatest } from "../../log/view.js";
import { runAndShow } from "../../net/acts.js";
import { closeDialog, openForm } from "../../ui/dialog.js";
import { numberIn, pills } from "../../ui/fields.js";
import { form } from "../../ui/forms.js";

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

/** The fields `edge` and `bonus`, as words that add to any roll. @param {Values} values */
export function aidsIn(values) {
  const bonus = numberIn(values, "bonus");
  return lineOf(values.edge, bonus !== 0 && `bonus=${bonus}`);
}

/** @returns {[string, string][]} */
export function savesOffered() {
  return state.panels.conditions?.saves.map(({ id, title }) => [id, title]) ?? [];
}
