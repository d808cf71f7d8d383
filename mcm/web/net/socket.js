// One WebSocket that comes back by itself, and notices when it has died without a word.

/** @import {Message} from "../core/message.js" */
import { forBuiltIn } from "../core/commands.js";
import { MAIN } from "../core/state.js";
import { addressOf } from "./hints.js";

const IDLE_MILLISECONDS = 20_000;
const PATIENCE_MILLISECONDS = 15_000;
const WAKING_PATIENCE_MILLISECONDS = 4000;
const LONGEST_PAUSE_MILLISECONDS = 8000;
const OVERLAP_MILLISECONDS = 2000;

/** The reply to a request whose connection went first. Its outcome is unknown. */
const LOST = { type: "error", code: "lost", text: "The server can't be reached just now." };

/** @type {WebSocket | null} */
let socket = null;
/** @type {Map<string, (reply: Message) => void>} */
const asked = new Map();
let listener = { message: (/** @type {Message} */ _message) => {}, lost: () => {} };
let refs = 0;
let failures = 0;
let retryTimer = 0;
let idleTimer = 0;
let deadline = 0;

/** @param {typeof listener} handlers */
export function connect(handlers) {
  listener = handlers;
  for (const sign of ["online", "offline", "pageshow", "focus"]) addEventListener(sign, wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  open();
}

/** Send a line of the page's own. @type {typeof askAsTyped} */
export function ask(line, fields) {
  return askAsTyped(forBuiltIn(line), fields);
}

/** Send a line once. Never rejects: with no connection, the reply's code is "lost".
 * Each names its thread, so none depends on where the server thinks that the connection points.
 * @param {string} line @param {{room?: string, thread?: string, key?: string}} [fields]
 * @returns {Promise<Message>} */
export function askAsTyped(line, fields = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(LOST);
  const ref = String(++refs);
  socket.send(JSON.stringify({ line, ref, ...fields, thread: fields.thread ?? MAIN }));
  if (!deadline) expectWord(PATIENCE_MILLISECONDS);
  return new Promise((resolve) => asked.set(ref, resolve));
}

/** Whether trying again later may get another answer. @param {Message} reply */
export function isPassing(reply) {
  return reply.code === "lost" || reply.code === "unavailable";
}

/** Give this connection up, and open another after a pause. */
export function reconnect() {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  clearTimeout(deadline);
  clearTimeout(idleTimer);
  deadline = 0;
  const pause = Math.min(250 * 2 ** failures++, LONGEST_PAUSE_MILLISECONDS);
  retryTimer = setTimeout(open, pause * (0.5 + Math.random() / 2));
  listener.lost();
  for (const resolve of asked.values()) resolve(LOST);
  asked.clear();
}

/** The connection has proved useful, so the next loss is retried at once. */
export function settled() {
  failures = 0;
}

/** Whether every line that was sent has its answer. */
export function isQuiet() {
  return !asked.size;
}

/** A second connection, once the server has taken this line on it. Nothing else on it is heard.
 * @param {string} line @returns {Promise<WebSocket | null>} */
export function openSpare(line) {
  const spare = newSocket();
  const timer = setTimeout(() => spare.close(), PATIENCE_MILLISECONDS);
  return new Promise((resolve) => {
    spare.onopen = () => spare.send(JSON.stringify({ line: forBuiltIn(line), ref: "spare" }));
    spare.onclose = () => resolve(null);
    spare.onmessage = (frame) => {
      const { ref, code } = JSON.parse(frame.data);
      if (!ref) return;
      clearTimeout(timer);
      if (code) spare.close();
      else resolve(spare);
    };
  });
}

/** The old connection stays until its node has heard of the new one, or that would call us away.
 * @param {WebSocket} spare */
export function switchTo(spare) {
  const old = socket;
  if (old) old.onmessage = old.onclose = null;
  setTimeout(() => old?.close(), OVERLAP_MILLISECONDS);
  use(spare);
}

function open() {
  clearTimeout(retryTimer);
  use(newSocket());
}

function newSocket() {
  return new WebSocket(addressOf("/").replace(/^http/, "ws"), "mcm.v1");
}

/** @param {WebSocket} fresh */
function use(fresh) {
  socket = fresh;
  socket.onmessage = (frame) => receive(JSON.parse(frame.data));
  socket.onclose = reconnect;
  expectWord(PATIENCE_MILLISECONDS);
}

/** @param {Message} message */
function receive(message) {
  clearTimeout(deadline);
  clearTimeout(idleTimer);
  deadline = 0;
  idleTimer = setTimeout(() => ask(""), IDLE_MILLISECONDS);
  const resolve = asked.get(String(message.ref));
  asked.delete(String(message.ref));
  if (asked.size) expectWord(PATIENCE_MILLISECONDS);
  if (resolve) resolve(message);
  else listener.message(message);
}

/** @param {number} milliseconds */
function expectWord(milliseconds) {
  clearTimeout(deadline);
  const unsent = socket?.bufferedAmount ?? 0;
  deadline = setTimeout(() => {
    const left = socket?.bufferedAmount ?? 0;
    if (left && left < unsent)
      expectWord(PATIENCE_MILLISECONDS); // A slow upload is not silence.
    else reconnect();
  }, milliseconds);
}

/** A socket that slept can look open for minutes, so test it with an empty line. */
function wake() {
  if (!socket) return open();
  if (socket.readyState !== WebSocket.OPEN) return;
  ask("");
  expectWord(WAKING_PATIENCE_MILLISECONDS);
}
