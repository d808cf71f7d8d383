// Telling the server what has been read.

/** @import {Message} from "../core/message.js" */
import { isMyDuty, waitsToBeSeen } from "../core/calls.js";
import { log } from "../core/entries.js";
import { callsSeen, moveMark, reading } from "../core/reading.js";
import { state } from "../core/state.js";
import { ofThread } from "./pages.js";
import { ask } from "./socket.js";
import { throttled } from "./throttle.js";

const LAG_MILLISECONDS = 30_000;

let lagTimer = 0;
/** What the server knows of one reading of a log, and the calls that it has yet to hear of. */
let told = { of: reading.shown, mark: 0, calls: /** @type {Set<number>} */ (new Set()) };

function toldNow() {
  if (told.of !== reading.shown) told = { of: reading.shown, mark: 0, calls: new Set() };
  return told;
}

/** A call is told of soon, lest a notice go out for it, and so is a backlog that has been read.
 * The mark of one who merely watches the table moves with every line, so it may lag.
 * @param {Message[]} messages Unread lines that are on the screen now. */
export function noteShown(messages, { asTheyCame = false } = {}) {
  const { calls, mark } = toldNow();
  const called = messages.filter(waitsToBeSeen);
  for (const { id = 0 } of messages) reading.shown.add(id);
  for (const { id = 0 } of called) calls.add(id);
  moveMark();
  if (!called.every(isMyDuty)) callsSeen.set(callsSeen.get() + 1);
  if (calls.size || (messages.length && !asTheyCame)) sendMarksSoon();
  else if ((reading.mark ?? 0) > mark) lagTimer ||= setTimeout(sendMarks, LAG_MILLISECONDS);
}

/** On the reader's own word, all up to this id counts as read. @param {number} id */
export async function markAllRead(id) {
  reading.mark = Math.max(reading.mark ?? 0, id);
  reading.newAfter = null;
  log.onChange("now");
  await sendMarks();
  callsSeen.set(callsSeen.get() + 1);
}

/** Everything goes out at once, so a line that is sent next comes after it. */
export function sendMarks() {
  const [known, mark, { room }] = [toldNow(), reading.mark ?? 0, state];
  clearTimeout(lagTimer);
  lagTimer = 0;
  if (!room || state.removal) return;
  const [lastTold, calls] = [known.mark, [...known.calls]];
  // They count as told while on their way, so that none is sent twice.
  known.mark = Math.max(mark, lastTold);
  known.calls.clear();
  /** @param {string} line @param {() => unknown} failed */
  const tell = async (line, failed) => (await ask(line, { room })).code && failed();
  return Promise.all([
    mark > lastTold && tell(`/read ${mark} ${ofThread()}`, () => (known.mark = 0)),
    ...calls.filter((id) => id > mark).map((id) => tell(`/seen ${id}`, () => known.calls.add(id))),
  ]);
}

const sendMarksSoon = throttled(sendMarks, 2000);
addEventListener("pagehide", sendMarks);
document.addEventListener("visibilitychange", () => document.hidden && sendMarks());
