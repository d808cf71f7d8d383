// Spells that last, and strike again on later turns at no cost.

/** @import {ActionButton} from "../../protocol.js" */
/** @import {Values} from "../fight/deeds.js" */
import { lineOf } from "../../core/words.js";
import { note, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { numberIn, stepper } from "../../ui/fields.js";
import { valuesOf } from "../characters/action-values.js";

/** Whether it is being concentrated on, so that the server knows it to be up.
 * @param {ActionButton} row */
export function isHeld({ again, notation }) {
  return Boolean(again && valuesOf(notation).concentration);
}

/** With no concentration, only the caster knows whether it is up, and at what level.
 * @param {ActionButton} row */
export function lastingChoice(row) {
  if (!row.again) return null;
  if (isHeld(row)) return h("div.wide", {}, note("It is up, and strikes again at no cost."));
  const level = h(
    "div.wide",
    { hidden: row.ready },
    row.level ? stepper("Level it was cast at", "cast", row.level, row.level) : null,
  );
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    level.hidden = !target.checked;
  };
  const help = "It is cast already, so this is free";
  const isUp = tick("Strike again", "again", { checked: !row.ready, onchange }, help);
  return h("div.fields.wide", {}, isUp, level);
}

/** The start of the line, if it is not cast anew. @param {ActionButton} row @param {Values} values */
export function strikingAgain(row, values) {
  if (!row.again || !(values.again || isHeld(row))) return null;
  const level = values.cast ? numberIn(values, "cast") : row.level;
  return lineOf(row.again, level !== row.level && `level=${level}`);
}
