// Being in a room: entering it, resuming it and leaving it.

/** @import {Message, Reply} from "../core/message.js" */
/** @import {ErrorData, JoinReply, MemberData, RoomsReply} from "../protocol.js" */
import { log } from "../core/entries.js";
import { paneLayer } from "../core/layout.js";
import { inBrowser, inTab } from "../core/saved.js";
import { MAIN, state, update } from "../core/state.js";
import { mayShowThread } from "../core/threads.js";
import { plain } from "../core/words.js";
import { clearOverlays, closeDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { sendMarks } from "./marks.js";
import { emptied } from "./outbox.js";
import { closeLog, noteNewest, openLog } from "./pages.js";
import { followPanels, stopFollowing, takeRole } from "./panels.js";
import { ask, isPassing, reconnect } from "./socket.js";
import { findLine, hideThread, lastThreadIn, rememberThread } from "./threads.js";
import { showThread, unhideThread } from "./threads.js";

/** Where a room opens. With neither, it is the first unread line of the thread last shown.
 * @typedef {{line?: number, thread?: string}} Goal */

/** After a longer gap than this, what was missed is fetched as it is read. */
const MOST_REPLAYED = 500;
export const AS_A_MEMBER = "returning=on";
const OFFLINE = {
  type: "error",
  code: "lost",
  text: "Rooms can be changed once you are connected.",
};

/** Go to a room, once all that was typed in this one has arrived.
 * @param {string} room @param {string} [terms] As for `enter`. @param {Goal} [goal] */
export async function tryToVisit(room, terms, goal) {
  if (state.connection !== "up") return OFFLINE;
  await emptied();
  sendMarks();
  const reply = await enter(room, terms, goal);
  // The server may or may not have moved this connection.
  if (isPassing(reply)) reconnect();
  else await listRooms();
  return reply;
}

/** The same, and a refusal is shown.
 * @param {string} room @param {string} [terms] @param {Goal} [goal] */
export async function visit(room, terms, goal) {
  const reply = await tryToVisit(room, terms, goal);
  if (reply.code) toast(plain(reply.text), "fault");
}

/** Show a line among its neighbours, or a thread. It never makes one a member of its room.
 * @param {string} room @param {number} [line] @param {string} [thread] Found out, if not given. */
export async function goToLine(room, line, thread) {
  if (room !== state.room) return visit(room, AS_A_MEMBER, { line, thread });
  paneLayer.close();
  if (line) await findLine(line, thread);
  else if (thread) await showThread(thread);
}

/** @param {string} room @param {string} [terms] An invite's code, or an option of /join.
 * @param {Goal} [goal] */
export async function enter(room, terms, { line, thread } = {}) {
  /** @type {Reply<JoinReply>} */
  const reply = await ask(`/join ${room} ${terms ?? ""}`);
  if (reply.code || !reply.data) return reply;
  const { room: name, leader } = reply.data;
  leave();
  const wanted = thread ?? lastThreadIn(name);
  // A shared screen can't tell a private thread from an open one until it has the panels.
  const first = state.sharing ? MAIN : wanted;
  update({ room: name, leader, thread: first });
  for (const shelf of [inTab, inBrowser]) shelf.set("room", name);
  rememberThread(first);
  await Promise.all([line || openLog(), followPanels()]);
  await noteNewest();
  if (name !== state.room || first !== state.thread) return reply;
  if (line) await findLine(line, thread);
  else if (mayShowThread(wanted)) await showThread(wanted);
  return reply;
}

/** Resume on a new connection. @returns {Promise<boolean>} False if it must be tried again. */
export async function rejoin() {
  if (state.removal) return true;
  if (log.loaded && !log.later && (await hasMissedMuch())) log.later = true;
  const replays = log.loaded && !log.later;
  if (!replays) log.recent = [];
  const reply = await comeBack(state.room, replays ? `since=${log.lastId}` : "");
  if (isPassing(reply) || reply.code === "rate_limited") return false;
  if (reply.code || !reply.data) {
    stayOutside(plain(reply.text), reply.data?.change === "banned");
    toast(`You are no longer in ${state.room}.`);
    return true;
  }
  if (reply.data.leader !== state.leader) takeRole(reply.data.leader, {});
  await Promise.all([log.loaded || openLog(), followPanels()]);
  if (!replays) await noteNewest();
  return true;
}

async function hasMissedMuch() {
  await listRooms();
  return state.rooms.some(({ name, unread }) => name === state.room && unread > MOST_REPLAYED);
}

/** Refused, with who put one out and why, unless one is still a member.
 * @param {string} room @param {string} [options] */
export function comeBack(room, options = "") {
  return ask(`/join ${room} ${AS_A_MEMBER} ${options}`);
}

/** For a room that one was put out of while the page was closed. @param {string} room */
export async function tellIfPutOut(room) {
  /** @type {Message<ErrorData>} */
  const { text, data } = await comeBack(room);
  if (data?.change === "banned" || data?.change === "kicked") toast(plain(text));
}

/** @param {Message<MemberData>} [departure] The event that tells how. */
export function removed(departure) {
  const { room } = state;
  const { change = "left", reason } = departure?.data ?? {};
  if (change === "left") {
    leave();
    toast(`You are no longer in ${room}.`);
  } else {
    const why = `${departure?.from} ${change} you from ${room}${reason ? `: ${reason}` : "."}`;
    stayOutside(why, change === "banned");
  }
  listRooms();
}

/** @param {string} why @param {boolean} isBanned */
function stayOutside(why, isBanned) {
  log.era++;
  stopFollowing();
  clearOverlays();
  const removal = { why, isBanned };
  update({ removal, leader: false, panels: {}, typing: [], pane: "log" });
}

export function leave() {
  closeDialog(); // What it sent would go to the next room.
  stopFollowing();
  closeLog();
  log.lastId = 0;
  const outside = { room: "", thread: MAIN, removal: null, leader: false };
  update({ ...outside, panels: {}, typing: [], pane: "log" });
}

/** @param {boolean} sharing */
export function setSharing(sharing) {
  inTab.set("sharing", sharing || null);
  clearOverlays();
  if (sharing) hideThread();
  const { you, room, members, threads } = state.panels;
  update({ sharing, panels: { you, room, members, threads }, pane: "log" });
  followPanels();
  if (!sharing) unhideThread();
}

/** A connection hears only its own room, so such a member has little to ask after. */
export function isInTheirOnlyRoom() {
  const { room, rooms } = state;
  return room !== "" && rooms.every(({ member, name }) => !member || name === room);
}

export async function listRooms() {
  /** @type {Reply<RoomsReply>} */
  const reply = await ask("/rooms");
  if (!reply.code) update({ rooms: reply.data?.rooms });
  return !reply.code;
}
