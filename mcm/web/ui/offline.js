// Saying that the network is lost. Without it, a tap seems to have missed and is made again.

import { keepDrawn, state } from "../core/state.js";
import { h } from "./dom.js";

/** Empty while the page is connected. */
export function offlineWords() {
  if (state.connection === "up") return "";
  const count = state.waiting.length;
  if (!count) return "Reconnecting… What you send meanwhile is kept.";
  return `Reconnecting… ${count} ${count === 1 ? "thing waits" : "things wait"} to be sent.`;
}

/** For what covers the banner: a dialog, or a pane on a narrow screen. */
export function offlineStrip() {
  const strip = h("p.offline-strip", { "aria-live": "polite" });
  keepDrawn(() => (strip.textContent = offlineWords()));
  return strip;
}
