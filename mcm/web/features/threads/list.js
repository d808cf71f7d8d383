// Every thread with who is in it, the closed ones folded away.

/** @import {ThreadRow} from "../../protocol.js" */
import { can } from "../../core/commands.js";
import { behindScreen, MAIN, state } from "../../core/state.js";
import { knownThreads, readersOf } from "../../core/threads.js";
import { goToLine } from "../../net/room.js";
import { button, fold, iconButton, note, section } from "../../ui/controls.js";
import { closeDialog, liveBody, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { showsMore } from "../more/shown.js";
import { manage, openNewThread } from "./managing.js";
import { badges, unreadIn } from "./news.js";

const body = liveBody(() => [...list(), openButton()]);

export function openList() {
  const closed = body().querySelector("details");
  if (closed) closed.open = knownThreads().some((row) => row.closed && isOfNote(row));
  openDialog("Threads", body());
}

/** @param {ThreadRow} row */
function isOfNote({ name }) {
  return name === state.thread || unreadIn(name) > 0;
}

/** Under Table. Until there is a thread, it is only a leader's way to open one. */
export function tablePart() {
  const opening = openButton();
  if (knownThreads().length) return section("Threads", ...list(), opening);
  if (!showsMore()) return null;
  const what = note("A thread is a side conversation, which can be for some players alone.");
  return opening && h("section", {}, fold("Split the party", false, what, opening));
}

function openButton() {
  const isOffered = behindScreen() && can("*thread open");
  return isOffered && button([icon("plus"), "Open a thread"], openNewThread);
}

function list() {
  const rows = knownThreads();
  const closed = rows.filter((row) => row.closed);
  return [
    h("ul.thread-list", {}, entry(null), rows.filter((row) => !row.closed).map(entry)),
    closed.length > 0 &&
      fold(`Closed (${closed.length})`, false, h("ul.thread-list", {}, closed.map(entry))),
  ];
}

/** @param {ThreadRow} row */
export function threadIcon(row) {
  if (!row.private) return icon("thread");
  return h("span", { role: "img", "aria-label": "Private" }, icon("lock"));
}

/** @param {ThreadRow | null} row */
function entry(row) {
  const name = row?.name ?? MAIN;
  const readers = row && !row.member ? "You are no longer in it" : `For ${readersOf(row)}`;
  const about = h("small", {}, " ", readers, row?.revealed && ", since it was revealed");
  const words = h("span.grow", {}, h("bdi", {}, row?.name ?? "Main room"), about);
  function go() {
    closeDialog();
    return goToLine(state.room, undefined, name);
  }
  return h(
    "li",
    { "data-key": name },
    button([row ? threadIcon(row) : icon("people"), words, ...badges(name)], go, {
      "aria-current": name === state.thread,
    }),
    row && behindScreen() && iconButton("more", `Manage the thread ${name}`, () => manage(name)),
  );
}
