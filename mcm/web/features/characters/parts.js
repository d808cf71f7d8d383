// The pieces that a sheet and its forms are laid out with.

/** @import {Child} from "../../ui/dom.js" */
import { button, choice, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** A part of a sheet. @param {string} title @param {Child} tools Beside the title.
 * @param {Child[]} children */
export function part(title, tools, ...children) {
  const top = h("div.part-top", {}, h("h3", {}, title), tools);
  return h("div.sheet-part", { "data-key": title }, top, ...children);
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
