// The larger parts of a form, and the numbers that are read from them.

/** @import {Child} from "./dom.js" */
import { button, choice, field, iconButton, submit } from "./controls.js";
import { h } from "./dom.js";
import { formChanged } from "./forms.js";
import { Refused } from "./refusals.js";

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

/** 0 if the field is empty or absent.
 * @param {Record<string, string>} values @param {string} name */
export function numberIn(values, name) {
  const typed = (values[name] ?? "").normalize("NFKC").replace(/[−–]/, "-").replace(/\s/g, "");
  if (!/^([-+]?\d{1,9})?$/.test(typed)) throw new Refused("Give a whole number, like 2.", name);
  return Number(typed);
}

/** Unlike `numberIn`, it refuses an empty field.
 * @param {Record<string, string>} values @param {string} name */
export function neededNumber(values, name) {
  const number = Number(values[name]);
  if (!values[name] || !Number.isSafeInteger(number))
    throw new Refused("Give a whole number.", name);
  return number;
}

/** A choice that may be left empty, and that keeps a value which it would not have offered.
 * @param {string} label @param {string} name @param {[string, string][]} options
 * @param {string} [chosen] */
export function optional(label, name, options, chosen = "") {
  const isOffered = !chosen || options.some(([value]) => value === chosen);
  return choice(label, name, isOffered ? options : [...options, chosen], chosen, {
    required: false,
  });
}

/** A form's last row. @param {Child} save @param {string} [label] @param {() => unknown} [remove] */
export function ending(save, label, remove) {
  const other = remove && button(label, remove, { class: "link" });
  return h("div.row.wide.ending", {}, submit(save), other);
}
