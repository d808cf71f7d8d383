// What stands beside a room's or a thread's name, and says what waits there.

/** @import {Waiting} from "../../protocol.js" */
import { h } from "../../ui/dom.js";

/** The most pressing first. */
const CALLS = { turn: "Your turn", request: "Asked", whisper: "Whisper", mention: "@" };

/** @param {Waiting[]} waiting */
export function callBadge(waiting) {
  const isWaiting = (/** @type {string} */ kind) => waiting.some((each) => each.call === kind);
  const [, words] = Object.entries(CALLS).find(([kind]) => isWaiting(kind)) ?? [];
  return words && h("span.call", {}, " ", words);
}

/** Nothing for none. @param {number} count @param {string} [unsaid] Screen readers add it. */
export function countBadge(count, unsaid) {
  const figure = count > 99 ? "99+" : count;
  return count > 0 && h("span.count", {}, " ", figure, unsaid && h("span.unseen", {}, unsaid));
}
