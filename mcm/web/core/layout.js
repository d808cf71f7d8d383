// Whether a pane stands beside the log or in its place.

import { state, update } from "./state.js";

/** From this width, the side panel stands beside the log. The style sheets have the same figure. */
export const wide = matchMedia("(min-width: 52rem)");

/** A pane that stands in the log's place. One that stands beside it is never closed. */
export const paneLayer = {
  isOpen: () => state.pane === "rooms" || (state.pane !== "log" && !wide.matches),
  close() {
    if (paneLayer.isOpen()) update({ pane: "log" });
  },
};
