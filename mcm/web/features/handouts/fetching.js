// Asks for a handout's text and links, and again when they have changed or run out.

/** @import {Reply} from "../../core/message.js" */
/** @import {HandoutRow, ShownHandout} from "../../protocol.js" */
import { state, watch } from "../../core/state.js";
import { ask } from "../../net/socket.js";
import { refusalOf } from "../../ui/refusals.js";

/** The share of a link's life in which it is used. The rest is for fetching it. */
const FRESH = 0.5;

/** By id. @type {Map<string, {version: string, until: number, shown: Promise<ShownHandout>}>} */
const known = new Map();

export function startFetching() {
  watch(["me", "room", "leader", "sharing"], () => known.clear());
}

/** Changes with all that the reader gets of it. @param {HandoutRow} row */
function versionOf(row) {
  return `${row.id} ${row.at} ${row.picture?.id} ${row.fog}`;
}

/** @param {HandoutRow} row @param {boolean} [anew] @returns {Promise<ShownHandout>} */
export function fetched(row, anew = false) {
  const old = known.get(row.id);
  if (!anew && old?.version === versionOf(row) && Date.now() < old.until) return old.shown;
  const entry = { version: versionOf(row), until: Infinity, shown: request(row.id) };
  known.set(row.id, entry);
  entry.shown.then(
    ({ seconds = Infinity }) => (entry.until = Date.now() + FRESH * seconds * 1000),
    () => (entry.until = 0),
  );
  return entry.shown;
}

/** @param {string} id @returns {Promise<ShownHandout>} */
async function request(id) {
  /** @type {Reply<ShownHandout>} */
  const reply = await ask(`/handout show #${id} tree=on`, { room: state.room });
  if (reply.code || !reply.data) throw refusalOf(reply);
  return reply.data;
}
