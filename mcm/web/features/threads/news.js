// What is new in the threads that are not shown: unread lines, and calls on this member.

/** @import {Reply} from "../../core/message.js" */
/** @import {ThreadsReply} from "../../protocol.js" */
import { isInLog, log } from "../../core/entries.js";
import { cell, keepDrawn, MAIN, state, watch } from "../../core/state.js";
import { knownThreads, placeName, threadOf } from "../../core/threads.js";
import { ask } from "../../net/socket.js";
import { throttled } from "../../net/throttle.js";
import { whatWaits } from "../waiting/asking.js";
import { callBadge, countBadge } from "../waiting/badge.js";

const counts = cell(/** @type {Map<string, number>} */ (new Map()));
const countSoon = throttled(count, 2000);
let isCounting = false;

export function startCounting() {
  watch(["me", "room"], () => counts.set(new Map()));
  watch(["thread"], () => setCount(state.thread, 0));
  watch(["room", "thread", "connection", "leader", "sharing"], countSoon);
  keepDrawn(() => state.panels.threads && countSoon());
  document.addEventListener("visibilitychange", countSoon); // Another device may have read on.
  log.listeners.push((event) => {
    if (isInLog(event) || event.from === state.me) return;
    if (isCounting) countSoon(); // The count that is on its way may lack this line.
    setCount(threadOf(event), (counts.get().get(threadOf(event)) ?? 0) + 1);
  });
}

/** @param {string} name @param {number} lines */
function setCount(name, lines) {
  counts.set(new Map(counts.get()).set(name, lines));
}

async function count() {
  const { room, thread, connection, sharing } = state;
  if (!knownThreads().length || connection !== "up" || sharing || document.hidden) return;
  isCounting = true;
  /** @type {Reply<ThreadsReply>} */
  const { code, data } = await ask("/threads", { room });
  isCounting = false;
  if (code === "rate_limited" || thread !== state.thread) return countSoon();
  if (code || !data || room !== state.room) return;
  const rows = [{ name: MAIN, ...data.main }, ...data.threads];
  counts.set(new Map(rows.map(({ name, unread }) => [name, name === thread ? 0 : unread])));
}

/** A shared screen has no counts, since they take in secret lines. @param {string} name */
export function unreadIn(name) {
  return state.sharing || name === state.thread ? 0 : (counts.get().get(name) ?? 0);
}

function waitingElsewhere() {
  const here = whatWaits().find(({ room }) => room === state.room);
  return (here?.calls ?? []).filter((each) => threadOf(each) !== state.thread);
}

/** What stands after the name of a thread, or of several that are folded together.
 * @param {string[]} names */
export function badges(...names) {
  const waiting = waitingElsewhere().filter((each) => names.includes(threadOf(each)));
  const lines = names.reduce((sum, name) => sum + unreadIn(name), 0);
  return [callBadge(waiting), countBadge(lines, " unread")];
}

/** For the tab's title. */
export function callsElsewhere() {
  return waitingElsewhere()
    .filter(({ call }) => call === "turn" || call === "request")
    .map((each) => ({
      key: `${each.call} ${each.id} in ${threadOf(each)}`,
      words: `${each.call === "turn" ? "Your turn" : "A request"} in ${placeName(threadOf(each))}`,
    }));
}
