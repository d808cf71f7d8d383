// The one dialog that lies over the page.

/** @import {Child} from "./dom.js" */
import { keepDrawn } from "../core/state.js";
import { layersChanged } from "./back.js";
import { button, iconButton } from "./controls.js";
import { byId, h, show } from "./dom.js";
import { dropFilling } from "./filling.js";
import { form } from "./forms.js";
import { offlineStrip } from "./offline.js";
import { toast } from "./toast.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const offline = offlineStrip();

dialog.addEventListener("close", () => dialog.open || emptyDialog());
new MutationObserver(layersChanged).observe(dialog, { attributeFilter: ["open"] });
dialog.addEventListener("mousedown", ({ target }) => {
  // A stray tap beside the dialog must not throw away what was typed in it.
  const boxes = [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("textarea")];
  const inputs = boxes.filter((each) => each.form);
  const isUntouched = inputs.every(
    (each) => each.type === "checkbox" || each.value === each.defaultValue,
  );
  if (target === dialog && isUntouched) closeDialog();
});

/** @param {string} title @param {Child[]} children */
export function openDialog(title, ...children) {
  const heading = h("h2", { id: "dialog-title" }, title);
  const top = h("div.dialog-top", {}, heading, iconButton("close", "Close", closeDialog));
  const body = h("div", {}, top, ...children, h("p.fault", { role: "alert" }));
  dialog.replaceChildren(offline, body);
  if (!dialog.open) return dialog.showModal();
  // One that takes another's place starts as a fresh one would.
  dialog.scrollTo(0, 0);
  const first = dialog.querySelector("[autofocus]") ?? top.lastElementChild;
  if (first instanceof HTMLElement) first.focus();
}

/** A dialog that is one form, and closes once that has gone through.
 * @param {string} title @param {string} name @param {Parameters<typeof form>[1]} act
 * @param {Child[]} children */
export function openForm(title, name, act, ...children) {
  /** @param {Record<string, string>} values */
  async function actAndClose(values) {
    await act(values);
    if (element.isConnected) closeDialog();
  }
  const element = form(name, actAndClose, ...children);
  openDialog(title, element);
  return /** @type {HTMLFormElement} */ (element);
}

/** Ask first. @param {string} title @param {string} warning @param {() => unknown} go */
export function confirm(title, warning, go) {
  function closeAndGo() {
    closeDialog();
    return go();
  }
  const ways = [button(title, closeAndGo, { class: "primary" }), button("Cancel", closeDialog)];
  openDialog(title, h("p", {}, warning), h("div.row", {}, ways));
}

export function closeDialog() {
  dialog.close();
  emptyDialog();
}

function emptyDialog() {
  dialog.querySelectorAll("form").forEach(dropFilling);
  dialog.replaceChildren();
}

export const dialogLayer = { isOpen: () => dialog.open, close: closeDialog };

/** For when the screen may no longer show what it did. */
export function clearOverlays() {
  closeDialog();
  toast("");
  byId("spoken").replaceChildren();
}

/** @param {HTMLElement} form One in the dialog. @returns {Promise<void>} */
export function onceClosed(form) {
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (form.isConnected) return;
      watcher.disconnect();
      resolve();
    });
    watcher.observe(dialog, { childList: true });
  });
}

/** Gives a function for a dialog's body that follows the state.
 * It is first drawn when it is wanted.
 * @param {() => Child} draw */
export function liveBody(draw) {
  /** @type {HTMLElement | undefined} */
  let kept;
  return () => {
    if (kept) return kept;
    const element = (kept = h("div.stack"));
    keepDrawn(() => show(element, draw()));
    return element;
  };
}
