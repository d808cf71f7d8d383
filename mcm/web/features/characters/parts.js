// A titled part of a sheet.

/** @import {Child} from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";

/** A part of a sheet. @param {string} title @param {Child} tools Beside the title.
 * @param {Child[]} children */
export function part(title, tools, ...children) {
  const top = h("div.part-top", {}, h("h3", {}, title), tools);
  return h("div.sheet-part", { "data-key": title }, top, ...children);
}
