// The one list of whispers, mentions, turns and requests, and the buttons that open it.

/** @import {Waiting} from "../../protocol.js" */
import { state } from "../../core/state.js";
import { plain } from "../../core/words.js";
import { hit } from "../../log/hits.js";
import { button, note } from "../../ui/controls.js";
import { liveBody, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { withoutNextSteps } from "../../ui/refusals.js";
import { showsMore } from "../more/shown.js";
import { askWhatWaits, isALine, whatWaits } from "./asking.js";
import { countBadge } from "./badge.js";

const LABELS = { whisper: "Whisper", mention: "Mention", turn: "Your turn", request: "Request" };

const body = liveBody(() => list() ?? note("Nothing waits for you, in any room."));

export function openWaiting() {
  openDialog("Waiting for you", body());
  askWhatWaits();
}

export function isWaitingOpen() {
  return body().isConnected;
}

function total() {
  return whatWaits().reduce((sum, { count }) => sum + count, 0);
}

export function railButton() {
  if (state.sharing || !(showsMore() || whatWaits().length)) return null;

  return button([icon("bell"), h("span.grow", {}, "Waiting"), countBadge(total())], openWaiting);
}

/** This room's turn and requests have their prompts, so they alone don't bring it up. */
export function waitingButton() {
  const isDue = whatWaits().some(({ room, calls, count }) =>
    room === state.room ? calls.some(isALine) : count > 0,
  );
  const label = [icon("bell"), h("span", {}, total(), h("span.long", {}, " waiting for you"))];
  return state.room && isDue && button(label, openWaiting, { class: "calling" });
}

export function inTheHall() {
  const rooms = !state.room && list();
  return rooms && h("div.welcome", {}, h("section", {}, h("h2", {}, "Waiting for you"), rooms));
}

function list() {
  const rooms = whatWaits().map(({ room, calls, notes, unlisted }) =>
    h(
      "div.waits",
      { "data-key": room },
      h("h3", {}, room),
      h(
        "ul.hits",
        {},
        calls.map((each) => hit({ ...each, room }, LABELS[each.call], wordsOf(each))),
        notes.map((words) => hit({ room }, "At the table", withoutNextSteps(words) || words)),
      ),
      unlisted > 0 && note(`And ${unlisted} earlier. They follow as you see these.`),
    ),
  );
  return rooms.length ? rooms : null;
}

/** The server words it for a terminal. @param {Waiting} one */
function wordsOf(one) {
  if (!isALine(one)) return withoutNextSteps(one.text);
  return plain(one.text)
    .replace(/^<(.+?)> /, "$1: ")
    .replace(/^\* /, "");
}
