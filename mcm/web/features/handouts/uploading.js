// Files on their way, one at a time, each with a bar and a way to stop it.

/** @import {Message, Reply} from "../../core/message.js" */
/** @import {UploadReply} from "../../protocol.js" */
import { cell, state, watch } from "../../core/state.js";
import { addressOf } from "../../net/hints.js";
import { ask } from "../../net/socket.js";
import { randomKey } from "../../net/tabs.js";
import { button, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { catching, refusalOf, Refused } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";
import { PANE } from "./place.js";

const CUT = "The connection broke before the server had answered.";
const TOO_LARGE = "It is larger than a proxy in front of the server lets through. Tell the host.";
/** For the answer, once all is sent. The server may have others' pictures to unpack first. */
const PATIENCE_MILLISECONDS = 300_000;
const PASSING = new Set(["lost", "unavailable", "rate_limited"]);

const all = cell(/** @type {Upload[]} */ ([]));
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Lets the upload at the head of the queue begin. */
let onConnected = () => {};

export class Upload {
  key = randomKey();
  room = state.room;
  by = state.me;
  /** The share that has been sent, once it has begun. @type {number | null} */
  sent = null;
  /** @type {Refused | null} */
  fault = null;
  /** @type {XMLHttpRequest | null} */
  request = null;
  /** The title that it was given, if it is to be a new handout. */
  title = "";

  /** @param {File} file @param {(upload: Upload) => Promise<unknown>} work */
  constructor(file, work) {
    this.file = file;
    this.work = work;
  }

  /** Whether an earlier try went out, so that the server may have the file. */
  get isInDoubt() {
    return this.request !== null;
  }

  /** Throws if it is no longer wanted, or would go to another room. */
  check() {
    if (!all.get().includes(this)) throw new Refused("It was stopped.");
    if (this.room !== state.room)
      throw passing(`You left ${this.room} before its turn came, so it was not sent.`);
  }

  drop() {
    all.set(all.get().filter((each) => each !== this));
    this.request?.abort();
  }
}

export function startUploading() {
  watch(["me"], () => all.get().forEach((each) => each.by !== state.me && each.drop()));
  watch(["connection"], () => state.connection === "up" && onConnected());
  addEventListener("beforeunload", (event) => {
    if (all.get().some(({ fault }) => !fault)) event.preventDefault();
  });
}

export function uploads() {
  const [every, { room, sharing }] = [all.get(), state];
  return sharing ? [] : every.filter((each) => each.room === room);
}

/** @param {File} file @param {Upload["work"]} work */
export function enqueue(file, work) {
  const upload = new Upload(file, work);
  all.set([...all.get(), upload]);
  takeTurn(upload);
}

/** @param {Upload} upload */
function takeTurn(upload) {
  const { file, work } = upload;
  async function attempt() {
    if (state.connection !== "up") await new Promise((go) => (onConnected = () => go(null)));
    upload.check();
    await work(upload);
    upload.drop();
  }
  /** @param {Refused} fault */
  function failed(fault) {
    upload.fault = fault;
    redraw();
    if (state.pane !== PANE && uploads().includes(upload))
      toast(`${file.name} was not added. ${fault.message}`, "fault");
  }
  queue = queue.then(() => catching(attempt, failed)).catch(reportError);
}

/** @param {Upload} upload @param {string} words Those of `/handout upload`.
 * @returns {Promise<Message>} */
export async function sendPicture(upload, words) {
  const { file, room } = upload;
  if (!file.size) throw new Refused("That file is empty.");
  /** @type {Reply<UploadReply>} */
  const ticket = await ask(`/handout upload ${words} bytes=${file.size}`, { room });
  if (ticket.code || !ticket.data) throw refusalOf(ticket);
  upload.check();
  const reply = await put(upload, addressOf(ticket.data.upload));
  if (reply.code) throw refusalOf(reply);
  return reply;
}

/** Only XMLHttpRequest tells how much has gone.
 * @param {Upload} upload @param {string} address @returns {Promise<Message>} */
function put(upload, address) {
  const request = (upload.request = new XMLHttpRequest());
  request.upload.onprogress = ({ loaded, total }) => {
    upload.sent = loaded / total;
    redraw();
  };
  request.upload.onload = () => setTimeout(() => request.abort(), PATIENCE_MILLISECONDS);
  request.open("PUT", address);
  request.responseType = "json";
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      if (request.response?.type) resolve(request.response);
      else reject(request.status === 413 ? new Refused(TOO_LARGE) : passing(CUT));
    };
    request.send(upload.file);
  });
}

/** @param {string} words */
function passing(words) {
  return Object.assign(new Refused(words), { code: "lost" });
}

function redraw() {
  all.set(all.get());
}

export function uploadRows() {
  return uploads().length > 0 && h("ul.uploads", { "aria-label": "Uploads" }, uploads().map(row));
}

/** @param {Upload} upload */
function row(upload) {
  const { key, file, sent, fault } = upload;
  function again() {
    upload.fault = upload.sent = null;
    redraw();
    takeTurn(upload);
  }
  const size =
    file.size < 1e5 ? `${Math.ceil(file.size / 1000)} kB` : `${(file.size / 1e6).toFixed(1)} MB`;
  const stage = sent === null ? "Waiting…" : `${Math.floor(100 * sent)}% of ${size}`;
  // Once it is all there, the server keeps it whether or not the page waits.
  const isChecked = sent === 1 && !fault;
  const how = fault
    ? [
        h("p.fault", { role: "alert" }, fault.message),
        PASSING.has(fault.code) && button("Try again", again),
      ]
    : [
        h("progress", { value: isChecked ? null : (sent ?? 0), "aria-label": file.name }),
        h("small", {}, isChecked ? "The server is checking it…" : stage),
      ];
  return h(
    "li",
    { "data-key": key },
    h("div.grow", {}, h("bdi", {}, file.name), how),
    !isChecked &&
      iconButton("close", `${fault ? "Dismiss" : "Stop"} ${file.name}`, () => upload.drop()),
  );
}
