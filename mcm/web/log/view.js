// Keeps the reader's place in the log while it changes, and acts on what they have in sight.

/** @import {Entry} from "../core/entries.js" */
/** @import {Message} from "../core/message.js" */
import { myNames, waitsToBeSeen } from "../core/calls.js";
import { isAmendment, isInLog, keepAround, keepNewest, log } from "../core/entries.js";
import { hasSkipped, holdsTheMark, isUnread, reading } from "../core/reading.js";
import { keepDrawn, state, update, watch } from "../core/state.js";
import { noteShown } from "../net/marks.js";
import { loadEarlier, loadLater, loadLatest } from "../net/pages.js";
import { dialogLayer } from "../ui/dialog.js";
import { byId, show } from "../ui/dom.js";
import { drawEntries, elementOf, newMark } from "./elements.js";
import { opening } from "./opening.js";
import { drawPeek, startPeek } from "./peek.js";
import { startStepping } from "./stepping.js";

const KEPT = 300;
/** How many lines are held around someone who is not at the end. */
const KEPT_WHILE_READING = 1000;
const NEAR_PIXELS = 60;

const scroller = byId("log");

/** Whether the log keeps to its end. */
let following = true;
let lastTop = 0;
let settledSize = "";
let timer = 0;
/** Lines that came while the reader watched the end. @type {Set<number | undefined>} */
const watched = new Set();

export function startLog() {
  startPeek();
  log.onChange = (when) => {
    if (when === "now") draw();
    else timer ||= setTimeout(draw, 16);
  };
  log.spot = spotInSight;
  log.listeners.push(noteArrival);
  startStepping();
  scroller.addEventListener("scroll", scrolled, { passive: true });
  byId("latest").onclick = toLatest;
  const resizes = new ResizeObserver(settle);
  for (const id of ["log", "lines", "opening"]) resizes.observe(byId(id));
  document.addEventListener("visibilitychange", settle);
  byId("dialog").addEventListener("close", settle);
  watch(["pane", "room"], () => state.pane === "log" && update({ missed: false }));
  watch(["sharing", "connection"], draw);
  watch(["panels"], () => show(byId("opening"), opening()));
  let names = "";
  keepDrawn(() => names !== (names = myNames().key) && log.onChange("soon"));
}

/** On a narrow screen, bring the log out from under the side panel. */
export function uncoverLog() {
  if (scroller.clientHeight) return;
  toLatest();
  update({ pane: "log" });
}

/** Whether someone can be reading it: it is in sight, and is not catching up. */
function isAttended() {
  const isInSight = scroller.clientHeight > 0 && !document.hidden && !dialogLayer.isOpen();
  return isInSight && state.connection === "up";
}

/** @param {Message} event One that has just come, and that the screen may show. */
function noteArrival(event) {
  if (state.pane !== "log" && !scroller.clientHeight) update({ missed: true });
  if (!following || log.aim || !isInLog(event)) return;
  if (event.from === state.me || isAmendment(event)) return;
  if (!isAttended()) aimAtNew((event.id ?? 0) - 1);
  else if (!waitsToBeSeen(event)) watched.add(event.id);
}

/** @param {number} after The id that the new lines follow. */
function aimAtNew(after) {
  reading.newAfter = after;
  log.aim = "new";
}

/** Lines that this passes over stay unread. */
export function toLatest() {
  following = true;
  if (holdsTheMark() && !log.later && !log.entries.some(isUnread)) reading.newAfter = null;
  if (log.later) loadLatest();
  else if (log.loaded) log.aim = null;
  draw();
}

function draw() {
  clearTimeout(timer);
  timer = 0;
  if (following && log.later && !log.aim) aimAtNew(log.lastId); // Too much was missed to replay.
  following = !log.loaded || log.aim === "latest" || (following && !log.later);
  // A burst may be taller than the screen, but it has passed before their eyes.
  const passed = log.entries.filter((entry) => watched.has(entry.message.id));
  watched.clear();
  const messages = passed.map(({ message }) => message);
  if (passed.length) noteShown(messages, { asTheyCame: true });
  const { top } = scroller.getBoundingClientRect();
  const anchor = following ? undefined : log.entries.find((entry) => bottomOf(entry) > top);
  const before = bottomOf(anchor);
  if (following && (!log.aim || log.aim === "latest")) keepNewest(KEPT);
  else keepAround(aimedAt() ?? anchor, KEPT_WHILE_READING);
  show(byId("opening"), opening());
  drawEntries();
  if (elementOf(anchor)) scroller.scrollTop += bottomOf(anchor) - before;
  settle();
  drawPeek();
}

/** The bottom, since a line loses its heading when an earlier one comes in above.
 * @param {Entry} [entry] */
function bottomOf(entry) {
  return elementOf(entry)?.getBoundingClientRect().bottom ?? 0;
}

function aimedAt() {
  const { aim, entries } = log;
  if (!aim || aim === "latest") return;
  const from = aim === "new" ? (reading.newAfter ?? Infinity) + 1 : aim.line;
  return entries.find(({ place }) => place >= from);
}

/** Go where the log was to open, now that someone is there to see it. */
function takeAim() {
  const { aim } = log;
  if (!aim || !log.loaded || timer || (aim === "latest" ? log.later : !isAttended())) return;
  if (aim === "new" && log.later && !aimedAt()) return void loadLater();
  const element = aim === "new" && newMark.isConnected ? newMark : elementOf(aimedAt());
  log.aim = null;
  if (!element) return;
  const [box, frame] = [element, scroller].map((each) => each.getBoundingClientRect());
  const below = typeof aim === "object" ? aim.below : undefined;
  const above = aim === "new" ? NEAR_PIXELS : Math.max(0, (frame.height - box.height) / 2);
  scroller.scrollTop += box.top - frame.top - (below === undefined ? above : below - box.height);
  following = !log.later && pixelsBelow() < 1;
  if (aim !== "new" && below === undefined) pointAt(element);
}

function spotInSight() {
  const { top } = scroller.getBoundingClientRect();
  const first = log.entries.find((entry) => entry.message.id && bottomOf(entry) > top);
  return following || !first ? undefined : { line: first.place, below: bottomOf(first) - top };
}

/** @param {HTMLElement} element */
function pointAt(element) {
  scroller.querySelector(".sought")?.classList.remove("sought");
  element.classList.add("sought");
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function pixelsBelow() {
  return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
}

function scrolled() {
  if (!scroller.clientHeight) return;
  // New lines and a change of size also move the end away; only the reader's scrolling counts.
  const near = log.entries.slice(-1).some(isUnread) ? 2 : NEAR_PIXELS;
  if (pixelsBelow() < near && scroller.scrollTop !== lastTop) following = !log.later;
  else if (scroller.scrollTop < lastTop && size() === settledSize) following = false;
  lastTop = scroller.scrollTop;
  look();
}

function settle() {
  takeAim();
  if (scroller.clientHeight && !log.later && pixelsBelow() < 1) following = true;
  if (following) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
  settledSize = size();
  look();
}

function size() {
  return `${scroller.clientHeight} of ${scroller.scrollHeight}`;
}

/** Act on what the reader has in sight. */
function look() {
  byId("latest").hidden = following;
  if (!log.loaded || state.connection !== "up") return;
  if (log.aim === "latest") return void loadLatest(); // It was asked for with no connection.
  if (log.aim || !scroller.clientHeight) return;
  if (isAttended()) readOn();
  const hasRoom = !following || log.entries.length < KEPT;
  if (pixelsBelow() < 10 * NEAR_PIXELS) loadLater();
  if (hasRoom && scroller.scrollTop < 5 * NEAR_PIXELS) loadEarlier();
}

/** A line has been shown once its end has. */
function readOn() {
  const { top, bottom } = scroller.getBoundingClientRect();
  const shown = [];
  let isAbove = !holdsTheMark();
  for (const entry of log.entries) {
    if (!isUnread(entry) || !elementOf(entry)) continue;
    const end = bottomOf(entry);
    if (end > bottom + 1) break;
    if (end > top) shown.push(entry.message);
    else isAbove = true;
  }
  noteShown(shown);
  if (isAbove !== hasSkipped.get()) hasSkipped.set(isAbove);
}
