// A row that leads to a line, in this room or another.

/** @import {Child} from "../ui/dom.js" */
import { threadOf } from "../core/threads.js";
import { dayAndTime } from "../core/words.js";
import { goToLine } from "../net/room.js";
import { button } from "../ui/controls.js";
import { closeDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** Without an id, it leads to its thread.
 * @param {{room: string, id?: number, time?: number, thread?: string | null}} line
 * @param {Child} label @param {Child} words */
export function hit({ room, id, time, thread }, label, words) {
  const when =
    time && h("time", { datetime: new Date(time).toISOString() }, dayAndTime.format(time));
  const about = [h("b", {}, label), thread && ` in ${thread}`, " ", when];
  return hitButton(about, words, () => {
    closeDialog();
    return goToLine(room, id, threadOf({ thread }));
  });
}

/** @param {Child} about @param {Child} words @param {() => unknown} go */
export function hitButton(about, words, go) {
  const content = [h("span.about", {}, about), " ", h("span.words", { dir: "auto" }, words)];
  return h("li", {}, button(content, go, { class: "hit" }));
}

/** Marks what the pattern finds, in text and within elements.
 * @param {(Node | string)[]} parts @param {RegExp} pattern A global one.
 * @returns {(Node | string)[]} */
export function marked(parts, pattern) {
  return parts.flatMap(/** @returns {(Node | string)[]} */ (part) => {
    if (part instanceof Element) {
      if (!part.matches("a")) part.replaceChildren(...marked([...part.childNodes], pattern));
      return [part];
    }
    const text = typeof part === "string" ? part : (part.textContent ?? "");
    const pieces = [];
    let done = 0;
    for (const { 0: found, index } of text.matchAll(pattern)) {
      pieces.push(text.slice(done, index), h("mark", {}, found));
      done = index + found.length;
    }
    return [...pieces, text.slice(done)];
  });
}
