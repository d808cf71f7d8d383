// Keeps the list of what waits fresh. A connection hears only its own room, so it asks.

/** @import {Reply} from "../../core/message.js" */
/** @import {RecapData, Waiting} from "../../protocol.js" */
import { callsOnMe, recap, waitsToBeSeen } from "../../core/calls.js";
import { isAmendment, isInLog, log } from "../../core/entries.js";
import { callsSeen, wasShown } from "../../core/reading.js";
import { keepDrawn, state, watch } from "../../core/state.js";
import { threadOf } from "../../core/threads.js";
import { sendMarks } from "../../net/marks.js";
import { keepAsking } from "../../net/polls.js";
import { ask } from "../../net/socket.js";
import { throttled } from "../../net/throttle.js";

const POLL_MILLISECONDS = 10_000;

const askSoon = throttled(askWhatWaits, 2000);

export function startAsking() {
  let calledFor = "";
  keepAsking(askSoon, POLL_MILLISECONDS);
  watch(["stage"], () => state.stage === "door" && recap.set([]));
  watch(["stage", "connection", "room", "thread", "leader"], askSoon);
  keepDrawn(() => callsSeen.get() && askSoon());
  keepDrawn(() => {
    const keys = JSON.stringify(callsOnMe().map(({ key }) => key));
    if (keys !== calledFor) askSoon();
    calledFor = keys;
  });
  log.listeners.push((event) => {
    // Another thread's panels are not followed, so any deed there may begin a call or end one.
    const mayMatter = isInLog(event) ? isAmendment(event) : event.type !== "say";
    if (mayMatter || waitsToBeSeen(event)) askSoon();
  });
}

export async function askWhatWaits() {
  const { me, stage, connection } = state;
  if (stage !== "inside" || connection !== "up" || document.hidden) return;
  sendMarks();
  /** @type {Reply<RecapData>} */
  const { code, data } = await ask("/recap");
  if (!code && data && me === state.me) recap.set(data.rooms);
}

/** The rooms in which something waits, less what has been seen since the server said so. */
export function whatWaits() {
  callsSeen.get();
  const rooms = (state.sharing ? [] : recap.get()).map((each) => {
    const { room, waiting, notes, mentions, earlier } = each;
    const calls = waiting.filter((one) => !(room === state.room && isSeen(one)));
    const unlisted = earlier + mentions.length - waiting.filter(isALine).length;
    return { room, calls, notes, unlisted, count: calls.length + unlisted };
  });
  return rooms.filter(({ count, notes }) => count || notes.length);
}

/** A turn or a request waits until it is dealt with, and not until it is seen. @param {Waiting} one */
export function isALine({ call }) {
  return call === "whisper" || call === "mention";
}

/** @param {Waiting} one */
function isSeen(one) {
  return isALine(one) && threadOf(one) === state.thread && wasShown(one.id ?? 0);
}
