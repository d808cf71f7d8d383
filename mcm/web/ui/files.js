// Files that are picked or dropped.

/** @import {Attributes} from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { catching } from "./refusals.js";

/** @typedef {(files: File[]) => unknown} Take It gets at least one, and its refusal is shown. */

/** @param {string} label @param {Take} take @param {Attributes} [more] For the input. */
export function filePicker(label, take, more = {}) {
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    const files = [...(target.files ?? [])];
    target.value = ""; // So that the same file, once mended, can be picked again.
    if (files.length) catching(() => take(files));
  }
  const input = h("input.unseen", { type: "file", onchange, ...more });
  return h("label.button", {}, icon("upload"), label, input);
}

/** @param {HTMLElement} zone @param {Take} take @param {() => boolean} [isOpen] */
export function takeDrops(zone, take, isOpen = () => true) {
  zone.addEventListener("dragover", (event) => {
    if (!isOpen() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!isOpen() || !files.length) return;
    event.preventDefault();
    catching(() => take(files));
  });
}

/** Its name without the ending. @param {string} name A file's. */
export function stemOf(name) {
  return name.replace(/\.[^.]*$/, "").trim();
}
