// Keeps the list of what waits fresh. A connection hears only its own room, so it asks.

/** @import {Reply} from "../../core/message.js" */
/** @import {RecapData, Waiting} from "../../protocol.js" */
import { isMyDuty, recap, waitsToBeSeen } from "../../core/calls.js";
import { isAmendment, isInLog, log } from "../../core/entries.js";
import { callsSeen, wasShown } from "../../core/reading.js";
import { keepDrawn, state, watch } from "../../core/state.js";
import { knownThreads, threadOf } from "../../core/threads.js";
import { sendMarks } from "../../net/marks.js";
import { isInTheirOnlyRoom } from "../../net/room.js";
import { ask } from "../../net/socket.js";
import { throttled } from "../../net/throttle.js";

const POLL_MILLISECONDS = 10_000;

const askSoon = throttled(askWhatWaits, 2000);

/** @param {() => boolean} isListOpen */
export function startAsking(isListOpen) {
  setInterval(() => (isListOpen() || mayHaveChanged()) && askSoon(), POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", askSoon);
  watch(["stage"], () => state.stage === "door" && recap.set([]));
  watch(["stage", "connection", "room", "thread", "leader"], askSoon);
  keepDrawn(() => callsSeen.get() && askSoon());
  log.listeners.push((event) => {
    // Another thread's panels are not followed, so any deed there may begin a call or end one.
    const mayMatter = isInLog(event)
      ? isAmendment(event) || (waitsToBeSeen(event) && !isMyDuty(event))
      : event.type !== "say" || waitsToBeSeen(event);
    if (mayMatter) askSoon();
  });
}

/** Nothing can wait unnoticed for one who has seen all of their only room. */
function mayHaveChanged() {
  const hasSeenAll = !knownThreads().length && wasShown(log.lastId);
  return !(isInTheirOnlyRoom() && hasSeenAll) || whatWaits().some(({ count }) => count);
}

export async function askWhatWaits() {
  const { me, stage, connection } = state;
  if (stage !== "inside" || connection !== "up" || document.hidden) return;
  sendMarks();
  /** @type {Reply<RecapData>} */
  const { code, data } = await ask("/recap");
  if (!code && data && me === state.me) recap.set(data.rooms);
}

/** The rooms in which something waits, less what has been seen since the server said so.
 * `count` leaves out the shown thread's turn and requests, which have their prompts. */
export function whatWaits() {
  callsSeen.get();
  const rooms = (state.sharing ? [] : recap.get()).map((each) => {
    const { room, waiting, notes, mentions, earlier } = each;
    const isHere = room === state.room;
    const calls = waiting.filter((one) => !(isHere && isSeen(one)));
    const unlisted = earlier + mentions.length - waiting.filter(isALine).length;
    const counted = calls.filter((one) => isALine(one) || !(isHere && isOfShownThread(one)));
    return { room, calls, notes, unlisted, count: counted.length + unlisted };
  });
  return rooms.filter(({ calls, unlisted, notes }) => calls.length || unlisted || notes.length);
}

/** A turn or a request waits until it is dealt with, and not until it is seen. @param {Waiting} one */
export function isALine({ call }) {
  return call === "whisper" || call === "mention";
}

/** @param {Waiting} one */
function isSeen(one) {
  return isALine(one) && isOfShownThread(one) && wasShown(one.id ?? 0);
}

/** @param {Waiting} one */
function isOfShownThread(one) {
  return threadOf(one) === state.thread;
}
