// Signing in and out, and taking one's seat again after each reconnection.

/** @import {Message, Reply} from "../core/message.js" */
/** @import {ErrorData, HelloData, SignInReply} from "../protocol.js" */
import { askToStay, inBrowser, inTab } from "../core/saved.js";
import { state, update } from "../core/state.js";
import { plain } from "../core/words.js";
import { clearOverlays, closeDialog } from "../ui/dialog.js";
import { withoutAdvice } from "../ui/refusals.js";
import { toast } from "../ui/toast.js";
import { renewCommands } from "./help.js";
import { forgetUnsent } from "./kept.js";
import { arrival, changeArrival, RESET_DROPPED } from "./links.js";
import { sendMarks } from "./marks.js";
import { inheritLetters, waitingLetters } from "./outbox.js";
import { AS_A_MEMBER, enter, goToLine, leave, listRooms } from "./room.js";
import { rejoin, tellIfPutOut, visit } from "./room.js";
import { ask, isPassing, reconnect, settled } from "./socket.js";
import { hearTabs, tellTabs } from "./tabs.js";
import { forgetThreads } from "./threads.js";

export const ENDED = "Your sign-in has ended. Please sign in again.";
const SPENT_LINK =
  "That link is wrong, used or too old. If you have just used it, sign in with the new password. " +
  "Otherwise ask the server's admin for another.";
const NOT_REVOKED =
  "This browser has forgotten your sign-in, but the server could not be told. " +
  "Changing your password ends it there too.";

/** This tab's own. A sign-in in another tab never changes who speaks here, even after a reload.
 * @type {string | null} */
let token = [null, inBrowser.get("name")].includes(inTab.get("name"))
  ? inBrowser.get("token")
  : null;

hearTabs("signed out", (name) => {
  forgetUnsent(name);
  forgetThreads(name);
  if (name !== inTab.get("name")) return;
  ask("/logout");
  signedOut("");
});

export function currentToken() {
  return token;
}

/** @param {string} name @param {string | null} fresh A server with a full disk gives none. */
export function keepToken(name, fresh) {
  token = fresh;
  inBrowser.set("name", name);
  inBrowser.set("token", fresh);
  askToStay();
}

/** @param {Message<HelloData>} hello */
export async function greeted(hello) {
  update({ registration: hello.data?.registration ?? "open" });
  if (!token || arrival.reset) {
    settled();
    return showDoor(state.me && !arrival.reset ? ENDED : state.doorNote);
  }
  /** @type {Reply<SignInReply>} */
  const reply = await ask(`/resume ${token}`);
  if (reply.data && !reply.code) await settleIn(reply.data.name, reply.data.admin);
  else if (isPassing(reply) || reply.code === "rate_limited") reconnect();
  else signedOut(ENDED);
}

/** @param {"/register" | "/login" | "/resume" | "/newpass"} command @param {string} words */
export async function signIn(command, words) {
  update({ doorNote: "" });
  /** @type {Message | undefined} */
  let refusal;
  if (command === "/register" && state.registration !== "open") {
    const pass = arrival.claim
      ? `/claim ${arrival.claim}`
      : `/invited ${arrival.join} ${arrival.code}`;
    const shown = await ask(pass);
    if (shown.code) refusal = shown;
  }
  const reply = refusal ?? (await ask(`${command} ${words}`));
  if (reply.code || !reply.data) return update({ doorNote: whyKeptOut(command, reply) });
  const { name, admin, token: given = command === "/resume" ? words : null } = reply.data;
  changeArrival({ reset: undefined, resetting: false, ...(admin && { claim: undefined }) });
  keepToken(name, given);
  update({ connection: "connecting" });
  await settleIn(name, admin);
  if (!given) toast(plain(reply.text));
}

/** @param {string} command @param {Message<ErrorData>} refusal */
function whyKeptOut(command, refusal) {
  if (command === "/newpass" && refusal.code === "denied") return SPENT_LINK;
  const cause = withoutAdvice(refusal);
  return refusal.data?.taken ? `${cause} If it is yours, choose “I have an account”.` : cause;
}

/** End the account's sign-ins in every tab of this browser, and leave none of its words there. */
export async function signOut() {
  const name = state.me;
  sendMarks();
  const reply = await ask("/logout");
  const stored = inBrowser.get("name") === name ? inBrowser.get("token") : null;
  if (stored) inBrowser.set("token", null);
  // It may be that of a tab which has closed since.
  if (stored && stored !== token) for (const line of [`/resume ${stored}`, "/logout"]) ask(line);
  tellTabs("signed out", name);
  forgetUnsent(name);
  forgetThreads(name);
  inBrowser.set("room", null);
  signedOut(reply.code && token ? NOT_REVOKED : "");
  if (reply.code) reconnect();
}

/** @param {string} doorNote */
export function signedOut(doorNote) {
  if (inBrowser.get("token") === token) inBrowser.set("token", null);
  token = null;
  showDoor(doorNote);
}

/** @param {string} doorNote */
function showDoor(doorNote) {
  clearOverlays();
  leave();
  update({ stage: "door", connection: "up", doorNote, me: "", admin: false, rooms: [] });
}

/** For a link opened in a tab that is signed in already. */
export async function followLink() {
  if (arrival.reset) return reconnect();
  await claim();
  const { join, code, room, line } = arrival;
  changeArrival({ join: undefined, code: undefined, room: undefined, line: undefined });
  if (join) await visit(join, code);
  if (!room) return;
  closeDialog();
  await goToLine(room, line);
}

/** Leave a password link unused, and go back to the browser's sign-in if it has one. */
export function dropResetLink() {
  changeArrival({ reset: undefined, resetting: false });
  if (token) reconnect();
}

/** @param {string} me @param {boolean} admin */
async function settleIn(me, admin) {
  if (!(await renewCommands())) return reconnect();
  inTab.set("name", me);
  if (token && inBrowser.get("token") === token) inBrowser.set("name", me);
  update({ me, admin });
  await claim();
  await inheritLetters();
  if (!(await takeSeat())) return reconnect();
  await listRooms();
  if ((await ask("")).code || !state.me) return; // The connection or the sign-in went meanwhile.
  settled();
  update({ stage: "inside", connection: "up" });
  if (arrival.resetting) toast(RESET_DROPPED, "fault");
  changeArrival({ resetting: false });
}

/** @returns {Promise<boolean>} False if it must be tried again. */
async function takeSeat() {
  if (arrival.join) {
    const reply = await enter(arrival.join, arrival.code);
    if (isPassing(reply)) return false;
    changeArrival({ join: undefined, code: undefined });
    if (!reply.code) return true;
    toast(`That invite did not work. ${withoutAdvice(reply)}`, "fault");
  }
  if (arrival.room) {
    const reply = await enter(arrival.room, AS_A_MEMBER, { line: arrival.line });
    if (isPassing(reply)) return false;
    changeArrival({ room: undefined, line: undefined });
    if (!reply.code) return true;
    toast(`That link did not work. ${withoutAdvice(reply)}`, "fault");
  }
  if (state.room) return rejoin();
  // Joining a room that one has left would make one a member again.
  if (!(await listRooms())) return false;
  const mine = state.rooms.filter((room) => room.member).map((room) => room.name);
  const likely = [inTab.get("room"), waitingLetters()[0]?.room, inBrowser.get("room")];
  const last = likely.find((name) => mine.includes(name));
  const room = last ?? (mine.length === 1 && mine[0] !== "lobby" ? mine[0] : null);
  const before = likely.find(Boolean);
  if (before && before !== last) {
    await tellIfPutOut(before);
    for (const shelf of [inTab, inBrowser])
      if (shelf.get("room") === before) shelf.set("room", null);
  }
  return !room || !isPassing(await enter(room));
}

async function claim() {
  if (!arrival.claim) return;
  const reply = await ask(`/claim ${arrival.claim}`);
  if (isPassing(reply)) return;
  changeArrival({ claim: undefined });
  if (!reply.code) update({ admin: true });
  toast(plain(reply.text), reply.code ? "fault" : "news");
}
