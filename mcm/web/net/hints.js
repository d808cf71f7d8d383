// Addresses on the server. Each names a room, so that a proxy can send it to that room's node.

import { inBrowser, inTab } from "../core/saved.js";
import { state } from "../core/state.js";
import { arrival } from "./links.js";

/** The server folds a few letters, such as ß, as a browser can't. @type {Map<string, string>} */
const told = new Map();

/** @param {string} room @param {string} hint */
export function learnHint(room, hint) {
  told.set(room, hint);
}

/** The page may be served under a proxy's folder.
 * @param {string} path @param {Record<string, string>} [query] */
export function addressOf(path, query = {}) {
  const room = state.room || likelyRoom();
  const hint = told.get(room) ?? room.normalize("NFKC").toLowerCase();
  return new URL(`.${path}?${new URLSearchParams({ ...query, room: hint })}`, location.href).href;
}

/** Where the page will go once it is signed in. A wrong guess costs one move. @returns {string} */
function likelyRoom() {
  return arrival.join ?? arrival.room ?? inTab.get("room") ?? inBrowser.get("room") ?? "";
}
