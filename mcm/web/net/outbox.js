// Lines on their way. They go one at a time, each with a key, until the server has answered:
// so none is lost, none runs twice, and their order holds.

/** @import {Message} from "../core/message.js" */
/** @import {Filling} from "../ui/filling.js" */
import { inTab } from "../core/saved.js";
import { state, update, watch } from "../core/state.js";
import { threadOf } from "../core/threads.js";
import { carryOnIn, threadOfAct } from "./acting.js";
import { isInsisted, noteAnswer, stillHeld } from "./holds.js";
import { Kept } from "./kept.js";
import { sendMarks } from "./marks.js";
import { askAsTyped, isPassing } from "./socket.js";
import { hearTabs, randomKey } from "./tabs.js";

/** @typedef {{key: string, at: number}} Stamp What makes a line the same when it is resent. */
/** @typedef {{filling?: Filling}} Control The button or form that made a line. */
/** @typedef {{stamp?: Stamp, insists?: boolean, control?: Control, thread?: string}} Manner
 * `insists` overrides the leak guard. */
/** @typedef {Stamp & Manner & {line: string, room?: string, by: string}} Letter */

const SLOW_MILLISECONDS = 1500;
const RELOAD_MILLISECONDS = 2000;
const RETRY_SECONDS = [1, 2, 4, 8, 15];
// The server remembers a key for 24 hours.
const OLDEST_MILLISECONDS = 23 * 60 * 60 * 1000;
// A frame of 1 MiB closes the connection.
export const LARGEST_LINE_BYTES = 1_000_000;
// These work from anywhere, even from a room that one has been put out of.
const FOR_NO_ROOM = /^\/(mcm:)?(create|passwd|reset) /;
// After these it is too late to say what was read in the room.
const LEAVES_THE_ROOM = /^\/(mcm:)?(create|part)\b/i;
const TOO_LARGE = {
  type: "error",
  code: "too_large",
  text: "That is too long to send. Send it in parts.",
};
const TOO_OLD = {
  type: "error",
  code: "too_old",
  text: "This line waited a day. See whether it arrived before you send it again.",
};
const UNCONFIRMED = {
  type: "error",
  code: "unconfirmed",
  text: "The server did not confirm that, in six tries. See whether it arrived, or try again later.",
};

/** @type {Kept<Letter>} */
const letters = new Kept("outbox");
/** Who waits for each key's answer. @type {Map<string, (reply: Message) => void>} */
const askers = new Map();
/** @type {WeakMap<Letter, number>} */
const failures = new WeakMap();
let answerUnasked = (/** @type {Letter} */ _letter, /** @type {Message} */ _reply) => {};
/** @type {(() => void)[]} */
let whenEmpty = [];
let sending = false;
let slowTimer = 0;

/** @param {typeof answerUnasked} answered For lines from before a reload, or from a closed tab. */
export function startOutbox(answered) {
  answerUnasked = answered;
  // Where the page of 1.0 leaves them, when the server is upgraded under it.
  add(inTab.get("outbox") ?? []);
  inTab.set("outbox", null);
  watch(["me", "room", "stage", "connection"], changed);
  hearTabs("gone", () => setTimeout(inheritLetters, RELOAD_MILLISECONDS));
  addEventListener("beforeunload", (event) => {
    if (waitingLetters().some(({ isStored }) => !isStored)) event.preventDefault();
  });
}

/** @param {string} line */
export function fitsInAFrame(line) {
  return new Blob([JSON.stringify(line)]).size <= LARGEST_LINE_BYTES;
}

/** An `unconfirmed` reply has the line's stamp as its data, to send it again with.
 * @param {string} typed @param {Manner} [manner] @returns {Promise<Message>} */
export async function post(typed, manner = {}) {
  if (!fitsInAFrame(typed)) return TOO_LARGE;
  // A lone surrogate, as from half an emoji, would have the whole line refused.
  const line = typed.replace(/\p{Surrogate}/gu, "\uFFFD");
  const { stamp = { key: randomKey(), at: Date.now() }, insists = isInsisted(line) } = manner;
  const room = (!FOR_NO_ROOM.test(line) && state.room) || undefined;
  const thread = room && (manner.thread ?? threadOfAct());
  return new Promise((resolve) => {
    askers.set(stamp.key, resolve);
    add([{ ...stamp, line, room, thread, by: state.me, insists, control: manner.control }]);
  });
}

/** Take up the lines that closed tabs left unanswered. */
export async function inheritLetters() {
  const inherited = await letters.inherit(({ by }) => by === state.me);
  add(inherited.sort((first, second) => first.at - second.at));
}

export function waitingLetters() {
  const mine = letters.items.filter(({ by }) => by === state.me);
  return mine.map((each) => ({ ...each, isDue: isDue(each), isStored: letters.isStored(each) }));
}

/** Resolves when every line for this room has its answer. @returns {Promise<void>} */
export function emptied() {
  return new Promise((resolve) => (due().length ? whenEmpty.push(resolve) : resolve()));
}

/** A line for another of one's rooms waits until one is there. @param {Letter} letter */
function isDue({ by, room }) {
  const isElsewhere = state.rooms.some((each) => each.member && each.name === room);
  return by === state.me && (room === state.room || !isElsewhere);
}

function due() {
  return letters.items.filter(isDue);
}

async function flush() {
  if (sending) return;
  sending = true;
  while (due().length && state.connection === "up" && state.stage === "inside") {
    const [letter] = due();
    const reply = await tryToDeliver(letter);
    if (!reply) continue;
    noteAnswer(letter.line, reply);
    letters.set(letters.items.filter((each) => each !== letter));
    const asker = askers.get(letter.key);
    askers.delete(letter.key);
    if (letter.room === state.room) carryOnIn(threadOf(letter));
    if (asker) asker(reply);
    else answerUnasked(letter, reply);
    changed();
  }
  sending = false;
}

/** @param {Letter} letter @returns {Promise<Message | null>} Null if it is to be tried again. */
async function tryToDeliver(letter) {
  const { line, key, room, thread, at, insists } = letter;
  if (Date.now() - at > OLDEST_MILLISECONDS) return TOO_OLD;
  if (LEAVES_THE_ROOM.test(line)) sendMarks();
  const deliver = () => askAsTyped(line, { key, room, thread });
  let reply = (!insists && stillHeld(line, at)) || (await deliver());
  // The server remembers a held line only for as long as the connection lasts.
  if (insists && reply.code === "held_back") reply = await deliver();
  if (reply.code === "denied" && room && (room !== state.room || state.removal))
    return { ...reply, text: `You were not in ${room} when this arrived.` };
  if (!isPassing(reply) && reply.code !== "not_signed_in") return reply;
  const failed = failures.get(letter) ?? 0;
  if (failed === RETRY_SECONDS.length) return { ...UNCONFIRMED, data: { key, at } };
  failures.set(letter, failed + 1);
  const isDown = state.connection !== "up";
  if (!isDown) await new Promise((wake) => setTimeout(wake, RETRY_SECONDS[failed] * 1000));
  return null;
}

/** @param {Letter[]} more */
function add(more) {
  const isNew = (/** @type {Letter} */ { key }) => letters.items.every((old) => old.key !== key);
  letters.set([...letters.items, ...more.filter(isNew)]);
  changed();
}

function changed() {
  const waiting = due().map(({ line }) => line);
  update({ waiting, slow: state.slow && waiting.length > 0 });
  clearTimeout(slowTimer);
  if (waiting.length) {
    slowTimer = setTimeout(() => update({ slow: true }), SLOW_MILLISECONDS);
    flush();
  } else {
    for (const resolve of whenEmpty) resolve();
    whenEmpty = [];
  }
}
