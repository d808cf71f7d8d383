// The one button behind which a simple table finds everything else.

/** @import {Feature} from "../../core/registry.js" */
import { button, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { hasFirstGame, showsMore, toggleMore } from "./shown.js";

/** @type {Feature} */
export default {
  parts: [
    { slot: "table", order: 95, draw: () => offer("Search, handouts, fair dice and more") },
    { slot: "screen", order: 85, draw: () => offer("Rests, awards, exploring, cards and more") },
  ],
};

/** @param {string} what */
function offer(what) {
  if (!hasFirstGame()) return null;
  const toggle = button(showsMore() ? "Fewer tools" : "More tools", toggleMore, {
    class: "link",
    "data-key": "more",
  });
  return h("section", {}, h("div.row", {}, toggle), !showsMore() && note(what));
}
