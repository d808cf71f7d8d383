// Which map is open, and as what. `openMap` is the way in for other features.

/** @import {HandoutPicture, HandoutRow, MapFog, MarkerRow} from "../../protocol.js" */
import { paneLayer } from "../../core/layout.js";
import { inTab } from "../../core/saved.js";
import { cell, state } from "../../core/state.js";
import { layersChanged } from "../../ui/back.js";
import { closeDialog } from "../../ui/dialog.js";
import { handouts } from "../handouts/place.js";

/**
 * @typedef {object} Shown The open map, as the screen may show it now.
 * @property {HandoutRow} row
 * @property {HandoutPicture} picture
 * @property {MapFog | null} fog
 * @property {MarkerRow[]} markers
 * @property {boolean} seesUnder Whether what is covered shows through.
 * @property {boolean} isKeeper Whether this member may change its fog now.
 */

/** @typedef {{id: string, room: string, me: string}} Choice */

const chosen = cell(/** @type {Choice | null} */ (inTab.get("map")));
/** Whether a leader is looking as the players do. */
export const asPlayers = cell(false);

/** Show a handout's picture above the log. @param {string} id The handout's. */
export function openMap(id) {
  closeDialog();
  choose({ id, room: state.room, me: state.me });
  paneLayer.close();
  document.getElementById("map-view")?.focus();
}

export function closeMap() {
  choose(null);
}

/** @param {Choice | null} choice */
function choose(choice) {
  inTab.set("map", choice);
  asPlayers.set(false);
  chosen.set(choice);
  layersChanged();
}

/** The id of the open map, which may be one that the screen can't show just now. */
export function openId() {
  const { id, room, me } = chosen.get() ?? {};
  return room === state.room && me === state.me ? id : undefined;
}

/** Every picture that could be opened. A shared screen has only those that everyone has. */
function pictures() {
  return handouts().filter(({ picture }) => picture);
}

/** Those with fog or markers. */
export function maps() {
  const ids = new Set(state.panels.maps?.maps.map(({ id }) => id));
  return pictures().filter(({ id }) => ids.has(id));
}

/** @returns {Shown | null} */
export function shownMap() {
  const id = openId();
  const row = id ? pictures().find((each) => each.id === id) : undefined;
  if (!row?.picture || state.removal) return null;
  const { fog = null, markers = [] } = state.panels.maps?.maps.find((map) => map.id === id) ?? {};
  if (Boolean(row.fog) !== Boolean(fog)) return null;
  const isOpenly = state.sharing || asPlayers.get();
  return {
    row,
    picture: row.picture,
    fog,
    markers: isOpenly ? markers.filter((each) => !each.unseen && !each.private) : markers,
    seesUnder: Boolean(fog) && "secret" in row && !isOpenly,
    isKeeper: state.leader && row.mine && !isOpenly,
  };
}
